"""`WatchFeed`, and dropping old notices. A cursor holds the position in every shard's stream."""

import asyncio
import logging
from collections.abc import AsyncGenerator, Iterator
from contextlib import suppress
from functools import partial
from typing import cast

from dicehall import v1
from dicehall_server.errors import Reason, Refusal, invalid
from dicehall_server.games import codec, fields, messages
from dicehall_server.games.notices import Notice
from dicehall_server.referee import cursors
from dicehall_server.referee.access import Caller
from dicehall_server.referee.hall import Hall
from dicehall_server.storage.redis.errors import StoreError
from dicehall_server.storage.redis.feed import Entry, Reading, Start
from dicehall_server.storage.redis.keys import SHARDS

log = logging.getLogger(__name__)

_PER_SHARD = 32
_PER_MESSAGE = 128  # The largest notice has about 21 kB, and a message may have 4 MiB.
_GATHER_S = 0.05  # Every round reads all the shards, so a busy feed is read in batches.


async def watch_feed(
    hall: Hall, caller: Caller, request: v1.WatchFeedRequest
) -> AsyncGenerator[v1.WatchFeedResponse]:
    label = fields.label_filter(request.label)
    starts = _read_start(request)
    with hall.rooms.enter(hall.keys.feed_channel) as room:
        wakes, readings = room.wakes, await _read(hall, starts)
        while True:
            for message in _messages(readings, label):
                yield message
            starts = [
                each.entries[-1].position if each.entries else each.after for each in readings
            ]
            if any(len(reading.entries) == _PER_SHARD for reading in readings):
                wakes = -1  # There is more, so do not wait.
            else:
                await asyncio.sleep(_GATHER_S)
            wakes, readings = await room.next_read(
                wakes, tuple(starts), partial(_read, hall, starts)
            )


async def _read(hall: Hall, starts: list[Start]) -> list[Reading]:
    shards = zip(hall.keys.shards, starts, strict=True)
    readings = await asyncio.gather(*(hall.feed.read(*at, _PER_SHARD) for at in shards))
    if any(reading.missed_some for reading in readings):
        advice = "reconcile with ListGames, then start again without it"
        raise Refusal(Reason.CURSOR_EXPIRED, f"notices after cursor are gone: {advice}")
    return readings


async def drop_old_notices(hall: Hall) -> None:
    keep_ms = hall.lifetimes.keep_notices_ms
    while keep_ms:
        with suppress(StoreError):  # The checkup reports outages.
            await asyncio.gather(*(hall.feed.trim(shard, keep_ms) for shard in hall.keys.shards))
        await asyncio.sleep(min(max(keep_ms / 10_000, 0.25), 60))


def _read_start(request: v1.WatchFeedRequest) -> list[Start]:
    if not request.cursor:
        return ["now" if request.from_now else "oldest"] * SHARDS
    shape = list[tuple[cursors.Natural, cursors.Natural]]
    positions = cursors.read("cursor", request.cursor, shape)
    if len(positions) != SHARDS:
        raise invalid("cursor", "is not one that this service gave out")
    return cast(list[Start], positions)


def _messages(
    readings: list[Reading], label: tuple[str, str] | None
) -> Iterator[v1.WatchFeedResponse]:
    """At least one, each with the cursor that follows its notices."""
    positions = [reading.after for reading in readings]
    message = v1.WatchFeedResponse()
    for shard, reading in enumerate(readings):
        for entry in reading.entries:
            if len(message.notices) == _PER_MESSAGE:
                message.cursor = cursors.write(positions)
                yield message
                message = v1.WatchFeedResponse()
            notice = _decode(entry)
            if notice and (label is None or label in notice.labels.items()):
                messages.describe_notice(notice, message.notices.add())
            positions[shard] = entry.position
    message.cursor = cursors.write(positions)
    yield message


def _decode(entry: Entry) -> Notice | None:
    try:
        return codec.decode_notice(entry.format, entry.notice)
    except codec.OtherFormat:
        raise  # A newer replica can deliver it, so it must not be passed over.
    except codec.Unreadable as error:
        log.error("the notice at %s-%s is passed over: %s", *entry.position, error)
        return None
