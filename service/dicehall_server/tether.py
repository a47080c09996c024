"""Child processes that cannot outlive their parent."""

import subprocess
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

# Standard input is a pipe that only the parent can write to, so it closes however the parent
# dies. A background shell waits for that and kills the process group, while the foreground one
# becomes the command. Unlike Linux's parent-death signal, this works on macOS too.
_WATCHDOG = """
scratch=$1; shift
( { read -r _ <&3; [ -z "$scratch" ] || command -p rm -rf -- "$scratch"; kill -s KILL 0; } & ) 3<&0
exec "$@" </dev/null
"""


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

    It has a session of its own, out of reach of the terminal's Ctrl-C. Its output is appended to
    `log`, and the files it makes are private.
    """
    with log.open("ab") as output:
        child = subprocess.Popen(
            ["/bin/sh", "-c", _WATCHDOG, "dicehall-watchdog", scratch or "", *command],
            stdin=subprocess.PIPE,
            stdout=output,
            stderr=output,
            cwd=cwd,
            env=env,
            pass_fds=pass_fds,
            start_new_session=True,
            umask=0o077,
        )
    with child:
        try:
            yield child
        finally:
            child.kill()  # A fork of this process may be holding the pipe open.
