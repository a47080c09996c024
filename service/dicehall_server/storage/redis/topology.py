"""Finds out which server holds each shard."""

from collections import deque
from typing import Any

from redis.crc import key_slot
from redis.exceptions import ResponseError

from dicehall_server.storage.redis.errors import StoreUnavailable
from dicehall_server.storage.redis.keys import SHARDS, Keys
from dicehall_server.storage.redis.link import Link
from dicehall_server.storage.redis.url import Address, RedisUrl


class Topology:
    def __init__(self, url: RedisUrl, keys: Keys) -> None:
        self._url = url
        self._slots = [key_slot(shard.due.encode()) for shard in keys.shards]
        self._guides = deque(url.addresses)  # Who to ask. The last to have answered is first.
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

    async def close(self) -> None:
        for link in list(self._links.values()):
            await link.close()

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
