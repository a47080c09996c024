"""The CPU of a move that reaches four clients, against boardgame.io."""

import asyncio
from contextlib import AsyncExitStack, ExitStack, closing
from functools import partial

from dicehall import v1
from tests.benchmarks import peers, tables
from tests.benchmarks.bench import report, report_all, report_ratio
from tests.benchmarks.http_players import Connection, has_game, read_game

GAMES = 128
CLIENTS = 4
PACE = 500


class Tables:
    """A game's next move is sent by the client on turn, once all four have seen the last.

    With a `pace`, in moves a second over all games, it also waits for its place in a schedule.
    """

    def __init__(self, act, pace=0):
        self.moves = 0
        self._act = act
        self._seen = [0] * GAMES
        self._pace = pace

    def stop(self):
        self._act = lambda *_: None

    def saw(self, index, read_game):
        self._seen[index] += 1
        if self._seen[index] % CLIENTS or not (request := tables.next_act(read_game())):
            return
        if not self._pace:
            self._send(index, request)
            return
        loop, period = asyncio.get_running_loop(), GAMES / self._pace
        loop.call_later((index / self._pace - loop.time()) % period, self._send, index, request)

    def _send(self, index, request):
        self.moves += 1
        self._act(index, request)


async def over_http(bench, service, form, pace=0, *, presence=False, spectators=0):
    def on_message(index, message):
        if has_game(message):
            played.saw(index, lambda: read_game(form, message))

    async def connect(token, listener=None):
        connection = await Connection.open(service, token, form, listener)
        return stack.enter_context(closing(connection))

    games = await tables.create_with_tokens(service, GAMES)
    played = Tables(lambda index, act: callers[index][act.seat].act(act), pace)
    with ExitStack() as stack:
        callers = [[await connect(token) for token in game.seat_tokens] for game in games]
        watches = [
            (await connect(token, listener), game.id)
            for index, game in enumerate(games)
            for token, listener in [
                *((token, partial(on_message, index)) for token in game.seat_tokens),
                *[(game.spectator_token, len)] * spectators,
            ]
        ]
        for number, (connection, game_id) in enumerate(watches):
            await asyncio.sleep(0 if number % 64 else 0.03)  # New tokens wait in a bounded queue.
            options = {"heartbeat": {"seconds": 10}, "presence": presence}
            connection.watch(v1.WatchGameRequest(game_id=game_id, **options))
        stack.callback(played.stop)
        await asyncio.sleep(0.5)
        return await bench.cpu_us_each(service.pids, lambda: played.moves)


async def _connections(stack, *replicas):
    shares = replicas * (CLIENTS // len(replicas))
    return [await stack.enter_async_context(tables.connection(each)) for each in shares]


async def multiplexed(bench, service, *other_replicas):
    def on_reply(reply):
        if reply.tag < GAMES:
            played.saw(reply.tag, lambda: reply.watch_game.game)

    games = await tables.create(service, GAMES)
    played = Tables(lambda index, act: streams[act.seat].send(tag=GAMES + index, act=act))
    async with AsyncExitStack() as stack:
        stubs = await _connections(stack, service, *other_replicas)
        streams = [tables.Stream(stub, on_reply) for stub in stubs]
        for stream in streams:
            for index, game in enumerate(games):
                stream.send(tag=index, watch_game={"game_id": game.id})
        async with tables.running(*(stream.run() for stream in streams)):
            pids = service.pids + [replica.pid for replica in other_replicas]
            return await bench.cpu_us_each(pids, lambda: played.moves)


async def unary(bench, service):
    async def watch(stub, index):
        async for message in stub.WatchGame(v1.WatchGameRequest(game_id=games[index].id)):
            played.saw(index, lambda game=message.game: game)

    async def play(index):
        while request := await requests[index].get():
            await stubs[request.seat].Act(request)

    games = await tables.create(service, GAMES)
    requests = [asyncio.Queue() for _ in games]
    played = Tables(lambda index, request: requests[index].put_nowait(request))
    async with AsyncExitStack() as stack:
        stubs = await _connections(stack, service)
        watches = [watch(stub, index) for stub in stubs for index in range(GAMES)]
        async with tables.running(*watches, *map(play, range(GAMES))):
            await asyncio.sleep(0.5)
            return await bench.cpu_us_each(service.pids, lambda: played.moves)


async def boardgame_io(bench, server, folder, pace=0):
    moves = 0

    async def count():
        nonlocal moves
        async for line in players.stdout:
            moves = int(line)

    command = "node", folder / "players.js", str(GAMES), str(server.port), str(pace)
    players = await asyncio.create_subprocess_exec(*command, stdout=asyncio.subprocess.PIPE)
    try:
        async with asyncio.timeout(120):
            await players.stdout.readline()  # Every client has joined.
        async with tables.running(count()):
            await asyncio.sleep(1)  # For the JIT.
            return await bench.cpu_us_each([server.pid], lambda: moves)
    finally:
        players.kill()
        await players.wait()
        await asyncio.sleep(0.5)  # The server tidies up after them.


async def measure(bench):
    folder = peers.install_boardgame_io()
    service, peer = bench.service(http=True), bench.peer("node", folder / "server.js")
    # The gRPC loads have a service apart, which is not still closing a thousand connections.
    first = bench.service()
    second = bench.replica(first.redis)
    await boardgame_io(bench, peer, folder)  # A round that does not count, to warm it up.
    results = await bench.alternate(
        {
            "Dicehall, a connection each, binary": lambda: over_http(bench, service, "proto"),
            "Dicehall, a connection each, JSON": lambda: over_http(bench, service, "json"),
            "Dicehall, `Multiplex`": lambda: multiplexed(bench, first),
            "Dicehall, `Multiplex` to two replicas": lambda: multiplexed(bench, first, second),
            "Dicehall, `Act` and `WatchGame`": lambda: unary(bench, first),
            "boardgame.io, in memory": lambda: boardgame_io(bench, peer, folder),
        }
    )
    _report(results, "a move to four clients")
    return results


async def measure_paced(bench):
    folder = peers.install_boardgame_io()
    service, peer = bench.service(http=True), bench.peer("node", folder / "server.js")
    await boardgame_io(bench, peer, folder)
    results = await bench.alternate(
        {
            "Dicehall, a connection each, binary": lambda: over_http(bench, service, "proto", PACE),
            "Dicehall, a connection each, JSON": lambda: over_http(bench, service, "json", PACE),
            "boardgame.io, in memory": lambda: boardgame_io(bench, peer, folder, PACE),
        }
    )
    _report(results, f"one of {PACE} moves a second")


async def measure_audience(bench):
    run, spectators = partial(over_http, bench, bench.service(http=True), "proto"), 8
    results = await bench.alternate(
        {
            "CPU for a move over HTTP": run,
            "with presence": partial(run, presence=True),
            f"with {spectators} spectators": partial(run, spectators=spectators),
        }
    )
    report_all(results, "µs")
    plain, present, watched = results.values()
    report_ratio("with presence against without", present, plain)
    each = [(more - less) / spectators for more, less in zip(watched, plain, strict=True)]
    report("one more spectator", each, "µs")


def _report(results, what):
    report_all({f"CPU for {what}: {name}": values for name, values in results.items()}, "µs")
    *ours, (_, theirs) = results.items()
    for name, values in ours:
        report_ratio(f"{name}, against boardgame.io", values, theirs)
