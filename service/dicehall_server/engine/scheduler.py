"""Plays bots, fires clocks and expires games, with no client connected.

The process that commits a game sets a timer for it. Work that is late is found by every process,
and done by the one that gets its lease. If two still turn up, only one commit gets through.
"""

import asyncio
import logging
import time
from contextlib import suppress

from dicehall_bots import Level
from dicehall_rules import Position
from dicehall_server.domain import autoplay, clock
from dicehall_server.domain.tokens import BACK_END
from dicehall_server.engine.backlog import Backlog
from dicehall_server.engine.census import report_games
from dicehall_server.engine.services import Services
from dicehall_server.engine.timers import DueQueue
from dicehall_server.engine.transaction import Transaction
from dicehall_server.errors import Damaged, Newer
from dicehall_server.storage.redis.errors import StoreError
from dicehall_server.storage.redis.schedule import Entry
from dicehall_server.storage.repository import Loaded

log = logging.getLogger(__name__)

# However many games are due, calls compete with only this many.
_CLOCK_WORKERS = 64
_OTHER_WORKERS = 32
_SEARCH_WORKERS = 4

_LEASE_MS = 2000
_FIRST_BACKOFF_MS = 6000
_LONGEST_BACKOFF_MS = 3_600_000
_WARNING_PAUSE_S = 60
_MAX_REMEMBERED = 65_536


class Scheduler:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._schedule = services.games.schedule
        self._timers = services.timers
        self._next_warning_at = 0.0
        self._backoffs_ms: dict[str, int] = {}
        self._newer: dict[str, int] = {}  # Games that only a later release reads, and when due.

    async def run(self) -> None:
        timers, backlog = self._timers, Backlog(self._services)
        workers = {
            timers.clocks: _CLOCK_WORKERS,
            timers.others: _OTHER_WORKERS,
            timers.searches: _SEARCH_WORKERS,
        }
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(backlog.monitor())
            if self._services.meter.is_read:
                tasks.create_task(report_games(self._services))
            if not timers.enabled:
                return
            tasks.create_task(backlog.fill(timers.clocks, self._is_set_aside))
            tasks.create_task(backlog.fill(timers.others, self._is_set_aside))
            for queue, count in workers.items():
                for _ in range(count):
                    tasks.create_task(self._work(queue))

    def _is_set_aside(self, entry: Entry) -> bool:
        return entry in self._timers.searches or self._newer.get(entry.game_id) == entry.due_ms

    async def _work(self, queue: DueQueue) -> None:
        while True:
            entry, needs_lease = await queue.take()
            try:
                if needs_lease and not await self._schedule.claim(queue.source, entry, _LEASE_MS):
                    continue
                await self._run_due(entry, queue, is_leased=needs_lease)
            except StoreError as error:
                # The game stays due in Redis, so a poll brings it back, here or elsewhere.
                self._warn_now_and_then(error)
            except Newer:
                await self._leave_to_others(entry)
            except Exception as error:
                await self._back_off(entry.game_id, error)

    async def _run_due(self, entry: Entry, queue: DueQueue, *, is_leased: bool) -> None:
        services, timers = self._services, self._timers
        searched: dict[Position, tuple[object, ...]] = {}
        transaction = Transaction(services, BACK_END, entry.game_id)
        async for loaded in transaction:
            game, now_ms = loaded.found, loaded.now_ms
            if game is None:
                await transaction.delete(b"", ())  # This takes it out of the sets of due games.
            elif not clock.is_due(game, now_ms) or (
                queue is timers.clocks and clock.deadline_ms(game) is None
            ):
                await self._reschedule(loaded, in_redis=is_leased)
                break
            elif game.is_finished:
                await transaction.delete(loaded.snapshot.revision, loaded.indexes())
            elif (
                not autoplay.needs_search(game)
                or game.position in searched
                or clock.is_time_up(game, now_ms)
            ):
                moves = searched.get(game.position, ())
                await transaction.commit(autoplay.step(game, now_ms, moves), was_due=True)
            elif queue is timers.searches:
                # The loop then reads the time again, so the next seat's clock loses nothing.
                best, *_ = await services.search.suggest(game.position, Level.EXPERT)
                searched[game.position] = best.moves
            else:
                await self._schedule.release(entry.game_id)
                timers.searches.add(entry)
                return
        self._backoffs_ms.pop(entry.game_id, None)

    async def _reschedule(self, loaded: Loaded, *, in_redis: bool) -> None:
        """The game has moved on, or its entry in `clocks` was stale."""
        game = loaded.game
        if in_redis:
            due_ms = clock.due_ms(game)
            times = due_ms, None if clock.deadline_ms(game) is None else due_ms
            revision = loaded.snapshot.revision
            await self._schedule.reschedule(loaded.game_id, revision, *times)
        self._timers.set(game, loaded.now_ms)

    def _warn_now_and_then(self, error: StoreError) -> None:
        """The health check reports an outage, but cannot see a script that alone is refused."""
        if self._services.health.healthy and time.monotonic() > self._next_warning_at:
            self._next_warning_at = time.monotonic() + _WARNING_PAUSE_S
            log.warning("due work could not be stored, and will be tried again: %s", error)

    async def _leave_to_others(self, entry: Entry) -> None:
        """The game keeps its place in Redis, and this process passes over it until it changes."""
        if not self._newer:
            log.warning("a due game is left to a newer release", extra={"game_id": entry.game_id})
        _remember(self._newer, entry.game_id, entry.due_ms)
        with suppress(StoreError):
            await self._schedule.release(entry.game_id)

    async def _back_off(self, game_id: str, error: Exception) -> None:
        """Puts off a game that keeps failing, for twice as long each time."""
        is_bug = not isinstance(error, Damaged)
        log.error("due work failed: %s", error, exc_info=is_bug, extra={"game_id": game_id})
        delay_ms = self._backoffs_ms.get(game_id, _FIRST_BACKOFF_MS)
        _remember(self._backoffs_ms, game_id, min(2 * delay_ms, _LONGEST_BACKOFF_MS))
        with suppress(StoreError, Damaged):
            header = await self._services.games.header(game_id)
            await self._schedule.postpone(game_id, header.revision, delay_ms)


def _remember(by_game: dict[str, int], game_id: str, value: int) -> None:
    """When there are too many, it forgets them all. That costs each game one more try."""
    if len(by_game) >= _MAX_REMEMBERED:
        by_game.clear()
    by_game[game_id] = value
