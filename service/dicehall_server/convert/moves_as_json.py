"""The commonest JSON, a compact update of a roll or a move, made straight from the domain.

Making the message first and converting that costs far more. A test holds the two equal,
so a field that `to_proto` gains in a state or in such an event must be added here too.
"""

from collections.abc import Sequence
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any

import msgspec

from dicehall import v1
from dicehall_server.convert import json_form
from dicehall_server.convert.enums import ACTION_TYPES, CAUSES
from dicehall_server.domain import clock
from dicehall_server.domain.model import ActionType, Cause, Event, Game, Move, Roll
from dicehall_server.kinds import KINDS

_CAUSES = {each: v1.Cause.Name(CAUSES.to_proto[each]) for each in Cause}
_ACTION_TYPES = {each: v1.ActionType.Name(ACTION_TYPES.to_proto[each]) for each in ActionType}
_BOARD_NAMES = {kind: v1.GameState.DESCRIPTOR.fields_by_name[kind].json_name for kind in KINDS}
_BOARD_WRITERS = {
    kind: json_form.from_pieces(type(getattr(v1.GameState(), kind))) for kind in KINDS
}
_ONLY_A_ROLL = msgspec.Raw(b'[{"roll":{}}]')

_encode = msgspec.json.Encoder().encode


def compact_update(game: Game, events: Sequence[Event], now_ms: int) -> bytes | None:
    """Returns None for any other update."""
    kind, turn, position = game.table.kind, game.turn, game.position
    written = [_event(kind, event) for event in events]
    if turn is None or not written or None in written:
        return None
    state = {
        "version": game.version,
        "status": "GAME_STATUS_ACTIVE",
        "turnSeat": turn,
        "nextActionType": written[-1]["nextActionType"],
        "legalActions": [_move(kind, move) for move in position.moves] or _ONLY_A_ROLL,
        _BOARD_NAMES[kind]: _BOARD_WRITERS[kind](KINDS[kind].proto.serialize_board(position)),
    }
    if game.table.settings.clock:
        deadlines = clock.deadline_ms(game), clock.end_deadline_ms(game)
        named = zip(("turnDeadline", "endDeadline"), deadlines, strict=True)
        state |= {name: _time(ms) for name, ms in named if ms is not None}
    play = {"state": state, "updateTime": _time(game.updated_ms)}
    return _encode({"game": play, "events": written, "serverTime": _time(now_ms)})


def _event(kind: str, event: Event) -> Any:
    payload = event.payload
    action: object
    if event.imported or not event.next_action_type:
        return None
    if type(payload) is Move:
        action = _move(kind, payload.move)
    elif type(payload) is Roll:
        entropy = {"entropy": payload.entropy} if payload.entropy else {}
        action = {"roll": {"dice": payload.dice, **entropy}}
    else:
        return None
    written = {
        "version": event.version,
        "time": _time(event.time_ms),
        "cause": _CAUSES[event.cause],
        "seat": event.seat,
        "nextSeat": event.next_seat,
        "nextActionType": _ACTION_TYPES[event.next_action_type],
        "action": action,
    }
    return written if event.was_online is None else written | {"wasOnline": event.was_online}


@lru_cache(16_384)
def _move(kind: str, move: object) -> msgspec.Raw:
    action = v1.Action()
    KINDS[kind].proto.move_to_proto(move, action)
    return msgspec.Raw(json_form.to_json(v1.Action, action.SerializeToString()))


@lru_cache(64)
def _time(ms: int) -> str:
    time = datetime.fromtimestamp(ms // 1000, UTC).isoformat().removesuffix("+00:00")
    return f"{time}.{ms % 1000:03}Z" if ms % 1000 else f"{time}Z"
