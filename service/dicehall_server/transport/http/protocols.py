"""How Connect and gRPC-Web wrap a call's messages and its outcome.

They are specified at connectrpc.com/docs/protocol and in gRPC's PROTOCOL-WEB.md.
"""

import base64
import binascii
import json
import struct
import zlib
from typing import Any, ClassVar
from urllib.parse import quote

from google.rpc import code_pb2, status_pb2

from dicehall_server.domain.limits import MAX_PUBLIC_REQUEST_BYTES
from dicehall_server.domain.tokens import STRANGER, Caller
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
_ENCODINGS = "gzip", "identity"
# A few bytes of gzip can stand for megabytes, and no call that a token may make needs that many.
_MOST_GZIP_BYTES_OF_A_TOKEN = 2**17


class Protocol:
    """One call. A `status` is a `google.rpc.Status`, and its `reason` may be empty."""

    carries_streams: ClassVar[tuple[bool, ...]]
    # Each protocol has its own headers for the compression that is used, and for what would do.
    encoding_header: ClassVar[str]
    accept_header: ClassVar[str]

    def __init__(self, exchange: Exchange, content_type: str, codec: Codec) -> None:
        self.exchange = exchange
        self.content_type = content_type
        self.codec = codec

    @property
    def is_gzip(self) -> bool:
        return self._encoding(self.encoding_header) == "gzip"

    def check_encoding(self) -> str | None:
        """Returns the problem with how the request is compressed, if there is one."""
        header = self.encoding_header
        if header != "content-encoding" and self._encoding("content-encoding") != "identity":
            return f"this protocol compresses each message, as {header} says, and not the body"
        if self._encoding(header) in _ENCODINGS:
            return None
        self.exchange.reply_headers[self.accept_header] = ",".join(_ENCODINGS)
        return f"{header} must be {' or '.join(_ENCODINGS)}"

    async def receive(self, method: str, caller: Caller) -> bytes:
        """Returns the request in its binary form."""
        most = self.codec.most_bytes
        if caller is STRANGER:
            most = MAX_PUBLIC_REQUEST_BYTES
        elif caller.token and self.is_gzip:
            most = _MOST_GZIP_BYTES_OF_A_TOKEN
        return self.codec.to_binary(method, await self._read_message(most))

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

    def _encoding(self, header: str) -> str:
        return self.exchange.headers.get(header, "").lower() or "identity"

    async def _read_message(self, most: int) -> bytes:
        return self._unframed(await self.exchange.read_body(most + _FRAME.size), most)

    def _unframed(self, body: bytes, most: int) -> bytes:
        head, message = body[: _FRAME.size], body[_FRAME.size :]
        if head == _FRAME.pack(0, len(message)):
            return message
        if head != _FRAME.pack(1, len(message)):
            problem = "must be one message, after a flag byte and its length in four bytes"
            raise invalid("request", problem)
        if not self.is_gzip:
            raise invalid(
                "request", f"is flagged as compressed, so {self.encoding_header} must say gzip"
            )
        return _gunzip(message, most)

    async def _write(self, frames: bytes) -> None:
        await self.exchange.write(self.content_type, self._body(frames))


class ConnectUnary(Protocol):
    carries_streams = (False,)
    encoding_header, accept_header = "content-encoding", "accept-encoding"

    async def succeed(self, response: Any) -> None:
        self.exchange.respond(200, self.content_type, self.codec.encode(response))

    async def fail(self, status: Any, reason: str) -> None:
        if reason:  # The other protocols have it in their trailers, which clients join to these.
            self.exchange.reply_headers["dicehall-reason"] = reason
        body = json.dumps(_connect_error(status)).encode()
        self.exchange.respond(_HTTP_STATUSES.get(status.code, 500), "application/json", body)

    async def _read_message(self, most: int) -> bytes:
        body = await self.exchange.read_body(most)
        return _gunzip(body, most) if self.is_gzip else body


class ConnectStream(Protocol):
    carries_streams = (True,)
    encoding_header, accept_header = "connect-content-encoding", "connect-accept-encoding"

    async def succeed(self, response: Any) -> None:
        await self._write(_framed(2, b"{}"))

    async def fail(self, status: Any, reason: str) -> None:
        metadata = {"dicehall-reason": [reason]} if reason else {}
        end = json.dumps({"error": _connect_error(status), "metadata": metadata})
        await self._write(_framed(2, end.encode()))


class GrpcWeb(Protocol):
    carries_streams = (False, True)
    encoding_header, accept_header = "grpc-encoding", "grpc-accept-encoding"

    async def succeed(self, response: Any) -> None:
        message = b"" if response is None else _framed(0, self.codec.encode(response))
        await self._write(message + _trailers(_OK, ""))

    async def fail(self, status: Any, reason: str) -> None:
        await self._write(_trailers(status, reason))


class GrpcWebText(GrpcWeb):
    """The same in base64, which some clients need for streams."""

    async def _read_message(self, most: int) -> bytes:
        text = await self.exchange.read_body(2 * most)
        try:
            return self._unframed(base64.b64decode(text), most)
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


def _gunzip(packed: bytes, most: int) -> bytes:
    """Stops at `most` bytes, however many there are."""
    if not packed:  # Connect never compresses an empty message.
        return packed
    unpacker = zlib.decompressobj(wbits=16 + zlib.MAX_WBITS)
    try:
        message = unpacker.decompress(packed, most + 1)
    except zlib.error:
        raise invalid("request", "is not valid gzip") from None
    if len(message) > most:
        raise invalid("request", f"has more than {most} bytes once it is decompressed")
    if not unpacker.eof or unpacker.unused_data:
        raise invalid("request", "must be one whole gzip stream, with nothing after it")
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
