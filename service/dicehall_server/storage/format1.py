"""Format 1, which release 1 reads and writes. It is frozen: nothing here may change.

Each struct is a MessagePack array, so a field is known only by its place, and release 1 would drop
one that was added. A value with a field or an enum member that came later raises `DoesNotFit`.
"""

from collections.abc import Sequence
from enum import IntEnum
from functools import cache, lru_cache
from typing import Any, TypeVar

import msgspec
from msgspec.structs import astuple

from dicehall_rules import Position
from dicehall_server.domain import model, notices
from dicehall_server.domain.model import ActionType, BotLevel, Cause, DiceMode, EndReason, OnTimeout
from dicehall_server.kinds import KINDS


class DoesNotFit(Exception):
    """The value uses something that this format has no place for."""


class _Array(
    msgspec.Struct,
    frozen=True,
    array_like=True,
    omit_defaults=True,
    forbid_unknown_fields=True,
    gc=False,
):
    """Its fields are the first fields of the domain's struct of the same name, in their order."""


class TurnClock(_Array, frozen=True):
    turn_timeout_ms: int
    on_timeout: OnTimeout
    max_timeouts: int
    replace_with: BotLevel | None


class Settings(_Array, frozen=True):
    dice_mode: DiceMode
    clock: TurnClock | None
    bot_delay_ms: int
    start_delay_ms: int
    idle_timeout_ms: int | None
    announce_turns: bool


class Seat(_Array, frozen=True):
    player_id: str = ""
    display_name: str = ""
    bot: BotLevel | None = None
    timeouts: int = 0
    left_reason: EndReason | None = None
    replaced_by: Cause | None = None


class TokenSecret(_Array, frozen=True):
    text: str
    made_by: bytes = b""


class Table(_Array, frozen=True):
    id: str
    uid: str
    kind: str
    settings: Settings
    labels: dict[str, str]
    seed: bytes
    created_ms: int
    creation_receipt: bytes
    keep_ms: int
    spectator_secret: TokenSecret


class Game(_Array, frozen=True):
    table: Table
    seats: tuple[Seat, ...]
    position: msgspec.Raw  # As its kind packs it.
    version: int
    updated_ms: int
    chain: bytes
    turn_due_ms: int | None
    ended: EndReason | None
    receipts: bytes
    seat_secrets: tuple[TokenSecret, ...]


class Origin(_Array, frozen=True):
    position: msgspec.Raw
    seats: tuple[Seat, ...]
    ended: EndReason | None


class Roll(_Array, frozen=True, tag=1):
    dice: tuple[int, ...] = ()
    entropy: str = ""


class Move(_Array, frozen=True, tag=2):
    move: tuple[int, ...]  # As its kind packs it.


class Resign(_Array, frozen=True, tag=3):
    pass


class Stop(_Array, frozen=True, tag=4):
    reason: EndReason


class SeatChange(_Array, frozen=True, tag=5):
    seat: Seat


Payload = Roll | Move | Resign | Stop | SeatChange


class Event(_Array, frozen=True):
    version: int
    time_ms: int
    cause: Cause
    seat: int | None
    payload: Payload
    next_seat: int | None
    next_action_type: ActionType | None
    imported: bool = False


class Outcome(_Array, frozen=True):
    reason: EndReason
    winner: int | None
    ranking: tuple[int, ...]


class Turn(_Array, frozen=True, tag=1):
    seat: int
    player_id: str
    deadline_ms: int | None


class Result(_Array, frozen=True, tag=2):
    kind: str
    position: bytes
    seats: tuple[Seat, ...]
    outcome: Outcome


class Notice(_Array, frozen=True):
    game_id: str
    uid: str
    version: int
    labels: dict[str, str]
    time_ms: int
    news: Turn | Result


_LAST_MEMBERS = {Cause: 5, EndReason: 7, DiceMode: 2, BotLevel: 3, OnTimeout: 2}

A = TypeVar("A", bound=_Array)

_pack = msgspec.msgpack.Encoder().encode
_unpack_game = msgspec.msgpack.Decoder(Game).decode
_unpack_origin = msgspec.msgpack.Decoder(Origin).decode
_unpack_event = msgspec.msgpack.Decoder(Event).decode
_unpack_notice = msgspec.msgpack.Decoder(Notice).decode
_replace = msgspec.structs.replace


def encode_game(game: model.Game) -> bytes:
    # Every move comes through here. A field that a struct gains is one argument too many for its
    # stored twin, so the structs that are not expected to grow need no `_narrow`.
    table, seats, position, *scalars, seat_secrets, extension = astuple(game)
    if extension:
        raise DoesNotFit("an extension")
    game_id, uid, kind, settings, *constants, spectator_secret = astuple(table)
    constants.append(TokenSecret(*astuple(spectator_secret)))
    scalars.append([TokenSecret(*astuple(secret)) for secret in seat_secrets])
    if game.ended:
        _check_members(game.ended)
    stored_table = Table(game_id, uid, kind, _store_settings(settings), *constants)
    return _pack(Game(stored_table, _store_seats(seats), _store_position(kind, position), *scalars))


def decode_game(packed: bytes) -> model.Game:
    table, seats, position, *scalars, seat_secrets = astuple(_unpack_game(packed))
    game_id, uid, kind, settings, *constants, spectator_secret = astuple(table)
    constants.append(model.TokenSecret(*astuple(spectator_secret)))
    scalars.append(tuple([model.TokenSecret(*astuple(secret)) for secret in seat_secrets]))
    loaded_table = model.Table(game_id, uid, kind, _load_settings(settings), *constants)
    position = KINDS[kind].stored.unpack_position(position, {}, {})
    return model.Game(loaded_table, _load_seats(seats), position, *scalars)


