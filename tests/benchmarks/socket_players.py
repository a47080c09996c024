"""Players as the pages are: each has a seat token and one WebSocket, which watches and acts.

They do as little as they can, so that they leave the service a core.
"""

import asyncio
import json
import secrets
from contextlib import ExitStack, asynccontextmanager, closing
from functools import partial
from urllib.parse import urlsplit

from google.protobuf.json_format import ParseDict

from dicehall import v1
from tests.benchmarks import tables

_HANDSHAKE = (
    b"GET /socket HTTP/1.1\r\nhost: localhost\r\nconnection: upgrade\r\nupgrade: websocket\r\n"
    b"sec-websocket-version: 13\r\nsec-websocket-key: ZGljZWhhbGwgcGxheWVycw==\r\n\r\n"
)
_TEXT, _BINARY = 0x81, 0x82  # The first byte of a whole message.
_MASK = bytes(4)  # It changes nothing, but the service must still apply it.
_WATCH_TAG, _ACT_TAG = 1, 2
_OPENING_AT_ONCE = 8  # Tables.


class Player(asyncio.Protocol):
    """`on_game` is given each message that has the game, still undecoded."""

    kind = None

    def __init__(self, game, token, presence, on_game, failures):
        self.joined = asyncio.Event()
        self._game_id, self._uid = game.id, game.proto.uid
        watch = {"gameId": game.id, "heartbeat": "10s", "presence": presence, "compact": True}
        self._first = {"token": token, "calls": [{"tag": _WATCH_TAG, "watchGame": watch}]}
        self._on_game, self._failures = on_game, failures
        self._held = b""

    def close(self):
        self._transport.abort()

    def connection_made(self, transport):
        self._transport = transport
        transport.write(_HANDSHAKE)

    def connection_lost(self, error):
        self._fail(error or "the socket closed")

    def data_received(self, data):
        data = self._held + data
        if self._first and b"\r\n\r\n" in data:
            head, data = data.split(b"\r\n\r\n", 1)
            assert head.startswith(b"HTTP/1.1 101"), head
            self.send(self._encode(self._first))
            self._first = None
        while len(data) >= 2 and not self._first:
            start = {126: 4, 127: 10}.get(data[1], 2)
            end = start + (int.from_bytes(data[2:start]) or data[1])
            if len(data) < end:
                break
            kind, message, data = data[0], data[start:end], data[end:]
            assert kind == self.kind, message
            if self._has_game(message):
                self.joined.set()
                self._on_game(self, message)
        self._held = data

    def send(self, message):
        size = len(message)
        length = bytes([0x80 | size]) if size < 126 else b"\xfe" + size.to_bytes(2)
        if not self._transport.is_closing():
            self._transport.write(bytes([self.kind]) + length + _MASK + message)

    def _fail(self, why):
        self._failures.append(why)
        self.joined.set()


class JsonPlayer(Player):
    kind = _TEXT

    def next_act(self, message):
        """The seat on turn, and the message that it is to send. None once the game is over."""
        games = (reply.get("watchGame", {}).get("game") for reply in json.loads(message)["replies"])
        state = next(filter(None, games))["state"]
        if "legalActions" not in state:
            return None
        action = tables.chance.choice(state["legalActions"])
        if "roll" in action:
            action = {"roll": {"entropy": secrets.token_urlsafe(16)}}
        act = {
            "gameId": self._game_id,
            "uid": self._uid,
            "actions": [action],
            "expectedVersion": state.get("version", 0),
            "requestId": secrets.token_hex(16),
            "brief": True,
        }
        return state.get("turnSeat", 0), self._encode({"calls": [{"tag": _ACT_TAG, "act": act}]})

    def _encode(self, request):
        return json.dumps(request, separators=(",", ":")).encode()

    def _has_game(self, message):
        assert b'"error"' not in message, message
        return b'"state"' in message


class BinaryPlayer(Player):
    kind = _BINARY

    def next_act(self, message):
        replies = v1.MultiplexResponse.FromString(message).replies
        game = next(each.watch_game.game for each in replies if each.watch_game.HasField("game"))
        if not (act := tables.next_act(game)):
            return None
        act.game_id, act.uid, act.brief = self._game_id, self._uid, True
        request = v1.MultiplexRequest(calls=[v1.MultiplexCall(tag=_ACT_TAG, act=act)])
        return act.seat, request.SerializeToString()

    def _encode(self, request):
        return ParseDict(request, v1.MultiplexRequest()).SerializeToString()

    def _has_game(self, message):
        has_game = False
        for reply in v1.MultiplexResponse.FromString(message).replies:
            assert not reply.HasField("error"), reply.error
            has_game |= reply.watch_game.HasField("game")
        return has_game


@asynccontextmanager
async def seated(replicas, games, on_game, *, kind=JsonPlayer, presence=False, spectators=0):
    """Gives each game's players, by seat, once all have the game. They share out the replicas.

    `on_game` is given the game's index, the player and the message. If anyone is refused or cut
    off, the block fails.
    """

    async def connect(game, token, number, listener):
        port = urlsplit(replicas[number % len(replicas)].url).port
        new = partial(kind, game, token, presence, listener, failures)
        _, player = await asyncio.get_running_loop().create_connection(new, "127.0.0.1", port)
        stack.enter_context(closing(player))
        await asyncio.wait_for(player.joined.wait(), 60)
        return player

    async def open_table(index, game):
        listeners = [(token, partial(on_game, index)) for token in game.seat_tokens]
        listeners += [(game.spectator_token, lambda *_: None)] * spectators
        async with opening:
            return await asyncio.gather(
                *(connect(game, token, n, each) for n, (token, each) in enumerate(listeners))
            )

    failures, opening = [], asyncio.Semaphore(_OPENING_AT_ONCE)
    with ExitStack() as stack:
        players = await asyncio.gather(*map(open_table, range(len(games)), games))
        try:
            assert not failures
            yield players
        finally:
            assert not failures, failures[0]
