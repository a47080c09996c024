"""When each game next needs the service, and the leases that keep processes from doing it twice.

`due` has every such game, and is exact. `clocks` repeats those that wait on a person's clock. An
old store can have stale entries in that set, so each is checked against its game.
"""

import asyncio
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from dicehall_server.storage.redis import scripts
from dicehall_server.storage.redis.errors import StoreError
from dicehall_server.storage.redis.keys import Keys, ShardKeys
from dicehall_server.storage.redis.link import Argument
from dicehall_server.storage.redis.servers import Servers, Share

SetName = Literal["due", "clocks"]

_PAGE = 16  # From each shard.


class Entry(NamedTuple):
    """Entries sort oldest first."""

    due_ms: int
    game_id: str


START = Entry(-1, "")


class Page(NamedTuple):
    entries: list[Entry]
    has_more: bool
    now_ms: int


class Lateness(NamedTuple):
    """Of the first game in each of a shard's sets: negative if it is not due, None if none."""

    due_ms: int | None
    clocks_ms: int | None


class Schedule:
    def __init__(self, servers: Servers, keys: Keys) -> None:
        self._servers = servers
        self._keys = keys

    async def lateness(self) -> dict[int, Lateness]:
        """By the number of each shard that answers."""
        shares = [Share(shard, (shard.due, shard.clocks)) for shard in self._keys.shards]
        replies = await self._ask_reachable(scripts.OLDEST_DUE, shares)
        return {number: Lateness(*reply) for number, reply in replies.items()}

    async def page(self, name: SetName, after: Entry, late_ms: int) -> Page:
        """The oldest games after that one, over all shards, that are at least so late."""
        shares = [Share(shard, [_key(shard, name)]) for shard in self._keys.shards]
        args = after.due_ms, late_ms, _PAGE
        replies = (await self._ask_reachable(scripts.LIST_DUE, shares, args)).values()
        pages = [Page(_entries(flat), bool(more), now_ms) for now_ms, more, flat in replies]
        entries = sorted(entry for page in pages for entry in page.entries if entry > after)
        # Beyond the end of a shard's page, that shard may have older games than the others show.
        ends = [page.entries[-1] for page in pages if page.has_more]
        if ends:
            end = min(ends)
            entries = [entry for entry in entries if entry <= end]
        return Page(entries, bool(ends and entries), pages[0].now_ms)

    async def claim(self, name: SetName, entry: Entry, lease_ms: int) -> bool:
        """Returns False if the work has been done, or another process is doing it."""
        shard = self._keys.of(entry.game_id)
        keys = _key(shard, name), shard.lease(entry.game_id)
        args = entry.game_id, entry.due_ms, lease_ms
        return bool(await self._servers.run(scripts.CLAIM, shard, keys, args))

    async def release(self, game_id: str) -> None:
        shard = self._keys.of(game_id)
        await self._servers.run(scripts.RELEASE, shard, [shard.lease(game_id)])

    async def reschedule(
        self, game_id: str, revision: bytes, due_ms: int | None, deadline_ms: int | None
    ) -> None:
        """Makes both sets agree with that revision of the game, if it is still the latest."""
        shard = self._keys.of(game_id)
        keys = shard.game(game_id), shard.due, shard.clocks
        times = ["" if time_ms is None else time_ms for time_ms in (due_ms, deadline_ms)]
        await self._servers.run(scripts.RESCHEDULE, shard, keys, [game_id, revision, *times])

    async def postpone(self, game_id: str, revision: bytes, delay_ms: int) -> None:
        shard = self._keys.of(game_id)
        keys = shard.game(game_id), shard.due, shard.clocks
        await self._servers.run(scripts.POSTPONE, shard, keys, (game_id, revision, delay_ms))

    async def _ask_reachable(
        self, script: scripts.Script, shares: list[Share], args: Sequence[Argument] = ()
    ) -> dict[int, Any]:
        """One node of a Cluster that is down must not stop the timers on the others."""
        replies: dict[int, Any] = {}
        errors: list[StoreError] = []

        async def ask(group: list[Share]) -> None:
            try:
                results = await self._servers.run_on_each(script, group, args)
                replies.update(zip((share.shard.number for share in group), results, strict=True))
            except StoreError as error:
                errors.append(error)

        is_cluster = self._servers.url.layout == "cluster"
        await asyncio.gather(*map(ask, [[share] for share in shares] if is_cluster else [shares]))
        if not replies:
            raise errors[0]
        return replies


def _key(shard: ShardKeys, name: SetName) -> str:
    return shard.due if name == "due" else shard.clocks


def _entries(flat: list[bytes]) -> list[Entry]:
    pairs = zip(flat[::2], flat[1::2], strict=True)
    return [Entry(int(float(score)), game_id.decode(errors="replace")) for game_id, score in pairs]
