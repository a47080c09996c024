"""How the tests run the real command and read what it says."""

import fcntl
import os
import pty
import struct
import sys
import termios
from contextlib import suppress

from tests.harness import clean_environment
from tests.harness.forked import ForkedCommand

COMMAND = [sys.executable, "-m", "dicehall_cli"]
SHORT_LUDO = "--tokens-to-win", 1, "--start-on-board", 1
_TERMINAL_SETTINGS = {"COLUMNS", "FORCE_COLOR", "LINES", "NO_COLOR", "TTY_COMPATIBLE"}


def environment(extra=None):
    inherited = {k: v for k, v in clean_environment().items() if k not in _TERMINAL_SETTINGS}
    usual = {"PYTHONIOENCODING": "utf-8", "TERM": "xterm-256color", "DICEHALL_TIMEOUT": "20"}
    return inherited | usual | (extra or {})


def output(result):
    """What a command printed, given that it succeeded."""
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


def complaint(result, code=1):
    """The one line with which a command failed."""
    assert result.returncode == code
    (line,) = result.stderr.splitlines()
    return line


def read_until(stream, text):
    """The next line that holds the text."""
    return next(line for line in stream if text in line)


def on_terminal(*words, script=()):
    """The exit code, and all that the command writes to a terminal of 80 by 24.

    The script's pairs are what to wait for, and the keys to press then.
    """
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("HHHH", 24, 80, 0, 0))
    with os.fdopen(theirs, "rb") as terminal:
        process = ForkedCommand(words, [terminal] * 3, environment())
    written, seen, script = b"", 0, list(script)
    with os.fdopen(ours, "rb"), process:
        with suppress(OSError):  # How Linux says that the other end has closed.
            while chunk := os.read(ours, 65536):
                written += chunk
                if script and script[0][0].encode() in written[seen:]:
                    os.write(ours, script.pop(0)[1].encode())
                    seen = len(written)
        process.wait(30)
    assert not script, written.decode()
    return process.returncode, written.decode()
