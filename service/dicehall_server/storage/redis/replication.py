"""Holds a primary's replies back until its Redis replicas have all that those replies show.

To a primary, a replica that has been promoted looks just like one that has died. Going on without
the first loses every later move, so a replica that stops confirming is asked what became of it.
"""

import asyncio
import logging
import re
import time
from collections import Counter
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec
from redis.exceptions import NoPermissionError, ResponseError

from dicehall_server.storage.redis import scripts
from dicehall_server.storage.redis.errors import StoreUnavailable
from dicehall_server.storage.redis.link import Barrier, Command, Exchange, Link, LinkBroken, Report
from dicehall_server.storage.redis.patience import Patience
from dicehall_server.storage.redis.topology import Topology
from dicehall_server.storage.redis.url import Address, RedisUrl

log = logging.getLogger(__name__)

_WAIT_MS = 1000
_ASK_S = 1.0
_GRACE_S = 2.5  # For a replica that says nothing of itself, or is being synced again.
_TAKEOVER_S = 45.0  # For one that may be taking over. By default Sentinel starts that after 30 s.
_INFO: Command = "INFO", "replication"
_LISTED = re.compile(r"ip=([^,]+),port=([1-9]\d*),state=(\w+),offset=(\d+)")


class Replica(NamedTuple):
    host: str
    port: int  # The backup that `redis-cli --rdb` takes is listed with port 0, and is no replica.
    twin: int  # Behind a proxy, several can have the same address.

    def __str__(self) -> str:
        return f"{self.host}:{self.port}"


def read_report(info: bytes) -> Report:
    lines = info.decode(errors="replace").splitlines()
    return dict(line.split(":", 1) for line in lines if ":" in line)


def count_replicas(report: Report) -> int:
    """Those that hold a copy. A hosted service may give their number and no list."""
    if "slave0" not in report:
        return int(report.get("connected_slaves", 0))
    return sum("state=online" in line for line in report.values())


class FixedCount(Barrier):
    """Waits for the number that `--wait-replicas` gives."""

    def __init__(self, count: int) -> None:
        super().__init__()
        self._count = count

    def commands(self) -> list[Command]:
        return _wait_for(self._count, self.keys)

    async def confirm(self, answers: list[Any], exchange: Exchange) -> None:
        if refusal := _refusal(answers):
            raise refusal
        if answers[-1] < self._count:
            raise StoreUnavailable(f"{answers[-1]} of {self._count} replicas confirmed")


