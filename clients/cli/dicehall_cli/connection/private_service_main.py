"""The private service's process, which serves until its standard input closes.

Its arguments are the folder for its games, and the address of its HTTP port. If they are empty, it
uses a temporary folder and has no such port. It prints one line of JSON, with its "address" and
"http_address", or with the "error" that kept it from starting.

Its parent always sets DICEHALL_SANDBOX_SETTINGS: to the settings of a sandbox in JSON, or to null.
It reads no other DICEHALL_ variable, so it never reaches a real Redis or webhook by accident.
"""

import json
import logging
import os
import signal
import sys
from contextlib import nullcontext, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from dicehall_server.config import Config, SandboxConfig, StartupError
from dicehall_server.runtime.local_redis import LocalStoreError
from dicehall_server.runtime.serve import serve
from dicehall_server.tether import follow_parent


def _report(**fields: str) -> None:
    with suppress(BrokenPipeError):  # The parent has gone, so this process is about to stop.
        os.write(sys.stdout.fileno(), f"{json.dumps(fields)}\n".encode())


def _announce(bound: Config) -> None:
    _report(address=bound.listen, http_address=bound.http_listen or "")


def _serve(folder: str, http_listen: str) -> None:
    logging.disable(logging.INFO)  # The parent draws the board on the same terminal.
    # Until `serve` handles SIGTERM itself, exit in a way that removes the temporary folder.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    temporary = partial(TemporaryDirectory, prefix="dicehall-", ignore_cleanup_errors=True)
    with nullcontext(folder) if folder else temporary() as directory:
        follow_parent()
        sandbox = json.loads(os.environ["DICEHALL_SANDBOX_SETTINGS"])
        make_config = partial(SandboxConfig, **sandbox) if sandbox else Config
        config = make_config(
            listen="127.0.0.1:0", http_listen=http_listen or None, data_dir=Path(directory)
        )
        try:
            serve(config, ready=_announce)
        except LocalStoreError as error:
            advice = "That flag is for `dicehall serve`, which --server can then name."
            _report(error=f"{error}. {advice}")
        except StartupError as error:
            _report(error=str(error))


if __name__ == "__main__":
    _serve(*sys.argv[1:])
