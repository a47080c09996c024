"""A game's attendance in Redis: a field beside its record, which its events can always rebuild.

The field names the version that it is true for, because not every stored game has kept it up.
"""

import asyncio
from contextlib import suppress

import msgspec

from dicehall_server.domain import attendance
from dicehall_server.domain.model import Attendance, Event, Game, SeatChange
from dicehall_server.errors import Damaged
from dicehall_server.storage import schema
from dicehall_server.storage.redis.errors import StoreError
from dicehall_server.storage.redis.games import Games

_EVENTS_AT_ONCE = 200  # Other calls get a turn after so many.

_pack = msgspec.msgpack.Encoder().encode
_unpack = msgspec.msgpack.Decoder(tuple[int, Attendance]).decode


def encode(game: Game) -> bytes:
    return _pack((game.version, game.attendance))


def decode(stored: bytes) -> tuple[int, Attendance]:
    try:
        return _unpack(stored)
    except msgspec.DecodeError:
        return 0, ()


async def rebuild(games: Games, game: Game, revision: bytes, stored: bytes) -> Attendance:
    """Reads the events that the stored field does not cover, and stores it again."""
    (version, so_far), seats = decode(stored), list(game.seats)
    events = await _events(games, game, after=version)
    if version > game.version or any(isinstance(each.payload, SeatChange) for each in events):
        # It matters who held a seat when, and only the whole history says that.
        events, so_far = await _events(games, game, after=0) if version else events, ()
        start = await games.load(game.table.id, origin=True)
        with suppress(Damaged):
            seats = list(schema.decode_origin(start.format, game.table.kind, start.origin).seats)
    for event in events:
        if event.seat is not None:
            so_far = attendance.after(so_far, event, seats[event.seat])
            if isinstance(event.payload, SeatChange) and not event.imported:
                seats[event.seat] = event.payload.seat
    with suppress(StoreError):  # The next read does the work again.
        await games.set_attendance(game.table.id, revision, _pack((game.version, so_far)))
    return so_far


async def _events(games: Games, game: Game, after: int) -> list[Event]:
    """Damage to a game's past stops no play, so such events are left out."""
    events = []
    with suppress(Damaged):
        snapshot = await games.load(game.table.id, after, game.version - after)
        for count, stored in enumerate(snapshot.events, start=1):
            with suppress(Damaged):
                events.append(schema.decode_event(snapshot.format, game.table.kind, stored))
            if count % _EVENTS_AT_ONCE == 0:
                await asyncio.sleep(0)
    return events