class EveryReplica(Barrier):
    """Waits for each replica that the primary has, and adds nothing while it has none.

    The replicas are listed under `roster_key`, so that a process which starts in the middle of a
    failover misses the promoted one too.
    """

    def __init__(
        self, primary: Address, url: RedisUrl, topology: Topology, roster_key: str | None
    ) -> None:
        super().__init__()
        self._primary = primary
        self._url = url
        self._topology = topology
        self._roster_key = roster_key
        self._run_id: str | None = None
        self._has_replicas = False  # Even one that is not waited for.
        self._listed: dict[Replica, int | None] = {}  # With offsets, or None while one is synced.
        self._roster: set[Replica] = set()  # Those that must confirm.
        self._stored: set[Replica] = set()
        self._excused: dict[Replica, int] = {}  # Each is waited for again once it moves on.
        self._missed_at: dict[Replica, float] = {}
        self._patience_s: dict[Replica, float] = {}

    async def begin(self, exchange: Exchange) -> None:
        reads: list[Command] = [("GET", self._roster_key)] if self._roster_key else []
        info, *stored = await exchange([("INFO",), *reads])
        report = read_report(info) if isinstance(info, bytes) else {}
        if not await self._topology.may_be_primary(self._primary, needs_majority=False):
            raise StoreUnavailable("Redis is failing over")
        if report.get("run_id") != self._run_id:
            self._run_id = report.get("run_id")
            self._missed_at.clear()
        self._stored = set()
        if report and stored and isinstance(stored[0], bytes):
            with suppress(msgspec.DecodeError):  # It is written afresh.
                self._stored = msgspec.json.decode(stored[0], type=set[Replica])
        self._roster |= self._stored - self._excused.keys()
        self._update(report)

    def notice(self, report: Report) -> None:
        self._has_replicas |= "slave0" in report

    @property
    def excused(self) -> int:
        return len(self._excused)

    def commands(self) -> list[Command]:
        if not (self._has_replicas or self._roster):
            return []
        # WAIT only counts. The offsets before and after it tell which replicas it counted.
        count = sum(self._listed.get(replica) is not None for replica in self._roster)
        return [_INFO, *(_wait_for(count, self.keys) if count else ()), _INFO]

    async def confirm(self, answers: list[Any], exchange: Exchange) -> None:
        waited_for = self._online()
        missing = self._unconfirmed(answers)
        if self._online() - waited_for:  # One has joined, and may have been counted for another.
            missing = self._unconfirmed(await exchange(self.commands()))
        self._missed_at = {each: self._missed_at.get(each, time.monotonic()) for each in missing}
        self._patience_s = {each: self._patience_s.get(each, _GRACE_S) for each in missing}
        if missing:
            await self._excuse(sorted(missing))
        if self._roster_key and self._roster != self._stored:
            roster = msgspec.json.encode(sorted(self._roster))
            write = "EVAL", scripts.BARRIER.source, 1, self._roster_key, roster
            if await exchange([write]) == [1]:
                self._stored = set(self._roster)

    def _online(self) -> set[Replica]:
        return {replica for replica in self._roster if self._listed.get(replica) is not None}

    def _update(self, report: Report) -> None:
        if report.get("role") == "slave":  # It may still hold writes that nobody confirmed.
            raise LinkBroken("that server is a replica, not a primary")
        self._listed = listed = _listed(report)
        self._has_replicas = bool(listed)
        self._excused = {
            replica: offset
            for replica, offset in self._excused.items()
            if listed.get(replica) == offset
        }
        online = {replica for replica, offset in listed.items() if offset is not None}
        self._roster |= online - self._excused.keys()

    def _unconfirmed(self, answers: list[Any]) -> set[Replica]:
        before, *waited, after = answers
        if not (isinstance(before, bytes) and isinstance(after, bytes)):
            raise LinkBroken(f"Redis refused the INFO that shows its replicas: {after}")
        self._update(read_report(after))
        online, refusal = self._online(), _refusal(waited) if waited else None
        if waited and not refusal and waited[-1] >= len(self._listed):
            return self._roster - online
        if waited and isinstance(waited[-1], ResponseError) and refusal:
            raise refusal
        needed = int(read_report(before).get("master_repl_offset", 0))
        behind = {replica for replica in online if (self._listed[replica] or 0) < needed}
        if behind and refusal:  # They were not asked, so it is no fault of theirs.
            raise refusal
        return self._roster - online | behind

    async def _excuse(self, missing: list[Replica]) -> None:
        """Takes these off the roster, or raises if a failover could be why they are missing."""
        reports = await asyncio.gather(*map(self._ask, missing))
        for replica, report in zip(missing, reports, strict=True):
            if report != {}:  # Silence changes nothing that it said before.
                self._patience_s[replica] = self._patience_with(replica, report)
        for replica in missing:
            if time.monotonic() - self._missed_at[replica] < self._patience_s[replica]:
                raise StoreUnavailable(
                    f"the Redis replica {replica} does not confirm, and may be taking over"
                )
        if not await self._topology.may_be_primary(self._primary, needs_majority=True):
            raise StoreUnavailable(
                "a Redis replica does not confirm, and too few Sentinels or Cluster nodes vouch "
                "for its primary"
            )
        self._roster.difference_update(missing)
        for replica, report in zip(missing, reports, strict=True):
            if (offset := self._listed.get(replica)) is not None:
                self._excused[replica] = offset
            if not (report and report.get("run_id") == self._run_id):
                log.warning(
                    "play goes on without the Redis replica %s: %d left", replica, len(self._roster)
                )
        self._missed_at.clear()

    def _patience_with(self, replica: Replica, report: Report | None) -> float:
        if report is None or report.get("run_id") == self._run_id or report.get("loading") == "1":
            return 0  # It is dead, or is now this primary, or cannot be promoted yet.
        if report.get("role") == "master":
            was_promoted = report.get("second_repl_offset") != "-1"
            return _TAKEOVER_S if was_promoted else _GRACE_S
        if replica in self._listed:
            is_cut_off = self._listed[replica] is not None
        else:
            is_cut_off = report.get("master_link_status") != "up"
        return _TAKEOVER_S if is_cut_off else _GRACE_S

    async def _ask(self, replica: Replica) -> Report | None:
        """What it says of itself, which may be nothing. None means that nobody listens there."""
        link = Link(self._url.connection((replica.host, replica.port), by_tcp=True))
        try:
            async with Patience(_ASK_S):
                return read_report(await link.send(("INFO",)))
        except (StoreUnavailable, ResponseError, TimeoutError):
            return None if link.was_refused else {}
        finally:
            await link.close()


def _listed(report: Report) -> dict[Replica, int | None]:
    listed: dict[Replica, int | None] = {}
    twins: Counter[Address] = Counter()
    for number in range(int(report.get("connected_slaves", 0))):
        if found := _LISTED.match(report.get(f"slave{number}", "")):
            address = found[1], int(found[2])
            offset = int(found[4]) if found[3] == "online" else None
            listed[Replica(*address, twins[address])] = offset
            twins[address] += 1
    return listed


def _wait_for(count: int, keys: list[str]) -> list[Command]:
    """WAIT covers only what came before this connection's last write, so make one."""
    writes: list[Command] = [("EVAL", scripts.BARRIER.source, 1, key) for key in keys]
    return [*writes, ("WAIT", count, _WAIT_MS)]


def _refusal(answers: list[Any]) -> LinkBroken | None:
    """Why the commands of `_wait_for` did not run, if they did not."""
    *writes, confirmed = answers
    if isinstance(confirmed, NoPermissionError):
        return LinkBroken(
            "the Redis login may not run WAIT, without which a failover loses moves: "
            "add +wait to its ACL, or pass --wait-replicas 0"
        )
    if 1 in writes and isinstance(confirmed, int):
        return None
    error = next(answer for answer in answers if isinstance(answer, ResponseError))
    return LinkBroken(f"Redis refused the SET or WAIT that waits for its replicas: {error}")
