"""Lets the Python client, with its retries and watches, play over the HTTP port's socket."""

import asyncio
import itertools
from contextlib import suppress
from functools import cached_property

import grpc
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

import dicehall
from dicehall._multiplex import MultiplexTransport
from dicehall.v1.game_service_pb2_grpc import GameServiceStub
from tests.harness.socket_stub import decode, encode


def socket_client(grpc_address, http_addresses, form, tally, options):
    client = dicehall.AsyncClient(**options)
    client._transport = SocketTransport(grpc_address, http_addresses, form, tally)
    return client


class SocketTransport(MultiplexTransport):
    """Each socket goes to the next replica in turn. The calls that it lacks go over gRPC."""

    def __init__(self, grpc_address, http_addresses, form, tally):
        super().__init__(grpc_address, None, None)
        addresses = itertools.cycle(http_addresses)
        self._open_socket = lambda metadata: _Socket(next(addresses), form, tally)

    @cached_property
    def stub(self):
        stub = GameServiceStub(self.channel)
        stub.Multiplex = self._open_socket
        return stub


class _Socket:
    """Stands for a `Multiplex` call. Its watches are `compact`, and it makes their games whole."""

    def __init__(self, address, form, tally):
        self._form, self._tally = form, tally
        self._requests, self._responses = asyncio.Queue(), asyncio.Queue()
        self._games = {}  # The last whole one of each watch, by its tag.
        self._task = asyncio.create_task(self._run(address))
        self._task.add_done_callback(lambda _: self._responses.put_nowait(None))

    def add_done_callback(self, callback):
        self._task.add_done_callback(lambda _: callback(self))

    def cancel(self):
        self._task.cancel()

    async def write(self, request):
        for call in request.calls:
            if call.HasField("watch_game"):
                call.watch_game.compact = True
        self._requests.put_nowait(encode(request, self._form))

    async def read(self):
        if (frame := await self._responses.get()) is None:
            return grpc.aio.EOF
        response = decode(frame, self._form)
        for reply in response.replies:
            self._tally[f"acts over {self._form} sockets"] += reply.HasField("act")
            if reply.watch_game.HasField("game"):
                self._make_whole(reply.tag, reply.watch_game.game)
        return response

    def _make_whole(self, tag, game):
        if game.id:
            self._games[tag] = type(game).FromString(game.SerializeToString())
            self._games[tag].ClearField("state")
            self._games[tag].ClearField("update_time")
        else:
            self._tally["compact updates"] += 1
            game.MergeFrom(self._games[tag])

    async def _run(self, address):
        with suppress(OSError, EOFError, WebSocketException):
            socket = await connect(f"ws://{address}/socket", proxy=None, ping_interval=None)
            sending = asyncio.create_task(self._send(socket))
            try:
                async for frame in socket:
                    self._responses.put_nowait(frame)
            finally:
                sending.cancel()
                socket.transport.abort()

    async def _send(self, socket):
        with suppress(WebSocketException):  # The reader ends too.
            while True:
                await socket.send(await self._requests.get())
