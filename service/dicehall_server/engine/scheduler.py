"""Plays bots, fires clocks and expires games, with no client connected.

The process that commits a game sets a timer for it. Every process also polls Redis for games whose
timer died with its process. If two processes turn up for one game, only one commit gets through.
"""

import asyncio
import logging
import random
from contextlib import suppress

from dicehall_bots import Level
from dicehall_rules import Position
from dicehall_server.domain import autoplay, clock
from dicehall_server.domain.tokens import BACK_END
from dicehall_server.engine.services import Services
from dicehall_server.engine.timers import Timers
from dicehall_server.engine.transaction import Transaction
from dicehall_server.errors import Damaged, Newer
from dicehall_server.storage import indexes
from dicehall_server.storage.redis.errors import StoreError
from dicehall_server.storage.redis.keys import ShardKeys

log = logging.getLogger(__name__)

_WORKERS = 32  # However many games are due, calls compete with only this many.
_SEARCHERS = 4
_POLL_S = (0.25, 0.5)
_GRACE_MS = 250  # The timer of the process that wrote the game gets this head start.
_LEASE_MS = 3000
_CLAIMS = 16
_LONG_QUEUE = 1024
_LONGEST_BACKOFF_MS = 3_600_000


class Scheduler:
    def __init__(self, services: Services) -> None:
        self._services = services
        # Games that need a search have their own queue, so that no clock waits behind them.
        self._searches = Timers()
        self._backoffs_ms: dict[str, int] = {}

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._poll())
            for _ in range(_WORKERS):
                tasks.create_task(self._work(self._services.timers))
            for _ in range(_SEARCHERS):
                tasks.create_task(self._work(self._searches))

    async def _poll(self) -> None:
        while True:
            more = False
            if len(self._services.timers) < _LONG_QUEUE:
                more = any(await asyncio.gather(*map(self._claim, self._services.keys.shards)))
            await asyncio.sleep(0 if more else random.uniform(*_POLL_S))

    async def _claim(self, shard: ShardKeys) -> bool:
        """Queues a shard's overdue games, and returns whether it may have more."""
        try:
            game_ids = await self._services.games.claim_due(
                shard, grace_ms=_GRACE_MS, lease_ms=_LEASE_MS, most=_CLAIMS
            )
        except (StoreError, Damaged):
            return False  # The health check reports outages.
        for game_id in game_ids:
            self._services.timers.fire(game_id)
        return len(game_ids) == _CLAIMS

    async def _work(self, queue: Timers) -> None:
        while True:
            game_id = await queue.next()
            try:
                await self._run_due(game_id, may_search=queue is self._searches)
            except (StoreError, Newer):
                pass  # The game stays due in Redis, so a poll brings it back, here or elsewhere.
            except Exception as error:
                await self._back_off(game_id, error)

    async def _run_due(self, game_id: str, *, may_search: bool) -> None:
        services = self._services
        searched: dict[Position, tuple[object, ...]] = {}
        transaction = Transaction(services, BACK_END, game_id)
        async for loaded in transaction:
            game, now_ms = loaded.found, loaded.now_ms
            if game is None:
                await transaction.delete(b"", ())  # This takes it out of the set of due games.
            elif not clock.is_due(game, now_ms):
                services.timers.set(game_id, clock.due_ms(game), now_ms)
                break
            elif game.ended:
                await transaction.delete(loaded.snapshot.revision, indexes.of(game))
            elif not autoplay.needs_search(game) or game.position in searched:
                moves = searched.get(game.position, ())
                await transaction.commit(autoplay.step(game, now_ms, moves), was_due=True)
            elif may_search:
                # The loop then reads the time again, so the next seat's clock loses nothing.
                best, *_ = await services.search.suggest(game.position, Level.EXPERT)
                searched[game.position] = best.moves
            else:
                self._searches.fire(game_id)
                return
        self._backoffs_ms.pop(game_id, None)

    async def _back_off(self, game_id: str, error: Exception) -> None:
        """Puts off a game that keeps failing, for twice as long each time."""
        is_bug = not isinstance(error, Damaged)
        log.error("due work failed: %s", error, exc_info=is_bug, extra={"game_id": game_id})
        delay_ms = min(2 * self._backoffs_ms.get(game_id, _LEASE_MS), _LONGEST_BACKOFF_MS)
        self._backoffs_ms[game_id] = delay_ms
        with suppress(StoreError, Damaged):
            header = await self._services.games.header(game_id)
            await self._services.games.postpone(game_id, header.revision, delay_ms)
