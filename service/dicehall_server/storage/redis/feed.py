"""The notices of each shard, in a stream that is read by position and trimmed by age."""

import secrets
from collections.abc import Collection, Mapping
from typing import Any, Literal, NamedTuple

from dicehall_server.storage.redis import scripts
from dicehall_server.storage.redis.keys import Keys, ShardKeys
from dicehall_server.storage.redis.servers import Servers, Share

Position = tuple[int, int]  # A stream entry's id.
Start = Position | Literal["oldest", "now"]

_TRIM_AT_ONCE = 50  # From each shard, so that one script never runs for long.
_SEARCH_AT_ONCE = 250


class Entry(NamedTuple):
    position: Position
    fields: list[bytes]  # Their names and values, in turn.
    blanked: Collection[int] = ()  # The seats whose player has been erased since.


class Reading(NamedTuple):
    after: Position
    dropped: Position  # The last notice that is no longer kept.
    entries: list[Entry]

    @property
    def missed_some(self) -> bool:
        return self.after < self.dropped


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
            asked = start if isinstance(start, str) else _entry_id(start)
            shares.append(Share(shard, _feed_keys(shard), [asked]))
        replies = await self._servers.run_on_each(scripts.READ_FEED, shares, [most])
        return {number: _reading(*reply) for number, reply in zip(starts, replies, strict=True)}

    async def search(
        self, number: int, after: Position, wanted: bytes
    ) -> tuple[list[Entry], Position | None]:
        """Returns some of a shard's entries that hold these bytes, and where to go on."""
        shard, args = self._keys.shards[number], (_entry_id(after), wanted, _SEARCH_AT_ONCE)
        last, found = await self._servers.run(scripts.SEARCH_FEED, shard, [shard.feed], args)
        entries = [Entry(read_position(entry_id), fields) for entry_id, fields in found]
        return entries, read_position(last) if last else None

    async def blank(self, number: int, seats: Collection[tuple[Position, int]]) -> None:
        """Marks these seats of a shard's notices. A mark names nobody, and goes with its notice."""
        shard = self._keys.shards[number]
        args = [each for at, seat in seats for each in (at[0], f"{_entry_id(at)} {seat}")]
        await self._servers.run(scripts.BLANK_NOTICES, shard, [shard.blanked], args)

    async def trim(self, default_keep_ms: int) -> None:
        """Drops notices whose time is up. The default is for those that were stored without one."""
        shares = [Share(shard, _feed_keys(shard)) for shard in self._keys.shards]
        while shares:
            args = default_keep_ms, _TRIM_AT_ONCE
            counts = await self._servers.run_on_each(scripts.TRIM_FEED, shares, args)
            dropped = zip(shares, counts, strict=True)
            shares = [share for share, count in dropped if count == _TRIM_AT_ONCE]


def _feed_keys(shard: ShardKeys) -> tuple[str, ...]:
    return shard.feed, shard.trimmed, shard.blanked


def _reading(after: bytes, dropped: bytes, entries: list[Any], marks: list[bytes]) -> Reading:
    blanked: dict[bytes, list[int]] = {}
    for entry_id, seat in map(bytes.split, marks):
        blanked.setdefault(entry_id, []).append(int(seat))
    return Reading(
        read_position(after),
        read_position(dropped),
        [Entry(read_position(at), fields, blanked.get(at, ())) for at, fields in entries],
    )


def _entry_id(position: Position) -> str:
    return f"{position[0]}-{position[1]}"


def read_position(entry_id: bytes) -> Position:
    ms, sequence = entry_id.split(b"-")
    return int(ms), int(sequence)
