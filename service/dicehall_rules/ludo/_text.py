"""A position on one line, such as `-,-,12,56/0,0,-,- turn=1 dice=6,3 used=0 safe_squares`.

The board is each seat's progress, with `-` for the yard. `used` lists die indexes.
"""

from typing import Any

from .. import _checks
from .._errors import RulesError
from .._interface import Ending
from .._words import read_line, read_number, write_line
from ._board import TOKENS_PER_SEAT, YARD, tokens_of
from ._fields import PositionFields
from ._rules import DEFAULTS, SWITCHES, Rules, chosen


def write_position(position: PositionFields) -> str:
    tokens = ["-" if at == YARD else str(at) for at in position.progress]
    seats = range(position.rules.player_count)
    implied_sixes = 1 if 6 in position.dice else 0
    fields = {
        "turn": position.turn,
        "dice": position.dice,
        "used": tuple(index for index, used in enumerate(position.used) if used),
        "sixes": position.sixes if position.sixes > implied_sixes else None,
        "bonus": position.bonus,
        "kills": position.kills if any(position.kills) else None,
        "placed": position.placed,
        "left": position.left,
        # The one ending that the rest of the line cannot show.
        "left_last": bool(position.placed) and position.ending is Ending.LEFT,
    }
    board = "/".join(",".join(tokens[tokens_of(seat)]) for seat in seats)
    return write_line(board, fields | chosen(position.rules))


def read_position(text: str) -> tuple[Rules, dict[str, Any], bool]:
    """Return a line's rules, its other arguments for `set_up`, and whether it says `left_last`."""
    board, fields = read_line(
        text,
        singles=("turn", "sixes", "dice_count"),
        lists=("dice", "used", "kills", "placed", "left", "born_on"),
        flags=("bonus", "left_last", *SWITCHES),
    )
    seats = [_checks.items("a seat", seat.split(","), TOKENS_PER_SEAT) for seat in board.split("/")]
    progress = [YARD if at == "-" else read_number("progress", at) for seat in seats for at in seat]
    rules = Rules(len(seats), **{name: fields.pop(name) for name in DEFAULTS if name in fields})
    indexes = range(len(fields.get("dice", ())))
    used = fields.pop("used", ())
    if not set(used) <= set(indexes):
        raise RulesError("used must list indexes of dice")
    left_last = fields.pop("left_last", False)
    arguments = fields | {"progress": progress, "used": [index in used for index in indexes]}
    return rules, arguments, left_last