def encode_origin(kind: str, origin: model.Origin) -> bytes:
    _check_members(origin.ended)
    position, seats = _store_position(kind, origin.position), _store_seats(origin.seats)
    return _pack(_replace(_narrow(origin, Origin), position=position, seats=seats))


def decode_origin(kind: str, packed: bytes) -> model.Origin:
    position, seats, ended = astuple(_unpack_origin(packed))
    return model.Origin(
        KINDS[kind].stored.unpack_position(position, {}, {}), _load_seats(seats), ended
    )


def encode_event(kind: str, event: model.Event) -> bytes:
    _check_members(event.cause)
    if event.cause is Cause.PLAYER and type(event.payload) is model.SeatChange:
        raise DoesNotFit("a seat that was taken back")
    return _pack(_replace(_narrow(event, Event), payload=_store_payload(kind, event.payload)))


def decode_event(kind: str, packed: bytes) -> model.Event:
    stored = _unpack_event(packed)
    return _replace(model.Event(*astuple(stored)), payload=_load_payload(kind, stored.payload))


def encode_notice(notice: notices.Notice) -> bytes:
    stored: Turn | Result
    if isinstance(news := notice.news, notices.Turn):
        stored = _narrow(news, Turn)
    else:
        _check_members(news.outcome.reason)
        stored = _replace(
            _narrow(news, Result),
            position=_pack(_store_position(news.kind, news.position)),
            seats=_store_seats(news.seats),
            outcome=_narrow(news.outcome, Outcome),
        )
    return _pack(_replace(_narrow(notice, Notice), news=stored))


def decode_notice(packed: bytes) -> notices.Notice:
    notice = _unpack_notice(packed)
    news: notices.Turn | notices.Result
    if isinstance(stored := notice.news, Turn):
        news = notices.Turn(*astuple(stored))
    else:
        position = KINDS[stored.kind].stored.unpack_position(stored.position, {}, {})
        outcome = model.Outcome(*astuple(stored.outcome))
        news = notices.Result(stored.kind, position, _load_seats(stored.seats), outcome)
    return _replace(notices.Notice(*astuple(notice)), news=news)


def _store_position(kind: str, position: Position) -> Any:
    if added := KINDS[kind].stored.added_rules(position):
        raise DoesNotFit(", ".join(added))
    return KINDS[kind].stored.pack_position(position)


@lru_cache(1024)
def _store_settings(settings: model.Settings) -> Settings:
    _check_members(settings.dice_mode)
    if (clock := settings.clock) is None:
        return _narrow(settings, Settings)
    _check_members(clock.on_timeout, clock.replace_with)
    return _replace(_narrow(settings, Settings), clock=_narrow(clock, TurnClock))


@lru_cache(1024)
def _load_settings(stored: Settings) -> model.Settings:
    clock = model.TurnClock(*astuple(stored.clock)) if stored.clock else None
    return _replace(model.Settings(*astuple(stored)), clock=clock)


def _store_seats(seats: Sequence[model.Seat]) -> tuple[Seat, ...]:
    return tuple(map(_store_seat, seats))


@lru_cache(4096)
def _store_seat(seat: model.Seat) -> Seat:
    _check_members(seat.bot, seat.left_reason, seat.replaced_by)
    return _narrow(seat, Seat)


def _load_seats(stored: Sequence[Seat]) -> tuple[model.Seat, ...]:
    return tuple([model.Seat(*astuple(seat)) for seat in stored])


def _store_payload(kind: str, payload: model.EventPayload) -> Payload:
    match payload:
        case model.Roll():
            return _narrow(payload, Roll)
        case model.Move():
            return Move(KINDS[kind].stored.pack_move(payload.move))
        case model.Resign():
            return Resign()
        case model.Stop():
            _check_members(payload.reason)
            return _narrow(payload, Stop)
        case model.SeatChange():
            return SeatChange(_store_seat(payload.seat))
    raise DoesNotFit(type(payload).__name__)


def _load_payload(kind: str, stored: Payload) -> model.EventPayload:
    match stored:
        case Roll():
            return model.Roll(stored.dice, stored.entropy)
        case Move():
            return model.Move(KINDS[kind].stored.unpack_move(stored.move))
        case Resign():
            return model.Resign()
        case Stop():
            return model.Stop(stored.reason)
        case SeatChange():
            return model.SeatChange(*_load_seats([stored.seat]))


def _narrow(value: model.Value, stored_type: type[A]) -> A:
    """Copies a domain struct's fields into its stored twin. Any later field must be unset."""
    fields = astuple(value)
    count, later_defaults = _layout(type(value), stored_type)
    if fields[count:] != later_defaults:
        raise DoesNotFit(f"a field of {type(value).__name__}")
    return stored_type(*fields[:count])


@cache
def _layout(domain_type: Any, stored_type: Any) -> tuple[int, tuple[object, ...]]:
    count = len(stored_type.__struct_fields__)
    return count, tuple(field.default for field in msgspec.structs.fields(domain_type)[count:])


def _check_members(*members: IntEnum | None) -> None:
    for member in members:
        if member and member > _LAST_MEMBERS[type(member)]:
            raise DoesNotFit(member.name)
