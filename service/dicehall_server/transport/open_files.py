"""Shares out the process's limit on open files, so that connections can never use them all."""

import sys
from typing import NamedTuple

from dicehall_server.config import Config

_UNLIMITED = 2**30


class MostConnections(NamedTuple):
    http: int
    grpc: int
    health: int


def most_connections(config: Config) -> MostConnections:
    """What is left over is for Redis, the bots' process, metrics and the log."""
    files = _most_files()
    reserve = min(1024, files // 8)
    http = min(2 * (config.max_streams + config.max_calls), files * 3 // 4)
    http = http if config.http_listen else 0
    return MostConnections(http, files - reserve - http, reserve // 4)


def _most_files() -> int:
    if sys.platform == "win32":
        return _UNLIMITED
    import resource

    files, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return _UNLIMITED if files == resource.RLIM_INFINITY else min(files, _UNLIMITED)
