"""Run a private Redis on a data directory."""

import os
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from urllib.parse import quote

import platformdirs
import redis

from dicehall_server.runtime.local_redis import diagnosis
from dicehall_server.runtime.local_redis.binary import find_server
from dicehall_server.runtime.local_redis.errors import LocalStoreError, log_tail
from dicehall_server.runtime.local_redis.keeper import kept_running
from dicehall_server.runtime.local_redis.lock import locked
from dicehall_server.tether import tethered

_CONFIG = {
    "port": "0",
    "unixsocketperm": "600",
    "maxmemory-policy": "noeviction",
    "save": "",
    "appendonly": "yes",
    # With "everysec", a slow disk makes Redis reply before it has written.
    "appendfsync": "always",
    "aof-load-truncated": "yes",
    # Redis and Valkey read each other's commands, but not each other's snapshots.
    "aof-use-rdb-preamble": "no",
}
_LONGEST_TEMP_DIR_BYTES = 70  # A socket's whole path may have 103 bytes on macOS.
_OLD_SERVER_EXIT_S = 2
_SILENCE_TIMEOUT_S = 30


def default_data_dir() -> Path:
    """Where games are kept unless the operator says otherwise."""
    return platformdirs.user_data_path("dicehall", appauthor=False)


@contextmanager
def local_redis(data_dir: Path) -> Iterator[str]:
    """Run a server that keeps its data in `data_dir`, and yield its URL once it answers."""
    binary = find_server()
    with ExitStack() as stack:
        try:
            url = stack.enter_context(_running(binary, data_dir))
        except OSError as error:
            raise LocalStoreError(diagnosis.cannot_write(data_dir, error)) from error
        yield url


@contextmanager
def _running(binary: Path, data_dir: Path) -> Iterator[str]:
    # A folder of our own can be made private without changing the operator's.
    home = data_dir / "redis"
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    home.chmod(0o700)
    log = home / "server.log"
    in_use = f"another dicehall is using {data_dir}: stop it, or pass a different --data-dir"
    with (
        locked(home, patience_s=_OLD_SERVER_EXIT_S, refusal=in_use) as lock,
        _socket_directory() as scratch,
    ):
        log.write_bytes(b"")
        if obstacle := diagnosis.obstacle(home):
            raise LocalStoreError(obstacle)
        socket = Path(scratch, "redis.sock")
        config = {**_CONFIG, "unixsocket": str(socket)}
        start = partial(
            tethered,
            [binary, *(word for name, value in config.items() for word in (f"--{name}", value))],
            log=log,
            cwd=home,
            env={**os.environ, "LC_ALL": "C"},  # Redis refuses a locale that is not installed.
            pass_fds=[lock],
        )
        # Only the first one's watchdog clears the socket away, and it stays to the end.
        with start(scratch=socket.parent) as server:
            url = f"unix://{quote(str(socket))}"
            _wait_until_ready(server, url, log)
            with kept_running(server, start, log):
                yield url


def _socket_directory() -> tempfile.TemporaryDirectory[str]:
    fits = len(tempfile.gettempdirb()) <= _LONGEST_TEMP_DIR_BYTES
    return tempfile.TemporaryDirectory(
        prefix="dicehall-", dir=None if fits else "/tmp", ignore_cleanup_errors=True
    )


def _wait_until_ready(server: subprocess.Popen[bytes], url: str, log: Path) -> None:
    last_heard = time.monotonic()
    with redis.Redis.from_url(url, socket_timeout=1) as client:
        while server.poll() is None and time.monotonic() - last_heard < _SILENCE_TIMEOUT_S:
            try:
                client.dbsize()
                return
            except redis.BusyLoadingError:
                last_heard = time.monotonic()  # Loading may take as long as it needs.
            except (redis.ConnectionError, redis.TimeoutError):
                pass
            time.sleep(0.005)
    cause = diagnosis.cause_of_exit(log.parent, server.poll(), log.read_text(errors="replace"))
    if cause:
        raise LocalStoreError(f"{cause}: see {log}")
    raise LocalStoreError(
        f"the local Redis did not start ({log_tail(log)}): see {log}, or pass --redis-url"
    )
