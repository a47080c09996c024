"""`dicehall web`."""

import signal
import threading
import webbrowser
from contextlib import suppress

from dicehall_cli.connection.private_service import private_service
from dicehall_cli.errors import Failure
from dicehall_cli.render.output import warn


def web(*, no_browser: bool = False) -> None:
    """
    Args:
        no_browser: Only print the address of the start page.
    """
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # Ctrl-C is the usual way to stop, as in `serve`, so it is no failure.
    with suppress(KeyboardInterrupt), private_service(http=True) as service:
        url = f"http://{service.http_address}/"
        print(f"Set up a game at {url}")
        print(f"Other commands reach this service with --server {service.address}")
        print("Ctrl-C stops it, and discards its games.", flush=True)
        if not no_browser:
            # With some browsers, the call returns only when they close.
            threading.Thread(target=_open, args=[url], daemon=True).start()
        service.wait()
        raise Failure("The service has stopped.")


def _open(url: str) -> None:
    if not webbrowser.open(url):
        warn("No browser could be started, so open that address yourself.")
