"""What a game takes in Redis, and what the service takes for itself and for a watch."""

import asyncio
from contextlib import AsyncExitStack

from dicehall import v1
from tests.benchmarks import tables
from tests.benchmarks.bench import report, resident_bytes
from tests.benchmarks.socket_players import seated

EVENTS = 700
WATCHES, CONNECTIONS, WATCHED_GAMES = 10_000, 100, 2500


def _data_bytes(redis):
    memory = redis.info("memory")
    buffers = ("mem_aof_buffer", "mem_clients_normal")
    return memory["used_memory"] - sum(memory[name] for name in buffers)


async def play(service, games):
    """To that many events, one for each call. Returns how many games lasted that long."""
    results = asyncio.Queue()

    def on_reply(reply):
        game = reply.act.game
        if game.state.version < EVENTS and (request := tables.next_act(game)):
            stream.send(act=request)
        else:
            results.put_nowait(game.state.version)

    async with tables.connection(service) as stub:
        stream = tables.Stream(stub, on_reply)
        for game in games:
            stream.send(act=tables.next_act(game))
        async with tables.running(stream.run()):
            return sum([await results.get() for _ in games]) / EVENTS


async def measure(bench):
    service = bench.service()
    redis = service.redis.client()
    await asyncio.sleep(1)
    report("the service's memory when idle", [resident_bytes(service.pid) / 1e6], "MB")

    empty = _data_bytes(redis)
    games = await tables.create(service, WATCHED_GAMES, labels={"room": "main"})
    created = _data_bytes(redis)
    new_kb = (created - empty) / len(games) / 1000
    report("Redis memory for a new game", [new_kb], "kB")
    played = await play(service, games[:100])
    grown_kb = (_data_bytes(redis) - created) / played / 1000
    report(f"Redis memory for a game of {EVENTS} events", [new_kb + grown_kb], "kB")

    games, before = games[100:], resident_bytes(service.pid)
    async with AsyncExitStack() as stack:
        watches = []
        for _ in range(CONNECTIONS):
            stub = await stack.enter_async_context(tables.connection(service))
            for _ in range(WATCHES // CONNECTIONS):
                game = games[len(watches) % len(games)]
                watches.append(stub.WatchGame(v1.WatchGameRequest(game_id=game.id)))
        await asyncio.gather(*(watch.read() for watch in watches))
        await asyncio.sleep(1)
        each_kb = (resident_bytes(service.pid) - before) / WATCHES / 1000
    report(f"the service's memory for each of {WATCHES:,} open watches", [each_kb], "kB")

    service = bench.service(http=True)
    games = await tables.create_with_tokens(service, WATCHED_GAMES)
    before = resident_bytes(service.pid)
    async with seated([service], games, lambda *_: None, presence=True) as players:
        await asyncio.sleep(2)  # Until everyone has heard who is online.
        each_kb = (resident_bytes(service.pid) - before) / sum(map(len, players)) / 1000
    report("the same for each JSON socket, with its watch and presence", [each_kb], "kB")
