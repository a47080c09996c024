"""Finds the ways to play the rest of a roll, and weighs where each one ends."""

from collections.abc import Hashable, Sequence
from itertools import islice
from typing import Any, NamedTuple

from dicehall_rules import Ending, Position

from .knowledge import Knowledge
from .network import Network


class Line(NamedTuple):
    moves: tuple[Any, ...]
    end: Position


class Weighed(NamedTuple):
    line: Line
    chances: list[float]  # By seat: of being among the winners, or of taking the next place.


class Search(NamedTuple):
    """It takes many positions at once, since one large call to the network is the cheapest."""

    knowledge: Knowledge
    network: Network
    width: int

    def ways(self, starts: Sequence[Position]) -> list[list[Weighed]]:
        """For each position in mid-roll, the ways found, with the best for its seat first."""
        ended: list[dict[Hashable, Line]] = [{} for _ in starts]
        beams = {index: [Line((), start)] for index, start in enumerate(starts)}
        while beams:
            grown = {index: self._extend(beam, ended[index]) for index, beam in beams.items()}
            beams = {index: beam for index, beam in grown.items() if beam}
            wide = [index for index, beam in beams.items() if len(beam) > self.width]
            ranked = self.rank([starts[index] for index in wide], [beams[index] for index in wide])
            for index, ways in zip(wide, ranked, strict=True):
                beams[index] = [way.line for way in ways[: self.width]]
        return self.rank(starts, [list(lines.values()) for lines in ended])

    def best(self, starts: Sequence[Position], rolled: Sequence[Position]) -> list[Weighed]:
        """The best way for each roll, which may have no move. `starts` are from before it."""
        stuck = [index for index, position in enumerate(rolled) if not position.moves]
        moved = iter(self.ways([position for position in rolled if position.moves]))
        passed = iter(
            self.rank([starts[at] for at in stuck], [[Line((), rolled[at])] for at in stuck])
        )
        return [next(moved if position.moves else passed)[0] for position in rolled]

    def rank(self, starts: Sequence[Position], groups: list[list[Line]]) -> list[list[Weighed]]:
        if not groups:
            return []
        features = self.knowledge.features([line.end for lines in groups for line in lines])
        estimates = iter(self.network.chances(features).tolist())
        return [
            _best_first(start, lines, list(islice(estimates, len(lines))))
            for start, lines in zip(starts, groups, strict=True)
        ]

    def win(self, start: Position) -> Line | None:
        """A way to win or take a place with this roll. Unlike `ways`, it overlooks none."""
        lines = [Line((), start)]
        ended: dict[Hashable, Line] = {}
        while hopeful := [line for line in lines if self.knowledge.may_win(line.end)]:
            lines = self._extend(hopeful, ended)
        wins = (line for line in ended.values() if start.turn in (victors(start, line.end) or ()))
        return next(wins, None)

    def _extend(self, lines: list[Line], ended: dict[Hashable, Line]) -> list[Line]:
        """Plays one more move in every way. The lines that end with it go into `ended`."""
        identity = self.knowledge.identity
        unfinished: dict[Hashable, Line] = {}
        for moves, position in lines:
            for move in position.moves:
                after = position.move(move)
                found = unfinished if after.moves else ended
                if (key := identity(after)) not in found:
                    found[key] = Line((*moves, move), after)
        return list(unfinished.values())


def victors(start: Position, end: Position) -> tuple[int, ...] | None:
    """Who wins by this roll, or takes the next place once the first is gone. None if it is open."""
    mover = start.turn
    assert mover is not None
    if not end.ending and end.is_playing(mover):
        return None
    if start.winner is None:
        if end.ending:
            return end.winners
        return (mover,) if end.winner == mover else None  # A partner has yet to finish.
    if not end.is_playing(mover):
        return (mover,)
    if end.ending is Ending.TURN_LIMIT:
        return (next(filter(end.is_playing, end.ranking())),)
    return ()


def settles(start: Position, end: Position) -> bool:
    return victors(start, end) is not None


def _best_first(start: Position, lines: list[Line], estimates: list[list[float]]) -> list[Weighed]:
    mover = start.turn
    assert mover is not None
    ways = []
    for line, chances in zip(lines, estimates, strict=True):
        if (seats := victors(start, line.end)) is not None:
            chances = [float(seat in seats) for seat in range(len(chances))]
        ways.append(Weighed(line, chances))
    return sorted(ways, key=lambda way: -way.chances[mover])
