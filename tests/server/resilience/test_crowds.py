"""A crowd of connections, tokens or changes, and what another table gets meanwhile."""

import asyncio
import time

from redis.asyncio.connection import Connection

from dicehall import v1
from dicehall_server.engine.fair_queue import FairQueue
from dicehall_server.errors import Refusal
from dicehall_server.storage.redis import link
from dicehall_server.transport.request_reader import RequestReader
from tests.server.api import CALLER, Api, ludo, roll


async def arrived():
    return b"request"


async def test_owners_whose_requests_stalled_are_overtaken_and_few_reads_stay_open(caplog):
    reader, begun = RequestReader(at_once=8), []

    async def stall():
        begun.append(None)
        await asyncio.Event().wait()

    def flood():
        return [asyncio.create_task(reader.read(owner, stall)) for owner in range(40)]

    stalled = flood()
    while sum(each.done() for each in stalled) < 24:  # 8 have places, and 8 are set aside.
        await asyncio.wait([each for each in stalled if not each.done()], timeout=0.1)
    stalled += flood()
    await asyncio.sleep(0)
    assert await reader.read("player", arrived) == b"request"
    assert len(begun) < 60
    assert "do not finish them" in caplog.text
    for each in stalled:
        each.cancel()
    await asyncio.gather(*stalled, return_exceptions=True)


async def test_a_queue_that_admits_all_turns_away_only_an_owners_further_jobs():
    queue = FairQueue("jobs", at_once=1, each=1, waiting=2, admits_all=True)

    async def job(owner):
        async with queue.turn(owner):
            await asyncio.sleep(0)

    owners = [*range(100), *["greedy"] * 10, "late"]
    results = await asyncio.gather(*map(job, owners), return_exceptions=True)
    refused = [who for who, each in zip(owners, results, strict=True) if isinstance(each, Refusal)]
    assert refused == ["greedy"] * 7


async def test_a_busy_event_loop_is_not_taken_for_a_silent_redis(redis_server):
    store = link.Link(Connection(host="127.0.0.1", port=redis_server.port))
    await store.send(("PING",))
    reply = store.send(("BLPOP", "nothing", "0.1"))
    for _ in range(3):
        await asyncio.sleep(0)
    time.sleep(link.TIMEOUT_S + 0.2)  # noqa: ASYNC251
    assert await reply is None
    await store.close()


def test_a_flapping_seat_is_told_of_at_a_bounded_rate_and_its_last_state_arrives(api):
    made = api.call("CreateGame", rules=ludo())

    def watch(token):
        watching = api.using(token).watch(made.game, presence=True)
        next(watching)
        return watching

    spectator, started = watch(made.spectator_token), time.monotonic()
    for _ in range(60):
        watch(made.seat_tokens[0]).cancel()
    stays = watch(made.seat_tokens[1])
    changes = 1
    while next(spectator).presence.online_seats != [1]:
        changes += 1
    assert changes <= 2 + 4 * (time.monotonic() - started)
    stays.cancel()


def test_a_short_analysis_overtakes_long_ones(start_replica):
    api = Api(start_replica())

    def analysis(batches):
        game = api.create(rules=ludo(born_on=[1]), settings=CALLER)
        for _ in range(batches):
            api.act(game, *[roll(6)] * 16)
        api.call("CancelGame", game_id=game.id)
        return v1.AnalyzeGameRequest(game_id=game.id)

    short, *longs = [analysis(batches) for batches in [1] + [7] * 40]
    running = [api.stub.AnalyzeGame(request, timeout=60) for request in longs]
    assert all(next(each).total_rolls == 112 for each in running)
    assert list(api.stub.AnalyzeGame(short, timeout=60))[-1].summary
    for each in running:
        each.cancel()
