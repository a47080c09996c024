"""Where to draw a board's squares. Any board is the same arm of three lanes, turned round."""

import math
from functools import cache
from typing import NamedTuple

from ._board import Board

Point = tuple[float, float]

_PARCHIS_WIDTHS = {4: 2.0, 5: 1.6, 6: 1.5}  # Its squares are wide, to hold two tokens.


class Square(NamedTuple):
    """A square is 1 long. The board's middle is (0, 0), and y grows downward."""

    x: float
    y: float
    angle: float  # Of its arm, in degrees clockwise. Arm 0 points down.


class Arm(NamedTuple):
    route: tuple[int, ...]  # By progress, up to the goal: an index into the squares.
    yard: Point


class Layout(NamedTuple):
    size: float  # The side of a square that holds the whole board.
    square_width: float
    yard_radius: float
    hub: tuple[Point, ...]  # Its corners. Arm n joins it between corners n and n + 1.
    squares: tuple[Square, ...]  # The ring from arm 0's start, and then each arm's way home.
    arms: tuple[Arm, ...]


@cache
def layout_of(board: Board) -> Layout:
    width = _PARCHIS_WIDTHS[board.arms] if board.name == "parchis" else 1.0
    rows = (board.arm_length - 1) // 2
    half_turn = math.pi / board.arms
    hub = 1.5 * width / math.tan(half_turn)
    reach = hub + rows
    depths = [reach - 0.5 - row for row in range(rows)]  # From the arm's tip inward.

    # From this arm's tip up one outer lane, and down the next arm's to the square before its tip.
    corner = [(-width, hub - 0.5)] if board.arm_length % 2 == 0 else []
    inward = [(0.0, depths[0]), *((-width, depth) for depth in depths), *corner]
    outward = [(width, depth) for depth in reversed(depths)]
    from_tip = [
        _turned(board, arm + further, point)
        for arm in range(board.arms)
        for further, lane in enumerate((inward, outward))
        for point in lane
    ]
    start = board.ring - board.last_on_ring
    squares = from_tip[start:] + from_tip[:start]

    corner_distance = 1.5 * width / math.sin(half_turn)
    is_cross = board.arms == 4
    radius = rows / 2 if is_cross else (reach - corner_distance) / (1 + 1 / math.sin(half_turn))
    yard_distance = corner_distance + radius / math.sin(half_turn)
    arms = []
    for arm in range(board.arms):
        ring = [(arm * board.arm_length + at) % board.ring for at in range(board.last_on_ring + 1)]
        home = [_turned(board, arm, (0.0, depth)) for depth in (*depths[1:], hub * 2 / 3)]
        route = (*ring, *range(len(squares), len(squares) + len(home)))
        arms.append(Arm(route, _turned(board, arm + 0.5, (0.0, yard_distance))[:2]))
        squares += home

    corners = [_turned(board, arm - 0.5, (0.0, corner_distance))[:2] for arm in range(board.arms)]
    size = 2 * (reach if is_cross else math.hypot(reach, 1.5 * width))
    return Layout(
        round(size, 3), width, round(radius, 3), tuple(corners), tuple(squares), tuple(arms)
    )


def _turned(board: Board, arm: float, point: Point) -> Square:
    """Move a point of arm 0 to another arm. An anticlockwise board is the mirror image."""
    side = 1 if board.clockwise else -1
    degrees = side * 360 * arm / board.arms % 360
    turned = complex(side * point[0], point[1]) * 1j ** (degrees / 90)
    return Square(round(turned.real, 3) + 0.0, round(turned.imag, 3) + 0.0, degrees + 0.0)
