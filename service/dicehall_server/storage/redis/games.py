"""Loads, commits and deletes games. A write succeeds only on the revision that was loaded."""

import itertools
import os
import re
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from dicehall_server.storage.redis import scripts
from dicehall_server.storage.redis.keys import Keys, ShardKeys
from dicehall_server.storage.redis.servers import Servers


class Snapshot(NamedTuple):
    now_us: int
    revision: bytes  # Empty if there is no such game.
    format: bytes
    record: bytes
    origin: bytes
    events: list[bytes]

    @property
    def now_ms(self) -> int:
        return self.now_us // 1000


class Header(NamedTuple):
    """Enough to delete a game that cannot be read."""

    revision: bytes
    uid: str
    indexes: list[str]


class Commit(NamedTuple):
    format: bytes
    record: bytes
    old_version: int
    events: Sequence[bytes]
    due_ms: int | None
    notice: tuple[bytes, bytes] | None = None  # Its own format, and its bytes.
    uid: str = ""  # Only a new game has a uid and an origin.
    origin: bytes = b""
    old_indexes: frozenset[str] = frozenset()  # Both are empty when they do not differ.
    indexes: frozenset[str] = frozenset()


class Games:
    def __init__(self, servers: Servers, keys: Keys) -> None:
        self.signature = os.urandom(8)  # Starts every revision that this process writes.
        self._serials = itertools.count()
        self._servers = servers
        self._keys = keys

    async def load(
        self, game_id: str, after: int = 0, count: int = 0, *, origin: bool = False
    ) -> Snapshot:
        """The game, with up to `count` of its events after that version."""
        shard = self._keys.of(game_id)
        keys = shard.game(game_id), shard.events(game_id)
        return Snapshot(
            *await self._servers.run(scripts.LOAD, shard, keys, (after, count, int(origin)))
        )

    async def commit(self, game_id: str, loaded: Snapshot, commit: Commit) -> bool:
        shard = self._keys.of(game_id)
        keys = [shard.game(game_id), shard.events(game_id), shard.due]
        args: list[str | bytes | int] = [
            game_id,
            loaded.revision,
            # Not the version, which repeats after a failover or a deletion.
            self.signature + next(self._serials).to_bytes(6),
            commit.old_version,
            commit.format,
            commit.record,
            "" if commit.due_ms is None else commit.due_ms,
            len(commit.events),
            *commit.events,
        ]
        if commit.notice or commit.indexes:
            touched = sorted(commit.old_indexes | commit.indexes)
            keys += [shard.feed, *map(shard.index, touched)]
            signs = ["+" if name in commit.indexes else "-" for name in touched]
            fields = {
                "uid": commit.uid,
                "origin": commit.origin,
                "indexes": " ".join(commit.indexes),
            }
            args += _counted([each for pair in fields.items() if pair[1] for each in pair])
            wakeup = self._keys.feed_channel, shard.number
            args += _counted([*wakeup, *commit.notice] if commit.notice else [])
            args += _counted([*signs, loaded.now_us])
        return bool(await self._servers.run(scripts.COMMIT, shard, keys, args))

    async def header(self, game_id: str) -> Header:
        shard = self._keys.of(game_id)
        keys = [shard.game(game_id)]
        revision, uid, indexes = await self._servers.run(scripts.HEADER, shard, keys)
        names = re.findall(r"[a-z0-9:]+", indexes.decode(errors="replace"))
        return Header(revision, uid.decode(errors="replace"), names)

    async def delete(self, game_id: str, revision: bytes, indexes: Collection[str]) -> bool:
        shard = self._keys.of(game_id)
        keys = shard.game(game_id), shard.events(game_id), shard.due, *map(shard.index, indexes)
        return bool(await self._servers.run(scripts.DELETE, shard, keys, (game_id, revision)))

    async def postpone(self, game_id: str, revision: bytes, delay_ms: int) -> None:
        shard = self._keys.of(game_id)
        keys = shard.game(game_id), shard.due
        await self._servers.run(scripts.POSTPONE, shard, keys, (game_id, revision, delay_ms))

    async def claim_due(
        self, shard: ShardKeys, *, grace_ms: int, lease_ms: int, most: int
    ) -> list[str]:
        ids = await self._servers.run(scripts.CLAIM, shard, [shard.due], (grace_ms, lease_ms, most))
        return [game_id.decode(errors="replace") for game_id in ids]


def _counted(items: Sequence[object]) -> list[Any]:
    return [len(items), *items]
