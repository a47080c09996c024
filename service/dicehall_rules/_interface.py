"""What a position of any game offers, so that a caller can referee without knowing which."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Any, Protocol, Self


class Ending(StrEnum):
    """What ended a game."""

    WON = "won"
    LEFT = "left"  # A seat's leaving left one seat, or one whole pair, playing.
    STALEMATE = "stalemate"
    TURN_LIMIT = "turn_limit"
    TIME_UP = "time_up"


class Rules(Protocol):
    @property
    def player_count(self) -> int: ...

    @property
    def dice_count(self) -> int:
        """How many dice a referee rolls when it is the one to roll."""


class Position(Protocol):
    """A moment of a game. Each action returns the next one, or raises a `RulesError`."""

    @property
    def rules(self) -> Rules: ...

    @property
    def turn(self) -> int | None:
        """The seat on turn, or None once the game is over."""

    @property
    def moves(self) -> tuple[Any, ...]:
        """The legal moves: none while a roll is due or once the game is over."""

    @property
    def forced_move(self) -> Any | None:
        """The first legal move if they all lead to the same board and unspent dice, or None."""

    @property
    def ending(self) -> Ending | None: ...

    @property
    def winner(self) -> int | None:
        """The first of `winners` in the ranking. None if there are none, or if they are rivals."""

    @property
    def winners(self) -> tuple[int, ...]:
        """Every seat that has won, in ascending order."""

    @property
    def scores(self) -> tuple[int, ...]:
        """Each seat's score. Empty unless the game is played for points."""

    @property
    def left(self) -> tuple[int, ...]:
        """The seats that left, in order."""

    def roll(self, dice: Sequence[int]) -> Self: ...

    def move(self, move: Any) -> Self: ...

    def skip(self) -> Self:
        """Pass the turn on. The seat loses its roll, and any further roll that it had earned."""

    def leave(self, seat: int) -> Self: ...

    def time_up(self) -> Self:
        """End a game for points where it stands."""

    def is_playing(self, seat: int) -> bool:
        """Whether the seat has neither left nor taken a place."""

    def ranking(self) -> tuple[int, ...]:
        """Every seat from first to last, as things stand."""
