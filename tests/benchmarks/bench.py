"""What every section needs: servers, alternating rounds, a CPU meter and the report."""

import asyncio
import platform
import statistics
import tempfile
from contextlib import ExitStack
from pathlib import Path

import psutil

from tests.harness import RedisServer, Replica
from tests.harness.process import ServerProcess

WARM_UP_S = 0.5


class Peer(ServerProcess):
    """A server that is given its port as its last argument, and prints "ready"."""

    def __init__(self, directory, *command):
        super().__init__(directory)
        self.address = f"127.0.0.1:{self.port}"
        self._launch([*command, str(self.port)], lambda: "ready" in self.log())


class Bench(ExitStack):
    def __init__(self, directory, rounds, seconds):
        super().__init__()
        self.directory = directory
        self.rounds = rounds
        self.seconds = seconds

    def service(self, *flags, **options):
        """A replica, with a durable Redis of its own as `.redis`."""
        redis = self.enter_context(RedisServer(self._folder(), "--appendfsync", "everysec"))
        return self.replica(redis, *flags, **options)

    def replica(self, redis, *flags, **options):
        replica = self.enter_context(
            Replica(self._folder(), *flags, redis_url=redis.url, **options)
        )
        replica.redis = redis
        replica.pids = [replica.pid, redis.pid]
        return replica

    def _folder(self):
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

    async def cpu_us_each(self, pids, count):
        """The CPU that these processes use for each step of `count()`, under a running load."""
        await asyncio.sleep(WARM_UP_S)
        cpu_s, done = cpu_seconds(pids), count()
        await asyncio.sleep(self.seconds)
        return (cpu_seconds(pids) - cpu_s) * 1e6 / (count() - done)


def family(pid):
    process = psutil.Process(pid)
    return [process, *process.children(recursive=True)]


def cpu_seconds(pids):
    return sum(sum(process.cpu_times()[:2]) for pid in pids for process in family(pid))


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
