"""Files as bytes, where "-" is standard input or output."""

import os
import secrets
import shutil
import sys
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from dicehall_cli.connection.remote import Remote, connect
from dicehall_cli.errors import Failure
from dicehall_cli.game_source import GameSource
from dicehall_cli.render.escape import escape
from dicehall_server.saves import packing

STANDARD_STREAM = "-"

SaveFile = Annotated[
    str, Parameter(help="A saved game, or - for standard input.", allow_leading_hyphen=True)
]
GameOrFile = Annotated[
    str,
    Parameter(
        help="A game's id, or a saved game: a name with a dot or a slash, or - for standard input.",
        allow_leading_hyphen=True,
    ),
]
OutputFile = Annotated[
    str,
    Parameter(
        alias="-o", help="The file to write, or - for standard output.", allow_leading_hyphen=True
    ),
]


def open_source(game_or_file: str, remote: Remote) -> AbstractContextManager[GameSource]:
    """Whatever could be a game's id is taken for one, so such a file has to be named ./FILE."""
    if game_or_file != STANDARD_STREAM and not any(mark in game_or_file for mark in "./\\"):
        return connect(remote)
    from dicehall_cli.connection.saved_game import SavedGame  # Late, as it loads the bots.

    return nullcontext(SavedGame(read_save(game_or_file)))


def write_save(name: str, content: bytes) -> None:
    if name != STANDARD_STREAM:
        write_file(name, content)
    elif not sys.stdout.isatty():
        sys.stdout.buffer.write(content)
    elif content.startswith(b"\x1f\x8b"):
        raise Failure("This game is so long that it comes gzipped. Name a file for it.")
    else:
        for line in content.splitlines():  # JSON leaves some of a name's controls unescaped.
            print(escape(line.decode(errors="replace")))


def read_save(name: str) -> bytes:
    return read_file(name, max_bytes=packing.MAX_BYTES)


def read_file(name: str, *, max_bytes: int) -> bytes:
    """Never reads more than one byte past `max_bytes`, so an endless input is refused too."""
    if name == STANDARD_STREAM and sys.stdin is None:
        raise Failure("Standard input is closed. Name a file instead of '-'.")
    try:
        piped = name == STANDARD_STREAM
        with nullcontext(sys.stdin.buffer) if piped else Path(name).open("rb") as file:
            content = file.read(max_bytes + 1)
    except OSError as error:
        raise Failure(f"Cannot read '{name}': {error.strerror}.") from error
    if len(content) > max_bytes:
        raise Failure(f"'{name}' is too large: it may have {max_bytes:,} bytes at most.")
    return content


def write_file(name: str, content: bytes) -> None:
    """If this is cut short, the file has its old content or its new, and never a part."""
    path = Path(name)
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(content)  # A pipe or a device must not be replaced.
        else:
            _replace(Path(os.path.realpath(path)), content)
    except OSError as error:
        raise Failure(f"Cannot write '{name}': {error.strerror}.") from error


def _replace(path: Path, content: bytes) -> None:
    draft = path.with_name(f".dicehall-{secrets.token_hex(8)}.tmp")
    try:
        with draft.open("xb") as file:
            if path.exists():
                shutil.copymode(path, draft)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
