"""A position on one line, such as `w12,h1,3x2/7,19x4,f10 turn=0 dice=3,4 steps=4`.

The board is white, then black: counts of waiting, hit and finished checkers after `w`, `h` and
`f`, and each point held, with `x` and a count for more than one checker.
"""

import re
from typing import Any

from .. import _checks
from .._words import read_line, write_line
from ._board import POINTS, Rules, Side, steps_of

_ITEM = re.compile(
    r"(?P<pile>[whf])(?P<size>[0-9]{1,2})|(?P<point>[0-9]{1,2})(x(?P<count>[0-9]{1,2}))?"
)


def write_position(
    rules: Rules,
    sides: tuple[Side, ...],
    turn: int | None,
    dice: tuple[int, ...],
    steps: tuple[int, ...],
    left: tuple[int, ...],
) -> str:
    fields = {
        "turn": turn,
        "dice": dice,
        "steps": None if steps == steps_of(rules, dice) else steps,
        "left": left,
    }
    return write_line("/".join(map(_write_side, sides)), fields | rules._asdict())


def read_position(text: str) -> tuple[Rules, dict[str, Any]]:
    """Return a line's rules, and its other arguments for `set_up`."""
    board, fields = read_line(
        text, singles=("turn",), lists=("dice", "steps", "left"), flags=Rules._fields
    )
    rules = Rules._make(fields.pop(name, False) for name in Rules._fields)
    return rules, fields | {"sides": [_read_side(side) for side in board.split("/")]}


def _write_side(side: Side) -> str:
    items = [f"{pile}{size}" for pile, size in (("w", side.waiting), ("h", side.hit)) if size]
    for point, count in enumerate(side.points, start=1):
        if count:
            items.append(f"{point}x{count}" if count > 1 else str(point))
    if side.finished:
        items.append(f"f{side.finished}")
    return ",".join(items)


def _read_side(text: str) -> Side:
    piles = dict.fromkeys("whf", 0)
    points = [0] * POINTS
    for item in text.split(","):
        match = _ITEM.fullmatch(item)
        if not match:
            raise _checks.refusal("a side's item", "like w15, h1, f3, 7 or 7x2", item)
        if match["pile"]:
            piles[match["pile"]] += int(match["size"])
        else:
            point = _checks.integer("a point", int(match["point"]), 1, POINTS)
            points[point - 1] += int(match["count"] or 1)
    return Side(piles["w"], piles["h"], piles["f"], tuple(points))
