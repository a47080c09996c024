"""The HTTP port's connections: how many there may be, and which gives way to a new one."""

import asyncio
import logging
import socket
import ssl
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable
from contextlib import suppress

from aiohttp import StreamReader

from dicehall_server.telemetry.observer import Meter

log = logging.getLogger(__name__)

MOST_HEAD_BYTES = 2**15
HEAD_S = 10.0  # For a TLS handshake, and again for a request's line and headers.
_BODY_S = 75.0  # Longer than a request waits for its turn to be read.
_END_OF_HEAD = b"\r\n\r\n"
_MOST_PIPELINED_BYTES = 2**16
_WARNING_PAUSE_S = 60
_USUAL_BYTES = 2**12  # An ordinary request is smaller.
_MOST_UNADMITTED_BYTES = 2**25
_USUAL_CONNECTIONS = 4  # For one token.


class Connection(asyncio.Protocol):
    """Stands between a transport and aiohttp's protocol, and adds the limits that it lacks."""

    __slots__ = (
        "_body",
        "_head_bytes",
        "_head_tail",
        "_http",
        "_opening",
        "_pool",
        "_request_since",
        "_transport",
        "head_since",
        "is_admitted",
        "is_socket",
        "opened_at",
        "unadmitted_bytes",
    )

    def __init__(self, pool: "Connections", http: asyncio.Protocol) -> None:
        self.opened_at = time.monotonic()
        self.head_since: float | None = self.opened_at  # While a request's headers are awaited.
        self.is_admitted = False  # A credential has passed on it.
        self.is_socket = False
        self.unadmitted_bytes: int | None = 0  # Of its request. None once that is admitted.
        self._request_since: float | None = None
        self._pool = pool
        self._http = http
        self._transport: asyncio.Transport | None = None
        self._opening: asyncio.Task[None] | None = None
        self._body: StreamReader | None = None  # Of its latest request.
        self._head_bytes = 0
        self._head_tail: bytes | None = b""  # None once the head has ended.

    def open(self, accepted: socket.socket, tls: ssl.SSLContext | None) -> None:
        self._opening = asyncio.create_task(self._open(accepted, tls))
        self._opening.add_done_callback(lambda _: self._on_opened(accepted))

    def abort(self) -> None:
        self._pool.remove(self)
        if self._transport:
            self._transport.abort()
        elif self._opening:
            self._opening.cancel()

    def begin_request(self, body: StreamReader) -> None:
        self._body, self.head_since, self._head_tail, self._head_bytes = body, None, None, 0
        self._request_since = time.monotonic()

    def admit(self, token: Hashable | None) -> None:
        """Until the request ends, the connection is in use by this token, or by a back end."""
        self.is_admitted, self.unadmitted_bytes = True, None
        self._pool.note_busy(self, token)

    def end_request(self) -> None:
        self._head_tail, self._head_bytes = b"", 0
        self._request_since, self.unadmitted_bytes = None, 0
        self._pool.note_idle(self)

    def is_stalled(self, now: float) -> bool:
        if self._request_since and self._body and not self._body.is_eof():
            return now > self._request_since + _BODY_S
        return self.head_since is not None and now > self.head_since + HEAD_S

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = transport  # type: ignore[assignment]
        self._http.connection_made(transport)

    def data_received(self, data: bytes) -> None:
        is_body = self.is_socket or (self._body and not self._body.is_eof())
        if is_body or self._is_within_limits(data):
            self._http.data_received(data)
        # What is left of a body after its request was refused is thrown away, and holds no memory.
        if self.unadmitted_bytes is not None and (self._request_since or not is_body):
            self.unadmitted_bytes += len(data)
            if self.unadmitted_bytes > _USUAL_BYTES:
                self._pool.note_bytes(self, self.unadmitted_bytes)

    def pause_writing(self) -> None:
        self._http.pause_writing()

    def resume_writing(self) -> None:
        self._http.resume_writing()

    def connection_lost(self, exc: Exception | None) -> None:
        self._pool.remove(self)
        self._http.connection_lost(exc)
        self._transport = self._body = None

    async def _open(self, accepted: socket.socket, tls: ssl.SSLContext | None) -> None:
        with suppress(OSError):  # Anyone could fill the log with failed handshakes.
            await asyncio.get_running_loop().connect_accepted_socket(
                lambda: self, accepted, ssl=tls, ssl_handshake_timeout=HEAD_S if tls else None
            )

    def _on_opened(self, accepted: socket.socket) -> None:
        self._opening = None
        if not self._transport:
            self._pool.remove(self)
            accepted.close()

    def _is_within_limits(self, data: bytes) -> bool:
        assert self._transport
        room = MOST_HEAD_BYTES - self._head_bytes
        self._head_bytes += len(data)
        if self._head_tail is None:  # Further requests are waiting behind one that is under way.
            if self.head_since is None and self._head_bytes > _MOST_PIPELINED_BYTES:
                self.abort()
                return False
            return True
        self.head_since = self.head_since or time.monotonic()
        head = self._head_tail + data[:room]
        self._head_tail = None if _END_OF_HEAD in head else head[-3:]
        if self._head_tail is None or len(data) <= room:
            return True
        self._transport.write(refusal(b"431 Request Header Fields Too Large"))
        self._transport.close()
        return False


