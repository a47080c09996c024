"""`dicehall web`."""

import signal
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from dicehall_cli.connection.private_service import PrivateService, data_folder, private_service
from dicehall_cli.errors import Failure
from dicehall_cli.render.output import warn
from dicehall_server.config import StartupError
from dicehall_server.runtime import ports
from dicehall_server.runtime.local_redis import LocalStoreError
from dicehall_server.runtime.local_redis.lock import locked

_HOST = "127.0.0.1"
_OLD_COMMAND_EXIT_S = 2


def web(*, no_browser: bool = False) -> None:
    """
    Args:
        no_browser: Only print the address of the start page.
    """
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    folder = data_folder("web")
    # Ctrl-C is the usual way to stop, as in `serve`, so it is no failure.
    with suppress(KeyboardInterrupt), _lasting_service(folder) as service:
        url = f"http://{service.http_address}/"
        print(f"Set up a game at {url}")
        print(f"Other commands reach this service with --server {service.address}")
        print(f"Ctrl-C stops it. Its games are kept in {folder}, for the next time.", flush=True)
        if not no_browser:
            # With some browsers, the call returns only when they close.
            threading.Thread(target=_open, args=[url], daemon=True).start()
        service.wait()
        raise Failure("The service has stopped.")


@contextmanager
def _lasting_service(folder: Path) -> Iterator[PrivateService]:
    """It has the games and the HTTP port that it had last time, so old links still work."""
    port_file = folder / "port"
    with ExitStack() as stack:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            running = "`dicehall web` is already running"
            stack.enter_context(locked(folder, patience_s=_OLD_COMMAND_EXIT_S, refusal=running))
            port = _read_port(port_file)
            _check_free(port, port_file)
            service = stack.enter_context(private_service(folder, f"{_HOST}:{port}"))
            if not port:
                port_file.write_text(service.http_address.rpartition(":")[2] + "\n")
        except LocalStoreError as error:
            where = f" at http://{_HOST}:{port}/" if (port := _read_port(port_file)) else ""
            raise Failure(f"{error}{where}. Use that one, or stop it first.") from None
        except OSError as error:
            raise Failure(f"Cannot keep games in {folder}: {error.strerror}.") from error
        yield service


def _read_port(file: Path) -> int:
    """Returns 0, which is any free port, if none has been chosen yet."""
    if not file.exists():
        return 0
    with suppress(ValueError):
        if 0 <= (port := int(file.read_text(encoding="utf-8"))) <= 65535:
            return port
    raise Failure(f"{file} must hold a port's number. Delete it to take any free port.")


def _check_free(port: int, file: Path) -> None:
    try:
        with ports.reserved("", f"{_HOST}:{port}", shared=False):
            pass
    except StartupError:
        raise Failure(
            f"Port {port}, which your games' links name, is not free. Stop the program that has it,"
            f" or delete {file} to keep the games on another port."
        ) from None


def _open(url: str) -> None:
    if not webbrowser.open(url):
        warn("No browser could be started, so open that address yourself.")
