"""Tric-Trac in an exported file."""

from typing import Any

from dicehall_rules import RulesError, trictrac
from dicehall_server.kinds.kind import named, with_keys
from dicehall_server.kinds.trictrac.stored import FORMAT_1_RULES, added_rules

_PASS = (trictrac.PASS.from_point, trictrac.PASS.to_point)
_SAVED_POSITION = ("turn", "sides", "dice", "steps", "left")
_SAVED_SIDE = ("waiting", "hit", "finished", "points")


def save_rules(position: trictrac.Position) -> dict[str, Any]:
    return named(position.rules, FORMAT_1_RULES) | added_rules(position)


def save_position(position: trictrac.Position) -> dict[str, Any]:
    sides = [named(side, _SAVED_SIDE) for side in position.sides]
    return named(position, _SAVED_POSITION) | {"sides": sides}


def save_move(move: trictrac.Move) -> dict[str, Any]:
    if move == trictrac.PASS:
        return {"pass": True}
    return named(move, ("from_point", "to_point", "hit"))


def load_position(rules: dict[str, Any], saved: dict[str, Any]) -> trictrac.Position:
    house_rules = trictrac.Rules(
        **with_keys("rules", rules, FORMAT_1_RULES, trictrac.Rules._fields)
    )
    board = with_keys("the position", saved, _SAVED_POSITION)
    if not isinstance(board["sides"], list):
        raise RulesError("sides must be a list")
    sides = [trictrac.Side(**with_keys("a side", side, _SAVED_SIDE)) for side in board["sides"]]
    board = {**board, "sides": sides}
    return trictrac.set_up(house_rules, **board)


def load_move(position: trictrac.Position, saved: dict[str, Any]) -> trictrac.Move:
    choice: list[Any] = [saved.get("from_point"), saved.get("to_point")]
    return position.find_move(*(_PASS if saved.get("pass") is True else choice))
