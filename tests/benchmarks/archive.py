"""The archive's rate, size and searches, and what an erasure does to play."""

import asyncio
import statistics
import time
from contextlib import suppress
from datetime import UTC, datetime

from sqlalchemy.exc import DBAPIError

from dicehall import AsyncClient, bot
from dicehall_cli.archive import files, store
from dicehall_cli.archive.database import Database
from tests.archive.archiver import READ_KEY, Archiver, query
from tests.benchmarks import memory, tables
from tests.benchmarks.bench import percentile, report, report_ratio
from tests.benchmarks.experts import act_latencies_ms
from tests.harness import wait_until
from tests.harness.postgres import Postgres

_EVENTS, _GAMES = memory.EVENTS, 300
_NUMBERS = "WITH RECURSIVE n(i) AS (SELECT :first UNION ALL SELECT i + 1 FROM n WHERE i < :last)"
_TIME = {
    "sqlite": "datetime(1800000000 + i, 'unixepoch') || '.000000'",
    "postgresql": "to_timestamp(1800000000 + i)",
}
_SEARCHES = {
    "a player": store.Search(player_id="p7", limit=10),
    "a label": store.Search(label=("league", "l7"), limit=10),
    "a date": store.Search(ended_before=datetime.fromtimestamp(1800000900, UTC), limit=10),
}


async def _played_by_bots(client):
    game = await client.create_ludo(4, seats=[bot("random")] * 4, bot_delay=0)
    async for game in game.watch():  # noqa: B020
        if game.version >= _EVENTS:
            return await client.export_game((await game.cancel()).id)
    return await _played_by_bots(client)


async def measure(bench):
    service = bench.service("--read-keys", READ_KEY)
    games = await tables.create(service, _GAMES)
    worth = await memory.play(service, games)  # Some end sooner, and count for that much less.
    async with AsyncClient(service.address) as client:
        longest = max(
            [await client.cancel_game(each.id) for each in games], key=lambda g: g.version
        )
        content, by_bots = await client.export_game(longest.id), await _played_by_bots(client)
    for who, file in ("bots", by_bots), ("people who send entropy", content):
        report(
            f"a stored game of {_EVENTS} events, by {who}", [len(files.compress(file)) / 1000], "kB"
        )
    postgres = bench.enter_context(Postgres(bench.directory))
    urls = {
        "sqlite": f"sqlite:///{bench.directory}/games.db",
        "postgresql": postgres.new_database(),
    }
    for name, url in urls.items():
        report(
            f"{name}: such games stored",
            [worth / _seconds_to_store(bench, service, url)],
            "a second",
        )
        _fill(name, url, 1, 1000)
        few = _search_times_ms(url)
        _fill(name, url, 1001, 1_000_000)
        for what, times in _search_times_ms(url).items():
            report(f"{name}: `find` by {what} among a million games", times, "ms")
            report_ratio(f"{name}: that against a thousand games", times, few[what])


def _seconds_to_store(bench, service, url):
    """From when the archiver has made its tables."""

    def stored():
        with suppress(DBAPIError):
            return query(url, "SELECT count(*) FROM files")

    with Archiver(bench.directory, service.address, url, wait=False):
        wait_until(stored)
        started = time.perf_counter()
        while stored() < [(_GAMES,)]:
            time.sleep(0.05)
        return time.perf_counter() - started


def _fill(name, url, first, last):
    """Rows alone. Each player has 50 games in a row, and each label a tenth of them all."""
    at = _TIME[name]
    for columns, values in {
        "games (uid, game_id, kind, rules, ended_at, events, end_reason)": (
            f"'u' || i, 'g' || i, 'ludo', '{{}}', {at}, 700, 'won'"
        ),
        "seats (uid, seat, player_id, won, ended_at)": f"'u' || i, 0, 'p' || (i / 50), true, {at}",
        "labels (uid, key, value, ended_at)": f"'u' || i, 'league', 'l' || (i % 10), {at}",
    }.items():
        numbers = _NUMBERS.replace(":first", str(first)).replace(":last", str(last))
        query(url, f"INSERT INTO {columns} {numbers} SELECT {values} FROM n")
    query(url, "ANALYZE")


def _search_times_ms(url):
    def time_ms(search):
        started = time.perf_counter()
        assert len(list(store.find(database, search))) == search.limit
        return 1000 * (time.perf_counter() - started)

    with Database(url) as database:
        return {what: [time_ms(each) for _ in range(10)][1:] for what, each in _SEARCHES.items()}


async def measure_erasure(bench):
    service = bench.service()
    for _ in range(100):
        await tables.create(service, 1000)
    async with AsyncClient(service.address) as client:
        alone, beside = await act_latencies_ms(client, bench.seconds), []
        started, erasing = time.perf_counter(), asyncio.create_task(client.erase_player("nobody"))
        while not erasing.done():
            beside += await act_latencies_ms(client, 0.5)
        await erasing
    report("an erasure among 100,000 games", [time.perf_counter() - started], "s")
    for when, times in ("with no erasure", alone), ("during it", beside):
        report(f"an `Act` {when}, median", [statistics.median(times)], "ms")
        report(f"an `Act` {when}, p99", [percentile(times, 0.99)], "ms")
