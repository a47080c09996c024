"""The stored formats. Every released one is read, and only the newest is written.

Data with a good checksum that this release does not understand is `Newer`, never `Damaged`.
"""

import zlib
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, Protocol, TypeVar

import msgspec
from msgspec.structs import replace

from dicehall_server.domain.events import Change
from dicehall_server.domain.model import Event, Game, Origin
from dicehall_server.domain.notices import Notice, Result
from dicehall_server.errors import Damaged, Newer
from dicehall_server.storage import format1, format2

T = TypeVar("T")


class Reader(Protocol):
    """A module that turns one format's bytes into the domain's values."""

    def decode_game(self, packed: bytes) -> Game: ...

    def decode_origin(self, kind: str, packed: bytes) -> Origin: ...

    def decode_event(self, kind: str, packed: bytes) -> Event: ...

    def decode_notice(self, packed: bytes) -> Notice: ...


# By their numbers as Redis holds them.
_READERS: dict[bytes, Reader] = {b"1": format1, b"2": format2}
FORMAT = b"2"  # The newest.


class EncodedChange(NamedTuple):
    record: bytes
    events: list[bytes]
    origin: bytes  # Empty unless the whole history is written.


def encode_change(change: Change) -> EncodedChange:
    kind = change.game.table.kind
    return EncodedChange(
        _with_checksum(format2.encode_game(change.game)),
        [_with_checksum(format2.encode_event(kind, event)) for event in change.events],
        _with_checksum(format2.encode_origin(kind, change.origin)) if change.origin else b"",
    )


def encode_notice(notice: Notice, keep_ms: int) -> list[bytes]:
    """Returns the names and values of its fields. The first has its format's number as its name."""
    fields = [FORMAT, _with_checksum(format2.encode_notice(notice)), b"keep", b"%d" % keep_ms]
    if isinstance(notice.news, Result):
        fields += [b"played", bytes(notice.news.played or ())]
    return fields


def decode_game(number: bytes, stored: bytes) -> Game:
    return _decode("its record", _reader(number).decode_game, stored)


def decode_origin(number: bytes, kind: str, stored: bytes) -> Origin:
    return _decode("its start", partial(_reader(number).decode_origin, kind), stored)


def decode_event(number: bytes, kind: str, stored: bytes) -> Event:
    return _decode("one of its events", partial(_reader(number).decode_event, kind), stored)


def decode_events(
    number: bytes, kind: str, stored: Sequence[bytes], versions: range
) -> list[Event]:
    events = [decode_event(number, kind, each) for each in stored]
    if [event.version for event in events] != list(versions):
        raise Damaged("some of its events are missing")
    return events


def decode_notice(fields: Sequence[bytes]) -> Notice:
    number, stored, *others = fields
    notice = _decode("a notice", _reader(number).decode_notice, stored)
    played = dict(zip(others[::2], others[1::2], strict=True)).get(b"played")
    if played is None or not isinstance(notice.news, Result):
        return notice
    return replace(notice, news=replace(notice.news, played=tuple(played)))


def migrate_origin(number: bytes, kind: str, stored: bytes) -> bytes:
    """Returns it in the newest format. Damage to a game's past is kept, and stops no play."""
    try:
        return _with_checksum(format2.encode_origin(kind, decode_origin(number, kind, stored)))
    except Damaged:
        return stored


def migrate_event(number: bytes, kind: str, stored: bytes) -> bytes:
    """The same for an event."""
    try:
        return _with_checksum(format2.encode_event(kind, decode_event(number, kind, stored)))
    except Damaged:
        return stored


def _reader(number: bytes) -> Reader:
    if reader := _READERS.get(number):
        return reader
    if number.isdigit() and len(number) < 10:
        newest = f"this release reads up to {int(FORMAT)}"
        raise Newer(f"it is stored in format {int(number)}, and {newest}")
    raise Damaged("its format version is damaged")


def _with_checksum(packed: bytes) -> bytes:
    return packed + zlib.crc32(packed).to_bytes(4)


def _decode(what: str, decode: Callable[[bytes], T], stored: bytes) -> T:
    """Any other error than an unknown field or value is a bug of ours, and is raised as it is."""
    # Without the checksum a changed byte could decode, as a position or a die that never was.
    packed = stored[:-4]
    if not packed or zlib.crc32(packed).to_bytes(4) != stored[-4:]:
        raise Damaged(f"{what} is damaged")
    try:
        return decode(packed)
    except (msgspec.DecodeError, Newer) as error:
        raise Newer(f"{what} has something that a newer release added") from error
