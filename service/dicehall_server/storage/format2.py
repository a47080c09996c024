"""Format 2, in which everything is written. Every field is stored by name.

A field at its default is left out, and an unknown one makes the data `Newer`. So a later release
can add fields without another format: only the games that set them are closed to this release.

A struct here has the fields of the domain's struct of the same name, in the same order.
"""

from typing import Any, TypeVar

import msgspec
from msgspec import field
from msgspec.structs import astuple, replace

from dicehall_rules import Position
from dicehall_server.domain import model, notices
from dicehall_server.domain.model import (
    ActionType,
    Cause,
    EndReason,
    Extension,
    Outcome,
    Seat,
    Table,
    TokenSecret,
    Value,
)
from dicehall_server.kinds import stored_form


class Board(Value, frozen=True):
    packed: msgspec.Raw  # As in format 1.
    rules: dict[str, Any] = field(default_factory=dict)
    state: dict[str, Any] = field(default_factory=dict)


class Game(Value, frozen=True):
    table: Table
    seats: tuple[Seat, ...]
    position: Board
    version: int
    updated_ms: int
    chain: bytes
    turn_due_ms: int | None = None
    ended: EndReason | None = None
    receipts: bytes = b""
    seat_secrets: tuple[TokenSecret, ...] = ()
    extension: Extension | None = None
    started_ms: int | None = None
    next_game_id: str = ""
    script_place: int = 0


class Origin(Value, frozen=True):
    position: Board
    seats: tuple[Seat, ...]
    ended: EndReason | None = None


# Events take most of a game's memory, so their names are one letter long.


class _Payload(Value, frozen=True, tag_field="k"):
    pass


class Roll(_Payload, frozen=True, tag=1):
    dice: tuple[int, ...] = field(name="d")
    entropy: str = field(name="e", default="")


class Move(_Payload, frozen=True, tag=2):
    numbers: tuple[int, ...] = field(name="m")


class Resign(_Payload, frozen=True, tag=3):
    pass


class Stop(_Payload, frozen=True, tag=4):
    reason: EndReason = field(name="r")


class SeatChange(_Payload, frozen=True, tag=5):
    seat: Seat = field(name="s")
    is_handover: bool = field(name="h", default=False)


class Skip(_Payload, frozen=True, tag=6):
    pass


class Ready(_Payload, frozen=True, tag=7):
    pass


class Withdraw(_Payload, frozen=True, tag=8):
    pass


class Start(_Payload, frozen=True, tag=9):
    pass


Payload = Roll | Move | Resign | Stop | SeatChange | Skip | Ready | Withdraw | Start


class Event(Value, frozen=True):
    version: int = field(name="v")
    time_ms: int = field(name="t")
    cause: Cause = field(name="c")
    seat: int | None = field(name="s")
    payload: Payload = field(name="p")
    next_seat: int | None = field(name="n")
    next_action_type: ActionType | None = field(name="a")
    imported: bool = field(name="i", default=False)
    bank_ms: int | None = field(name="b", default=None)


class Turn(notices.Turn, frozen=True, tag="turn"):
    pass


class Seats(notices.Seats, frozen=True, tag="seats"):
    pass


class Result(Value, frozen=True, tag="result"):
    kind: str
    position: Board
    seats: tuple[Seat, ...]
    outcome: Outcome


class Notice(Value, frozen=True):
    game_id: str
    uid: str
    version: int
    labels: dict[str, str]
    time_ms: int
    news: Turn | Result | Seats


_STORED_PAYLOADS: dict[type, Any] = {
    model.Roll: Roll,
    model.Resign: Resign,
    model.Stop: Stop,
    model.SeatChange: SeatChange,
    model.Skip: Skip,
    model.Ready: Ready,
    model.Withdraw: Withdraw,
    model.Start: Start,
}
_DOMAIN_PAYLOADS: dict[type, Any] = {stored: domain for domain, stored in _STORED_PAYLOADS.items()}

V = TypeVar("V", bound=Value)

_pack = msgspec.msgpack.Encoder().encode
_unpack_game = msgspec.msgpack.Decoder(Game).decode
_unpack_origin = msgspec.msgpack.Decoder(Origin).decode
_unpack_event = msgspec.msgpack.Decoder(Event).decode
_unpack_notice = msgspec.msgpack.Decoder(Notice).decode


def encode_game(game: model.Game) -> bytes:
    board = _store_position(game.table.kind, game.position)
    return _pack(replace(game, position=board, attendance=()))


def decode_game(packed: bytes) -> model.Game:
    stored = _unpack_game(packed)
    return _copy(stored, model.Game, position=_load_position(stored.table.kind, stored.position))


def encode_origin(kind: str, origin: model.Origin) -> bytes:
    return _pack(_copy(origin, Origin, position=_store_position(kind, origin.position)))


def decode_origin(kind: str, packed: bytes) -> model.Origin:
    stored = _unpack_origin(packed)
    return _copy(stored, model.Origin, position=_load_position(kind, stored.position))


def encode_event(kind: str, event: model.Event) -> bytes:
    payload: Payload
    if isinstance(event.payload, model.Move):
        payload = Move(stored_form(kind).pack_move(event.payload.move))
    else:
        payload = _copy(event.payload, _STORED_PAYLOADS[type(event.payload)])
    stored = Event(*astuple(event)[:-1])  # All but `was_online`.
    return _pack(replace(stored, payload=payload))


def decode_event(kind: str, packed: bytes) -> model.Event:
    stored = _unpack_event(packed)
    payload: model.EventPayload
    if isinstance(stored.payload, Move):
        payload = model.Move(stored_form(kind).unpack_move(stored.payload.numbers))
    else:
        payload = _copy(stored.payload, _DOMAIN_PAYLOADS[type(stored.payload)])
    return _copy(stored, model.Event, payload=payload)


def encode_notice(notice: notices.Notice) -> bytes:
    stored: Turn | Result | Seats
    if isinstance(news := notice.news, notices.Turn):
        stored = _copy(news, Turn)
    elif isinstance(news, notices.Seats):
        stored = _copy(news, Seats)
    else:
        board = _store_position(news.kind, news.position)
        stored = Result(news.kind, board, news.seats, news.outcome)
    return _pack(_copy(notice, Notice, news=stored))


def decode_notice(packed: bytes) -> notices.Notice:
    notice = _unpack_notice(packed)
    news: notices.Turn | notices.Result | notices.Seats
    if isinstance(stored := notice.news, Turn):
        news = _copy(stored, notices.Turn)
    elif isinstance(stored, Seats):
        news = _copy(stored, notices.Seats)
    else:
        news = _copy(stored, notices.Result, position=_load_position(stored.kind, stored.position))
    return _copy(notice, notices.Notice, news=news)


def _store_position(kind: str, position: Position) -> Board:
    form = stored_form(kind)
    packed: Any = form.pack_position(position)
    return Board(packed, form.added_rules(position), form.added_state(position))


def _load_position(kind: str, board: Board) -> Position:
    position: Position = stored_form(kind).unpack_position(board.packed, board.rules, board.state)
    return position


def _copy(source: Value, twin: type[V], **changed: object) -> V:
    return replace(twin(*astuple(source)), **changed)
