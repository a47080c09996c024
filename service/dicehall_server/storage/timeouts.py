"""Whether each timeout found its player online: a field beside the game's record.

It is written only at a timeout, and read only with the game's events.
"""

import msgspec
from msgspec.structs import replace

from dicehall_server.domain.events import Change
from dicehall_server.domain.model import Cause, Event
from dicehall_server.storage.redis.games import Games

_unpack = msgspec.msgpack.Decoder(dict[int, bool]).decode  # By the event's version.


async def note_presence(games: Games, change: Change) -> bytes:
    """Sets `was_online` in the change's timeouts, and returns the field to commit with them."""
    assert change.before
    online, stored = await games.presence_at_timeout(change.game.table.id)
    was_online = _decode(stored)
    for event in change.events:
        # The stop of a no-show names no seat. The clock that ran out was of the one on turn.
        seat = change.before.turn if event.seat is None else event.seat
        if event.cause is Cause.TIMEOUT and seat is not None:
            was_online[event.version] = seat in online
    field = msgspec.msgpack.encode(was_online)
    change.events = with_presence(change.events, field)
    return field


def with_presence(events: list[Event], stored: bytes) -> list[Event]:
    if not stored or not any(event.cause is Cause.TIMEOUT for event in events):
        return events
    was_online = _decode(stored)
    return [replace(event, was_online=was_online.get(event.version)) for event in events]


def _decode(stored: bytes) -> dict[int, bool]:
    try:
        return _unpack(stored)
    except msgspec.DecodeError:  # It is missing or damaged, which must stop no game.
        return {}
