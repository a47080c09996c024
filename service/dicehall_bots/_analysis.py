"""Judges rolls that have been played: what the dice were worth, and what the play gave away."""

from collections.abc import Sequence
from math import comb
from typing import Any, NamedTuple

from dicehall_rules import Position


class Play(NamedTuple):
    before: Position  # With the roll due.
    dice: tuple[int, ...]
    moves: tuple[Any, ...] | None  # All of them, or None if they are not to be judged.


class Judgement(NamedTuple):
    """The seat's chance of being a winner, which never rises from the roll to the play."""

    before: float
    after_roll: float
    after_play: float
    best: tuple[Any, ...]


def searches_needed(dice_count: int) -> int:
    """A roll is compared with every other that could have come."""
    return comb(dice_count + 5, 5)


def judge(plays: Sequence[Play]) -> list[Judgement]:
    """The plays must be of one game, and have the same number of dice."""
    from ._expert import hindsight  # Late, so that a process without an expert never loads NumPy.

    pairs = zip(plays, hindsight.weigh(*zip(*plays, strict=True)), strict=True)
    # Once first place is taken, nobody else can be a winner.
    return [
        Judgement(*found) if play.before.winner is None else Judgement(0, 0, 0, found[-1])
        for play, found in pairs
    ]
