"""Finds games from the indexes, newest first across all the shards."""

import asyncio
from collections.abc import Sequence
from typing import NamedTuple

from dicehall_server.storage.redis import scripts
from dicehall_server.storage.redis.keys import Keys, ShardKeys
from dicehall_server.storage.redis.servers import Servers, Share

# With several filters, matches can be sparse. These bound the work for one page.
_STEPS_PER_SHARD = 100
_ROUNDS = 4


class Place(NamedTuple):
    """Where a game comes in a listing."""

    created_us: int
    game_id: str


class Overview(NamedTuple):
    active: int
    waiting: int
    overdue_ms: int
    now_ms: int


class Listing:
    def __init__(self, servers: Servers, keys: Keys) -> None:
        self._servers = servers
        self._keys = keys

    async def overview(self, active_index: str, waiting_index: str) -> Overview:
        """It reads only the sizes of indexes, so its cost does not grow with the games."""
        shares = [
            Share(s, (s.index(active_index), s.index(waiting_index), s.due))
            for s in self._keys.shards
        ]
        replies = await self._servers.run_on_each(scripts.COUNT_GAMES, shares)
        active, waiting, overdue_ms, now_ms = zip(*replies, strict=True)
        return Overview(sum(active), sum(waiting), max(overdue_ms), max(now_ms))

    async def page(
        self, filters: Sequence[Sequence[str]], before: Place | None, size: int, oldest_us: int = 0
    ) -> tuple[list[Place], Place | None]:
        """Games that are in all the indexes of any filter, and where to go on, if there is more."""
        per_shard = size // 20 + 4  # Usually fills the page in one round.
        found: list[Place] = []
        for _ in range(_ROUNDS):
            span = "+inf" if before is None else before.created_us, oldest_us
            scans = await asyncio.gather(
                *(
                    self._scan(shard, indexes, span, per_shard)
                    for shard in self._keys.shards
                    for indexes in filters
                )
            )
            # Past the point where any shard stopped, that shard's games would be missing.
            horizon = max((place for _, stopped in scans for place in stopped), default=None)
            matches = {place for places, _ in scans for place in places}
            unseen = (place for place in matches if before is None or place < before)
            found += sorted((p for p in unseen if horizon is None or p >= horizon), reverse=True)
            before = horizon
            if horizon is None or len(found) >= size:
                break
        return found[:size], found[size - 1] if len(found) > size else before

    async def drop(self, index: str) -> None:
        shares = [Share(shard, [shard.index(index)]) for shard in self._keys.shards]
        await self._servers.run_on_each(scripts.DROP_INDEXES, shares)

    async def _scan(
        self, shard: ShardKeys, indexes: Sequence[str], span: tuple[str | int, int], wanted: int
    ) -> tuple[list[Place], list[Place]]:
        keys = [shard.index(name) for name in indexes]
        args = *span, wanted, _STEPS_PER_SHARD
        matches, stopped = await self._servers.run(scripts.LIST, shard, keys, args)
        return _places(matches), _places(stopped)


def _places(entries: list[bytes]) -> list[Place]:
    pairs = zip(entries[::2], entries[1::2], strict=True)
    return [Place(int(float(score)), game_id.decode()) for game_id, score in pairs]
