"""Tric-Trac moves as words, in the mover's numbering: `in/3`, `3/8`, `22/off`."""

import re
from collections.abc import Sequence

from dicehall import trictrac_move
from dicehall.v1 import Action, Game

NOTATION_HELP = "in/3, 3/8, 22/off or pass"
REMARK_PATTERN = "hits"

_ENDS = {"in": 0, "off": 25}
_NAMES = {point: name for name, point in _ENDS.items()}
_MOVE = re.compile(r"(in|[0-9]{1,2})[/-](off|[0-9]{1,2})")


def write_move(action: Action, _game: Game, _dice: Sequence[int]) -> tuple[str, str]:
    move = action.tric_trac_move
    ends = (_NAMES.get(point, str(point)) for point in (move.from_point, move.to_point))
    return "/".join(ends), "hits" if move.hit else ""


def read_move(word: str, _game: Game) -> Action | None:
    match = _MOVE.fullmatch(word)
    if not match:
        return None
    return trictrac_move(*(_ENDS[end] if end in _ENDS else int(end) for end in match.groups()))
