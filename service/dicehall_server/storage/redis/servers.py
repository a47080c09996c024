"""Runs scripts on the server that holds a shard, and follows the shard when it moves."""

import asyncio
import random
import time
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from redis.asyncio.connection import AbstractConnection
from redis.exceptions import (
    AskError,
    ClusterCrossSlotError,
    ClusterDownError,
    MasterDownError,
    MovedError,
    NoPermissionError,
    NoScriptError,
    OutOfMemoryError,
    ReadOnlyError,
    ResponseError,
    TryAgainError,
)

from dicehall_server.errors import Damaged
from dicehall_server.storage.redis.errors import StoreFull, StoreUnavailable
from dicehall_server.storage.redis.keys import Keys, ShardKeys
from dicehall_server.storage.redis.link import Argument, Barrier, Link, LinkBroken, Report, Timer
from dicehall_server.storage.redis.replication import (
    EveryReplica,
    FixedCount,
    count_replicas,
    read_report,
)
from dicehall_server.storage.redis.scripts import PROBE, Script
from dicehall_server.storage.redis.topology import Topology
from dicehall_server.storage.redis.url import Address, RedisUrl

_MIGRATION_PATIENCE_S = 1.5
_MIGRATION_PAUSE_S = 0.02


class Share(NamedTuple):
    """One shard's part in a script that works on many."""

    shard: ShardKeys
    keys: Sequence[str]
    args: Sequence[Argument] = ()


class Subscriber(NamedTuple):
    connection: AbstractConnection
    channels: Sequence[str]  # One of each kind, to try the login on.
    is_outdated: Callable[[], bool]  # Whether the server at its other end may have been replaced.


class Primary(NamedTuple):
    report: Report
    replicas: int  # Those that keep up with it.


class CrossSlot(StoreUnavailable):
    """The server takes a script only if its keys are in one shard."""


