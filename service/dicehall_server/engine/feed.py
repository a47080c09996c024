"""Follows the notices of every shard, and drops the old ones."""

import asyncio
import logging
from collections.abc import AsyncGenerator
from contextlib import suppress
from functools import partial

from dicehall_server.domain.notices import Notice
from dicehall_server.engine.services import Services
from dicehall_server.errors import Damaged, Reason, Refusal
from dicehall_server.storage import schema
from dicehall_server.storage.redis.errors import StoreError
from dicehall_server.storage.redis.feed import Entry, Reading, Start

log = logging.getLogger(__name__)

_PER_SHARD = 32
_GATHER_S = 0.05  # Every round reads all the shards, so a busy feed is read in batches.


async def follow(services: Services, starts: list[Start]) -> AsyncGenerator[list[Reading]]:
    """Yields what is new in each shard: at once, and then after each wake-up."""
    with services.hubs.join(services.keys.feed_channel) as hub:
        seen, readings = hub.wakeups, await _read(services, starts)
        while True:
            yield readings
            starts = [
                each.entries[-1].position if each.entries else each.after for each in readings
            ]
            if any(len(reading.entries) == _PER_SHARD for reading in readings):
                seen = -1  # There is more, so do not wait.
            else:
                await asyncio.sleep(_GATHER_S)
            read = partial(_read, services, starts)
            seen, readings = await hub.next_update(seen, tuple(starts), read)


def decode(entry: Entry) -> Notice | None:
    """Skips a damaged notice. A newer one raises, because a newer replica can deliver it."""
    try:
        return schema.decode_notice(entry.format, entry.notice)
    except Damaged as error:
        log.error("the notice at %s-%s is passed over: %s", *entry.position, error)
        return None


async def drop_old_notices(services: Services) -> None:
    keep_ms, shards = services.lifetimes.keep_notices_ms, services.keys.shards
    while keep_ms:
        with suppress(StoreError, Damaged):  # The health check reports outages.
            await asyncio.gather(*(services.feed.trim(shard, keep_ms) for shard in shards))
        await asyncio.sleep(min(max(keep_ms / 10_000, 0.25), 60))


async def _read(services: Services, starts: list[Start]) -> list[Reading]:
    shards = zip(services.keys.shards, starts, strict=True)
    readings = await asyncio.gather(*(services.feed.read(*at, _PER_SHARD) for at in shards))
    if any(reading.missed_some for reading in readings):
        advice = "reconcile with ListGames, then start again without it"
        raise Refusal(Reason.CURSOR_EXPIRED, f"notices after cursor are gone: {advice}")
    return readings
