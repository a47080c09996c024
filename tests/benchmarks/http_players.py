"""Players as browsers are: each has a seat token, a connection that watches and one that calls.

They do as little as they can, so that they leave the service a core.
"""

import asyncio
import json
import struct
from urllib.parse import urlsplit

import httptools
from google.protobuf.json_format import MessageToDict, ParseDict

from dicehall import v1

_FRAME = struct.Struct(">BI")


class Connection(asyncio.Protocol):
    """`on_message` is given the body of each of a stream's messages."""

    def __init__(self, token, form, on_message=None):
        self._head = f"HTTP/1.1\r\nhost: localhost\r\nauthorization: Bearer {token}\r\n"
        self._form, self._on_message = form, on_message
        self._parser = httptools.HttpResponseParser(self)
        self._held = b""

    @classmethod
    async def open(cls, service, *arguments):
        loop, port = asyncio.get_running_loop(), urlsplit(service.url).port
        return (await loop.create_connection(lambda: cls(*arguments), "127.0.0.1", port))[1]

    def act(self, request):
        self._post("Act", self._form, self._encode(request))

    def watch(self, request):
        body = self._encode(request)
        self._post("WatchGame", f"connect+{self._form}", _FRAME.pack(0, len(body)) + body)

    def close(self):
        self._transport.abort()

    def connection_made(self, transport):
        self._transport = transport

    def data_received(self, data):
        self._parser.feed_data(data)

    def on_headers_complete(self):
        assert self._parser.get_status_code() == 200

    def on_body(self, body):
        self._held += body if self._on_message else b""
        while len(self._held) >= _FRAME.size:
            flags, size = _FRAME.unpack_from(self._held)
            if len(self._held) < (end := _FRAME.size + size):
                return
            message, self._held = self._held[_FRAME.size : end], self._held[end:]
            assert not flags or message == b"{}", message
            if not flags:
                self._on_message(message)

    def _encode(self, request):
        if self._form == "json":
            return json.dumps(MessageToDict(request)).encode()
        return request.SerializeToString()

    def _post(self, method, content_type, body):
        lengths = f"content-type: application/{content_type}\r\ncontent-length: {len(body)}"
        head = f"POST /dicehall.v1.GameService/{method} {self._head}{lengths}\r\n\r\n"
        self._transport.write(head.encode() + body)


def has_game(message):
    """If not, it is a heartbeat or news of presence. Those are far shorter."""
    return len(message) > 150


def read_game(form, message):
    """Of JSON, only what it takes to choose the next action."""
    if form == "proto":
        return v1.WatchGameResponse.FromString(message).game
    game = json.loads(message)["game"]
    del game["state"]["ludo"]
    for action in game["state"].get("legalActions", []):
        if move := action.get("ludoMove"):
            action["ludoMove"] = {name: move.get(name, 0) for name in ("tokenId", "dieIndex")}
    return ParseDict({"id": game["id"], "state": game["state"]}, v1.Game())
