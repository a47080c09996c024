"""A program that serves until its standard input closes.

Its one argument is the folder for its games; if that is empty, a temporary one.
It prints one line: READY and its address, or else why it could not start.
"""

import logging
import os
import signal
import sys
import threading
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from dicehall_server.config import Config, StartupError

READY = "ready "


def _stop_with_parent() -> None:
    # Only the parent holds the other end of standard input, so it closes however the parent dies.
    os.read(sys.stdin.fileno(), 1)
    os.kill(os.getpid(), signal.SIGTERM)


def _report(line: str) -> None:
    try:
        os.write(sys.stdout.fileno(), f"{line}\n".encode(errors="replace"))
    except BrokenPipeError:
        return  # The parent has gone, and `_stop_with_parent` knows.


def _serve(folder: str) -> None:
    from dicehall_server.runtime.serve import serve  # Late, as the parent imports this module too.

    logging.disable(logging.INFO)  # The terminal is the board's.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # Tidy up, even if stopped while starting.
    temporary = partial(TemporaryDirectory, prefix="dicehall-", ignore_cleanup_errors=True)
    with nullcontext(folder) if folder else temporary() as directory:
        threading.Thread(target=_stop_with_parent, daemon=True).start()
        config = Config(listen="127.0.0.1:0", data_dir=Path(directory))
        try:
            serve(config, ready=lambda address: _report(READY + address))
        except StartupError as error:
            _report(str(error))


if __name__ == "__main__":
    _serve(sys.argv[1])
