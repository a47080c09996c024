"""Does what falls due, with no client connected.

The process that commits a game sets an alarm for it. Every process also polls the store for games
whose alarm died with its owner. Both may turn up: the commit lets only one of them through.
"""

import asyncio
import logging
import random
from contextlib import suppress

from dicehall_bots import Level
from dicehall_rules import Position
from dicehall_server.games import due, indexes
from dicehall_server.games.codec import OtherFormat, Unreadable
from dicehall_server.referee.alarms import Alarms
from dicehall_server.referee.committing import Attempts
from dicehall_server.referee.hall import Hall
from dicehall_server.referee.loading import decode
from dicehall_server.storage.redis.errors import (
    StoreDamaged,
    StoreError,
    StoreFull,
    StoreUnavailable,
)
from dicehall_server.storage.redis.keys import ShardKeys

log = logging.getLogger(__name__)

_WORKERS = 32  # However many games are due, calls compete with only this many.
_SEARCHERS = 4
_POLL_S = (0.25, 0.5)
_GRACE_MS = 250  # The owner's alarm gets a head start.
_LEASE_MS = 3000
_CLAIMS = 16
_LONG_LINE = 1024
_LONGEST_BACKOFF_MS = 3_600_000


async def run(hall: Hall) -> None:
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(_poll(hall))
        backoffs_ms: dict[str, int] = {}
        # Games that wait for a search have their own line, so that no clock queues behind them.
        searches = Alarms()
        for _ in range(_WORKERS):
            tasks.create_task(_work(hall, hall.alarms, backoffs_ms, searches))
        for _ in range(_SEARCHERS):
            tasks.create_task(_work(hall, searches, backoffs_ms, None))


async def _poll(hall: Hall) -> None:
    while True:
        more = False
        if len(hall.alarms) < _LONG_LINE:
            more = any(await asyncio.gather(*(_claim(hall, shard) for shard in hall.keys.shards)))
        await asyncio.sleep(0 if more else random.uniform(*_POLL_S))


async def _claim(hall: Hall, shard: ShardKeys) -> bool:
    """Whether the shard may have more."""
    try:
        game_ids = await hall.games.claim_due(
            shard, grace_ms=_GRACE_MS, lease_ms=_LEASE_MS, most=_CLAIMS
        )
    except StoreError:
        return False  # The checkup reports outages.
    for game_id in game_ids:
        hall.alarms.ring(game_id)
    return len(game_ids) == _CLAIMS


async def _work(
    hall: Hall, line: Alarms, backoffs_ms: dict[str, int], searches: Alarms | None
) -> None:
    while True:
        game_id = await line.next()
        try:
            if await _attend(hall, game_id, may_search=searches is None):
                backoffs_ms.pop(game_id, None)
            elif searches is not None:
                searches.ring(game_id)
        except (StoreUnavailable, StoreFull, OtherFormat):
            pass  # The game stays due in the store, so a poll brings it back, here or elsewhere.
        except Exception as error:
            expected = isinstance(error, Unreadable | StoreDamaged)
            log.error(
                "due work failed: %s", error, exc_info=not expected, extra={"game_id": game_id}
            )
            delay_ms = min(2 * backoffs_ms.get(game_id, _LEASE_MS), _LONGEST_BACKOFF_MS)
            backoffs_ms[game_id] = delay_ms
            with suppress(StoreError):
                header = await hall.games.header(game_id)
                await hall.games.postpone(game_id, header.revision, delay_ms)


async def _attend(hall: Hall, game_id: str, *, may_search: bool) -> bool:
    """False if the game was left as it is, for want of a search."""
    attempts = Attempts(hall)
    searched: dict[Position, tuple[object, ...]] = {}
    while True:
        snapshot = await hall.games.load(game_id)
        game, now_ms = decode(snapshot), snapshot.now_ms
        if game is None:
            await hall.games.delete(game_id, b"", ())  # Takes it out of the due set.
        elif not due.is_due(game, now_ms):
            hall.alarms.set(game_id, due.due_ms(game), now_ms)
        elif game.ended:
            await hall.games.delete(game_id, snapshot.revision, indexes.of(game))
        elif not due.waits_for_a_search(game):
            if not await attempts.commit_due_step(snapshot, game):
                continue
        elif not may_search:
            return False
        elif game.position not in searched:
            best, *_ = await hall.expert.suggest(game.position, Level.EXPERT)
            searched[game.position] = best.moves
            continue  # Time has passed, and the next seat's clock must not pay for it.
        elif not await attempts.commit_due_step(snapshot, game, searched[game.position]):
            continue
        return True
