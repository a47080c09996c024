"""What each kind of request is recognised by when it is repeated.

Fingerprints are stored, so a request must hash the same in every release. Each hashes the fields
that format 1 has, in that format's form, and then a later field only if it is set.
"""

import hashlib
from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
from msgspec.structs import astuple

from dicehall_rules import Position
from dicehall_server.domain import receipts
from dicehall_server.domain.actions import Action, Choice, TakeSeatBack
from dicehall_server.domain.model import Ready, Resign, Roll, Seat, Settings, Value
from dicehall_server.kinds import KINDS
from dicehall_server.storage import format1

_canonical = msgspec.msgpack.Encoder(order="deterministic").encode


def of_act(
    request_id: str, actor: int | str | None, actions: Sequence[Action], version: int | None
) -> bytes:
    return _fingerprint(request_id, ["act", actor, list(map(_action, actions)), version])


def of_handover(request_id: str, seat: int, holder: Seat, version: int | None) -> bytes:
    return _fingerprint(request_id, ["seat", seat, _seat(holder), version])


def of_join(request_id: str, player_id: str, display_name: str, *, is_guest: bool) -> bytes:
    return _fingerprint(request_id, ["join", player_id, display_name, is_guest])


def of_creation(
    request_id: str,
    kind: str,
    position: Position,
    settings: Settings,
    seats: Sequence[Seat],
    labels: Mapping[str, str],
    dice_script: Sequence[int] = (),
) -> bytes:
    form = KINDS[kind].stored
    asked = ["create", kind, form.pack_position(position), *_table(settings, seats, labels)]
    added = _prefixed("rules", form.added_rules(position)) | _added_settings(settings)
    if dice_script:
        added["dice_script"] = dice_script
    return _fingerprint(request_id, asked, added)


def of_import(
    request_id: str,
    content: bytes,
    settings: Settings | None,
    seats: Sequence[Seat],
    labels: Mapping[str, str],
) -> bytes:
    asked = ["import", hashlib.sha256(content).digest(), *_table(settings, seats, labels)]
    return _fingerprint(request_id, asked, _added_settings(settings) if settings else None)


def _fingerprint(
    request_id: str, asked: list[object], added: Mapping[str, object] | None = None
) -> bytes:
    return receipts.fingerprint(request_id, _canonical([*asked, added] if added else asked))


def _action(action: Action) -> object:
    match action:
        case Roll():
            return format1.Roll(action.dice)  # A repeat may bring other entropy.
        case Resign():
            return format1.Resign()
        case Ready():
            return "ready"
        case TakeSeatBack():
            return "take_seat_back"
        case Choice():
            return action


def _table(
    settings: Settings | None, seats: Sequence[Seat], labels: Mapping[str, str]
) -> list[object]:
    return [settings and _settings(settings), list(map(_seat, seats)), labels]


def _seat(seat: Seat) -> object:
    if seat.open:
        return "open"
    return format1.Seat(seat.player_id, seat.display_name, seat.bot)  # A caller sets no more.


def _settings(settings: Settings) -> format1.Settings:
    clock = settings.clock and format1.TurnClock(*_first(settings.clock, format1.TurnClock))
    return msgspec.structs.replace(
        format1.Settings(*_first(settings, format1.Settings)), clock=clock
    )


def _added_settings(settings: Settings) -> dict[str, object]:
    added = _prefixed("settings", _later(settings, format1.Settings))
    if settings.clock:
        added |= _prefixed("settings.clock", _later(settings.clock, format1.TurnClock))
    return added


def _first(value: Value, stored_type: type[msgspec.Struct]) -> tuple[Any, ...]:
    return astuple(value)[: len(stored_type.__struct_fields__)]


def _later(value: Value, stored_type: type[msgspec.Struct]) -> dict[str, object]:
    fields = msgspec.structs.fields(value)[len(stored_type.__struct_fields__) :]
    named = ((field, getattr(value, field.name)) for field in fields)
    return {field.name: each for field, each in named if each != field.default}


def _prefixed(prefix: str, fields: Mapping[str, object]) -> dict[str, object]:
    return {f"{prefix}.{name}": value for name, value in fields.items()}
