"""Ludo in Redis. `_Position` and a move's first six numbers are frozen, as part of format 1."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import msgspec

from dicehall_rules import Ending, ludo
from dicehall_server.kinds.kind import known, rules_beyond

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
_STATE_TYPES: dict[str, Any] = {
    "turns": tuple[int, ...],
    "ending": Ending,
    "tries": int,
    "last_moved": int,
    "later": tuple[int, ...],
    "arms": int,  # The rules imply it. It makes a release that has no such board refuse the game.
}
_BOARDS = ("ludo", "maedn", "parchis")  # A stored move has the index.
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
    return _added_rules(position.rules)


@lru_cache(1024)
def _added_rules(rules: ludo.Rules) -> dict[str, object]:
    """The result is shared, so it must not be changed."""
    points = {"points": rules.points._asdict()} if rules.points else {}
    return rules_beyond(rules, FORMAT_1_RULES) | points


def added_state(position: ludo.Position) -> dict[str, object]:
    arms = position.rules.player_count if position.rules.player_count > 4 else None
    state = {"ending": position.ending, "arms": arms}
    return further_fields(position) | {name: value for name, value in state.items() if value}


def further_fields(position: ludo.Position) -> dict[str, object]:
    """The fields that only some rules need, if they are in use."""
    fields = {"turns": position.turns, "tries": position.tries, "later": position.later}
    moved = {} if position.last_moved is None else {"last_moved": position.last_moved}
    return {name: value for name, value in fields.items() if value} | moved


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


def unpack_position(
    packed: bytes, added_rules: Mapping[str, Any], added_state: Mapping[str, Any]
) -> ludo.Position:
    rules, *board = msgspec.structs.astuple(_decode(packed))
    if not (added_rules or added_state):
        return ludo.restore(ludo.Rules(*rules), *board)
    house_rules = ludo.Rules(*rules, **known(added_rules, ludo.Rules._fields))
    if points := added_rules.get("points"):
        house_rules = house_rules._replace(points=ludo.Points(**known(points, ludo.Points._fields)))
    state = {
        name: msgspec.convert(value, _STATE_TYPES[name])
        for name, value in known(added_state, _STATE_TYPES).items()
        if name != "arms"
    }
    return ludo.restore(house_rules, *board, **state)


def pack_move(move: ludo.Move) -> tuple[int, ...]:
    killed = _NOBODY if move.killed_token_id is None else move.killed_token_id
    numbers = move.die_index, move.token_id, move.team, move.origin, move.target, killed
    if move.board == ludo.STANDARD_BOARD and not move.bounces:
        return numbers
    return *numbers, int(move.bounces), _BOARDS.index(move.board.name), move.board.arms


def unpack_move(numbers: tuple[int, ...]) -> ludo.Move:
    die_index, token_id, team, origin, target, killed, *more = numbers
    victim = None if killed == _NOBODY else killed
    if not more:
        return ludo.Move(die_index, token_id, team, origin, target, victim)
    bounces, name, arms = more
    board = ludo.board_of(_BOARDS[name] if name else None, arms)
    return ludo.Move(die_index, token_id, team, origin, target, victim, bool(bounces), board)
