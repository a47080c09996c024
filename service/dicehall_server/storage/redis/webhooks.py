"""Each game's queue of undelivered notices. A queue holds only their positions in the feed."""

import asyncio
from collections.abc import Collection, Mapping
from typing import Any, Literal, NamedTuple

from dicehall_server.storage.redis import scripts
from dicehall_server.storage.redis.feed import Position, read_position
from dicehall_server.storage.redis.keys import Keys, ShardKeys
from dicehall_server.storage.redis.servers import Servers, Share

# A game is in one lane, by whether its first notice has failed yet.
Lane = Literal["new", "failing"]

LEASE_MS = 20_000  # Longer than an attempt can take.
LONGEST_PAUSE_MS = 86_400_000
# How far ahead a game can rightly be due, with room for the clocks of two Redis servers to differ.
_LONGEST_WAIT_MS: dict[Lane, int] = {"new": 2 * LEASE_MS, "failing": LONGEST_PAUSE_MS + LEASE_MS}
_RETRY_AT_ONCE = 200


class Head(NamedTuple):
    """A game's first undelivered notice."""

    shard: int
    game_id: str
    position: Position
    attempts: int
    cause: str  # Of the last failure.


class ShardStatus(NamedTuple):
    now_ms: int
    cursor: Position | None  # The last notice that was queued. None until webhooks are turned on.
    oldest_ms: int  # When the oldest queued notice was made, or else now.
    due: frozenset[Lane]
    failing_games: int
    failures: list[tuple[Head, int]]  # Some of those, each with the time of its next attempt.


class CursorBehind(Exception):
    """Redis has gone back to an earlier cursor, so the feed must be read again from there."""


class WebhookQueues:
    def __init__(self, servers: Servers, keys: Keys) -> None:
        self._servers = servers
        self._keys = keys

    async def enqueue(
        self, number: int, after: Position | None, last: Position, games: Mapping[Position, str]
    ) -> bool:
        """Returns whether a game fell due. With no `after`, it gives a shard its first cursor."""
        pairs = (each for at, game_id in games.items() for each in (game_id, _sortable(at)))
        args = _sortable(after) if after else "", _sortable(last), *pairs
        count = await self._run(scripts.WEBHOOK_ENQUEUE, self._keys.shards[number], *args)
        if count < 0:
            raise CursorBehind
        return bool(count)

    async def claim(self, lane: Lane, numbers: Collection[int], most_each: int) -> list[Head]:
        shares = [_share(self._keys.shards[number]) for number in numbers]
        args = lane, most_each, LEASE_MS, _LONGEST_WAIT_MS[lane]
        replies = await self._servers.run_on_each(scripts.WEBHOOK_CLAIM, shares, args)
        by_shard = zip(numbers, replies, strict=True)
        return [_head(number, *each) for number, heads in by_shard for each in heads]

    async def remove(self, head: Head) -> bool:
        """Returns whether its game has another notice, which is then due."""
        return bool(await self._settle(head, "", 0))

    async def postpone(self, head: Head, cause: str, pause_ms: int) -> None:
        await self._settle(head, f"{head.attempts + 1} {cause}", pause_ms)

    async def retry(self, game_id: str) -> int:
        """Ends the pause of one failing game, or with no id of all. Returns how many."""

        async def in_shard(shard: ShardKeys) -> int:
            total, count = 0, _RETRY_AT_ONCE
            while count == _RETRY_AT_ONCE:
                count = await self._run(scripts.WEBHOOK_RETRY, shard, game_id, _RETRY_AT_ONCE)
                total += count
            return total

        shards = [self._keys.of(game_id)] if game_id else self._keys.shards
        return sum(await asyncio.gather(*map(in_shard, shards)))

    async def status(self, failures_each: int = 0) -> list[ShardStatus]:
        shares = list(map(_share, self._keys.shards))
        args = failures_each, _LONGEST_WAIT_MS["new"], _LONGEST_WAIT_MS["failing"]
        replies = await self._servers.run_on_each(scripts.WEBHOOK_STATUS, shares, args)
        return [_status(number, reply) for number, reply in enumerate(replies)]

    async def _settle(self, head: Head, failure: str, pause_ms: int) -> int:
        args = head.game_id, _sortable(head.position), failure, pause_ms
        return await self._run(scripts.WEBHOOK_SETTLE, self._keys.shards[head.shard], *args)

    async def _run(self, script: scripts.Script, shard: ShardKeys, *args: str | int) -> int:
        return int(await self._servers.run(script, shard, shard.webhooks, args))


def _share(shard: ShardKeys) -> Share:
    return Share(shard, shard.webhooks)


def _status(number: int, reply: list[Any]) -> ShardStatus:
    now_ms, cursor, oldest_ms, has_new, has_failing, count, failures = reply
    lanes: dict[Lane, int] = {"new": has_new, "failing": has_failing}
    return ShardStatus(
        now_ms,
        read_position(cursor) if cursor else None,
        oldest_ms,
        frozenset(lane for lane, is_due in lanes.items() if is_due),
        count,
        [(_head(number, *head), due_ms) for head, due_ms in failures],
    )


def _head(number: int, game_id: bytes, position: bytes, failure: bytes) -> Head:
    attempts, _, cause = failure.decode().partition(" ")
    return Head(number, game_id.decode(), read_position(position), int(attempts or 0), cause)


def _sortable(position: Position) -> str:
    return "{:016}-{:012}".format(*position)
