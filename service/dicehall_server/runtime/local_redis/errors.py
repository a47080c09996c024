"""Why the local store could not start."""

from pathlib import Path

from dicehall_server.config import StartupError


class LocalStoreError(StartupError):
    """A failure that the operator can put right. Its one line names the flag to use."""

    def __init__(self, message: str) -> None:
        # Paths and logs may hold line breaks and escape codes.
        super().__init__("".join(c if c.isprintable() else repr(c)[1:-1] for c in message))


def log_tail(log: Path) -> str:
    """The last few lines of a child's output, as one."""
    lines = [line.strip() for line in log.read_text(errors="replace").splitlines() if line.strip()]
    return " | ".join(lines[-3:]) or "(no output)"
