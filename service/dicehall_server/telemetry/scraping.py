"""The HTTP port that Prometheus reads. Several workers count in files, which it adds up."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import prometheus_client
from prometheus_client import multiprocess

from dicehall_server.config import StartupError, cannot_listen, split_address

_FOLDER = "PROMETHEUS_MULTIPROC_DIR"  # Each worker's prometheus_client reads it on import.


@contextmanager
def serving(listen: str, workers: int) -> Iterator[None]:
    with ExitStack() as stack:
        registry = prometheus_client.REGISTRY
        if workers > 1:
            os.environ[_FOLDER] = stack.enter_context(_shared_folder())
            registry = prometheus_client.CollectorRegistry()
            multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
        host, port = split_address(listen)
        try:
            server, _ = prometheus_client.start_http_server(port, host, registry)
        except (OSError, UnicodeError) as error:
            raise cannot_listen("--metrics-listen", listen, error) from None
        stack.callback(server.server_close)
        stack.callback(server.shutdown)
        yield


def forget(pid: int) -> None:
    """Drops a dead worker's gauges. What it counted stays counted."""
    if _FOLDER in os.environ:
        multiprocess.mark_process_dead(pid)  # type: ignore[no-untyped-call]


def _shared_folder() -> "tempfile.TemporaryDirectory[str]":
    try:
        return tempfile.TemporaryDirectory(prefix="dicehall-metrics-")
    except OSError:
        raise StartupError("metrics with --workers need a writable folder: set TMPDIR") from None
