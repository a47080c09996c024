"""Tric-Trac in the API's messages."""

from dicehall import v1
from dicehall_rules import ImpossibleAction, trictrac
from dicehall_server.domain.actions import Choice
from dicehall_server.kinds.kind import PASS_TURN, ChoiceReaders, named

CHOICES: ChoiceReaders = {
    "tric_trac_move": lambda action: (
        action.tric_trac_move.from_point,
        action.tric_trac_move.to_point,
    ),
    **PASS_TURN,
}

_PASS = (trictrac.PASS.from_point, trictrac.PASS.to_point)


def position_from_proto(rules: v1.Rules, start: v1.Position | None) -> trictrac.Position:
    start = start or v1.Position()
    sides = tuple(
        trictrac.Side(side.waiting, side.hit, side.finished, tuple(side.points))
        for side in start.tric_trac.sides
    )
    house_rules = trictrac.Rules(**named(rules.tric_trac, trictrac.Rules._fields))
    return trictrac.set_up(house_rules, sides=sides or None, turn=start.turn_seat)


def find_move(position: trictrac.Position, choice: Choice) -> trictrac.Move:
    if choice == ("tric_trac_move", _PASS):
        raise ImpossibleAction("Impossible action provided: to_point must be from 1 to 25")
    return position.find_move(*choice.numbers)


def serialize_rules(position: trictrac.Position) -> bytes:
    return v1.Rules(tric_trac=v1.TricTracRules(**position.rules._asdict())).SerializeToString()


def serialize_board(position: trictrac.Position) -> list[bytes]:
    parts = [v1.TricTracState(sides=[v1.TricTracSide(**side._asdict())]) for side in position.sides]
    parts.append(v1.TricTracState(dice=position.dice, steps=position.steps))
    return [part.SerializeToString() for part in parts]


def move_to_proto(move: trictrac.Move, action: v1.Action) -> None:
    if move == trictrac.PASS:
        action.pass_turn.SetInParent()
    else:
        described = action.tric_trac_move
        described.from_point, described.to_point, described.hit = move
