"""The CPU of one `Act`, against a call that does nothing."""

import sys
from contextlib import closing
from functools import partial

from dicehall import v1
from tests.benchmarks import peers, tables
from tests.benchmarks.bench import report_all, report_ratio
from tests.benchmarks.unary import Unary
from tests.harness import free_port

IN_FLIGHT = 64


class ClosedLoop:
    """Keeps one unary `Act` in flight for each game. `follow` gives the request after a reply."""

    def __init__(self, client, requests, follow):
        self.done = 0
        self._client = client
        self._follow = follow
        for request in requests:
            self._send(request)

    def _send(self, request):
        if request:
            self._client.call(request.SerializeToString(), partial(self._ended, request))

    def _ended(self, request, reply):
        assert reply is not None, "a call failed"
        self.done += 1
        self._send(self._follow(request, reply))


def play_on(_, reply):
    return tables.next_act(v1.ActResponse.FromString(reply).game)


async def unary_acts(bench, server, pids, requests, follow=play_on):
    with closing(await Unary.connect(server)) as client:
        loop = ClosedLoop(client, requests, follow)
        return await bench.cpu_us_each(pids, lambda: loop.done)


async def multiplexed_acts(bench, service, requests, follow=tables.next_act):
    done = 0

    def on_reply(reply):
        nonlocal done
        done += 1
        if request := follow(reply.act.game):
            stream.send(act=request)

    async with tables.connection(service) as stub:
        stream = tables.Stream(stub, on_reply)
        for request in requests:
            stream.send(act=request)
        async with tables.running(stream.run()):
            return await bench.cpu_us_each(service.pids, lambda: done)


async def openings(service, count=IN_FLIGHT):
    return map(tables.next_act, await tables.create(service, count))


async def unary(bench, service):
    return await unary_acts(bench, service, service.pids, await openings(service))


async def multiplexed(bench, service):
    return await multiplexed_acts(bench, service, await openings(service))


async def measure(bench):
    service = bench.service()
    idle = bench.peer(sys.executable, peers.FOLDER / "idle_server.py")

    async def nothing():
        requests = await openings(service)
        return await unary_acts(bench, idle, [idle.pid], requests, lambda request, _: request)

    results = await bench.alternate(
        {
            "CPU for a grpc.aio call that does nothing": nothing,
            "CPU for a unary `Act`": partial(unary, bench, service),
            "CPU for an `Act` over `Multiplex`": partial(multiplexed, bench, service),
        }
    )
    report_all(results, "µs")
    empty, by_unary, by_stream = results.values()
    report_ratio("unary `Act` against the empty call", by_unary, empty)
    report_ratio("`Act` over `Multiplex` against the empty call", by_stream, empty)


async def measure_observing(bench):
    """Over `Multiplex`, where a call is cheapest and so their share is greatest."""
    metrics = "--metrics-listen", f"127.0.0.1:{free_port()}"
    services = {"off": bench.service(), "on": bench.service(*metrics)}
    results = await bench.alternate(
        {
            f"CPU for an `Act` with metrics {on}": partial(multiplexed, bench, service)
            for on, service in services.items()
        }
    )
    report_all(results, "µs")
    report_ratio("an `Act` with metrics on against off", *reversed(results.values()))
