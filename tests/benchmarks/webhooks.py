"""How fast and how soon one replica delivers webhooks, and what a bad receiver costs a move."""

import asyncio
import json
import re
import statistics
import time
from contextlib import asynccontextmanager, closing, suppress
from datetime import datetime
from functools import partial

from dicehall import AsyncClient
from tests.benchmarks import tables
from tests.benchmarks.bench import report, report_all, report_ratio
from tests.benchmarks.load import OpenLoop
from tests.benchmarks.unary import Unary
from tests.harness import free_port
from tests.harness.receiver import SECRET

_BACKLOG_EACH_SECOND = 2000  # Of a round.
_RESULTS_A_SECOND = 50
_MOVES_A_SECOND = 200  # Well below what one process can take, or the queue would be measured.
_SLOW_S = 10
_SETTLE_S = 2  # By then the games' opening notices have had their first attempt.


@asynccontextmanager
async def _receiver(delay_s=0):
    """Does as little as it can. Yields its port, and a queue of each body with its time."""
    arrivals = asyncio.Queue()

    async def serve(reader, writer):
        with closing(writer), suppress(EOFError, ConnectionError, asyncio.CancelledError):
            while True:
                head = await reader.readuntil(b"\r\n\r\n")
                body = await reader.readexactly(int(re.search(rb"(?i)-length: (\d+)", head)[1]))
                arrivals.put_nowait((time.time(), body))
                await asyncio.sleep(delay_s)
                if not writer.is_closing():
                    writer.write(b"HTTP/1.1 204 No Content\r\n\r\n")

    port = free_port()
    with closing(await asyncio.start_server(serve, "127.0.0.1", port, backlog=512)):
        yield port, arrivals


def _flags(port):
    return "--webhook-url", f"http://127.0.0.1:{port}", "--webhook-secrets", SECRET


async def _take(arrivals, count):
    async with asyncio.timeout(120):
        return [await arrivals.get() for _ in range(count)]


async def _end_games(service, count, rate):
    async def end(number):
        await asyncio.sleep(number / rate)
        game = await client.create_ludo(2, seats=["ann", "bob"])
        await game.resign(0)

    async with AsyncClient(service.address, multiplex=True, timeout=60) as client:
        await asyncio.gather(*map(end, range(count)))


async def _end_games_steadily(service, seconds):
    count = round(_RESULTS_A_SECOND * seconds)
    await _end_games(service, count, _RESULTS_A_SECOND)
    return count


async def _measure_delivery(bench):
    rates, delays_ms = [], []
    async with _receiver() as (port, arrivals):
        sender = bench.service(*_flags(port))
        other = bench.replica(sender.redis)
        for _ in range(bench.rounds):
            steady = await _take(arrivals, await _end_games_steadily(sender, 2 * bench.seconds))
            delays = (
                at - datetime.fromisoformat(json.loads(body)["timestamp"]).timestamp()
                for at, body in steady
            )
            delays_ms.append(1000 * statistics.median(delays))

            await asyncio.to_thread(sender.stop)  # It comes back to a backlog.
            count = round(_BACKLOG_EACH_SECOND * bench.seconds)
            await _end_games(other, count, 1000)
            _, backlog = await asyncio.gather(
                asyncio.to_thread(sender.start), _take(arrivals, count)
            )
            assert len({body for _, body in backlog}) == count
            rates.append(count / (backlog[-1][0] - backlog[0][0]))
        for replica in sender, other:
            replica.kill()
    report("results that one replica delivers as webhooks", rates, "a second")
    report(f"a webhook's delay at {_RESULTS_A_SECOND} a second, median", delays_ms, "ms")


async def _act_ms(bench, *flags):
    """Every turn makes a notice. The service is new, so that no retries outlast their round."""
    seconds = 2 * bench.seconds
    with bench.service(*flags) as service, closing(await Unary.connect(service)) as client:
        loop = OpenLoop(client, await tables.create(service, 500, announce_turns=True))
        await asyncio.sleep(_SETTLE_S)
        await asyncio.gather(
            loop.offer(_MOVES_A_SECOND, seconds), _end_games_steadily(service, seconds)
        )
    return 1000 * statistics.median(loop.latencies)


async def measure(bench):
    await _measure_delivery(bench)
    async with _receiver(_SLOW_S) as (slow_port, _):
        cases = {
            "webhooks off": (),
            "the receiver down": _flags(free_port()),
            "the receiver slow": _flags(slow_port),
        }
        results = await bench.alternate(
            {case: partial(_act_ms, bench, *flags) for case, flags in cases.items()}
        )
    report_all({f"an `Act`'s median latency with {c}": ms for c, ms in results.items()}, "ms")
    off = results.pop("webhooks off")
    for case, latencies in results.items():
        report_ratio(f"an `Act` with {case}, against webhooks off", latencies, off)
