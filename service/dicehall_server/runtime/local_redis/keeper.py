"""Starts the private Redis again whenever it dies."""

import logging
import subprocess
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from pathlib import Path

from dicehall_server.runtime.local_redis import diagnosis

log = logging.getLogger(__name__)

_LOOK_S = 0.05  # The cause of an exit is logged before its effects are.
_RESTART_PAUSE_S = 2  # One that cannot start is not tried in a tight loop.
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
    home = server_log.parent
    started_at = 0  # Where this server's output begins in the log.
    last_cause = None
    with ExitStack() as successor:
        while not ending.wait(_LOOK_S):
            if (code := server.poll()) is None:
                continue
            logged = _contents(server_log)
            output, started_at = logged[started_at:].decode(errors="replace"), len(logged)
            cause = diagnosis.cause_of_exit(home, code, output)
            if cause is None:
                log.error(
                    "the local Redis exited with %s, and is restarted: see %s", code, server_log
                )
            elif cause != last_cause:
                log.error("%s. The local Redis has stopped, and restarts once it can.", cause)
            last_cause = cause
            successor.close()
            while diagnosis.obstacle(home):
                if ending.wait(_RESTART_PAUSE_S):
                    return
            try:
                server = successor.enter_context(start())
            except OSError as error:
                log.error("the local Redis cannot be started: %s", error)
            ending.wait(_RESTART_PAUSE_S)
            if server.poll() is None:
                last_cause = None
        server.terminate()
        with suppress(subprocess.TimeoutExpired):
            server.wait(_STOP_TIMEOUT_S)


def _contents(server_log: Path) -> bytes:
    try:
        return server_log.read_bytes()
    except OSError:  # Someone who is freeing space may well delete it.
        return b""
