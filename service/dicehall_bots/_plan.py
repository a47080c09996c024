"""Plays out a roll at each level."""

from collections.abc import Callable
from enum import StrEnum
from random import Random
from typing import Any, NamedTuple

from dicehall_rules import Position, ludo, trictrac

from ._ludo import casual as casual_ludo
from ._trictrac import casual as casual_trictrac

_MOST_SUGGESTIONS = 10


class Level(StrEnum):
    """How well a bot plays."""

    RANDOM = "random"
    CASUAL = "casual"
    EXPERT = "expert"


class Suggestion(NamedTuple):
    """A way to play the rest of a roll, and the seat's chance of then being a winner."""

    moves: tuple[Any, ...]
    win_probability: float | None = None


# Each takes a position with its seat on turn, and scores the legal moves in their order.
_CASUAL_SCORES: dict[type, Callable[[Any, int], list[float]]] = {
    ludo.Position: casual_ludo.scores,
    trictrac.Position: casual_trictrac.scores,
}


def plan(position: Position, level: Level, rng: Random) -> tuple[Any, ...]:
    """Return moves that play the rest of the current roll: none if a roll is due.

    `rng` makes every choice that is left to chance, so a seeded one gives the same plan again.
    """
    level = Level(level)
    if level is Level.EXPERT and position.moves:
        return suggest(position, level, rng)[0].moves
    moves = []
    while position.turn is not None and (choices := position.moves):
        if level is Level.CASUAL and len(choices) > 1:
            scores = _CASUAL_SCORES[type(position)](position, position.turn)
            best = max(scores)
            choices = tuple(move for move, at in zip(choices, scores, strict=True) if at == best)
        moves.append(rng.choice(choices))
        position = position.move(moves[-1])
    return tuple(moves)


def suggest(position: Position, level: Level, rng: Random) -> tuple[Suggestion, ...]:
    """Return up to ten ways to play the rest of the roll, best first. None misses a win.

    Below `EXPERT` there is one, with no probability. With a roll due there is one with no moves.
    """
    from ._expert import advice  # Late, so that a process without an expert never loads NumPy.

    if position.turn is None:
        return ()
    level = Level(level)
    if not advice.knows(position):  # Until a game has a network, its best player is CASUAL.
        level = Level.CASUAL if level is Level.EXPERT else level
        return (Suggestion(plan(position, level, rng)),)
    if level is not Level.EXPERT:
        return (Suggestion(advice.winning_moves(position) or plan(position, level, rng)),)
    ways = advice.weighed_moves(position, position.turn)
    return tuple(Suggestion(*way) for way in ways[:_MOST_SUGGESTIONS])
