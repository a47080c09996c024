"""The teams and coordinates of ludo.js, which only the standard board has."""

from .. import _checks
from .._errors import RulesError
from ._board import STANDARD, YARD, Board
from ._layout import layout_of

Coord = tuple[int, int]

TEAM_NAMES = ("bl", "br", "tr", "tl")
TEAM_ARMS = (0, 3, 2, 1)  # The teams are counted against the way that tokens travel.
_YARD_SQUARE = (0, 0)
_MIDDLE = 8


def _route(arm: int) -> tuple[Coord, ...]:
    layout = layout_of(STANDARD)
    before_start = (arm * STANDARD.arm_length - 1) % STANDARD.ring
    squares = [layout.squares[index] for index in (*layout.arms[arm].route, before_start)]
    return (*((round(x) + _MIDDLE, round(y) + _MIDDLE) for x, y, _ in squares), _YARD_SQUARE)


ROUTES = tuple(map(_route, TEAM_ARMS))
"""Squares by team, then by progress. The yard comes last, so that `YARD` indexes it."""


def square(team: int, progress: int) -> Coord:
    """Return the `(x, y)` of a team's token on the standard board. The yard is `(0, 0)`."""
    return ROUTES[_team(team)][_checks.integer("progress", progress, YARD, STANDARD.before_start)]


def progress_at(team: int, coord: Coord) -> int:
    """Return the progress of a team's token that stands on a square of the standard board."""
    x, y = _checks.integers("coord", coord, count=2)
    return progress_up_to(STANDARD.before_start, _team(team), (x, y))


def progress_up_to(highest: int, team: int, coord: Coord) -> int:
    """As `progress_at`, for a game in which progress is never above `highest`."""
    if coord == _YARD_SQUARE:
        return YARD
    if coord not in ROUTES[team][: highest + 1]:
        raise RulesError(f"team {TEAM_NAMES[team]} never stands on {coord}")
    return ROUTES[team].index(coord)


def square_name(board: Board, team: int, progress: int) -> str:
    """How a message names the square of a seat's token."""
    return str(ROUTES[team][progress]) if board == STANDARD else f"progress {progress}"


def _team(team: int) -> int:
    return _checks.integer("team", team, 0, len(TEAM_NAMES) - 1)
