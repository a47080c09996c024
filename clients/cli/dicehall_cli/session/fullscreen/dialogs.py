"""What opens over the board: the rules, a question, and the emotes."""

from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar

from cyclopts import App
from rich.padding import Padding
from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Static

from dicehall.v1 import Game
from dicehall_cli.games import kind_of
from dicehall_cli.render.table_guide import table_guide
from dicehall_cli.render.text import signal_text
from dicehall_cli.session.fullscreen.widgets import buttons

_EMOTES = {"1": "hello", "2": "well_played", "3": "laugh", "4": "oops", "5": "good_game"}
_CSS = """
ModalScreen { align: center middle; background: transparent; }
ModalScreen > Vertical { border: round ansi_default; background: ansi_default; padding: 0 1; }
Guide > Vertical { width: 80; max-width: 100%; height: 100%; max-height: 50; }
Guide VerticalScroll { scrollbar-size-vertical: 1; }
Question > Vertical, Emotes > Vertical { width: 50; height: auto; padding: 1 2; }
Static { link-style: none; link-color: ansi_default; link-background: ansi_default; }
"""


class Guide(ModalScreen[None]):
    CSS, SCOPED_CSS = _CSS, False
    BINDINGS: ClassVar[list[BindingType]] = [("escape,q,r,question_mark,enter", "dismiss")]

    def __init__(self, game: Game, keys: Mapping[str, str]) -> None:
        super().__init__()
        kind = kind_of(game)
        (heading, rules), *others = kind.guide(game.rules).items()
        self._sections = {
            f"{kind.title}: {heading.lower()}": rules,
            "House rules at this table": list(_house_rules(game)),
            "Clock and pace": list(table_guide(game.settings)),
            **dict(others),
            "Keys": [f"{key}: {does}" for key, does in keys.items()],
        }

    def compose(self) -> ComposeResult:
        with Vertical():
            with VerticalScroll():
                for heading, paragraphs in self._sections.items():
                    if paragraphs:
                        yield Static(Text(heading, "bold underline"))
                        yield Static(Padding(_bullets(paragraphs), (0, 1, 1, 0)))
            yield Static(buttons([("↑ ↓", "scroll", ""), ("Esc", "close", "screen.dismiss")]))


class Question(ModalScreen[bool]):
    """Enter does not answer it, because players press Enter all through a game."""

    CSS, SCOPED_CSS = _CSS, False
    BINDINGS: ClassVar[list[BindingType]] = [
        ("y", "dismiss(True)"),
        ("n,escape,q", "dismiss(False)"),
    ]

    def __init__(self, question: Text) -> None:
        super().__init__()
        self._question = question

    def compose(self) -> ComposeResult:
        answers = [("y", "yes", "screen.dismiss(True)"), ("n", "no", "screen.dismiss(False)")]
        with Vertical():
            yield Static(Text.assemble(self._question, "\n\n", buttons(answers)))


class Emotes(ModalScreen[str]):
    CSS, SCOPED_CSS = _CSS, False
    BINDINGS: ClassVar[list[BindingType]] = [
        *((key, f"dismiss('{code}')") for key, code in _EMOTES.items()),
        ("escape,q,e", "dismiss"),
    ]

    def compose(self) -> ComposeResult:
        keys = [(k, signal_text(code), f"screen.dismiss('{code}')") for k, code in _EMOTES.items()]
        rows = [buttons([key]) for key in (*keys, ("Esc", "close", "screen.dismiss"))]
        with Vertical():
            yield Static(Text("\n").join([Text("Say to the table:\n"), *rows]))


def _bullets(paragraphs: Sequence[str]) -> Table:
    table = Table.grid(padding=(0, 1))
    for paragraph in paragraphs:
        table.add_row("-", Text(paragraph))
    return table


def _house_rules(game: Game) -> Iterator[str]:
    """The house rules that are on, in the words of their flags' help."""
    ((_, rules),) = game.rules.ListFields()
    flags = App(default_command=kind_of(game).flags)
    for flag in flags.assemble_argument_collection(parse_docstring=True):
        if getattr(rules, flag.field_info.name, None) is True:
            yield flag.parameter.help or flag.name
