"""Ludo in Redis, in format 1. Nothing here may change."""

from typing import Any

import msgspec

from dicehall_rules import ludo
from dicehall_server.kinds.kind import rules_beyond

FORMAT_1_RULES = (
    "player_count",
    "dice_count",
    "require_kill_to_ascend",
    "safe_squares",
    "no_blocks",
    "three_sixes_forfeit",
    "bonus_roll_on_kill",
    "bonus_roll_on_ascend",
    "born_on",
    "opposite_seats",
    "play_for_places",
)
_NOBODY = -1


class _Position(msgspec.Struct, array_like=True, forbid_unknown_fields=True, gc=False):
    # The values of `FORMAT_1_RULES`, in their order.
    rules: tuple[int, int, bool, bool, bool, bool, bool, bool, tuple[int, ...], bool, bool]
    progress: tuple[int, ...]
    kills: tuple[int, ...]
    turn: int | None
    dice: tuple[int, ...]
    used: tuple[bool, ...]
    sixes: int
    bonus: bool
    placed: tuple[int, ...]
    left: tuple[int, ...]


_decode = msgspec.msgpack.Decoder(_Position).decode


def added_rules(position: ludo.Position) -> dict[str, object]:
    return rules_beyond(position.rules, FORMAT_1_RULES)


def pack_position(position: ludo.Position) -> object:
    rules: Any = position.rules[: len(FORMAT_1_RULES)]
    return _Position(
        rules,
        position.progress,
        position.kills,
        position.turn,
        position.dice,
        position.used,
        position.sixes,
        position.bonus,
        position.placed,
        position.left,
    )


def unpack_position(packed: bytes) -> ludo.Position:
    rules, *board = msgspec.structs.astuple(_decode(packed))
    return ludo.restore(ludo.Rules(*rules), *board)


def pack_move(move: ludo.Move) -> tuple[int, ...]:
    killed = _NOBODY if move.killed_token_id is None else move.killed_token_id
    return move.die_index, move.token_id, move.team, move.origin, move.target, killed


def unpack_move(numbers: tuple[int, ...]) -> ludo.Move:
    die_index, token_id, team, origin, target, killed = numbers
    victim = None if killed == _NOBODY else killed
    return ludo.Move(die_index, token_id, team, origin, target, victim)
