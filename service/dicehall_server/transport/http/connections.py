"""The HTTP port's connections: how many there may be, and which gives way to a new one."""

import asyncio
import logging
import socket
import ssl
import time
from collections import OrderedDict
from collections.abc import Callable
from contextlib import suppress

from aiohttp import StreamReader

log = logging.getLogger(__name__)

MOST_HEAD_BYTES = 2**15
HEAD_S = 10.0  # For a TLS handshake, and again for a request's line and headers.
_END_OF_HEAD = b"\r\n\r\n"
_MOST_PIPELINED_BYTES = 2**16
_WARNING_PAUSE_S = 60


class Connection(asyncio.Protocol):
    """Stands between a transport and aiohttp's protocol, and adds the limits that it lacks."""

    __slots__ = (
        "_body",
        "_head_bytes",
        "_head_tail",
        "_http",
        "_opening",
        "_pool",
        "_transport",
        "head_since",
        "is_admitted",
        "is_socket",
        "opened_at",
    )

    def __init__(self, pool: "Connections", http: asyncio.Protocol) -> None:
        self.opened_at = time.monotonic()
        self.head_since: float | None = self.opened_at  # While a request's headers are awaited.
        self.is_admitted = False  # A credential has passed on it.
        self.is_socket = False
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
        if self.is_admitted:
            self._pool.note_busy(self)

    def admit(self) -> None:
        self.is_admitted = True
        self._pool.note_busy(self)

    def end_request(self) -> None:
        self._head_tail, self._head_bytes = b"", 0
        self._pool.note_idle(self)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = transport  # type: ignore[assignment]
        self._http.connection_made(transport)

    def data_received(self, data: bytes) -> None:
        is_body = self.is_socket or (self._body and not self._body.is_eof())
        if is_body or self._is_within_limits(data):
            self._http.data_received(data)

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
    """When there are too many, one that no credential has used goes first, and then an idle one."""

    def __init__(self, most: int, new_protocol: Callable[[], asyncio.Protocol]) -> None:
        self.most = most
        self._new_protocol = new_protocol
        self._all: set[Connection] = set()
        self._strangers: OrderedDict[Connection, None] = OrderedDict()  # Oldest first.
        self._idle: OrderedDict[Connection, None] = OrderedDict()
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
        if (now := time.monotonic()) > self._next_warning_at:
            self._next_warning_at = now + _WARNING_PAUSE_S
            log.warning("the HTTP port's connections are at %s, so idle ones are closed", limit)
        if oldest := next(iter(self._strangers or self._idle), None):
            oldest.abort()
        return oldest is not None

    def note_busy(self, connection: Connection) -> None:
        self._strangers.pop(connection, None)
        self._idle.pop(connection, None)

    def note_idle(self, connection: Connection) -> None:
        if connection.is_admitted and connection in self._all:
            self._idle[connection] = None

    def remove(self, connection: Connection) -> None:
        self._all.discard(connection)
        self.note_busy(connection)

    def close_slow_heads(self) -> None:
        too_old = time.monotonic() - HEAD_S
        for connection in [*self._strangers, *self._idle]:
            if connection.head_since and connection.head_since < too_old:
                connection.abort()

    def close_all(self) -> None:
        for connection in list(self._all):
            connection.abort()


def refusal(status: bytes) -> bytes:
    return b"HTTP/1.1 %s\r\nconnection: close\r\ncontent-length: 0\r\n\r\n" % status
