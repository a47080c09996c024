"""One caller that asks for too much, and what the others get meanwhile."""

import asyncio
import resource
import socket
import time
from collections import Counter
from contextlib import AsyncExitStack, ExitStack, contextmanager
from itertools import takewhile

import grpc
import psutil
import pytest
from grpc_reflection.v1alpha.reflection_pb2 import ServerReflectionRequest
from grpc_reflection.v1alpha.reflection_pb2_grpc import ServerReflectionStub

from dicehall import v1
from dicehall.v1.game_service_pb2_grpc import GameServiceStub
from tests.harness import wait_until
from tests.server.api import CALLER, RESIGN, Api, ludo, reason_of, refused, roll

DIRECT = [("grpc.enable_http_proxy", 0), ("grpc.use_local_subchannel_pool", 1)]
GET_GAME = "/dicehall.v1.GameService/GetGame"
OPEN_TO_ALL = [
    "/grpc.health.v1.Health/Check",
    "/grpc.health.v1.Health/Watch",
    "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo",
]


@pytest.fixture
async def connect():
    """Opens a connection of its own to a replica."""
    async with AsyncExitStack() as stack:

        def opened(api):
            channel = grpc.aio.insecure_channel(api.replica.address, DIRECT)
            stack.push_async_callback(channel.close)
            return channel

        yield opened


def bearer(token):
    return [("authorization", f"Bearer {token}")]


def made_up(game, number=0):
    return f"dh1.{game.id}.s.{number:022}"


async def reason(call):
    return (await call.trailing_metadata()).get("dicehall-reason")


