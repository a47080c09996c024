"""Ties a child process to its parent, so that it never outlives it.

The tie is always a pipe whose writing end only the parent holds. The kernel closes that end
however the parent dies, and the child is stopped when the pipe's other end sees that. Unlike
Linux's parent-death signal, this works on macOS too.

Our own Python children watch the pipe themselves, with `follow_parent`, and so can stop
gracefully. Any other program is run with `tethered`, which watches the pipe on its behalf.
"""

import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

# A background shell waits for the pipe to close and then kills the process group, while the
# foreground shell becomes the command.
_WATCHDOG = """
scratch=$1; shift
( { read -r _ <&3; [ -z "$scratch" ] || command -p rm -rf -- "$scratch"; kill -s KILL 0; } & ) 3<&0
exec "$@" </dev/null
"""


def start_module(
    module: str, *arguments: str | Path, env: Mapping[str, str] | None = None
) -> subprocess.Popen[bytes]:
    """Run one of our modules as a child, with `env` added to its variables and its output piped.

    The module must call `follow_parent`, unless it reads its requests from standard input and
    ends when they do. The parent can stop it by closing that input.
    """
    command: list[str | Path] = [sys.executable, "-P", "-m", module, *arguments]
    return _start(command, stdout=subprocess.PIPE, env={**os.environ, **(env or {})})


def follow_parent() -> None:
    """Send this process SIGTERM when its parent's pipe closes, and leave Ctrl-C to the parent.

    Call this in a child of `start_module` or of `multiprocessing`, which makes such a pipe itself.
    """

    def stop_when_closed() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
        else:
            os.read(sys.stdin.fileno(), 1)
        os.kill(os.getpid(), signal.SIGTERM)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=stop_when_closed, daemon=True).start()


@contextmanager
def tethered(
    command: Sequence[str | Path],
    *,
    log: Path,
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
    pass_fds: Sequence[int] = (),
    scratch: Path | None = None,
) -> Iterator[subprocess.Popen[bytes]]:
    """Run a command until the block or this process ends, then kill it and remove `scratch`.

    Its output is appended to `log`, and the files it makes are private.
    """
    with log.open("ab") as output:
        child = _start(
            ["/bin/sh", "-c", _WATCHDOG, "dicehall-watchdog", scratch or "", *command],
            stdout=output,
            stderr=output,
            cwd=cwd,
            env=env,
            pass_fds=pass_fds,
            umask=0o077,
        )
    with child:
        try:
            yield child
        finally:
            child.kill()  # A fork of this process may be holding the pipe open.


def _start(command: Sequence[str | Path], **options: Any) -> subprocess.Popen[bytes]:
    """The pipe is the child's standard input. Its own session keeps Ctrl-C from reaching it."""
    return subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True, **options)
