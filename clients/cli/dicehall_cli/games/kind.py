"""What the command line needs to know about a kind of game."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from rich.text import Text

from dicehall import v1
from dicehall.v1 import Action, GameEvent, GameState
from dicehall_cli.games.canvas import Canvas, Marks, Route, Viewport


class RuleFlags(Protocol):
    """A dataclass whose fields, with their docstrings, are a game's flags."""

    @property
    def players(self) -> int: ...

    def message(self) -> v1.Rules: ...


@dataclass(frozen=True, kw_only=True)
class Kind:
    """Every function here is pure."""

    command: str
    title: str
    variant_title: Callable[[v1.Rules], str] = lambda _rules: ""
    """What these rules are called, if they have a name of their own."""
    flags: type[RuleFlags]
    board: Callable[[v1.Game, Viewport, Marks], Canvas]
    route: Callable[[Action, v1.Game, int], Route]
    """Where on the board a seat's move goes, given the game before it."""
    side: Callable[[v1.Game, int], Text]
    """What a seat is called at this game, such as Red."""
    standing: Callable[[v1.Game, int], Text]
    """A short line on where a seat's pieces are."""
    score: Callable[[GameState, int], int | None] = lambda _state, _seat: None
    """A seat's score, if the game keeps one."""
    summary: Callable[[v1.Game], Iterable[Text]] = lambda _game: ()
    """Short lines on the game as a whole, such as who are partners."""
    dice: Callable[[GameState], Sequence[int]]
    """The whole roll being played."""
    steps: Callable[[GameState], Sequence[int]]
    """What is left of it."""
    write_move: Callable[[Action, v1.Game, Sequence[int]], tuple[str, str]]
    """A move's notation and a remark on it, given the game before it and the move's roll."""
    follow: Callable[[v1.Game, Action], v1.Game] = lambda game, _action: game
    """As much of the game after an action as it takes to write and trace the next move."""
    comment: Callable[[GameEvent, v1.Game, Iterable[GameEvent]], str] = (
        lambda _event, _game, _earlier: ""
    )
    """What an event led to that its action does not show. The earlier events come newest first."""
    read_move: Callable[[str, v1.Game], Action | None]
    """The move that a lower-case word stands for, legal or not. None if it is not notation."""
    restore_roll: Callable[[GameState, v1.Game, Sequence[GameEvent]], GameState] = (
        lambda later, _earlier, _events: later
    )
    """A later state, with what `read_move` needs of the roll as these events left an earlier."""
    remark_pattern: str
    """A regular expression for any one remark of `write_move`, in lower case."""
    notation_help: str
    guide: Callable[[v1.Rules], Mapping[str, Sequence[str]]]
    """The rules and the board in a few words, as paragraphs under headings."""
