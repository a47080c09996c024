"""The CPU of a move that reaches four clients, against the peers."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial

from dicehall import v1
from tests.benchmarks import peers, tables
from tests.benchmarks.bench import report, report_all, report_ratio
from tests.benchmarks.schedule import CLIENTS, Load, Schedule
from tests.benchmarks.socket_players import BinaryPlayer, seated

FULL = Load()
PACED = Load(pace=500)
# The lead-in takes each seat past its first move, and warms up the peers' compiler. The longest
# period of any contender's background work is that of Socket.IO's pings, which is 25 s.
REAL_TABLES = Load(games=1000, pace=1000 / 5, lead_in=8, presence=True, seconds=25)

JSON = "Dicehall, a JSON socket each"
BINARY = "Dicehall, a binary socket each"
SPLIT = "Dicehall, JSON sockets to two replicas"
BOARDGAME_IO = "boardgame.io, in memory"


def _pids(replicas):
    return {pid for replica in replicas for pid in replica.pids}


@asynccontextmanager
async def playing_over_sockets(load, replicas, **options):
    """Gives the `Schedule`, under way."""

    def on_game(index, player, message):
        schedule.saw(index, player.next_act, message)

    def send(index, move):
        seat, message = move
        players[index][seat].send(message)

    games = await tables.create_with_tokens(replicas[0], load.games)
    with Schedule(load) as schedule:
        async with seated(replicas, games, on_game, presence=load.presence, **options) as players:
            await schedule.start(send)
            yield schedule
    await asyncio.sleep(0.2 + load.games / 1000)  # The service tidies up after them.


async def over_sockets(bench, load, *replicas, **options):
    async with playing_over_sockets(load, replicas, **options) as schedule:
        return await bench.cost(_pids(replicas), lambda: schedule.moves, load.seconds)


async def _connections(stack, *replicas):
    shares = replicas * (CLIENTS // len(replicas))
    return [await stack.enter_async_context(tables.connection(each)) for each in shares]


async def multiplexed(bench, *replicas):
    def on_reply(reply):
        if reply.tag < len(games):
            schedule.saw(reply.tag, tables.next_act, reply.watch_game.game)

    def send(index, act):
        streams[act.seat].send(tag=len(games) + index, act=act)

    games = await tables.create(replicas[0], FULL.games)
    async with AsyncExitStack() as stack:
        schedule = stack.enter_context(Schedule(FULL))
        streams = [tables.Stream(stub, on_reply) for stub in await _connections(stack, *replicas)]
        for stream in streams:
            for index, game in enumerate(games):
                stream.send(tag=index, watch_game={"game_id": game.id})
        async with tables.running(*(stream.run() for stream in streams)):
            await schedule.start(send)
            return await bench.cost(_pids(replicas), lambda: schedule.moves)


async def unary(bench, service):
    async def watch(stub, index):
        async for message in stub.WatchGame(v1.WatchGameRequest(game_id=games[index].id)):
            schedule.saw(index, tables.next_act, message.game)

    async def play(index):
        while request := await requests[index].get():
            await stubs[request.seat].Act(request)

    games = await tables.create(service, FULL.games)
    requests = [asyncio.Queue() for _ in games]
    async with AsyncExitStack() as stack:
        schedule = stack.enter_context(Schedule(FULL))
        stubs = await _connections(stack, service)
        watches = [watch(stub, index) for stub in stubs for index in range(len(games))]
        async with tables.running(*watches, *map(play, range(len(games)))):
            await schedule.start(lambda index, request: requests[index].put_nowait(request))
            return await bench.cost(service.pids, lambda: schedule.moves)


async def at_peer(bench, load, server):
    moves = 0

    async def count():
        nonlocal moves
        async for line in players.stdout:
            moves = int(line)
        raise AssertionError(f"the peer's players stopped. Its server said: {server.log()}")

    numbers = map(str, (server.port, load.games, load.pace, load.lead_in))
    command = "node", server.folder / "players.js", *numbers
    players = await asyncio.create_subprocess_exec(*command, stdout=asyncio.subprocess.PIPE)
    try:
        async with asyncio.timeout(600):
            await players.stdout.readline()  # The pace has begun.
        async with tables.running(count()):
            # With PostgreSQL, moves end in slow waves, and a usual round would see too few.
            return await bench.cost(server.pids, lambda: moves, load.seconds, least_steps=1000)
    finally:
        if players.returncode is None:
            players.kill()
        await players.wait()
        await asyncio.sleep(0.5 + load.games / 500)  # The server tidies up after them.


async def _peers(bench, load, *names):
    """The contenders of those names, each with its server running."""
    contenders = {}
    for name in filter(bench.wants, names):
        server = peers.start(bench, *peers.SERVERS[name])
        if not load.lead_in:
            await at_peer(bench, FULL, server)  # A round that does not count, to warm it up.
        contenders[name] = partial(at_peer, bench, load, server)
    return contenders


async def measure(bench):
    # A lone replica has a Redis apart, where no other replica hears of its moves.
    service, first = bench.service(http=True), bench.service(http=True)
    second = bench.replica(first.redis, http=True)
    contenders = {
        JSON: partial(over_sockets, bench, FULL, service),
        BINARY: partial(over_sockets, bench, FULL, service, kind=BinaryPlayer),
        SPLIT: partial(over_sockets, bench, FULL, first, second),
        "Dicehall, `Multiplex`": partial(multiplexed, bench, first),
        "Dicehall, `Multiplex` to two replicas": partial(multiplexed, bench, first, second),
        "Dicehall, `Act` and `WatchGame`": partial(unary, bench, first),
        **await _peers(bench, FULL, *peers.SERVERS),
    }
    await _compare(bench, contenders, "at full load")


async def measure_paced(bench):
    service = bench.service(http=True)
    contenders = {
        JSON: partial(over_sockets, bench, PACED, service),
        BINARY: partial(over_sockets, bench, PACED, service, kind=BinaryPlayer),
        **await _peers(bench, PACED, BOARDGAME_IO),
    }
    await _compare(bench, contenders, f"at {PACED.pace} a second")


async def measure_tables(bench):
    contenders = {
        JSON: partial(over_sockets, bench, REAL_TABLES, bench.service(http=True)),
        **await _peers(bench, REAL_TABLES, *peers.SERVERS),
    }
    return await _compare(bench, contenders, f"at {REAL_TABLES.games:,} real tables")


async def measure_audience(bench):
    async def run(load=FULL, **options):
        return (await over_sockets(bench, load, service, **options)).cpu_us

    service, spectators = bench.service(http=True), 8
    results = await bench.alternate(
        {
            "CPU for a move over JSON sockets": run,
            "with presence": partial(run, Load(presence=True)),
            f"with {spectators} spectators": partial(run, spectators=spectators),
        }
    )
    report_all(results, "µs")
    plain, present, watched = results.values()
    report_ratio("with presence against without", present, plain)
    each = [(more - less) / spectators for more, less in zip(watched, plain, strict=True)]
    report("one more spectator", each, "µs")


async def _compare(bench, contenders, when):
    """Reports on the contenders, and returns each one's CPU in each round."""
    costs = await bench.alternate(
        {name: contenders[name] for name in filter(bench.wants, contenders)}
    )
    cpu_us = {name: [cost.cpu_us for cost in rounds] for name, rounds in costs.items()}
    for name, rounds in costs.items():
        report(f"CPU for a move {when}: {name}", cpu_us[name], "µs")
        report("the rate that it reached", [cost.rate for cost in rounds], "a second")
    for name, values in cpu_us.items():
        if name != BOARDGAME_IO and BOARDGAME_IO in cpu_us:
            report_ratio(f"{name}, against {BOARDGAME_IO}", values, cpu_us[BOARDGAME_IO])
    return cpu_us
