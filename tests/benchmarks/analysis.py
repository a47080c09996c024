"""How long `AnalyzeGame` takes, what it does to other games, and whether its numbers mean much."""

import statistics
import time
from contextlib import aclosing
from functools import partial

from scipy import stats

from dicehall import AsyncClient, bot, roll
from tests.benchmarks import tables
from tests.benchmarks.bench import percentile, report, report_all, resident_bytes
from tests.benchmarks.experts import act_latencies_ms
from tests.benchmarks.load import clock_lateness_ms

_LEVELS = "random", "casual", "expert"
_GAMES, _ANALYSES = 200, 20


async def _played(create, levels):
    game = await create(seats=list(map(bot, levels)), bot_delay=0)
    return [update async for update in game.watch()][-1]


async def _timed(client, game):
    """The seconds to the first message, to the first rolls and to the end."""
    started = time.perf_counter()
    times = [time.perf_counter() - started async for _ in client.analyze_game(game.id)]
    return times[0], times[1], times[-1]


async def _longest(client):
    game = await client.create_ludo(4, born_on=[1], dice_mode="caller")
    while not game.finished:
        game = await game.act(*[roll(6)] * 16)
    return game


async def _expert_lateness_ms(client):
    """How much longer than its pause an expert takes to move."""
    game = await client.create_trictrac(seats=[bot("expert")] * 2, bot_delay=0.05)
    lateness, last = [], game.proto.create_time
    async with aclosing(game.watch()) as updates:
        async for update in updates:
            for event in update.events[:1]:
                if not event.action.HasField("roll"):
                    lateness.append(event.time.ToMilliseconds() - last.ToMilliseconds() - 50)
            last = update.proto.update_time
            if len(lateness) == 30:
                break
    await game.cancel()
    return lateness


async def measure(bench):
    service = bench.service()
    async with AsyncClient(service.address) as client:
        casual = partial(_played, levels=["casual"] * 2)
        kinds = {
            "four-player `CLASSIC`": lambda: _played(
                partial(client.create_ludo, preset="classic"), ["casual"] * 4
            ),
            "Tric-Trac": lambda: casual(client.create_trictrac),
            "two players with four dice": lambda: casual(
                partial(client.create_ludo, 2, dice_count=4)
            ),
            "20,000 rolls": lambda: _longest(client),
        }
        for kind, play in kinds.items():
            rounds = range(1 if kind.startswith("20") else bench.rounds)
            times = [await _timed(client, await play()) for _ in rounds]
            names = (f"{kind}: {what}" for what in ("first message", "first rolls", "all"))
            report_all(dict(zip(names, zip(*times, strict=True), strict=True)), "s")
        report("the service's memory after those", [resident_bytes(service.pid) / 1e6], "MB")

        async def keep_analyzing(game):
            while True:
                await _timed(client, game)

        games = [await casual(client.create_trictrac) for _ in range(_ANALYSES)]
        for count in (0, _ANALYSES):
            async with tables.running(*map(keep_analyzing, games[:count])):
                for what, times in {
                    "an `Act`": await act_latencies_ms(client, bench.seconds),
                    "a clock's lateness": await clock_lateness_ms(service),
                    "an expert's lateness": await _expert_lateness_ms(client),
                }.items():
                    report(
                        f"beside {count} analyses: {what}, median", [statistics.median(times)], "ms"
                    )
                    report(f"beside {count} analyses: {what}, p99", [percentile(times, 0.99)], "ms")


async def measure_luck(bench):
    """The service rolls, so the figures differ from run to run."""

    async def analyzed(create, levels):
        game = await _played(create, levels)
        return game, [part async for part in client.analyze_game(game.id)][-1].summary

    async with AsyncClient(bench.service().address) as client:
        by_level = {level: [] for level in _LEVELS}
        for number in range(_GAMES):
            levels = _LEVELS[number % 3 :] + _LEVELS[: number % 3]
            _, summary = await analyzed(partial(client.create_ludo, 3, preset="classic"), levels)
            for level, totals in zip(levels, summary, strict=True):
                by_level[level].append(totals)
        for level, results in by_level.items():
            for what in ("luck", "error"):
                values = [100 * getattr(totals, what) for totals in results]
                interval = f"points, give or take {1.96 * stats.sem(values):.1f}"
                report(f"mean {what} of {level}", [statistics.mean(values)], interval)
        wins = 0
        for _ in range(_GAMES):
            game, summary = await analyzed(
                partial(client.create_ludo, 2, preset="classic"), ["casual"] * 2
            )
            wins += game.winner == (summary[1].luck > summary[0].luck)
        report("the luckier of two equal bots wins", [100 * wins / _GAMES], "%")
