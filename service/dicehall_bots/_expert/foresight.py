"""Settles a close call, or the last turns before a limit, by trying every next roll."""

from collections.abc import Sequence
from itertools import cycle

import numpy as np
from numpy.typing import NDArray

from dicehall_rules import Position

from .dice import distinct_rolls
from .search import Search, Weighed, settles

_CLOSE = 0.02  # A way whose chance is further behind the best is no contender.
# By the number of dice: how many contenders, and how many rolls ahead. Three have too many rolls.
_EFFORT = {1: (3, 2), 2: (2, 1)}
_EFFORT_AT_THE_END = {1: (4, 3), 2: (4, 1)}


def reconsider(search: Search, start: Position, ways: list[Weighed]) -> list[Weighed]:
    """Takes ways with the best first, and returns them so."""
    mover = start.turn
    assert mover is not None
    # The network's chances leave out a shared top score, which playing to the end finds.
    ends_soon = search.knowledge.ends_soon(start)
    if not (ends_soon or search.knowledge.settles_close_calls):
        return ways
    effort = _EFFORT_AT_THE_END if ends_soon else _EFFORT
    contenders, rolls = effort.get(start.rules.dice_count, (0, 0))
    least = ways[0].chances[mover] - _CLOSE
    close = [way for way in ways[:contenders] if ends_soon or way.chances[mover] > least]
    if len(close) < (1 if ends_soon else 2):
        return ways
    foreseen = foresee(search._replace(width=1), [start] * len(close), close, rolls)
    others = np.array([way.chances for way in ways])[len(close) :]
    # They share any fall, or they would get ahead just by going unexamined.
    if (now := foreseen[:, mover].min()) < (before := close[-1].chances[mover]):
        others[:, mover] *= now / before
    weighed = map(Weighed, (way.line for way in ways), np.vstack([foreseen, others]).tolist())
    return sorted(weighed, key=lambda way: -way.chances[mover])


def foresee(
    search: Search, starts: Sequence[Position], ways: Sequence[Weighed], rolls: int
) -> NDArray[np.float64]:
    """By way, then by seat: the mean chance so many rolls later, if each is played at its best."""
    chances = np.array([way.chances for way in ways])
    going = [at for at, way in enumerate(ways) if not settles(starts[at], way.line.end)]
    if rolls and going:
        throws = distinct_rolls(starts[0].rules.dice_count)
        odds = np.array(list(throws.values())) / sum(throws.values())
        ends = [ways[at].line.end for at in going for _ in throws]
        replies = search.best(ends, [end.roll(dice) for end, dice in zip(ends, cycle(throws))])
        later = foresee(search, ends, replies, rolls - 1)
        chances[going] = (odds @ later.reshape(len(going), len(throws), -1)).clip(max=1)
    return chances
