"""Weighs a roll that was played against the others that could have come, and the best play."""

from collections.abc import Iterator, Sequence
from functools import reduce
from typing import Any

from dicehall_rules import Position

from .advice import search_for
from .dice import distinct_rolls
from .search import Line, Search, Weighed

# By the number of dice. Every roll gets the same search, or luck would not average to nothing.
_WIDTHS = {1: 1, 2: 4, 3: 2, 4: 1}

Moves = tuple[Any, ...]


def weigh(
    starts: Sequence[Position], dice: Sequence[tuple[int, ...]], plays: Sequence[Moves | None]
) -> Iterator[tuple[float, float, float, Moves]]:
    """For each: the seat's chance before the roll, after it and after the play, and the best."""
    search = search_for(starts[0])._replace(width=_WIDTHS[len(dice[0])])
    throws = distinct_rolls(len(dice[0]))
    # A move names a die by its place, so the roll that came keeps its order.
    rolled = [
        start.roll(came if throw == tuple(sorted(came)) else throw)
        for start, came in zip(starts, dice, strict=True)
        for throw in throws
    ]
    found = search.best([start for start in starts for _ in throws], rolled)
    ways = (_or_a_win(search, *each) for each in zip(rolled, found, strict=True))
    lines = [[_line(*each)] for each in zip(starts, dice, plays, strict=True)]
    for start, came, moves, [played] in zip(
        starts, dice, plays, search.rank(starts, lines), strict=True
    ):
        seat, best_of = start.turn, dict(zip(throws, ways, strict=False))
        assert seat is not None
        total = sum(count * best_of[throw].chances[seat] for throw, count in throws.items())
        best = best_of[tuple(sorted(came))]
        after_roll = after_play = best.chances[seat]
        if moves is not None:
            identity = search.knowledge.identity
            if played.chances[seat] >= after_roll or identity(played.line.end) == identity(
                best.line.end
            ):
                best = played  # It is as good, or better than this narrow search has found.
            else:
                after_play = played.chances[seat]
        yield min(1, total / sum(throws.values())), after_roll, after_play, best.line.moves


def _or_a_win(search: Search, rolled: Position, way: Weighed) -> Weighed:
    win = search.win(rolled) if rolled.moves else None
    return search.rank([rolled], [[win]])[0][0] if win else way


def _line(start: Position, dice: tuple[int, ...], moves: Moves | None) -> Line:
    return Line(moves or (), reduce(lambda at, move: at.move(move), moves or (), start.roll(dice)))
