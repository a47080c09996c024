"""What the expert needs to know about one game."""

from collections.abc import Callable, Hashable, Sequence
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from .network import Floats, Network


class Course(NamedTuple):
    """How a game's weights are learned."""

    practice_game: Callable[[Random], Any]
    """The first position of a game to learn from, under some house rules or none."""
    rounds: int
    rate: float
    casual_rounds: int = 0
    """In so many of the first rounds `CASUAL` plays, which is quicker than a search."""
    first_guess: int | None = None
    """A feature, never negative, that is a seat's score until training finds a better one."""
    start_from: Path | None = None
    """Weights to go on from, for the first so many features. The other features start at 0."""
    tables: int = 128
    lambdas: tuple[float, float] = (0.8, 0.5)
    """In the first round and in the last. The higher it is, the further a target looks ahead."""
    memory: int = 32
    """Rounds whose examples are still drawn from."""
    without_luck: bool = False
    """Whether to try all six faces of a lone die. A roll costs more, but teaches far more."""


class Knowledge(NamedTuple):
    name: str
    covers: Callable[[Any], bool]
    """Whether a position, which may be of any game, is one for these weights."""
    weights: Path
    features: Callable[[Sequence[Any]], Floats]
    """By position, then by seat. A position in mid-roll is seen as if the roll had stopped."""
    identity: Callable[[Any], Hashable]
    """Equal for two positions of one roll that differ in nothing that matters."""
    may_win: Callable[[Any], bool]
    """False only if the rest of its roll can give the seat on turn neither a win nor a place."""
    course: Course
    width: int
    """How many unfinished ways to play a roll the search follows."""
    partners: int | None = None
    """The feature that says whether opposite seats win together, if they ever do."""
    ends_soon: Callable[[Any], bool] = lambda position: False
    """Whether a limit will end the game within a few turns."""
    settles_close_calls: bool = True
    """Whether the expert tries the next rolls when its best ways are nearly as good."""

    def network(self) -> Network:
        return Network.load(self.weights)._replace(partners=self.partners)
