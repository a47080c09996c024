"""The load: games of four-player Ludo, played at random, as the clients would send them."""

import asyncio
import random
import secrets
import uuid
from contextlib import asynccontextmanager

import grpc

from dicehall import AsyncClient, v1
from dicehall.v1.game_service_pb2_grpc import GameServiceStub

chance = random.Random(1)


async def create(service, count, **options):
    return [game.proto for game in await create_with_tokens(service, count, **options)]


async def create_with_tokens(service, count, **options):
    """That many new games, with four named people in each."""

    async def one():
        seats = [uuid.uuid4().hex[:12] for _ in range(4)]
        return await client.create_ludo(4, seats=seats, **options)

    games = []
    async with AsyncClient(service.address, multiplex=True, timeout=60) as client:
        for first in range(0, count, 500):
            games += await asyncio.gather(*(one() for _ in range(min(500, count - first))))
    return games


def next_act(game):
    """A random legal action with its request id, version and entropy. None once it is over."""
    state = game.state
    if not state.legal_actions:
        return None
    request = v1.ActRequest(
        game_id=game.id,
        seat=state.turn_seat,
        actions=[chance.choice(state.legal_actions)],
        expected_version=state.version,
        request_id=secrets.token_hex(16),
    )
    if state.next_action_type == v1.ACTION_TYPE_ROLL:
        request.actions[0].roll.entropy = secrets.token_urlsafe(16)
    return request


@asynccontextmanager
async def connection(service):
    """A stub on a connection of its own."""
    options = [("grpc.use_local_subchannel_pool", 1), ("grpc.enable_http_proxy", 0)]
    async with grpc.aio.insecure_channel(service.address, options) as channel:
        yield GameServiceStub(channel)


@asynccontextmanager
async def running(*coroutines):
    """Runs them for as long as the block lasts. One that fails spoils the measurement."""
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(coroutine) for coroutine in coroutines]
        yield
        for task in tasks:
            task.cancel()


class Stream:
    """A bare `Multiplex` stream."""

    def __init__(self, stub, on_reply):
        self._call = stub.Multiplex()
        self._on_reply = on_reply
        self._outbox = asyncio.Queue()

    def send(self, **fields):
        self._outbox.put_nowait(v1.MultiplexCall(**fields))

    async def run(self):
        async with running(self._write()):
            async for message in self._call:
                for reply in message.replies:
                    assert not reply.HasField("error"), reply.error
                    self._on_reply(reply)

    async def _write(self):
        while True:
            calls = [await self._outbox.get()]
            calls += [self._outbox.get_nowait() for _ in range(min(255, self._outbox.qsize()))]
            await self._call.write(v1.MultiplexRequest(calls=calls))
