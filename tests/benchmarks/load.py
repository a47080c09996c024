"""The service under a load that arrives on a fixed schedule, whether it keeps up or not."""

import asyncio
import statistics
import time
from collections import deque
from contextlib import closing
from functools import partial

from dicehall import AsyncClient, v1
from tests.benchmarks import calls, moves, tables
from tests.benchmarks.bench import WARM_UP_S, percentile, report, report_ratio, resident_bytes
from tests.benchmarks.schedule import Load
from tests.benchmarks.unary import Unary

_DEADLINE_S = 10  # What the clients allow a call by default.


class OpenLoop:
    """Sends each call at its time, for the game that has waited longest. Failures are retried."""

    def __init__(self, client, games):
        self.sent = 0
        self.latencies = []  # From when the call should have been sent.
        self._client = client
        self._ready = deque(tables.next_act(game).SerializeToString() for game in games)

    async def offer(self, rate, seconds):
        start, offered = time.perf_counter(), 0
        while (elapsed := time.perf_counter() - start) < seconds:
            while offered < elapsed * rate and self._ready:
                request = self._ready[0]
                if self._client.call(
                    request, partial(self._ended, request, start + offered / rate)
                ):
                    self._ready.popleft()
                    self.sent += 1
                offered += 1
            await asyncio.sleep(0.001)

    def _ended(self, request, due, reply):
        if reply is None:
            self._ready.append(request)
            return
        self.latencies.append(time.perf_counter() - due)
        if following := calls.play_on(None, reply):
            self._ready.append(following.SerializeToString())


async def peak_rate(bench, service):
    with closing(await Unary.connect(service)) as client:
        loop = calls.ClosedLoop(client, await calls.openings(service), calls.play_on)
        await asyncio.sleep(0.5)
        before = loop.done
        await asyncio.sleep(bench.seconds)
        return (loop.done - before) / bench.seconds


async def measure_latency(bench):
    await _measure_socket_latency(bench)
    await _measure_unary_latency(bench)


async def _measure_socket_latency(bench):
    service, peaks, medians, tails = bench.service(http=True), [], [], []
    for _ in range(bench.rounds):
        peaks.append((await moves.over_sockets(bench, moves.FULL, service)).rate)
        half = Load(games=500, pace=peaks[-1] / 2)
        async with moves.playing_over_sockets(half, [service]) as schedule:
            await asyncio.sleep(WARM_UP_S)
            schedule.latencies.clear()
            await asyncio.sleep(bench.seconds * 1.5)
        medians.append(statistics.median(schedule.latencies) * 1000)
        tails.append(percentile(schedule.latencies, 0.99) * 1000)
    report("peak rate of moves over JSON sockets, one process", peaks, "a second")
    report("a move's time to all four players at half that rate, median", medians, "ms")
    report("a move's time to all four players at half that rate, p99", tails, "ms")


async def _measure_unary_latency(bench):
    service, peaks, medians, tails = bench.service(), [], [], []
    for _ in range(bench.rounds):
        peaks.append(await peak_rate(bench, service))
        with closing(await Unary.connect(service)) as client:
            loop = OpenLoop(client, await tables.create(service, 500))
            await loop.offer(peaks[-1] / 2, bench.seconds * 1.5)
            await asyncio.sleep(0.2)
        medians.append(statistics.median(loop.latencies) * 1000)
        tails.append(percentile(loop.latencies, 0.99) * 1000)
    report("peak rate of unary `Act`, one process", peaks, "a second")
    report("latency at half that rate, median", medians, "ms")
    report("latency at half that rate, p99", tails, "ms")
    report_ratio("p99 against the median", tails, medians)


async def measure_overload(bench):
    service = bench.service()
    peak = statistics.median([await peak_rate(bench, service) for _ in range(3)])
    games = await tables.create(service, 40_000)  # More than the server lets wait.
    offered, completed, resident = [], [], []
    with closing(await Unary.connect(service, deadline_s=_DEADLINE_S)) as client:
        loop = OpenLoop(client, games)
        await loop.offer(10 * peak, _DEADLINE_S)  # Until whatever queues there are have filled.
        for _ in range(bench.rounds):
            sent, done = loop.sent, len(loop.latencies)
            await loop.offer(10 * peak, bench.seconds)
            offered.append((loop.sent - sent) / bench.seconds / peak)
            completed.append((len(loop.latencies) - done) / bench.seconds / peak * 100)
            resident.append(resident_bytes(service.pid) / 1e6)
    report("overload: calls sent, against the peak rate", offered, "times")
    report("overload: calls completed, of the peak rate", completed, "%")
    report("overload: a completed call's latency", [statistics.median(loop.latencies[done:])], "s")
    report("overload: the service's memory", resident, "MB")


async def clock_lateness_ms(service, count=200):
    """From each deadline to the time of its timeout, both by the store's clock."""

    async def one(index):
        await asyncio.sleep(index / 100)
        game = await client.create_ludo(2, turn_timeout=0.5, on_timeout="forfeit")
        async for update in game.watch():
            for event in update.events:
                assert event.cause == v1.CAUSE_TIMEOUT
                return event.time.ToMilliseconds() - game.state.turn_deadline.ToMilliseconds()
        raise AssertionError("the clock never fired")

    async with AsyncClient(service.address) as client:
        return await asyncio.gather(*map(one, range(count)))


async def measure_clocks(bench):
    service = bench.service()
    tails = [percentile(await clock_lateness_ms(service), 0.99) for _ in range(bench.rounds)]
    report("how late a clock fires on an idle service, p99", tails, "ms")
