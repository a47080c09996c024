"""The notices of each shard, in a stream that is read by position and trimmed by age."""

from typing import Literal, NamedTuple

from dicehall_server.storage.redis import scripts
from dicehall_server.storage.redis.keys import ShardKeys
from dicehall_server.storage.redis.servers import Servers

Position = tuple[int, int]  # A stream entry's id.
Start = Position | Literal["oldest", "now"]

_TRIM_AT_ONCE = 500


class Entry(NamedTuple):
    position: Position
    format: bytes
    notice: bytes


class Reading(NamedTuple):
    after: Position
    missed_some: bool  # Notices after that position have been dropped.
    entries: list[Entry]


class Feed:
    def __init__(self, servers: Servers) -> None:
        self._servers = servers

    async def read(self, shard: ShardKeys, start: Start, most: int) -> Reading:
        keys = shard.feed, shard.trimmed
        asked = start if isinstance(start, str) else f"{start[0]}-{start[1]}"
        after, dropped, entries = await self._servers.run(
            scripts.READ_FEED, shard, keys, (asked, most)
        )
        return Reading(
            _position(after),
            _position(after) < _position(dropped),
            [Entry(_position(entry_id), *fields[:2]) for entry_id, fields in entries],
        )

    async def trim(self, shard: ShardKeys, keep_ms: int) -> None:
        keys, args = (shard.feed, shard.trimmed), (keep_ms, _TRIM_AT_ONCE)
        while await self._servers.run(scripts.TRIM_FEED, shard, keys, args) == _TRIM_AT_ONCE:
            pass


def _position(entry_id: bytes) -> Position:
    ms, sequence = entry_id.split(b"-")
    return int(ms), int(sequence)
