"""Finds the due work that no timer has seen to, such as that of a process that died.

While nothing is late this costs one script at each poll, and it never changes a game's place in
the order. So `due` always tells the age of the oldest work.
"""

import asyncio
import logging
import random
import time
from collections.abc import Callable
from contextlib import suppress

from dicehall_server.engine.services import Services
from dicehall_server.engine.timers import GRACE_MS, DueQueue
from dicehall_server.storage.redis.errors import StoreError
from dicehall_server.storage.redis.schedule import START, Entry

log = logging.getLogger(__name__)

_POLL_S = (0.5, 0.7)
_REFILL_AT = 256  # The next page arrives before the workers have used up this many games.


class Backlog:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._schedule = services.games.schedule
        self._is_late = {"due": asyncio.Event(), "clocks": asyncio.Event()}

    async def monitor(self) -> None:
        """Reports the age of the oldest due work, and wakes the tasks below. It writes nothing."""
        services = self._services
        oldest_at: dict[int, float] = {}  # By shard. While one does not answer, its work ages.
        last_error = ""
        while True:
            try:
                shards, last_error = await self._schedule.lateness(), ""
            except StoreError as error:
                shards = {}
                if services.health.healthy and str(error) != last_error:
                    log.warning("due games cannot be looked for: %s", last_error := str(error))
            now = time.monotonic()
            for number, (due_ms, clocks_ms) in shards.items():
                oldest_at[number] = float("inf") if due_ms is None else now - due_ms / 1000
                for name, late_ms in ("due", due_ms), ("clocks", clocks_ms):
                    if late_ms is not None and late_ms >= GRACE_MS:
                        self._is_late[name].set()
            age_s = max(0, now - min(oldest_at.values(), default=now))
            services.meter.oldest_due_work_seen(age_s)
            await asyncio.sleep(random.uniform(*_POLL_S))

    async def fill(self, queue: DueQueue, is_set_aside: Callable[[Entry], bool]) -> None:
        """Keeps a queue supplied with the oldest games that are late."""
        is_late = self._is_late[queue.source]
        while True:
            await is_late.wait()
            is_late.clear()
            with suppress(StoreError):  # The monitor and the health check report it.
                while await self._queue_late_games(queue, is_set_aside):
                    pass

    async def _queue_late_games(
        self, queue: DueQueue, is_set_aside: Callable[[Entry], bool]
    ) -> bool:
        """Offers each game that is late now one turn, and returns whether more have become so.

        The walk only moves forward, so games that cannot be played here hold up no others.
        """
        after, started_ms = START, None
        while True:
            page = await self._schedule.page(queue.source, after, GRACE_MS)
            started_ms = started_ms or page.now_ms
            for after in page.entries:
                if not is_set_aside(after):
                    queue.add(after)
            await queue.drain(after, leaving=_REFILL_AT)
            if not page.has_more or after.due_ms > started_ms:
                return page.has_more
