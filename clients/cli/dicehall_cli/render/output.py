"""Standard output: text for people, and JSON for programs."""

import codecs
import io
import json
import sys
from collections.abc import Iterable

from google.protobuf.json_format import MessageToDict
from google.protobuf.message import Message
from rich.console import Console
from rich.text import Text

from dicehall import Game
from dicehall_cli.render.escape import escape

_LOOKALIKES = dict(zip("─│╭╮╰╯┬┴·◆↑→↓←○●▽△▶…", "-|++++++.#^>v<OXv^>~", strict=True))


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError  # Rich would exit by itself, with a code that means failure.


def open_console() -> Console:
    """A console that treats all text as text, and can draw a board in any encoding."""
    codecs.register_error("dicehall-lookalikes", _lookalikes)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="dicehall-lookalikes")
    return _Console(markup=False, emoji=False, highlight=False, soft_wrap=True)


def animates(console: Console) -> bool:
    """Whether a person is watching, on a terminal that can redraw."""
    return console.file.isatty() and console.is_interactive


def uses_full_screen(console: Console, *, plain: bool) -> bool:
    """Whether to take the whole terminal. Textual reads standard input and draws on error."""
    ends_are_terminals = all(stream and stream.isatty() for stream in (sys.stdin, sys.stderr))
    return not plain and animates(console) and ends_are_terminals and console.encoding == "utf-8"


def print_lines(console: Console, lines: Iterable[Text]) -> None:
    for line in lines:
        console.print(line)


def warn(text: str) -> None:
    """Say on standard error what the user may not expect, though the command goes on."""
    print(f"dicehall: {escape(text)}", file=sys.stderr, flush=True)


def print_json(message: Message) -> None:
    """One line of ASCII. Zeros are kept, so that a script finds version 0 and token 0."""
    fields = MessageToDict(message, always_print_fields_with_no_presence=True)
    print(json.dumps(fields), flush=True)


def print_reply(response: type[Message], game: Game) -> None:
    """Print a snapshot as the kind of response that it came in."""
    parts = {
        "game": game.proto,
        "events": game.events,
        "seat_tokens": game.seat_tokens,
        "spectator_token": game.spectator_token,
        "invite_token": game.invite_token,
        "seat": game.seat,
        "seat_token": game.seat_token,
        "signal": game.signal,
        "replayed": game.replayed,
        "history_dropped": game.history_dropped,
        "server_time": game.server_time,
    }
    known = response.DESCRIPTOR.fields_by_name
    print_json(response(**{name: part for name, part in parts.items() if name in known}))


def _lookalikes(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    unencodable = error.object[error.start : error.end]
    return "".join(_LOOKALIKES.get(character, "?") for character in unencodable), error.end
