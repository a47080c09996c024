"""Starts the private Redis again whenever it dies."""

import logging
import subprocess
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from pathlib import Path

log = logging.getLogger(__name__)

_LOOK_S = 0.25
_RESTART_PAUSE_S = 2  # One that cannot start, as on a full disk, is not tried in a tight loop.
_STOP_TIMEOUT_S = 10

Server = subprocess.Popen[bytes]
Start = Callable[[], AbstractContextManager[Server]]


@contextmanager
def kept_running(server: Server, start: Start, server_log: Path) -> Iterator[None]:
    """Replaces the server as need be, and stops the last one when the block ends."""
    ending = threading.Event()
    keeper = threading.Thread(target=_keep, args=(server, start, server_log, ending), daemon=True)
    keeper.start()
    try:
        yield
    finally:
        ending.set()
        keeper.join()


def _keep(server: Server, start: Start, server_log: Path, ending: threading.Event) -> None:
    with ExitStack() as successor:
        while not ending.wait(_LOOK_S):
            if (code := server.poll()) is None:
                continue
            log.error("the local Redis exited with %s, and is restarted: see %s", code, server_log)
            successor.close()
            try:
                server = successor.enter_context(start())
            except OSError as error:
                log.error("the local Redis cannot be started: %s", error)
            ending.wait(_RESTART_PAUSE_S)
        server.terminate()
        with suppress(subprocess.TimeoutExpired):
            server.wait(_STOP_TIMEOUT_S)
