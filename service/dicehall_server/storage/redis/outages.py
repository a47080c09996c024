"""Each shard's record of the times at which no replica with timers could write it."""

import re
from collections.abc import Sequence
from functools import lru_cache

from dicehall_server.storage.redis import scripts
from dicehall_server.storage.redis.games import Snapshot
from dicehall_server.storage.redis.keys import SHARDS, Keys, ShardKeys
from dicehall_server.storage.redis.servers import Servers, Share

Spans = tuple[tuple[int, int], ...]  # Starts and ends, oldest first.


class OutageRecord:
    def __init__(self, servers: Servers, keys: Keys) -> None:
        self._servers = servers
        # The shards that can be out only together. A Cluster's nodes fail one at a time.
        is_cluster = servers.url.layout == "cluster"
        self.groups = [[shard] for shard in keys.shards] if is_cluster else [keys.shards]

    async def keep_alive(self, group: Sequence[ShardKeys]) -> tuple[int, int] | None:
        """Notes that these shards can be written, and returns the latest outage of any."""
        shares = [Share(shard, (shard.alive, shard.outages)) for shard in group]
        records = await self._servers.run_on_each(scripts.KEEP_ALIVE, shares)
        return max((span for record in records for span in _spans(record)[-1:]), default=None)


def past(snapshot: Snapshot) -> Spans:
    return _spans(snapshot.outages)


def present(snapshot: Snapshot) -> Spans:
    """The outage that nobody has recorded yet, if the shard's last note has lapsed."""
    for alive_ms, lapses_ms in _spans(snapshot.alive):
        if snapshot.now_ms >= lapses_ms:
            return ((alive_ms, snapshot.now_ms),)
    return ()


@lru_cache(4 * SHARDS)
def _spans(stored: bytes) -> Spans:
    return tuple((int(start), int(end)) for start, end in re.findall(rb"(\d+) (\d+)", stored))
