"""Says why the local Redis cannot run, and what cures it."""

import errno
import re
import signal
import tempfile
from pathlib import Path

_ROOM_BYTES = 64 * 1024
_MANIFEST = "appendonlydir/appendonly.aof.manifest"

# What Redis and Valkey log as they give up.
_WRITE_FAILED = re.compile(r"Can't (recover from AOF write error|persist AOF for fsync error).*")
_DAMAGED = re.compile(
    r"(Bad file format|Unexpected end of file|[Ee]rror|Unknown command .*) reading the append only "
    r"file( [\w.]+)?|Invalid AOF manifest.*|Found an empty AOF manifest"
    r"|FATAL AOF MANIFEST FILE ERROR|The AOF file \S+ doesn't exist|Unable to obtain the AOF file.*"
    r"|Error reading the RDB .*|the truncated file is not the last file"
)


def obstacle(home: Path) -> str | None:
    """Says why a server must not be started in `home`, if it must not.

    Redis would start on a full disk, and exit at the first move. Its log could not say why, since
    that is on the same disk.
    """
    try:
        with tempfile.TemporaryFile(dir=home) as file:
            file.write(bytes(_ROOM_BYTES))
    except OSError as error:
        return cannot_write(home, error)
    # Without the list of its files, Redis would start empty and write over them.
    manifest = home / _MANIFEST
    if not manifest.exists() and any(f.stat().st_size for f in manifest.parent.glob("*.aof")):
        return _damaged(home, f"{manifest.name} is missing")
    return None


def cause_of_exit(home: Path, code: int | None, output: str) -> str | None:
    """Explains an exit that the disk or the data caused, given what that server printed."""
    if code == -signal.SIGXFSZ:
        return cannot_write(home, OSError(errno.EFBIG, "File too large"))
    if found := obstacle(home):
        return found
    if damage := _DAMAGED.search(output):
        return _damaged(home, damage[0])
    if failure := _WRITE_FAILED.search(output):
        return f"the local store's disk is full or failing: check {home} ({failure[0]})"
    return None


def cannot_write(folder: Path, error: OSError) -> str:
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return (
            f"the local store's disk is full: free some space for {folder}, or move the data and "
            f"pass --data-dir ({error.strerror})"
        )
    if error.errno == errno.EFBIG:
        return (
            "the local store is full, as its files may grow no larger: raise `ulimit -f`, or move "
            f"{folder} to another disk and pass --data-dir ({error.strerror})"
        )
    return f"cannot keep games in {folder} ({error}): pass a writable --data-dir"


def _damaged(home: Path, detail: str) -> str:
    return (
        f"the local store's file is damaged: restore {home} from a backup, or copy that folder and "
        f"run `valkey-check-aof --fix {home / _MANIFEST}` (or redis-check-aof), which drops every "
        f"move after the damage ({detail})"
    )
