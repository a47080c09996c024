"""The search with the weights that the package ships, for one position."""

from functools import cache
from typing import Any

from dicehall_rules import Position

from .foresight import reconsider
from .games import knowledge_of
from .knowledge import Knowledge
from .search import Line, Search


def knows(position: Position) -> bool:
    return knowledge_of(position) is not None


def winning_moves(position: Position) -> tuple[Any, ...] | None:
    line = search_for(position).win(position)
    return line.moves if line else None


def weighed_moves(position: Position, seat: int) -> list[tuple[tuple[Any, ...], float]]:
    """The ways to play the roll, best first, each with the seat's chance of being a winner."""
    search = search_for(position)
    if position.moves:
        (ways,) = search.ways([position])
    else:
        (ways,) = search.rank([position], [[Line((), position)]])
    found = [(line, chances[seat]) for line, chances in reconsider(search, position, ways)]
    if win := search.win(position):
        identity = search.knowledge.identity
        found = [(win, 1.0), *(way for way in found if identity(way[0].end) != identity(win.end))]
    # Once first place is taken the bot races for the next, but nobody else can be a winner.
    return [(line.moves, chance if position.winner is None else 0.0) for line, chance in found]


def search_for(position: Position) -> Search:
    knowledge = knowledge_of(position)
    assert knowledge is not None
    return _search(knowledge)


@cache
def _search(knowledge: Knowledge) -> Search:
    return Search(knowledge, knowledge.network(), knowledge.width)
