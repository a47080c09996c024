"""A position on one line, such as `-,-,12,56/0,0,-,- turn=1 dice=6,3 used=0 safe_squares`.

The board is each seat's progress, with `-` for the yard. `used` lists die indexes.
"""

from typing import Any

from .. import _checks
from .._errors import RulesError
from .._interface import Ending
from .._words import read_line, read_number, write_line
from ._board import TOKENS_PER_SEAT, YARD, tokens_of
from ._fields import PositionFields, playing_seats, seats_out_of_turns
from ._rules import DEFAULTS, SWITCHES, VARIANTS, Points, Rules, chosen

_SINGLES = ("turn", "sixes", "tries", "last_moved", "dice_count", "tokens_to_win", "start_on_board")
# The words for the endings that the rest of a line cannot show.
_ENDINGS = {"left_last": Ending.LEFT, "time_up": Ending.TIME_UP, "out_of_turns": Ending.TURN_LIMIT}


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
        "turns": position.turns if any(position.turns) else None,
        "tries": position.tries or None,
        "last_moved": position.last_moved,
        "later": position.later,
        **{word: _needs_word(position, ending) for word, ending in _ENDINGS.items()},
    }
    board = "/".join(",".join(tokens[tokens_of(seat)]) for seat in seats)
    rules = chosen(position.rules)
    variant = {str(rules.pop("variant")): True} if position.rules.variant else {}
    return write_line(board, fields | variant | rules)


def _needs_word(position: PositionFields, ending: Ending) -> bool:
    if position.ending is not ending:
        return False
    if ending is Ending.LEFT:
        return bool(position.placed) and position.rules.play_for_places
    # Play gives every seat as many turns as the others, but a position that was set up may not.
    return ending is Ending.TIME_UP or seats_out_of_turns(position) != playing_seats(position)


def read_position(text: str) -> tuple[Rules, dict[str, Any], Ending | None]:
    """Return a line's rules, its other arguments for `set_up`, and any ending that it names."""
    board, fields = read_line(
        text,
        singles=_SINGLES,
        lists=("dice", "used", "kills", "placed", "left", "turns", "later", "born_on", "points"),
        flags=("bonus", *_ENDINGS, *SWITCHES, *VARIANTS),
    )
    if variants := [name for name in VARIANTS if fields.pop(name, False)]:
        fields["variant"] = " and ".join(variants)
    if "points" in fields:
        fields["points"] = Points(*_checks.items("points", fields["points"], len(Points._fields)))
    seats = [_checks.items("a seat", seat.split(","), TOKENS_PER_SEAT) for seat in board.split("/")]
    progress = [YARD if at == "-" else read_number("progress", at) for seat in seats for at in seat]
    rules = Rules(len(seats), **{name: fields.pop(name) for name in DEFAULTS if name in fields})
    indexes = range(len(fields.get("dice", ())))
    used = fields.pop("used", ())
    if not set(used) <= set(indexes):
        raise RulesError("used must list indexes of dice")
    ending = _take_ending(fields)
    if rules.points and ending in (Ending.TIME_UP, Ending.TURN_LIMIT):
        fields.setdefault("turn", None)
    arguments = fields | {"progress": progress, "used": [index in used for index in indexes]}
    return rules, arguments, ending


def _take_ending(fields: dict[str, Any]) -> Ending | None:
    words = [word for word in _ENDINGS if fields.pop(word, False)]
    if len(words) > 1:
        raise RulesError(f"{' and '.join(words)} cannot both have ended the game")
    return _ENDINGS[words[0]] if words else None


def check_ending(position: PositionFields, ending: Ending) -> None:
    """Refuse the ending that a line names, unless the rest of the line allows it."""
    if ending is Ending.LEFT:
        if not (position.left and position.rules.play_for_places and position.ending is Ending.WON):
            raise RulesError(
                "left_last needs a game for places that a seat's leaving could have ended"
            )
    elif ending is Ending.TIME_UP:
        if position.ending is not Ending.TIME_UP:
            raise RulesError("time_up needs an undecided game with points, and no turn")
    elif position.ending not in (ending, Ending.TIME_UP) or not seats_out_of_turns(position):
        raise RulesError("out_of_turns needs an undecided game, and a seat with no turns left")
