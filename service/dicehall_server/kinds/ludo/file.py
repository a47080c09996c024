"""Ludo in an exported file."""

from typing import Any

from dicehall_rules import RulesError, ludo
from dicehall_server.kinds.kind import named, with_keys
from dicehall_server.kinds.ludo.stored import FORMAT_1_RULES, added_rules, further_fields

_SAVED_POSITION = ("turn", "progress", "kills", "dice", "used", "sixes", "bonus", "placed", "left")


def save_rules(position: ludo.Position) -> dict[str, Any]:
    return named(position.rules, FORMAT_1_RULES) | added_rules(position)


def save_position(position: ludo.Position) -> dict[str, Any]:
    return named(position, _SAVED_POSITION) | further_fields(position)


def save_move(move: ludo.Move) -> dict[str, Any]:
    killed = {} if move.killed_token_id is None else {"killed_token_id": move.killed_token_id}
    return {
        "token_id": move.token_id,
        "die_index": move.die_index,
        "from_progress": move.origin,
        "to_progress": move.target,
        **killed,
    }


def load_position(rules: dict[str, Any], saved: dict[str, Any]) -> ludo.Position:
    house_rules = ludo.Rules(**with_keys("rules", rules, FORMAT_1_RULES, ludo.Rules._fields))
    if "points" in rules:
        points = with_keys("points", rules["points"], (), ludo.Points._fields)
        house_rules = house_rules._replace(points=ludo.Points(**points))
    board = with_keys(
        "the position", saved, _SAVED_POSITION, ["turns", "tries", "last_moved", "later"]
    )
    if board["progress"] is None or board["kills"] is None:  # `set_up` would make them up.
        raise RulesError("progress and kills must be lists")
    return ludo.set_up(house_rules, **board)


def load_move(position: ludo.Position, saved: dict[str, Any]) -> ludo.Move:
    choice: list[Any] = [saved.get("token_id"), saved.get("die_index")]
    return position.find_move(*choice)
