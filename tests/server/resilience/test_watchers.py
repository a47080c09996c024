"""Watchers that fall behind, stop reading, vanish, or all come at once."""

import asyncio
import gc
import sys
import tracemalloc

import grpc
import psutil
import pytest

from dicehall import v1
from dicehall.v1.game_service_pb2_grpc import GameServiceStub
from dicehall_server.config import Config, Credentials
from dicehall_server.engine.services import Services
from dicehall_server.runtime import ports
from dicehall_server.storage.redis import url
from dicehall_server.storage.redis.keys import Keys
from dicehall_server.storage.redis.servers import Servers
from dicehall_server.telemetry.observer import Meter
from dicehall_server.tether import tethered
from dicehall_server.transport.dispatch import Dispatcher
from dicehall_server.transport.grpc.server import Server
from tests.harness import wait_until
from tests.server.api import CALLER, RESIGN, TRIC_TRAC, Api, ludo, roll

DIRECT = [("grpc.enable_http_proxy", 0), ("grpc.use_local_subchannel_pool", 1)]
WATCHER = """
import sys, time, grpc
from dicehall import v1
from dicehall.v1.game_service_pb2_grpc import GameServiceStub
stub = GameServiceStub(grpc.insecure_channel(sys.argv[1], [("grpc.enable_http_proxy", 0)]))
watches = [stub.WatchGame(v1.WatchGameRequest(game_id=each)) for each in sys.argv[2:]]
time.sleep(600)
"""


def test_a_watcher_that_resumes_after_50_actions_catches_up(apis):
    game = apis[0].play(apis[0].create(TRIC_TRAC), 5)
    later = apis[0].play(game, 50)
    first = next(apis[1].watch(game, after_version=5))
    assert (first.game, list(first.events)) == (later, apis[0].events(game)[5:])
    assert len(first.events) == 50


def test_a_watcher_whose_wake_up_was_lost_catches_up(start_redis, start_replica):
    redis = start_redis()
    client, api = redis.client(), Api(start_replica(redis=redis))
    game = api.create()
    watch = api.watch(game)
    next(watch)
    wait_until(client.pubsub_channels)
    game = api.play(game, 1)
    assert next(watch).game == game
    client.execute_command("ACL", "SETUSER", "default", "-publish")
    game = api.play(game, 1)
    assert next(watch).game == game
    assert client.acl_log()[0]["object"] == "publish"


def test_a_watcher_that_never_reads_has_nothing_queued_and_misses_nothing(api):
    labels = {f"{n:🎲<128}": "🎲" * 128 for n in range(16)}  # Each message has 16 kB.
    game = api.create(ludo(born_on=[1]), settings=CALLER, labels=labels)
    with grpc.insecure_channel(api.replica.address, [*DIRECT, ("grpc.http2.bdp_probe", 0)]) as idle:
        watch = GameServiceStub(idle).WatchGame(v1.WatchGameRequest(game_id=game.id))
        next(watch)
        for _ in range(500):
            api.act(game, roll(6))
        api.act(game, RESIGN, seat=0)
        messages = list(watch)
    assert [event.version for each in messages for event in each.events] == list(range(1, 502))
    assert len(messages) < 20


async def test_ten_thousand_watchers_that_reconnect_at_once_all_get_back_in(start_replica):
    api = Api(start_replica())
    games = [api.play(api.create(), 1) for _ in range(100)]
    channels = [grpc.aio.insecure_channel(api.replica.address, DIRECT) for _ in range(10)]
    watches = [
        GameServiceStub(channel).WatchGame(v1.WatchGameRequest(game_id=game.id, after_version=0))
        for channel in channels
        for game in games * 10
    ]
    try:
        firsts = await asyncio.gather(*(watch.read() for watch in watches))
        assert [len(first.events) for first in firsts] == [1] * 10_000
        assert not any(watch.done() for watch in watches)
    finally:
        for channel in channels:
            await channel.close()


@pytest.fixture
async def inside(service, redis_server):
    """A second replica of `service`, in this process so that its tasks can be counted."""
    with ports.reserved("--listen", "127.0.0.1:0", shared=False) as address:
        keys, config = Keys(service.prefix), Config(listen=address)
    servers = Servers(url.read(redis_server.url), keys)
    services = Services(servers, keys, config, Meter())
    server = Server(Dispatcher(services, Credentials()), config, Credentials())
    await server.start()
    listening = asyncio.create_task(services.wakeups.run())
    yield services, address
    await server.stop(grace_s=10)
    listening.cancel()
    await asyncio.wait([listening])
    await servers.close()


async def eventually(condition):
    async with asyncio.timeout(60):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.05)


async def test_500_abandoned_watches_leave_no_task_subscription_or_memory(
    api, inside, redis_server, tmp_path
):
    (services, address), client = inside, redis_server.client()
    ids = [api.create(game_id=f"abandoned-{number}").id for number in range(500)]

    def subscriptions():
        return len(client.pubsub_channels("*:abandoned-*"))

    async def abandon(ids):
        with tethered([sys.executable, "-c", WATCHER, address, *ids], log=tmp_path / "log") as user:
            await eventually(lambda: subscriptions() == services.streams.count == len(ids))
            psutil.Process(user.pid).kill()
            await eventually(lambda: subscriptions() == services.streams.count == 0)

    await abandon(ids[:1])  # What is made on first use is no leak.
    tasks = len(asyncio.all_tasks())
    tracemalloc.start()
    try:
        await abandon(ids)
        await eventually(lambda: len(asyncio.all_tasks()) <= tasks)
        gc.collect()
        kept, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert kept < peak / 5  # Sets and bounded caches keep the size that they grew to.


def test_a_watch_with_signals_closes_five_minutes_after_the_end(start_redis, start_replica):
    redis = start_redis(movable_clock=True)
    api = Api(start_replica(redis=redis))
    game = api.call("CreateGame", rules=ludo(2)).game
    game = api.call("CancelGame", game_id=game.id).game
    redis.move_clock(299)
    updates = list(api.watch(game, signals=True))
    assert updates[0].game == game
    assert updates[-1].server_time.ToMilliseconds() >= game.update_time.ToMilliseconds() + 299_990
    redis.move_clock(301)
    assert len(list(api.watch(game, signals=True))) == 1