class Servers:
    def __init__(
        self,
        url: RedisUrl,
        keys: Keys,
        wait_replicas: int | None = None,
        timer: Timer | None = None,
    ) -> None:
        self._timer = timer
        self.url = url
        self.unfit: str | None = None  # Why nothing but the health check may use the store.
        self._keys = keys
        self._scripts_span_shards = url.layout != "cluster"
        self._wait_replicas = wait_replicas
        self._topology = Topology(url, keys)
        self._links: dict[Address, Link] = {}
        self._primaries: list[Address] = []  # By shard. Empty until they have been found.
        self._confirmed: dict[Address, int] = {}  # Which of each link's connections last worked.
        self._locating: asyncio.Task[None] | None = None

    async def run(
        self, script: Script, shard: ShardKeys, keys: Sequence[str], args: Sequence[Argument] = ()
    ) -> Any:
        """Every script is safe to send twice, so one whose connection broke is sent again."""
        if self.unfit and script is not PROBE:
            raise StoreUnavailable(self.unfit)
        try:
            try:
                link = self._link_for(shard)
                return await link.send(("EVALSHA", script.sha, len(keys), *keys, *args))
            except (ResponseError, LinkBroken) as error:
                command = ("EVAL", script.source, len(keys), *keys, *args)
                return await self._try_again(shard, command, error)
        except OutOfMemoryError as error:
            raise StoreFull(str(error)) from None
        except ClusterCrossSlotError as error:
            raise CrossSlot(str(error)) from None
        except ResponseError as error:
            damaged = str(error).startswith(("DAMAGED", "WRONGTYPE"))
            raise (Damaged if damaged else StoreUnavailable)(str(error)) from None

    async def run_on_each(
        self, script: Script, shares: Sequence[Share], common_args: Sequence[Argument] = ()
    ) -> list[Any]:
        """Does the same work in many shards, with one script if the server allows that.

        The script gets each share's keys in turn, and `common_args` followed by each share's
        arguments. It returns a list with a result for each share.
        """

        async def run_together(some: Sequence[Share]) -> list[Any]:
            keys = [key for share in some for key in share.keys]
            args = [*common_args, *(arg for share in some for arg in share.args)]
            return list(await self.run(script, some[0].shard, keys, args))

        if shares and self._scripts_span_shards:
            try:
                return await run_together(shares)
            except CrossSlot:  # A proxy can make a Cluster look like one server.
                self._scripts_span_shards = False
        results = await asyncio.gather(*(run_together([share]) for share in shares))
        return [result for [result] in results]

    async def find_primaries(self) -> list[ShardKeys]:
        """Finds the primaries afresh, and returns one shard of each."""
        try:
            await self._locate()
        except StoreUnavailable:
            if not self._primaries:  # Otherwise the Sentinels may be down and the primary well.
                raise
        return list(dict(zip(self._primaries, self._keys.shards, strict=True)).values())

    async def reports(self) -> list[Primary]:
        """Returns what each primary says of itself. Even one that has fallen silent is asked."""
        links = [self._links[address] for address in dict.fromkeys(self._primaries)]
        try:
            return await asyncio.gather(*map(_report, links))
        except ResponseError as error:
            raise StoreUnavailable(str(error)) from None

    def reconnect(self) -> None:
        """An open connection stays with its server, even when its address has moved to another."""
        for link in self._links.values():
            link.reconnect()

    def confirm_primaries(self) -> None:
        """Notes that the connections now open lead to working primaries."""
        self._confirmed = {address: link.connections for address, link in self._links.items()}

    def subscriber(self) -> Subscriber:
        """A connection of its own. A message reaches every node, so any will do.

        It cannot tell that its server is no longer a primary, so it follows the link to the same
        address: once that works on a new connection, this one is outdated.
        """
        if not self._primaries:
            raise StoreUnavailable("no primary has been found yet")
        address = random.choice(self._primaries)
        confirmed = self._confirmed.get(address)
        return Subscriber(
            self.url.connection(address),
            [self._keys.shards[0].game(""), self._keys.feed_channel],
            lambda: self._confirmed.get(address) != confirmed,
        )

    async def close(self) -> None:
        if self._locating:
            self._locating.cancel()
        await self._topology.close()
        for link in list(self._links.values()):
            await link.close()

    async def _try_again(
        self, shard: ShardKeys, command: tuple[Argument, ...], error: Exception
    ) -> Any:
        give_up_at = time.monotonic() + _MIGRATION_PATIENCE_S
        reconnected = False
        while time.monotonic() < give_up_at:
            detour = None
            match error:
                case MovedError() if self.url.layout == "cluster":
                    self._primaries[shard.number] = self._redirection(error, shard)
                case AskError() if self.url.layout == "cluster":
                    detour = self._links[self._redirection(error, shard)]
                    detour.send(("ASKING",)).cancel()  # Its reply is of no interest.
                case TryAgainError():  # The slot is on its way, with only some of its keys moved.
                    await asyncio.sleep(_MIGRATION_PAUSE_S)
                case ReadOnlyError() | MasterDownError() if not reconnected:  # Now a replica.
                    reconnected = True
                    self.reconnect()
                    await self._locate()
                case LinkBroken() | ClusterDownError() if not reconnected:
                    reconnected = True
                    await self._locate()
                case NoScriptError():
                    pass
                case _:
                    break
            try:
                return await (detour or self._link_for(shard)).send(command)
            except (ResponseError, LinkBroken) as again:
                error = again
        raise error

    def _link_for(self, shard: ShardKeys) -> Link:
        if not self._primaries:
            raise StoreUnavailable("no primary has been found yet")
        link = self._links[self._primaries[shard.number]]
        if link.silent:  # Fail at once. The next report that it gives puts it back in use.
            raise StoreUnavailable("Redis is not answering")
        return link

    def _redirection(self, error: AskError, shard: ShardKeys) -> Address:
        address = error.host or self._primaries[shard.number][0], error.port
        link = self._link_to(address)
        link.barrier.keys = link.barrier.keys or [shard.barrier]
        return address

    def _link_to(self, address: Address) -> Link:
        if address not in self._links:
            connection = self.url.connection(address)
            self._links[address] = Link(connection, self._barrier_for(address), self._timer)
        return self._links[address]

    def _barrier_for(self, address: Address) -> Barrier:
        if self._wait_replicas is not None:
            return FixedCount(self._wait_replicas) if self._wait_replicas else Barrier()
        # In a Cluster a key moves with its slot, and the nodes tell each other of a promotion.
        roster_key = None if self.url.layout == "cluster" else self._keys.roster
        return EveryReplica(address, self.url, self._topology, roster_key)

    async def _locate(self) -> None:
        """All who need it at the same time share one search."""
        if self._locating is None or self._locating.done():
            self._locating = asyncio.create_task(self._find_primaries())
            self._locating.add_done_callback(lambda task: task.cancelled() or task.exception())
        await asyncio.shield(self._locating)

    async def _find_primaries(self) -> None:
        primaries = await self._topology.locate()
        for address in set(primaries):
            held = [s.barrier for s in self._keys.shards if primaries[s.number] == address]
            # In a Cluster one of the two may be in a slot that is being moved.
            spare = held[-1:] if self.url.layout == "cluster" else []
            self._link_to(address).barrier.keys = held[:1] + spare
        self._primaries = primaries
        for gone in [self._links.pop(address) for address in self._links.keys() - set(primaries)]:
            await gone.close()


async def _report(link: Link) -> Primary:
    try:
        report = read_report(await link.send(("INFO",)))  # Redis 6 refuses a list of sections.
    except NoPermissionError:
        return Primary({}, 0)  # It answers, which is what matters most.
    link.barrier.notice(report)
    return Primary(report, max(0, count_replicas(report) - link.barrier.excused))
