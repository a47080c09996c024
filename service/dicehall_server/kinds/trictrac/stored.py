"""Tric-Trac in Redis. `_Position` and the packed moves are part of format 1, and are frozen."""

from collections.abc import Mapping
from typing import Any

import msgspec

from dicehall_rules import trictrac
from dicehall_server.kinds.kind import known, rules_beyond

FORMAT_1_RULES = ("all_home_to_bear_off",)


class _Position(msgspec.Struct, array_like=True, forbid_unknown_fields=True, gc=False):
    all_home_to_bear_off: bool
    sides: tuple[tuple[int, int, int, tuple[int, ...]], ...]
    turn: int | None
    dice: tuple[int, ...]
    steps: tuple[int, ...]
    left: tuple[int, ...]


_decode = msgspec.msgpack.Decoder(_Position).decode


def added_rules(position: trictrac.Position) -> dict[str, object]:
    return rules_beyond(position.rules, FORMAT_1_RULES)


def added_state(position: trictrac.Position) -> dict[str, object]:
    return {}


def pack_position(position: trictrac.Position) -> object:
    return _Position(
        position.rules.all_home_to_bear_off,
        position.sides,
        position.turn,
        position.dice,
        position.steps,
        position.left,
    )


def unpack_position(
    packed: bytes, added_rules: Mapping[str, Any], added_state: Mapping[str, Any]
) -> trictrac.Position:
    all_home, (white, black), *rest = msgspec.structs.astuple(_decode(packed))
    sides = trictrac.Side(*white), trictrac.Side(*black)
    rules = trictrac.Rules(all_home, **known(added_rules, trictrac.Rules._fields))
    return trictrac.restore(rules, sides, *rest, **known(added_state, ()))


def pack_move(move: trictrac.Move) -> tuple[int, ...]:
    return move.from_point, move.to_point, int(move.hit)


def unpack_move(numbers: tuple[int, ...]) -> trictrac.Move:
    from_point, to_point, hit = numbers
    return trictrac.Move(from_point, to_point, bool(hit))
