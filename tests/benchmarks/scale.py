"""Whether a call costs more in a long game, or among many games."""

import asyncio
from contextlib import closing
from functools import partial

from dicehall import AsyncClient, roll, v1
from tests.benchmarks import calls, tables
from tests.benchmarks.bench import cpu_seconds, report_all, report_ratio
from tests.benchmarks.unary import Unary

_ACTS_EACH = 100


async def _games_at(client, version, count):
    """With only a 1 to bring a token out, seat 0 can roll 6s for as long as we like."""

    async def one():
        game = await client.create_ludo(4, born_on=[1], dice_mode="caller")
        while game.version < version:
            game = await game.act(*[roll(6)] * min(16, version - game.version))
        return game

    return await asyncio.gather(*(one() for _ in range(count)))


async def measure_long_game(bench):
    async def play(game):
        for _ in range(_ACTS_EACH):
            game = await game.act(roll(6))
        return game

    async def cost(games):
        before = cpu_seconds(service.pids)
        played = await asyncio.gather(*map(play, games))
        return (cpu_seconds(service.pids) - before) * 1e6 / len(games) / _ACTS_EACH, played

    async def early():
        return (await cost(await _games_at(client, 10, calls.IN_FLIGHT)))[0]

    async def late():
        each, long_games[:] = await cost(long_games)
        return each

    service = bench.service()
    async with AsyncClient(service.address, multiplex=True) as client:
        long_games = await _games_at(client, 10_000, calls.IN_FLIGHT)
        results = await bench.alternate(
            {"CPU for an `Act` from event 10": early, "CPU for an `Act` from event 10,000": late}
        )
    report_all(results, "µs")
    report_ratio("an `Act` at event 10,000 against event 10", *reversed(results.values()))


async def fill(service, count):
    for _ in range(count // 1000):
        await tables.create(service, 1000)


async def measure_many_games(bench):
    async def act(service):
        return await calls.multiplexed_acts(bench, service, await calls.openings(service))

    async def page(service):
        with closing(await Unary.connect(service, "ListGames")) as client:
            request = v1.ListGamesRequest(page_size=50)
            loop = calls.ClosedLoop(client, [request] * 2, lambda same, _: same)
            return await bench.cpu_us_each(service.pids, lambda: loop.done)

    services = {count: bench.service() for count in (1000, 100_000)}
    for count, service in services.items():
        await fill(service, count)
    for what, run in {"an `Act`": act, "a page of `ListGames`": page}.items():
        results = await bench.alternate(
            {f"CPU for {what} among {n:,} games": partial(run, s) for n, s in services.items()}
        )
        report_all(results, "µs")
        report_ratio(f"{what} among 100,000 games against 1,000", *reversed(results.values()))
