"""How Connect and gRPC-Web wrap a call's messages and its outcome.

They are specified at connectrpc.com/docs/protocol and in gRPC's PROTOCOL-WEB.md.
"""

import base64
import binascii
import json
import struct
from typing import Any, ClassVar
from urllib.parse import quote

from google.rpc import code_pb2, status_pb2

from dicehall_server.errors import invalid
from dicehall_server.transport.http.codecs import BINARY, JSON, Codec
from dicehall_server.transport.http.exchange import Exchange

_FRAME = struct.Struct(">BI")  # Flags, and the length of what follows.
_HTTP_STATUSES = {
    code_pb2.INVALID_ARGUMENT: 400,
    code_pb2.FAILED_PRECONDITION: 400,
    code_pb2.OUT_OF_RANGE: 400,
    code_pb2.UNAUTHENTICATED: 401,
    code_pb2.PERMISSION_DENIED: 403,
    code_pb2.NOT_FOUND: 404,
    code_pb2.ABORTED: 409,
    code_pb2.ALREADY_EXISTS: 409,
    code_pb2.RESOURCE_EXHAUSTED: 429,
    code_pb2.UNIMPLEMENTED: 501,
    code_pb2.UNAVAILABLE: 503,
    code_pb2.DEADLINE_EXCEEDED: 504,
}
_OK = status_pb2.Status()


class Protocol:
    """One call. A `status` is a `google.rpc.Status`, and its `reason` may be empty."""

    carries_streams: ClassVar[tuple[bool, ...]]

    def __init__(self, exchange: Exchange, content_type: str, codec: Codec) -> None:
        self.exchange = exchange
        self.content_type = content_type
        self.codec = codec

    async def receive(self, method: str) -> bytes:
        """Returns the request in its binary form."""
        if self.exchange.headers.get("content-encoding", "identity") != "identity":
            raise invalid("request", "must not be compressed")
        return self.codec.to_binary(method, await self._read_message())

    async def succeed(self, response: Any) -> None:
        """A stream has no `response` to end with."""
        raise NotImplementedError

    async def fail(self, status: Any, reason: str) -> None:
        raise NotImplementedError

    async def send(self, response: Any, *, is_last: bool = False) -> None:
        """Sends one of a stream's messages."""
        await self._write(_framed(0, self.codec.encode(response)))

    def offer(self, response: Any) -> bool:
        return False  # aiohttp has no write that is not awaited.

    def _body(self, frames: bytes) -> bytes:
        return frames

    async def _read_message(self) -> bytes:
        return _unframed(await self.exchange.read_body(self.codec.most_bytes + _FRAME.size))

    async def _write(self, frames: bytes) -> None:
        await self.exchange.write(self.content_type, self._body(frames))


class ConnectUnary(Protocol):
    carries_streams = (False,)

    async def succeed(self, response: Any) -> None:
        self.exchange.respond(200, self.content_type, self.codec.encode(response))

    async def fail(self, status: Any, reason: str) -> None:
        body = json.dumps(_connect_error(status)).encode()
        self.exchange.respond(_HTTP_STATUSES.get(status.code, 500), "application/json", body)

    async def _read_message(self) -> bytes:
        return await self.exchange.read_body(self.codec.most_bytes)


class ConnectStream(Protocol):
    carries_streams = (True,)

    async def succeed(self, response: Any) -> None:
        await self._write(_framed(2, b"{}"))

    async def fail(self, status: Any, reason: str) -> None:
        metadata = {"dicehall-reason": [reason]} if reason else {}
        end = json.dumps({"error": _connect_error(status), "metadata": metadata})
        await self._write(_framed(2, end.encode()))


class GrpcWeb(Protocol):
    carries_streams = (False, True)

    async def succeed(self, response: Any) -> None:
        message = b"" if response is None else _framed(0, self.codec.encode(response))
        await self._write(message + _trailers(_OK, ""))

    async def fail(self, status: Any, reason: str) -> None:
        await self._write(_trailers(status, reason))


class GrpcWebText(GrpcWeb):
    """The same in base64, which some clients need for streams."""

    async def _read_message(self) -> bytes:
        text = await self.exchange.read_body(2 * self.codec.most_bytes)
        try:
            return _unframed(base64.b64decode(text))
        except binascii.Error:
            raise invalid("request", "is not base64") from None

    def _body(self, frames: bytes) -> bytes:
        return base64.b64encode(frames)


BY_CONTENT_TYPE: dict[str, tuple[type[Protocol], Codec]] = {
    "application/json": (ConnectUnary, JSON),
    "application/proto": (ConnectUnary, BINARY),
    "application/connect+json": (ConnectStream, JSON),
    "application/connect+proto": (ConnectStream, BINARY),
    "application/grpc-web": (GrpcWeb, BINARY),
    "application/grpc-web+proto": (GrpcWeb, BINARY),
    "application/grpc-web+json": (GrpcWeb, JSON),
    "application/grpc-web-text": (GrpcWebText, BINARY),
    "application/grpc-web-text+proto": (GrpcWebText, BINARY),
}


def _framed(flags: int, message: bytes) -> bytes:
    return _FRAME.pack(flags, len(message)) + message


def _unframed(body: bytes) -> bytes:
    message = body[_FRAME.size :]
    if body[: _FRAME.size] != _FRAME.pack(0, len(message)):
        problem = "must be one uncompressed message, after a 0 byte and its length in four bytes"
        raise invalid("request", problem)
    return message


def _connect_error(status: Any) -> dict[str, object]:
    details = [
        {"type": detail.TypeName(), "value": _base64(detail.value)} for detail in status.details
    ]
    code = code_pb2.Code.Name(status.code).lower()
    return {"code": code, "message": status.message, "details": details}


def _trailers(status: Any, reason: str) -> bytes:
    fields = {
        "grpc-status": str(status.code),
        "grpc-message": quote(status.message),
        "grpc-status-details-bin": _base64(status.SerializeToString()),
        "dicehall-reason": reason,
    }
    lines = (f"{name}: {value}\r\n" for name, value in fields.items() if value)
    return _framed(0x80, "".join(lines).encode())


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode().rstrip("=")
