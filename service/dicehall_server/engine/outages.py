"""Keeps noting in Redis that the games are served, so that an outage shows as a gap."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress

from dicehall_server.engine.services import Services
from dicehall_server.errors import Damaged, Unreadable
from dicehall_server.storage.redis.errors import StoreError, StoreFull
from dicehall_server.storage.redis.keys import ShardKeys
from dicehall_server.storage.redis.outage_log import OutageLog
from dicehall_server.storage.redis.schedule import START

log = logging.getLogger(__name__)

_INTERVAL_S = 0.4
_FIRST_INTERVAL_S = 0.05  # A game should not be created before the first note.
_LONGEST_CLOCK_TO_MEND_MS = 3_600_000  # A longer one is mended when its game is next read.


class OutageKeeper:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._failures = OutageLog(
            log, logging.ERROR, "the record of outages", "so no clock runs out"
        )
        self._has_news = asyncio.Event()
        self._outage_ms = 0
        self._put_back_ms = 0

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            for group in self._services.outages.groups:
                tasks.create_task(self._keep_alive(group))
            while True:
                await self._has_news.wait()
                await asyncio.sleep(_INTERVAL_S)  # The other groups have it at about the same time.
                self._has_news.clear()
                await self._act_on_news()

    async def _keep_alive(self, group: Sequence[ShardKeys]) -> None:
        last = None
        while True:
            try:
                note = await self._services.outages.keep_alive(group)
            except (StoreFull, Damaged) as error:
                self._failures.failed(str(error))
            except StoreError:
                pass  # The health check reports every other cause.
            else:
                self._failures.worked()
                if note.put_back_ms:
                    self._put_back_ms = note.put_back_ms
                    self._has_news.set()
                elif last and note.latest_outage and note.latest_outage != last.latest_outage:
                    self._outage_ms = note.latest_outage[1] - note.latest_outage[0]
                    self._has_news.set()
                last = note
            await asyncio.sleep(_INTERVAL_S if last else _FIRST_INTERVAL_S)

    async def _act_on_news(self) -> None:
        outage_ms, put_back_ms = self._outage_ms, self._put_back_ms
        self._outage_ms = self._put_back_ms = 0
        self._services.hubs.wake_all()
        if outage_ms:
            log.warning("clocks start again after an outage of %.1f s", outage_ms / 1000)
        if put_back_ms:
            log.warning("Redis's clock was put back by %.0f s", put_back_ms / 1000)
            await self._mend_timers(put_back_ms + _LONGEST_CLOCK_TO_MEND_MS)

    async def _mend_timers(self, ahead_ms: int) -> None:
        """Reading a game brings back a deadline that was set while the clock was ahead."""
        services, after, has_more = self._services, START, True
        while has_more:
            try:
                entries, has_more, _ = await services.games.schedule.page("due", after, -ahead_ms)
                for entry in entries:
                    with suppress(Unreadable):  # The scheduler reports it when the game is due.
                        await services.repository.load(entry.game_id)
                    after = entry
            except StoreError:
                await asyncio.sleep(_INTERVAL_S)
                has_more = True
