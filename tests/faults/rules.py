"""Follows a game's events with the rules library alone, sharing no code with the service."""

from collections.abc import Callable
from typing import NamedTuple

import dicehall
from dicehall_rules import ludo, trictrac


class Kind(NamedTuple):
    opening: Callable
    action: Callable
    board: Callable  # Of a position.
    shown_board: Callable  # The same, of the API's state.


def _ludo_opening(rules):
    chosen = {field.name: value for field, value in rules.ListFields()}
    if "points" in chosen:
        numbers = {field.name: value for field, value in rules.points.ListFields()}
        chosen["points"] = ludo.Points(**numbers)
    if rules.variant:
        name = dicehall.v1.LudoVariant.Name(rules.variant)
        chosen["variant"] = name.removeprefix("LUDO_VARIANT_").lower()
    return ludo.set_up(ludo.Rules(**chosen | {"born_on": tuple(rules.born_on) or (6,)}))


def _tric_trac_opening(rules):
    chosen = {field.name: value for field, value in rules.ListFields()}
    return trictrac.set_up(trictrac.Rules(**chosen))


def _tric_trac_action(move):
    if move == trictrac.PASS:
        return dicehall.pass_turn()
    return dicehall.trictrac_move(move.from_point, move.to_point)


def _sides(holder):
    return tuple((side.waiting, side.hit, side.finished, *side.points) for side in holder.sides)


KINDS = {
    "ludo": Kind(
        _ludo_opening,
        lambda move: dicehall.ludo_move(move.token_id, move.die_index),
        lambda position: tuple(position.progress),
        lambda state: tuple(token.progress for token in state.ludo.tokens),
    ),
    "tric_trac": Kind(
        _tric_trac_opening,
        _tric_trac_action,
        _sides,
        lambda state: _sides(state.tric_trac),
    ),
}

_STEPS = {
    "roll": lambda at, roll, _: at.roll(tuple(roll.dice)),
    "ludo_move": lambda at, move, _: at.move(at.find_move(move.token_id, move.die_index)),
    "tric_trac_move": lambda at, move, _: at.move(at.find_move(move.from_point, move.to_point)),
    "pass_turn": lambda at, *_: at.move(at.find_move(0, 0)),
    "resign": lambda at, _, seat: at.leave(seat),
}


def begin(rules):
    """The kind of game that a `v1.Rules` describes, and its opening position."""
    [(field, chosen)] = rules.ListFields()
    return KINDS[field.name], KINDS[field.name].opening(chosen)


def after(position, event):
    """Raises a `RulesError` if the event is illegal there."""
    for field, deed in event.action.ListFields():
        return _STEPS[field.name](position, deed, event.seat)
    if event.stop.reason == dicehall.v1.END_REASON_TIME_UP:
        return position.time_up()
    return position.skip() if event.HasField("skip") else position
