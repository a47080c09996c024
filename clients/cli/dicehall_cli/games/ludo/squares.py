"""The library's layout of a board, moved onto rows and columns.

Four arms make a cross. Five or six stand side by side, three of them below the middle row and the
rest above it, since a terminal cannot draw a slanted arm.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from dicehall import v1
from dicehall_cli.games.canvas import Route
from dicehall_cli.games.ludo.teams import TOKENS_EACH, YARD, board_of, token_arm
from dicehall_rules import ludo

Square = tuple[int, int]
"""A column and a row. (1, 1) is the top left."""

_ARMS_IN_A_ROW, _COLUMNS_EACH = 3, 5  # An arm has three lanes, and its yard is two wide.


class Yard(NamedTuple):
    corner: Square  # The top left.
    columns: int
    rows: int

    def slot(self, token_id: int) -> Square:
        row, column = divmod(token_id % TOKENS_EACH, 2)
        margin = 1 if self.columns > 2 else 0
        left, top = self.corner
        return left + (margin, self.columns - 1 - margin)[column], top + self.rows // 2 - 1 + row


class Plan(NamedTuple):
    columns: int
    rows: int
    ring: tuple[Square, ...]  # From the start of arm 0.
    routes: tuple[tuple[Square, ...], ...]  # By arm, and then by progress.
    yards: tuple[Yard, ...]


@cache
def plan_of(board: ludo.Board) -> Plan:
    layout, length = ludo.layout_of(board), (board.arm_length - 1) // 2
    is_cross = board.arms == 4
    rows = 2 * length + (3 if is_cross else 1)
    columns = rows if is_cross else _ARMS_IN_A_ROW * _COLUMNS_EACH
    side = 1 if board.clockwise else -1

    def square(arm: int, lane: int, depth: int) -> Square:
        """Lane 0 is the arm's home column. Depth 0 is in the middle, and grows toward its tip."""
        if is_cross:
            at = complex(lane, depth + 1) * 1j ** (side * arm)
        else:
            is_above, place = divmod(arm, _ARMS_IN_A_ROW)
            across = side * (1 + _COLUMNS_EACH * (1 - place))
            at = complex(across + lane, depth) * (-1 if is_above else 1)
        return round(at.real) + (columns + 1) // 2, round(at.imag) + (rows + 1) // 2

    def yard(arm: int) -> Yard:
        """It is beside the lane that has the start square."""
        outermost, nearest = (length + 1, 1) if is_cross else (3, 2)
        corners = square(arm, -2 * side, nearest), square(arm, -outermost * side, length)
        (left, right), (top, bottom) = map(sorted, zip(*corners, strict=True))
        return Yard((left, top), right - left + 1, bottom - top + 1)

    squares = [square(*place) for place in _places_on_arms(board, layout)]
    ring = tuple(squares[: board.ring])
    routes = tuple(
        (*(squares[index] for index in arm.route), ring[arm.route[0] - 1]) for arm in layout.arms
    )
    return Plan(columns, rows, ring, routes, tuple(map(yard, range(board.arms))))


def _places_on_arms(board: ludo.Board, layout: ludo.Layout) -> Iterator[tuple[int, int, int]]:
    """Each square's arm, lane and depth."""
    _, hub_edge = layout.hub[0]
    for x, y, angle in layout.squares:
        upright = complex(x, y) / 1j ** (angle / 90)
        arm = round((angle if board.clockwise else -angle) * board.arms / 360) % board.arms
        lane = round(upright.real / layout.square_width)
        yield arm, lane, max(0, round(upright.imag - hub_edge + 0.5))


def square_of(game: v1.Game, token_id: int, progress: int) -> Square:
    plan, arm = plan_of(board_of(game)), token_arm(game.state, token_id)
    return plan.yards[arm].slot(token_id) if progress == YARD else plan.routes[arm][progress]


def printed_number(board: ludo.Board, arm: int, progress: int) -> int | None:
    """Only the ring of Parchís has numbers. The square before arm 0's home has the highest."""
    index = board.ring_square(arm, progress)
    if index is None or board.name != "parchis":
        return None
    return (index - board.last_on_ring - 1) % board.ring + 1


def route(action: v1.Action, game: v1.Game, _seat: int) -> Route:
    move, state = action.ludo_move, game.state.ludo
    token_id, target = move.token_id, move.to_progress
    origin = YARD if v1.LUDO_VERB_BORN in move.verbs else state.tokens[token_id].progress
    steps = ludo.Move(0, token_id, 0, origin, target, None, move.bounces, board_of(game)).steps
    die_value = (die.value for die in state.dice[move.die_index :][:1])
    return Route(
        origin=square_of(game, token_id, origin),
        target=square_of(game, token_id, target),
        path=[square_of(game, token_id, step) for step in steps],
        # One die can bring a token to its start square from the yard, or round the board again.
        effect=(origin, target, *die_value),
        key=str(token_id % TOKENS_EACH + 1),
    )
