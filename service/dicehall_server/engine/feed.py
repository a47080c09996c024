"""Reads and follows the notices of every shard, blanks erased players, and drops old notices."""

import asyncio
import logging
from collections.abc import AsyncGenerator, Collection, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from dicehall_server.domain import attendance, erasure
from dicehall_server.domain.notices import Notice, Result
from dicehall_server.engine.services import Services
from dicehall_server.engine.watch_hub import WatchHub
from dicehall_server.errors import Damaged, Reason, Refusal
from dicehall_server.storage import schema
from dicehall_server.storage.redis.errors import StoreError
from dicehall_server.storage.redis.feed import Entry, Position, Start
from dicehall_server.storage.redis.keys import SHARDS

log = logging.getLogger(__name__)

_PER_SHARD = 32
_LAST_SEQUENCE = 2**64 - 1  # The highest that Redis gives to an entry of one millisecond.
_GATHER_S = 0.05  # A busy feed is read in batches.
_RETRY_S = 1.0
_LONGEST_TRIM_PAUSE_S = 60
_SHARDS_BY_MESSAGE = {b"%d" % number: [number] for number in range(SHARDS)}


class Page(NamedTuple):
    """A run of one shard's notices, as a consumer may see them. A damaged one is None."""

    after: Position
    notices: dict[Position, Notice | None]

    @property
    def end(self) -> Position:
        return next(reversed(self.notices), self.after)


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


async def read(
    services: Services, starts: Mapping[int, Start], most: int = _PER_SHARD
) -> dict[int, Page]:
    """Reads a page from each of these shards. Every notice that is sent out comes this way."""
    readings = await services.feed.read(starts, most)
    if any(reading.missed_some for reading in readings.values()):
        advice = "reconcile with ListGames, then start again without it"
        raise Refusal(Reason.CURSOR_EXPIRED, f"notices after cursor are gone: {advice}")
    pages = {}
    for number, reading in readings.items():
        notices = {entry.position: _decode(entry) for entry in reading.entries}
        if lacking := {at: each for at, each in notices.items() if each and _lacks_played(each)}:
            filled = await asyncio.gather(*(_with_played(services, n) for n in lacking.values()))
            notices.update(zip(lacking, filled, strict=True))
        if len(notices) >= _PER_SHARD:
            await asyncio.sleep(0)  # Other calls get a turn while a long backlog is decoded.
        pages[number] = Page(reading.after, notices)
    return pages


async def read_one(services: Services, shard: int, position: Position) -> Notice | None:
    """Returns None if it has been dropped, or is damaged."""
    ms, sequence = position
    just_before = (ms, sequence - 1) if sequence else (ms - 1, _LAST_SEQUENCE)
    with suppress(Refusal):
        return (await read(services, {shard: just_before}, 1))[shard].notices.get(position)
    return None


async def follow(services: Services, starts: Sequence[Start]) -> AsyncGenerator[list[Page]]:
    """Yields what is new in each shard: at once, and then after each wake-up."""
    with services.hubs.join(services.keys.feed_channel, FeedHub) as hub:
        seen = hub.wakeups
        pages = list((await read(services, dict(enumerate(starts)))).values())
        while True:
            yield pages
            ends = tuple(page.end for page in pages)
            behind = frozenset(
                number for number, page in enumerate(pages) if len(page.notices) == _PER_SHARD
            )
            if not behind:
                await asyncio.sleep(_GATHER_S)
            read_news = partial(_read_news, services, hub, seen, ends, behind)
            wait_past = -1 if behind else seen  # A consumer that is behind does not wait.
            seen, pages = await hub.next_update(wait_past, (seen, ends, behind), read_news)


async def erase(services: Services, player_id: str, shard: int, after: Position) -> Position | None:
    """Blanks a player in some of a shard's notices. Returns where to go on, or None at the end."""
    # Every format stores an id as its UTF-8, so only the entries that hold it are decoded.
    entries, last = await services.feed.search(shard, after, player_id.encode())
    seats = [
        (entry.position, seat)
        for entry in entries
        if (notice := _decode(entry))
        for seat in erasure.seats_in_notice(player_id, notice)
    ]
    if seats:
        await services.feed.blank(shard, seats)
    return last


async def maintain(services: Services) -> None:
    """Gives the feed its id, so that every backup has it, and then drops old notices."""
    keep_ms = services.lifetimes.keep_notices_ms
    pause_s = min(max(keep_ms / 10_000, 0.25), _LONGEST_TRIM_PAUSE_S)
    while True:
        with suppress(StoreError, Damaged):  # The health check reports outages.
            await services.feed.id()
            break
        await asyncio.sleep(_RETRY_S)
    while True:  # Even if this replica keeps its own notices for ever, others may not.
        with suppress(StoreError, Damaged):
            await services.feed.trim(keep_ms)
        await asyncio.sleep(pause_s if keep_ms else _LONGEST_TRIM_PAUSE_S)


async def _read_news(
    services: Services, hub: FeedHub, seen: int, ends: Sequence[Position], behind: Collection[int]
) -> list[Page]:
    wanted = hub.shards_with_news(seen).union(behind)
    news = await read(services, {number: ends[number] for number in wanted})
    return [news.get(number) or Page(end, {}) for number, end in enumerate(ends)]


def _decode(entry: Entry) -> Notice | None:
    """Skips a damaged notice. A newer one raises, because a newer replica can deliver it."""
    try:
        return erasure.blank_notice(schema.decode_notice(entry.fields), entry.blanked)
    except Damaged as error:
        log.error("the notice at %s-%s is passed over: %s", *entry.position, error)
        return None


def _lacks_played(notice: Notice) -> bool:
    return isinstance(notice.news, Result) and notice.news.played is None


async def _with_played(services: Services, notice: Notice) -> Notice:
    """For a result that was stored without who played. Its game knows, while it exists."""
    with suppress(Damaged):
        game = (await services.repository.load(notice.game_id)).found
        if game and game.table.uid == notice.uid:
            played = attendance.played(game, notice.version)
            return replace(notice, news=replace(notice.news, played=played))
    return notice