def table_with_history(api, events=320):
    made = api.call("CreateGame", rules=ludo(born_on=[1]), settings=CALLER)
    for _ in range(events // 16):
        api.act(made.game, *[roll(6)] * 16)
    return made


@contextmanager
def commands_about(redis, game):
    """Once the block has ended, the list holds the name of each command on that game."""
    names = []
    with redis.client() as client, redis.client() as marker, client.monitor() as monitor:
        yield names
        marker.echo("done")
        while (command := monitor.next_command()["command"]) != "ECHO done":
            if game.id in command:
                names.append(command.split()[0])


def test_a_made_up_token_reads_no_history_and_a_replaced_one_no_long_history(api, redis_server):
    made = table_with_history(api)
    game, stranger = made.game, api.using(made_up(made.game))
    replaced = api.using(made.seat_tokens[0])
    replaced.get(game)
    api.call("UpdateSeat", game_id=game.id, seat=0, value={})
    with commands_about(redis_server, game) as commands:
        for caller in stranger, replaced:
            for method, fields in [
                ("ExportGame", {}),
                ("GetGame", {"version": 300}),
                ("ListEvents", {"page_size": 1000}),
            ]:
                with refused("BAD_CREDENTIALS"):
                    caller.call(method, game_id=game.id, **fields)
            with refused("BAD_CREDENTIALS"):
                next(caller.watch(game, after_version=0))
    assert commands.count("EVALSHA") == 8
    assert "LRANGE" not in commands


def test_a_tokens_act_is_two_round_trips(api, redis_server):
    made = api.call("CreateGame", rules=ludo())
    ann = api.using(made.seat_tokens[0])
    ann.get(made.game)
    with commands_about(redis_server, made.game) as commands:
        ann.act(made.game, RESIGN, seat=0)
    assert commands.count("EVALSHA") == 2


async def test_made_up_tokens_use_up_no_calls_or_streams(start_replica, connect):
    api = Api(start_replica("--max-calls", 1, "--max-streams", 1))
    made, flood = api.call("CreateGame", rules=ludo()), GameServiceStub(connect(api))
    game, player = made.game, GameServiceStub(connect(api))
    get, watch = v1.GetGameRequest(game_id=game.id), v1.WatchGameRequest(game_id=game.id)
    calls = []
    for number in range(300):
        metadata = bearer(made_up(game, number))
        calls += flood.GetGame(get, metadata=metadata), flood.WatchGame(watch, metadata=metadata)
    assert (await player.GetGame(get, metadata=bearer(made.seat_tokens[0]))).game == game
    assert (await player.WatchGame(watch, metadata=bearer(made.seat_tokens[1])).read()).game == game
    assert {await reason(call) for call in calls} == {"BAD_CREDENTIALS"}


@pytest.mark.parametrize("method", [GET_GAME, "/dicehall.v1.GameService/WatchGame"])
async def test_bad_credentials_are_refused_before_any_request_comes(start_replica, connect, method):
    api = Api(start_replica("--api-keys", "a-secret-key"), "a-secret-key")
    silent = connect(api).stream_unary(method)
    for metadata in [], bearer("wrong"), bearer(made_up(api.create())):
        assert await reason(silent(metadata=metadata, timeout=30)) == "BAD_CREDENTIALS"


@pytest.mark.parametrize("method", [GET_GAME, OPEN_TO_ALL[0]])
async def test_calls_that_send_nothing_are_cut_off_and_lock_nobody_out(
    start_replica, connect, method
):
    api = Api(start_replica("--max-calls", 1))
    channels = [connect(api) for _ in range(5)]
    silent = [channel.stream_unary(method)() for channel in channels for _ in range(20)]
    assert await next(asyncio.as_completed(map(reason, silent))) == "OVERLOADED"
    assert await connect(api).unary_unary(OPEN_TO_ALL[0])(b"") == b"\x08\x01"
    assert await GameServiceStub(connect(api)).CreateGame(v1.CreateGameRequest(rules=ludo()))
    assert not all(call.done() for call in silent)


@pytest.mark.parametrize("method", [GET_GAME, *OPEN_TO_ALL])
async def test_large_requests_are_not_kept(start_replica, connect, method):
    api = Api(start_replica())
    send, service = connect(api).unary_unary(method), psutil.Process(api.replica.pid)
    before = service.memory_info().rss
    calls = [send(bytes(8_000_000), compression=grpc.Compression.Gzip) for _ in range(40)]
    assert {await reason(call) for call in calls} <= {"INVALID_REQUEST", "OVERLOADED"}
    assert service.memory_info().rss - before < 200_000_000


def test_reflection_answers_each_request_of_a_stream(api):
    requests = [ServerReflectionRequest(list_services="")] * 2
    answers = ServerReflectionStub(api.replica.channel).ServerReflectionInfo(iter(requests))
    assert [len(each.list_services_response.service) for each in answers] == [3, 3]


async def test_a_tokens_flood_on_multiplex_is_slowed_and_others_overtake_it(api, connect):
    made, other = api.call("CreateGame", rules=ludo()), api.create()
    stub, answered = GameServiceStub(connect(api)), Counter()

    async def ask(name, game, metadata):
        message = v1.MultiplexRequest(calls=[{"get_game": {"game_id": game.id}}] * 256)
        async for response in stub.Multiplex(iter([message] * 4), metadata=metadata):
            answered[name] += len(response.replies)

    token = bearer(made.spectator_token)
    floods = [asyncio.create_task(ask("flood", made.game, token)) for _ in range(10)]
    await ask("back end", other, [])
    for flood in floods:
        flood.cancel()
    assert answered["back end"] == 1024
    assert answered["flood"] < 2048  # At the back end's pace, it would have had 10,240.


@pytest.mark.xdist_group("longest game")  # So only one test process makes it.
@pytest.mark.parametrize("by_token", [True, False])
async def test_exports_of_a_long_game_take_turns_with_other_games(
    api, connect, longest_game, by_token
):
    other, stub = table_with_history(api).game, GameServiceStub(connect(api))
    token = api.call("GetTokens", game_id=longest_game.id).spectator_token
    request = v1.ExportGameRequest(game_id=longest_game.id)
    metadata = bearer(token) if by_token else []
    exports = [stub.ExportGame(request, metadata=metadata) for _ in range(16)]
    await asyncio.wait(map(asyncio.ensure_future, exports), return_when=asyncio.FIRST_COMPLETED)
    await stub.GetGame(v1.GetGameRequest(game_id=other.id, version=300))
    await stub.ListEvents(v1.ListEventsRequest(game_id=other.id, page_size=1000))
    await stub.WatchGame(v1.WatchGameRequest(game_id=other.id, after_version=0)).read()
    assert sum(export.done() for export in exports) < 12
    for export in exports:
        export.cancel()


async def test_5000_spectators_of_one_game_get_every_event(start_replica, connect):
    api = Api(start_replica())
    made = table_with_history(api, events=112)
    request = v1.WatchGameRequest(game_id=made.game.id, after_version=0)
    stubs = [GameServiceStub(connect(api)) for _ in range(10)]
    metadata = bearer(made.spectator_token)
    watches = [stub.WatchGame(request, metadata=metadata) for stub in stubs * 500]

    async def versions():
        messages = await asyncio.gather(*(watch.read() for watch in watches))
        return {tuple(event.version for event in message.events) for message in messages}

    assert await versions() == {tuple(range(1, 113))}
    api.act(made.game, RESIGN, seat=0)
    assert await versions() == {(113,)}


def test_spectators_take_half_of_the_streams_and_one_games_leave_some_of_those(start_replica):
    api = Api(start_replica("--max-streams", 16))
    first, second = (api.call("CreateGame", rules=ludo()) for _ in range(2))
    watches = []

    def fill(token, game):
        count = 0
        while True:
            watches.append(api.using(token).watch(game))
            try:
                next(watches[-1])
            except grpc.RpcError as error:
                return count, reason_of(error)
            count += 1

    assert fill(first.spectator_token, first.game) == (6, "OVERLOADED")
    assert fill(second.spectator_token, second.game) == (2, "OVERLOADED")
    assert fill(first.seat_tokens[0], first.game) == (2, "OVERLOADED")
    assert fill(None, first.game) == (6, "OVERLOADED")
    watches[0].cancel()
    wait_until(lambda: fill(second.spectator_token, second.game)[0] == 1)


def test_more_connections_than_the_soft_limit_on_files_lock_nobody_out(start_replica):
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (256, hard))
    try:
        replica = start_replica(forked=False)  # A fork would not inherit the limit.
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))
    with ExitStack() as stack:
        for _ in range(300):
            stack.enter_context(socket.create_connection(("127.0.0.1", replica.port)))
        stub = GameServiceStub(stack.enter_context(grpc.insecure_channel(replica.address, DIRECT)))
        assert stub.CreateGame(v1.CreateGameRequest(rules=ludo()), timeout=20).game.id


