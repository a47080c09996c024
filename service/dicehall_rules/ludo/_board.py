"""The board: where a token of each team stands at each point of its progress."""

from collections.abc import Sequence
from itertools import pairwise

from .. import _checks
from .._errors import RulesError

Coord = tuple[int, int]

TEAM_NAMES = ("bl", "br", "tr", "tl")
TOKENS_PER_SEAT = 4

YARD = -1
START = 0
LAST_ON_RING = 50
GOAL = 56
BEFORE_START = 57  # The ring square between 50 and 0. Only a token that goes round again uses it.

RING = (*range(START, LAST_ON_RING + 1), BEFORE_START)

YARD_SQUARE = (0, 0)
_FIRST_TEAM_BEFORE_START = (7, 15)

# Where the first team's route turns, from its start square to the goal.
_CORNERS = (
    (7, 14), (7, 10), (6, 9), (1, 9), (1, 7), (6, 7), (7, 6), (7, 1), (9, 1),
    (9, 6), (10, 7), (15, 7), (15, 9), (10, 9), (9, 10), (9, 15), (8, 15), (8, 9),
)  # fmt: skip


def _walk(corners: tuple[Coord, ...]) -> list[Coord]:
    squares = [corners[0]]
    for (x, y), (to_x, to_y) in pairwise(corners):
        length = max(abs(to_x - x), abs(to_y - y))
        dx, dy = (to_x - x) // length, (to_y - y) // length
        squares += [(x + dx * step, y + dy * step) for step in range(1, length + 1)]
    return squares


def _routes() -> list[tuple[Coord, ...]]:
    route = [*_walk(_CORNERS), _FIRST_TEAM_BEFORE_START]
    routes = []
    for _ in TEAM_NAMES:
        routes.append((*route, YARD_SQUARE))
        route = [(y, 16 - x) for x, y in route]  # The next team's is a quarter turn of this one.
    return routes


ROUTES = tuple(_routes())
"""Squares by team, then by progress. The yard comes last, so that `YARD` indexes it."""

PROGRESS_AT = tuple(
    {route[progress]: progress for progress in range(YARD, BEFORE_START + 1)} for route in ROUTES
)

SAFE_SQUARES = frozenset(route[progress] for route in ROUTES for progress in (START, START + 8))


def square(team: int, progress: int) -> Coord:
    """Return the `(x, y)` of a team's token. The yard is `(0, 0)`."""
    return ROUTES[_team(team)][_checks.integer("progress", progress, YARD, BEFORE_START)]


def progress_at(team: int, coord: Coord) -> int:
    """Return the progress of a team's token that stands on a square."""
    x, y = _checks.integers("coord", coord, count=2)
    return progress_up_to(BEFORE_START, _team(team), (x, y))


def progress_up_to(highest: int, team: int, coord: Coord) -> int:
    """As `progress_at`, for a game in which progress is never above `highest`."""
    progress = PROGRESS_AT[team].get(coord)
    if progress is None or progress > highest:
        raise RulesError(f"team {TEAM_NAMES[team]} never stands on {coord}")
    return progress


def round_the_ring(origin: int, die: int) -> int:
    """Return where a token on the ring lands if it does not turn into its home column."""
    return RING[(RING.index(origin) + die) % len(RING)]


def stepped_on(origin: int, target: int) -> Sequence[int]:
    """Return the progress of each square that a move steps on, ending with its target."""
    if origin < target <= GOAL:
        return range(origin + 1, target + 1)
    past_start = () if target == BEFORE_START else RING[: target + 1]
    return RING[RING.index(origin) + 1 :] + past_start


def tokens_of(seat: int) -> slice:
    """Return the slice of a list by token id that belongs to a seat."""
    return slice(seat * TOKENS_PER_SEAT, (seat + 1) * TOKENS_PER_SEAT)


def _team(team: int) -> int:
    return _checks.integer("team", team, 0, len(TEAM_NAMES) - 1)
