"""Finds out which server holds each shard."""

import asyncio
import time
from collections import deque
from contextlib import suppress
from typing import Any

from redis.crc import key_slot
from redis.exceptions import NoPermissionError, ResponseError

from dicehall_server.storage.redis.errors import StoreUnavailable
from dicehall_server.storage.redis.keys import SHARDS, Keys
from dicehall_server.storage.redis.link import Link
from dicehall_server.storage.redis.patience import Patience
from dicehall_server.storage.redis.url import Address, RedisUrl

_VOTE_S = 1.0
_DISSENT_S = 10.0  # News of a failover spreads sooner, so after this a minority is just wrong.


class Topology:
    def __init__(self, url: RedisUrl, keys: Keys) -> None:
        self._url = url
        self._slots = [key_slot(shard.due.encode()) for shard in keys.shards]
        self._guides = deque(url.addresses)  # Who to ask. The last to have answered is first.
        self._voters = url.addresses  # The Sentinels, or a Cluster's primaries.
        self._doubted_since: dict[Address, float] = {}
        self._links: dict[Address, Link] = {}

    async def locate(self) -> list[Address]:
        """The primary of each shard."""
        if self._url.layout == "single":
            return self._url.addresses * SHARDS
        ask = self._ask_sentinel if self._url.layout == "sentinel" else self._ask_cluster
        failures = []
        for guide in list(self._guides):
            try:
                return await ask(guide)
            except (StoreUnavailable, ResponseError) as error:
                failures.append(f"{guide[0]}:{guide[1]}: {error}")
                self._guides.rotate(-1)
        raise StoreUnavailable("; ".join(failures))

    async def may_be_primary(self, address: Address, *, needs_majority: bool) -> bool:
        """Whether those who decide on a failover know of none that replaces this server.

        One that does not answer may be on the other side of a partition, where a failover could
        be under way. With `needs_majority`, at least half must answer.
        """
        if self._url.layout == "single" or (self._url.layout == "cluster" and not needs_majority):
            return True
        votes = await asyncio.gather(*(self._vote(voter, address) for voter in self._voters))
        if False not in votes:
            self._doubted_since.pop(address, None)
            return not needs_majority or 2 * votes.count(True) >= len(votes)
        since = self._doubted_since.setdefault(address, time.monotonic())
        return 2 * votes.count(True) > len(votes) and time.monotonic() > since + _DISSENT_S

    async def close(self) -> None:
        for link in list(self._links.values()):
            await link.close()

    async def _vote(self, voter: Address, address: Address) -> bool | None:
        with suppress(StoreUnavailable, ResponseError, TimeoutError):
            async with Patience(_VOTE_S):
                if self._url.layout == "cluster":
                    ranges = await self._ask(voter, "CLUSTER", "SLOTS")
                    return address in {_address(primary, voter) for _, _, primary, *_ in ranges}
                if await self._is_failing_over(voter):
                    return False
                return address in await self._ask_sentinel(voter)
        return None

    async def _is_failing_over(self, sentinel: Address) -> bool:
        """A Sentinel still names the old primary for a moment after it has promoted another."""
        try:
            fields = await self._ask(sentinel, "SENTINEL", "MASTER", self._url.primary_name)
        except NoPermissionError:
            return False
        state = dict(zip(fields[::2], fields[1::2], strict=True)).get(b"failover-state")
        return state not in (None, b"reconf_slaves", b"update_config")

    async def _ask_sentinel(self, guide: Address) -> list[Address]:
        name = self._url.primary_name
        found = await self._ask(guide, "SENTINEL", "GET-MASTER-ADDR-BY-NAME", name)
        if not found:
            raise StoreUnavailable(f"this Sentinel does not know a primary named {name!r}")
        return [(found[0].decode(), int(found[1]))] * SHARDS

    async def _ask_cluster(self, guide: Address) -> list[Address]:
        ranges = await self._ask(guide, "CLUSTER", "SLOTS")
        primaries = {
            slot: _address(primary, guide)
            for first, last, primary, *_ in ranges
            for slot in self._slots
            if first <= slot <= last
        }
        if len(primaries) < len(set(self._slots)):
            raise StoreUnavailable("some of the Cluster's slots have no server")
        self._voters = list({_address(primary, guide) for _, _, primary, *_ in ranges})
        # Any node can be asked, so the Cluster can outlive every one of those in the URL.
        nodes = [_address(node, guide) for _, _, *holders in ranges for node in holders]
        self._guides = deque(dict.fromkeys([guide, *nodes, *self._url.addresses]))
        for gone in self._links.keys() - set(self._guides):
            await self._links.pop(gone).close()
        return [primaries[slot] for slot in self._slots]

    async def _ask(self, guide: Address, *command: str) -> Any:
        if guide not in self._links:
            to_sentinel = self._url.layout == "sentinel"
            self._links[guide] = Link(self._url.connection(guide, to_sentinel=to_sentinel))
        return await self._links[guide].send(command)


def _address(node: list[Any], guide: Address) -> Address:
    """A node that does not know its own name is on the host that was asked."""
    return node[0].decode() if node[0] not in (None, b"", b"?") else guide[0], node[1]
