"""What every section needs: servers, alternating rounds, a CPU meter and the report."""

import asyncio
import platform
import statistics
import tempfile
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from tests.harness import RedisServer, Replica
from tests.harness.process import ServerProcess

WARM_UP_S = 0.5


class Cost(NamedTuple):
    cpu_us: float  # For each step.
    rate: float  # Steps a second.


class Peer(ServerProcess):
    """A server that is given its port as its last argument, and prints "ready"."""

    def __init__(self, directory, *command):
        super().__init__(directory)
        self.address = f"127.0.0.1:{self.port}"
        self._launch([*command, str(self.port)], lambda: "ready" in self.log())


class Bench(ExitStack):
    def __init__(self, directory, rounds, seconds, only=()):
        super().__init__()
        self.directory = directory
        self.rounds = rounds
        self.seconds = seconds
        self._only = only

    def wants(self, contender):
        return not self._only or any(part in contender for part in self._only)

    def service(self, *flags, **options):
        """A replica, with a durable Redis of its own as `.redis`."""
        redis = self.enter_context(RedisServer(self.folder(), "--appendfsync", "everysec"))
        return self.replica(redis, *flags, **options)

    def replica(self, redis, *flags, **options):
        replica = self.enter_context(Replica(self.folder(), *flags, redis_url=redis.url, **options))
        replica.redis = redis
        replica.pids = [replica.pid, redis.pid]
        return replica

    def folder(self):
        return Path(tempfile.mkdtemp(dir=self.directory))

    def peer(self, *command):
        return self.enter_context(Peer(self.directory, *command))

    async def alternate(self, contenders):
        """Each one's result in each round. They take turns, so that drift hits all alike."""
        results = {name: [] for name in contenders}
        for _ in range(self.rounds):
            for name, run in contenders.items():
                results[name].append(await run())
        return results

    async def cost(self, pids, count, seconds=None, least_steps=1):
        """What these processes use for each step of `count()`, under a running load."""
        await asyncio.sleep(WARM_UP_S)
        cpu_s, done, start = cpu_seconds(pids), count(), time.perf_counter()
        await asyncio.sleep(seconds or self.seconds)
        while count() - done < least_steps:
            assert time.perf_counter() - start < 120, "the load has stalled"
            await asyncio.sleep(0.05)
        cpu_s, done = cpu_seconds(pids) - cpu_s, count() - done
        return Cost(cpu_s * 1e6 / done, done / (time.perf_counter() - start))

    async def cpu_us_each(self, pids, count):
        return (await self.cost(pids, count)).cpu_us


def family(pid):
    process = psutil.Process(pid)
    return [process, *process.children(recursive=True)]


def cpu_seconds(pids):
    """A child that has ended, as PostgreSQL's often do, is counted in its parent's times."""
    total = 0
    for process in [process for pid in pids for process in family(pid)]:
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return total


def resident_bytes(pid):
    return sum(process.memory_info().rss for process in family(pid))


def percentile(values, share):
    return sorted(values)[min(len(values) - 1, int(len(values) * share))]


def print_heading():
    print(f"{psutil.cpu_count()} cores, {platform.system()}, Python {platform.python_version()}\n")
    print("| what | median | least to most |\n|---|---|---|")


def report(what, values, unit):
    def number(value):
        return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"

    spread = f"{number(min(values))} to {number(max(values))}" if len(values) > 1 else ""
    print(f"| {what} | {number(statistics.median(values))} {unit} | {spread} |", flush=True)


def report_all(results, unit):
    for what, values in results.items():
        report(what, values, unit)


def report_ratio(what, tops, bottoms):
    report(what, [top / bottom for top, bottom in zip(tops, bottoms, strict=True)], "times")