async def test_a_flood_of_signals_is_bounded_and_leaves_room_for_other_tables(
    start_replica, connect
):
    api = Api(start_replica("--max-calls", 8))
    loud, quiet = (api.call("CreateGame", rules=ludo(born_on=[1]), settings=CALLER) for _ in "ab")
    watch, flood = api.watch(loud.game, signals=True), GameServiceStub(connect(api))
    next(watch)
    request = v1.SendSignalRequest(game_id=loud.game.id, code="hi")
    reasons, began = Counter(), time.monotonic()
    playing = asyncio.to_thread(lambda: [api.act(quiet.game, roll(6)) for _ in range(20)])
    moves = asyncio.ensure_future(playing)

    async def send():
        while not moves.done() or reasons.total() < 200:
            call = flood.SendSignal(request, metadata=bearer(loud.seat_tokens[0]))
            reasons[await reason(call) or "OK"] += 1

    replies, *_ = await asyncio.gather(moves, *(send() for _ in range(32)))
    assert replies[-1].game.state.version == 20  # None was refused.
    assert reasons.keys() == {"OK", "OVERLOADED"}
    assert reasons["OK"] <= 1 + time.monotonic() - began
    assert api.get(loud.game) == loud.game
    api.act(loud.game, RESIGN, seat=0)
    before_the_end = takewhile(lambda update: not update.HasField("game"), watch)
    assert len(list(before_the_end)) <= reasons["OK"]
