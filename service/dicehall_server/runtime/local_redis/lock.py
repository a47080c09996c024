"""A lock between processes that the kernel releases however its holders die."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from dicehall_server.runtime.local_redis.errors import LocalStoreError


@contextmanager
def locked(directory: Path, *, patience_s: float, refusal: str) -> Iterator[int]:
    """Hold the directory's lock and yield its descriptor. A child that inherits it holds it too."""
    import fcntl  # Windows has none, and must still be able to import this package.

    deadline = time.monotonic() + patience_s
    with (directory / "lock").open("w") as file:
        while True:
            try:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                break
            except BlockingIOError:
                if time.monotonic() > deadline:
                    raise LocalStoreError(refusal) from None
                time.sleep(0.02)
        yield file.fileno()
