"""Format 1, which is read and no longer written. It is frozen: nothing here may change.

Each struct is a MessagePack array, so a field is known only by its place.
"""

from collections.abc import Sequence

import msgspec
from msgspec.structs import astuple, replace

from dicehall_rules import Position
from dicehall_server.domain import model, notices
from dicehall_server.domain.model import ActionType, BotLevel, Cause, DiceMode, EndReason, OnTimeout
from dicehall_server.kinds import stored_form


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


_unpack_game = msgspec.msgpack.Decoder(Game).decode
_unpack_origin = msgspec.msgpack.Decoder(Origin).decode
_unpack_event = msgspec.msgpack.Decoder(Event).decode
_unpack_notice = msgspec.msgpack.Decoder(Notice).decode


def decode_game(packed: bytes) -> model.Game:
    stored = _unpack_game(packed)
    table = replace(
        model.Table(*astuple(stored.table)),
        settings=_settings(stored.table.settings),
        spectator_secret=model.TokenSecret(*astuple(stored.table.spectator_secret)),
    )
    return replace(
        model.Game(*astuple(stored)),
        table=table,
        seats=_seats(stored.seats),
        position=_position(table.kind, stored.position),
        seat_secrets=tuple(model.TokenSecret(*astuple(each)) for each in stored.seat_secrets),
    )


def decode_origin(kind: str, packed: bytes) -> model.Origin:
    position, seats, ended = astuple(_unpack_origin(packed))
    return model.Origin(_position(kind, position), _seats(seats), ended)


def decode_event(kind: str, packed: bytes) -> model.Event:
    stored = _unpack_event(packed)
    return replace(model.Event(*astuple(stored)), payload=_payload(kind, stored.payload))


def decode_notice(packed: bytes) -> notices.Notice:
    notice = _unpack_notice(packed)
    news: notices.Turn | notices.Result
    if isinstance(stored := notice.news, Turn):
        news = notices.Turn(*astuple(stored))
    else:
        position = _position(stored.kind, stored.position)
        outcome = model.Outcome(*astuple(stored.outcome))
        news = notices.Result(stored.kind, position, _seats(stored.seats), outcome)
    return replace(notices.Notice(*astuple(notice)), news=news)


def _position(kind: str, packed: bytes) -> Position:
    position: Position = stored_form(kind).unpack_position(packed, {}, {})
    return position


def _settings(stored: Settings) -> model.Settings:
    clock = model.TurnClock(*astuple(stored.clock)) if stored.clock else None
    return replace(model.Settings(*astuple(stored)), clock=clock)


def _seats(stored: Sequence[Seat]) -> tuple[model.Seat, ...]:
    return tuple(model.Seat(*astuple(seat)) for seat in stored)


def _payload(kind: str, stored: Payload) -> model.EventPayload:
    match stored:
        case Roll():
            return model.Roll(stored.dice, stored.entropy)
        case Move():
            return model.Move(stored_form(kind).unpack_move(stored.move))
        case Resign():
            return model.Resign()
        case Stop():
            return model.Stop(stored.reason)
        case SeatChange():
            return model.SeatChange(model.Seat(*astuple(stored.seat)))
