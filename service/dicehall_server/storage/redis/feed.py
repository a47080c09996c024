"""The notices of each shard, in a stream that is read by position and trimmed by age."""

import secrets
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from dicehall_server.storage.redis import scripts
from dicehall_server.storage.redis.keys import Keys
from dicehall_server.storage.redis.servers import Servers, Share

Position = tuple[int, int]  # A stream entry's id.
Start = Position | Literal["oldest", "now"]

_TRIM_AT_ONCE = 50  # From each shard, so that one script never runs for long.


class Entry(NamedTuple):
    position: Position
    fields: list[bytes]  # Their names and values, in turn.


class Reading(NamedTuple):
    after: Position
    missed_some: bool  # Notices after that position have been dropped.
    entries: list[Entry]

    @property
    def end(self) -> Position:
        return self.entries[-1].position if self.entries else self.after


class Feed:
    def __init__(self, servers: Servers, keys: Keys) -> None:
        self._servers = servers
        self._keys = keys

    async def id(self) -> str:
        """Returns the random name of this prefix's feed. The first to ask for it sets it."""
        keys = self._keys
        new_id = secrets.token_hex(8)
        found = await self._servers.run(scripts.FEED_ID, keys.shards[0], [keys.feed_id], [new_id])
        return str(found.decode(errors="replace"))

    async def read(self, starts: Mapping[int, Start], most: int) -> dict[int, Reading]:
        """Reads up to `most` notices from each of these shards, by their numbers."""
        shares = []
        for number, start in starts.items():
            shard = self._keys.shards[number]
            asked = start if isinstance(start, str) else f"{start[0]}-{start[1]}"
            shares.append(Share(shard, (shard.feed, shard.trimmed), [asked]))
        replies = await self._servers.run_on_each(scripts.READ_FEED, shares, [most])
        return {number: _reading(*reply) for number, reply in zip(starts, replies, strict=True)}

    async def trim(self, keep_ms: int) -> None:
        shares = [Share(shard, (shard.feed, shard.trimmed)) for shard in self._keys.shards]
        while shares:
            args = keep_ms, _TRIM_AT_ONCE
            counts = await self._servers.run_on_each(scripts.TRIM_FEED, shares, args)
            dropped = zip(shares, counts, strict=True)
            shares = [share for share, count in dropped if count == _TRIM_AT_ONCE]


def _reading(after: bytes, dropped: bytes, entries: list[Any]) -> Reading:
    return Reading(
        _position(after),
        _position(after) < _position(dropped),
        [Entry(_position(entry_id), fields) for entry_id, fields in entries],
    )


def _position(entry_id: bytes) -> Position:
    ms, sequence = entry_id.split(b"-")
    return int(ms), int(sequence)