class Connections:
    """Bounds the connections, and the memory that their requests hold until they are admitted.

    A stranger's connection is one on which no credential has passed.
    """

    def __init__(
        self, most: int, new_protocol: Callable[[], asyncio.Protocol], meter: Meter
    ) -> None:
        self.most = most
        self._new_protocol = new_protocol
        self._meter = meter
        self._all: set[Connection] = set()
        self._strangers: OrderedDict[Connection, None] = OrderedDict()  # Oldest first.
        self._idle: OrderedDict[Connection, None] = OrderedDict()
        self._tokens: dict[Connection, Hashable] = {}
        self._counts: dict[Hashable, int] = {}  # How many connections each token is using.
        self._surplus: dict[Hashable, dict[Connection, None]] = {}  # Those past the usual number.
        self._bytes: OrderedDict[Connection, int] = OrderedDict()
        self._total_bytes = 0
        self._next_warning_at = 0.0

    def __len__(self) -> int:
        return len(self._all)

    def accept(self, accepted: socket.socket, tls: ssl.SSLContext | None) -> None:
        if len(self._all) >= self.most and not self.make_room(f"its limit of {self.most}"):
            with accepted, suppress(OSError):
                accepted.setblocking(False)
                accepted.send(b"" if tls else refusal(b"503 Too Many Connections"))
            return
        connection = Connection(self, self._new_protocol())
        self._all.add(connection)
        self._strangers[connection] = None
        connection.open(accepted, tls)

    def make_room(self, limit: str) -> bool:
        """Returns False if every connection is in use."""
        self._report(limit)
        if connection := self._least_needed():
            connection.abort()
        return connection is not None

    def note_bytes(self, connection: Connection, count: int) -> None:
        if connection in self._all:
            self._total_bytes += count - self._bytes.get(connection, 0)
            self._bytes[connection] = count
        while self._total_bytes > _MOST_UNADMITTED_BYTES:
            self._report("the limit on memory for unfinished requests")
            next(iter(self._bytes)).abort()

    def note_busy(self, connection: Connection, token: Hashable | None) -> None:
        self._strangers.pop(connection, None)
        self._release(connection)
        if token and connection in self._all:
            self._tokens[connection] = token
            self._counts[token] = count = self._counts.get(token, 0) + 1
            if count > _USUAL_CONNECTIONS:
                self._surplus.setdefault(token, {})[connection] = None

    def note_idle(self, connection: Connection) -> None:
        self._release(connection)
        if connection.is_admitted and connection in self._all:
            self._idle[connection] = None

    def remove(self, connection: Connection) -> None:
        self._all.discard(connection)
        self._strangers.pop(connection, None)
        self._release(connection)

    def close_stalled(self) -> None:
        now = time.monotonic()
        for connection in [*self._strangers, *self._idle]:
            if connection.is_stalled(now):
                connection.abort()

    def close_all(self) -> None:
        for connection in list(self._all):
            connection.abort()

    def _least_needed(self) -> Connection | None:
        """Strangers keep a few places, since every player is one until the first call arrives."""
        if len(self._strangers) > self.most // 16:
            return next(iter(self._strangers))
        if self._idle:
            return next(iter(self._idle))
        if self._surplus:
            largest = max(self._surplus.values(), key=len)
            return next(reversed(largest))
        return next(iter(self._strangers), None)

    def _release(self, connection: Connection) -> None:
        self._idle.pop(connection, None)
        self._total_bytes -= self._bytes.pop(connection, 0)
        if token := self._tokens.pop(connection, None):
            if count := self._counts.pop(token) - 1:
                self._counts[token] = count
            if surplus := self._surplus.get(token):
                surplus.pop(connection, None)
                if not surplus or count <= _USUAL_CONNECTIONS:
                    del self._surplus[token]

    def _report(self, limit: str) -> None:
        self._meter.connection_shed()
        if (now := time.monotonic()) > self._next_warning_at:
            self._next_warning_at = now + _WARNING_PAUSE_S
            log.warning("the HTTP port's connections are at %s, so some are closed", limit)


def refusal(status: bytes) -> bytes:
    return b"HTTP/1.1 %s\r\nconnection: close\r\ncontent-length: 0\r\n\r\n" % status
