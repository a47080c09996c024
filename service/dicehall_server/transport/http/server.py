"""The HTTP port's connections. Uvicorn speaks HTTP/1.1, and this adds the limits that it lacks."""

import asyncio
import logging
import socket
import ssl
import tempfile
import time
from pathlib import Path
from typing import Any

import uvicorn
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.server import ServerState

from dicehall_server.config import Config, StartupError, Tls, cannot_listen, split_address
from dicehall_server.transport.http.app import App
from dicehall_server.transport.http.exchange import Exchange

_MOST_HEAD_BYTES = 2**15
_MOST_PIPELINED = 16
_HEAD_S = 10.0  # For a TLS handshake, and again for a request's line and headers.
_KEEP_ALIVE_S = 75  # Longer than most load balancers keep theirs.
_CONNECTION_AGE_S = 600  # As on the gRPC port. Open streams are left to run.
_SWEEP_S = 1.0
_CLOSING_S = 1.0
# Find peers that have vanished or stopped reading, as gRPC's pings do. Not every system has all.
_TCP_OPTIONS = {
    "TCP_KEEPIDLE": 15,
    "TCP_KEEPINTVL": 5,
    "TCP_KEEPCNT": 2,
    "TCP_USER_TIMEOUT": 25_000,
}


class _Connection(HttpToolsProtocol):
    def __init__(self, config: uvicorn.Config, state: ServerState, most: int) -> None:
        super().__init__(config, state, {"connection": self})
        self.task: asyncio.Task[Any] | None = None  # The one that is answering a request.
        self.waiting_since: float | None = time.monotonic()  # For a request's headers.
        self._most = most
        self._head_bytes = 0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        if len(self.connections) > self._most:
            self._refuse(b"503 Too Many Connections")

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self.app_state.clear()  # It is a circle, which would wait for the collector.
        if self.task:
            self.task.cancel()

    def data_received(self, data: bytes) -> None:
        if not (self.task or self.waiting_since):
            self.waiting_since = time.monotonic()
        self._head_bytes += len(data)
        super().data_received(data)
        if self._head_bytes > _MOST_HEAD_BYTES:
            self._refuse(b"431 Request Header Fields Too Large")
        elif len(self.pipeline) > _MOST_PIPELINED:
            self.transport.abort()

    def on_headers_complete(self) -> None:
        self._head_bytes, self.waiting_since = 0, None
        if (
            len(self.url) + sum(len(name + value) for name, value in self.headers)
            > _MOST_HEAD_BYTES
        ):
            raise ValueError("the headers are too large")  # They came in one piece. It gives a 400.
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._head_bytes = 0
        super().on_body(body)

    def offer_chunk(self, body: bytes) -> bool:
        """ASGI has no write that is not awaited, and waking a task for each costs more than it."""
        if self.flow.write_paused or self.transport.is_closing():
            return False
        self.transport.write(b"%x\r\n%b\r\n" % (len(body), body))
        return True

    def _refuse(self, status: bytes) -> None:
        if not (self.task or self.transport.is_closing()):
            self.transport.write(b"HTTP/1.1 %s\r\nconnection: close\r\n\r\n" % status)
        self.transport.close()


class HttpServer:
    _listener: asyncio.Server
    _sweep_timer: asyncio.TimerHandle

    def __init__(self, app: App, config: Config, tls: Tls | None) -> None:
        self._app = app
        self._config = config
        self._tls = _ssl_context(tls) if tls else None
        self._state = ServerState()
        self._loop = asyncio.get_running_loop()
        # Its warnings are about malformed requests, with which anyone could fill the log.
        logging.getLogger("uvicorn.error").setLevel(logging.ERROR)

    async def start(self) -> None:
        config, listen = self._config, self._config.http_listen or ""
        settings = uvicorn.Config(
            self._answer,
            interface="asgi3",
            ws="none",
            lifespan="off",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            timeout_keep_alive=_KEEP_ALIVE_S,
            limit_connection_max_age=_CONNECTION_AGE_S,
        )
        most = 2 * (config.max_streams + config.max_calls)  # A player has one of each kind.
        try:
            self._listener = await self._loop.create_server(
                lambda: _Connection(settings, self._state, most),
                sock=_bind(listen, shared=config.workers > 1),
                ssl=self._tls,
                ssl_handshake_timeout=_HEAD_S if self._tls else None,
                backlog=4096,
            )
        except OSError as error:
            raise cannot_listen("--http-listen", listen, error) from None
        self._sweep()

    async def stop(self, grace_s: float) -> None:
        """Lets the requests in flight finish. The streams have been told to end."""
        self._listener.close()
        self._sweep_timer.cancel()
        for connection in self._connections():
            connection.shutdown()
        if self._state.tasks:
            await asyncio.wait(self._state.tasks, timeout=grace_s)
        give_up_at = time.monotonic() + _CLOSING_S
        while self._state.connections and time.monotonic() < give_up_at:  # noqa: ASYNC110
            await asyncio.sleep(0.02)
        for connection in self._connections():
            connection.transport.abort()

    async def _answer(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        connection: _Connection = scope["state"]["connection"]
        if connection.transport.is_closing():
            return
        connection.task = asyncio.current_task()
        try:
            await self._app.answer(
                Exchange(scope, receive, send, connection.offer_chunk), str(scope["client"])
            )
        except asyncio.CancelledError:
            pass  # The client has left. Uvicorn would log it as a fault.
        finally:
            connection.task = None

    def _connections(self) -> list[_Connection]:
        return [each for each in self._state.connections if isinstance(each, _Connection)]

    def _sweep(self) -> None:
        too_old = time.monotonic() - _HEAD_S
        for connection in self._connections():
            if connection.waiting_since and connection.waiting_since < too_old:
                connection.transport.abort()
        self._sweep_timer = self._loop.call_later(_SWEEP_S, self._sweep)


def _bind(listen: str, *, shared: bool) -> socket.socket:
    family, _, _, _, address = socket.getaddrinfo(*split_address(listen))[0]
    listener = socket.create_server(
        address, family=family, reuse_port=shared, dualstack_ipv6=address[0] == "::"
    )
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)  # Its connections inherit these.
    for name, value in _TCP_OPTIONS.items():
        if hasattr(socket, name):
            listener.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)
    return listener


def _ssl_context(tls: Tls) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.set_alpn_protocols(["http/1.1"])
    try:
        with tempfile.TemporaryDirectory() as folder:  # Python reads a key only from a file.
            file = Path(folder, "tls.pem")
            file.write_bytes(tls.cert + b"\n" + tls.key)
            context.load_cert_chain(file)
    except OSError as error:
        raise StartupError(f"--http-listen cannot use --tls-cert and --tls-key: {error}") from None
    if tls.client_ca:
        context.verify_mode = ssl.CERT_REQUIRED
        context.load_verify_locations(cadata=tls.client_ca.decode())
    return context
