"""Follows the notices of every shard, and drops the old ones."""

import asyncio
import logging
from collections.abc import AsyncGenerator, Collection, Mapping, Sequence
from contextlib import suppress
from functools import partial

from dicehall_server.domain.notices import Notice
from dicehall_server.engine.services import Services
from dicehall_server.engine.watch_hub import WatchHub
from dicehall_server.errors import Damaged, Reason, Refusal
from dicehall_server.storage import schema
from dicehall_server.storage.redis.errors import StoreError
from dicehall_server.storage.redis.feed import Entry, Position, Reading, Start
from dicehall_server.storage.redis.keys import SHARDS

log = logging.getLogger(__name__)

_PER_SHARD = 32
_GATHER_S = 0.05  # A busy feed is read in batches.
_RETRY_S = 1.0
_SHARDS_BY_MESSAGE = {b"%d" % number: [number] for number in range(SHARDS)}


class FeedHub(WatchHub):
    """Remembers which shards the wake-ups were about, so that only those are read."""

    def __init__(self) -> None:
        self._last_wakeups = [0] * SHARDS
        super().__init__()

    def hear(self, message: bytes) -> None:
        # An empty message means that any shard may have news.
        for number in _SHARDS_BY_MESSAGE.get(message, range(SHARDS)):
            self._last_wakeups[number] = self.wakeups + 1
        self.wake()

    def shards_with_news(self, seen_wakeups: int) -> set[int]:
        return {number for number, last in enumerate(self._last_wakeups) if last > seen_wakeups}


async def follow(services: Services, starts: Sequence[Start]) -> AsyncGenerator[list[Reading]]:
    """Yields what is new in each shard: at once, and then after each wake-up."""
    with services.hubs.join(services.keys.feed_channel, FeedHub) as hub:
        seen = hub.wakeups
        readings = list((await _read(services, dict(enumerate(starts)))).values())
        while True:
            yield readings
            ends = tuple(reading.end for reading in readings)
            behind = frozenset(
                number for number, each in enumerate(readings) if len(each.entries) == _PER_SHARD
            )
            if not behind:
                await asyncio.sleep(_GATHER_S)
            read = partial(_read_news, services, hub, seen, ends, behind)
            wait_past = -1 if behind else seen  # A consumer that is behind does not wait.
            seen, readings = await hub.next_update(wait_past, (seen, ends, behind), read)


def decode(entry: Entry) -> Notice | None:
    """Skips a damaged notice. A newer one raises, because a newer replica can deliver it."""
    try:
        return schema.decode_notice(entry.fields)
    except Damaged as error:
        log.error("the notice at %s-%s is passed over: %s", *entry.position, error)
        return None


async def maintain(services: Services) -> None:
    """Gives the feed its id, so that every backup has it, and then drops old notices."""
    keep_ms = services.lifetimes.keep_notices_ms
    while True:
        with suppress(StoreError, Damaged):  # The health check reports outages.
            await services.feed.id()
            break
        await asyncio.sleep(_RETRY_S)
    while keep_ms:
        with suppress(StoreError, Damaged):
            await services.feed.trim(keep_ms)
        await asyncio.sleep(min(max(keep_ms / 10_000, 0.25), 60))


async def _read_news(
    services: Services, hub: FeedHub, seen: int, ends: Sequence[Position], behind: Collection[int]
) -> list[Reading]:
    wanted = hub.shards_with_news(seen).union(behind)
    news = await _read(services, {number: ends[number] for number in wanted})
    return [news.get(number) or Reading(end, False, []) for number, end in enumerate(ends)]


async def _read(services: Services, starts: Mapping[int, Start]) -> dict[int, Reading]:
    readings = await services.feed.read(starts, _PER_SHARD)
    if any(reading.missed_some for reading in readings.values()):
        advice = "reconcile with ListGames, then start again without it"
        raise Refusal(Reason.CURSOR_EXPIRED, f"notices after cursor are gone: {advice}")
    return readings
