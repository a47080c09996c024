"""Find a Redis or Valkey server on this machine, or install one."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import platformdirs

from dicehall_server.runtime.local_redis.errors import LocalStoreError, log_tail
from dicehall_server.runtime.local_redis.lock import locked
from dicehall_server.tether import tethered

_OLDEST_MAJOR_VERSION = 7
_INSTALL_TIMEOUT_S = 600
_INSTALLER = (sys.executable, "-P", "-m", "dicehall_server.runtime.local_redis.download")
_ADVICE = "put valkey-server or redis-server 7 or later on PATH, or pass --redis-url"


def find_server() -> Path:
    """A server of version 7 or later: the first on PATH, or else a private copy of Valkey."""
    if os.name == "nt":
        raise LocalStoreError(
            "Redis does not run on Windows: start one in WSL or a container and pass --redis-url"
        )
    if found := next(filter(_is_usable, _servers_on_path()), None):
        return found
    home = platformdirs.user_cache_path("dicehall").absolute() / "valkey"
    try:
        return _cached_server(home)
    except OSError as error:
        raise LocalStoreError(f"cannot install Valkey in {home} ({error}): {_ADVICE}") from error


def _servers_on_path() -> Iterator[Path]:
    for name in ("valkey-server", "redis-server"):
        for directory in os.get_exec_path():
            if found := shutil.which(name, path=directory):
                # Links stay unresolved: Debian's one binary acts on the name it is called by.
                yield Path(found).absolute()


def _is_usable(server: Path) -> bool:
    try:
        banner = subprocess.check_output(
            [server, "--version"], stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL, timeout=10
        )
    except (OSError, subprocess.SubprocessError):
        return False
    version = re.search(rb"\bv=(\d+)\.", banner)
    return version is not None and int(version[1]) >= _OLDEST_MAJOR_VERSION


def _cached_server(home: Path) -> Path:
    prefix = home / "prefix"
    server = prefix / "bin" / "valkey-server"
    complete = prefix / "complete"  # Written last, so an interrupted install is done again.

    def is_installed() -> bool:
        return complete.exists() and _is_usable(server)

    if is_installed():
        return server
    home.mkdir(parents=True, exist_ok=True)
    refusal = f"another process is still installing Valkey in {home}: stop it, or {_ADVICE}"
    with locked(home, patience_s=_INSTALL_TIMEOUT_S, refusal=refusal) as lock:
        if not is_installed():
            _install(prefix, lock)
            if not _is_usable(server):
                raise LocalStoreError(f"{server} does not run on this machine: {_ADVICE}")
            complete.touch()
    return server


def _install(prefix: Path, lock: int) -> None:
    print(
        f"No Redis 7 or later on PATH. Installing Valkey from conda-forge in {prefix}, once.",
        file=sys.stderr,
        flush=True,
    )
    shutil.rmtree(prefix, ignore_errors=True)
    prefix.mkdir()
    log = prefix / "install.log"
    # In a process of its own, py-rattler's native threads stay out of the service.
    with tethered([*_INSTALLER, prefix], log=log, pass_fds=[lock]) as installer:
        try:
            if installer.wait(_INSTALL_TIMEOUT_S) == 0:
                return
            cause = log_tail(log)
        except subprocess.TimeoutExpired:
            cause = "timed out"
    raise LocalStoreError(
        f"cannot install Valkey from conda-forge ({cause}): check the network, or {_ADVICE}"
    )
