"""The stored formats: which one a game or a notice is written in, and how each is read back.

Replicas of two releases share one Redis during an upgrade, so two rules hold here.

- Everything is written in the lowest format that holds it. A game that uses nothing new then stays
  playable by the earlier release.
- Data with a good checksum that this release does not understand is `Newer`, never `Damaged`.
"""

import zlib
from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol, TypeVar

import msgspec

from dicehall_server.domain.events import Change
from dicehall_server.domain.model import Event, Game, Origin
from dicehall_server.domain.notices import Notice
from dicehall_server.errors import Damaged, Newer
from dicehall_server.storage import format1, format2
from dicehall_server.storage.format1 import DoesNotFit

T = TypeVar("T")


class Format(Protocol):
    """A module that turns the domain's values into bytes and back, or raises `DoesNotFit`."""

    def encode_game(self, game: Game) -> bytes: ...

    def decode_game(self, packed: bytes) -> Game: ...

    def encode_origin(self, kind: str, origin: Origin) -> bytes: ...

    def decode_origin(self, kind: str, packed: bytes) -> Origin: ...

    def encode_event(self, kind: str, event: Event) -> bytes: ...

    def decode_event(self, kind: str, packed: bytes) -> Event: ...

    def encode_notice(self, notice: Notice) -> bytes: ...

    def decode_notice(self, packed: bytes) -> Notice: ...


# By their numbers as Redis holds them, lowest first.
_FORMATS: dict[bytes, Format] = {b"1": format1, b"2": format2}
FORMAT = len(_FORMATS)  # The newest.


class EncodedChange(NamedTuple):
    format: bytes
    record: bytes
    events: list[bytes]
    origin: bytes  # Empty unless the whole history is written.


def encode_change(change: Change, stored_format: bytes = b"") -> EncodedChange:
    """A new game gets the lowest format that holds it, and keeps that `stored_format` for life."""
    kind = change.game.table.kind

    def encode(number: bytes) -> EncodedChange:
        codec = _FORMATS[number]
        return EncodedChange(
            number,
            _with_checksum(codec.encode_game(change.game)),
            [_with_checksum(codec.encode_event(kind, event)) for event in change.events],
            _with_checksum(codec.encode_origin(kind, change.origin)) if change.origin else b"",
        )

    return encode(stored_format) if stored_format else _in_lowest_format(encode)


def encode_notice(notice: Notice) -> tuple[bytes, bytes]:
    """Returns the format and the bytes."""
    return _in_lowest_format(
        lambda number: (number, _with_checksum(_FORMATS[number].encode_notice(notice)))
    )


def lowest_format(game: Game, origin: Origin, events: Sequence[Event]) -> int:
    """The format that a whole game needs. Only its imported events can need more than it does."""
    change = Change(game, game.updated_ms, origin)
    change.events = [event for event in events if event.imported]
    return int(encode_change(change).format)


def decode_game(number: bytes, stored: bytes) -> Game:
    return _decode("its record", _format(number).decode_game, stored)


def decode_origin(number: bytes, kind: str, stored: bytes) -> Origin:
    codec = _format(number)
    return _decode("its start", lambda packed: codec.decode_origin(kind, packed), stored)


def decode_events(
    number: bytes, kind: str, stored: Sequence[bytes], versions: range
) -> list[Event]:
    codec = _format(number)

    def decode(packed: bytes) -> Event:
        return codec.decode_event(kind, packed)

    events = [_decode("one of its events", decode, each) for each in stored]
    if [event.version for event in events] != list(versions):
        raise Damaged("some of its events are missing")
    return events


def decode_notice(number: bytes, stored: bytes) -> Notice:
    return _decode("a notice", _format(number).decode_notice, stored)


def _in_lowest_format(encode: Callable[[bytes], T]) -> T:
    *older, newest = _FORMATS
    for number in older:
        try:
            return encode(number)
        except DoesNotFit:
            continue
    return encode(newest)


def _format(number: bytes) -> Format:
    if codec := _FORMATS.get(number):
        return codec
    if number.isdigit() and len(number) < 10:
        raise Newer(f"it is stored in format {int(number)}, and this release reads up to {FORMAT}")
    raise Damaged("its format version is damaged")


def _with_checksum(packed: bytes) -> bytes:
    return packed + zlib.crc32(packed).to_bytes(4)


def _decode(what: str, decode: Callable[[bytes], T], stored: bytes) -> T:
    # Without the checksum a changed byte could decode, as a position or a die that never was.
    packed = stored[:-4]
    if not packed or zlib.crc32(packed).to_bytes(4) != stored[-4:]:
        raise Damaged(f"{what} is damaged")
    try:
        return decode(packed)
    except (msgspec.MsgspecError, ValueError, LookupError, TypeError) as error:
        raise Newer(f"{what} has something that a newer release added") from error
