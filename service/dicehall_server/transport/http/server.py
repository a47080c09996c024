"""The HTTP port's listener, and its graceful stop. aiohttp speaks HTTP/1.1 and WebSocket."""

import asyncio
import logging
import socket
import ssl
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from aiohttp import web

from dicehall_server.config import Config, StartupError, Tls, cannot_listen, split_address
from dicehall_server.telemetry.observer import Meter
from dicehall_server.transport.http.app import App
from dicehall_server.transport.http.connections import MOST_HEAD_BYTES, Connection, Connections
from dicehall_server.transport.http.exchange import Exchange
from dicehall_server.transport.open_files import most_connections

log = logging.getLogger(__name__)

_KEEP_ALIVE_S = 660  # Longer than load balancers keep theirs. Google's keeps them for 600 s.
_CONNECTION_AGE_S = 600  # As on the gRPC port. Open streams and sockets are left to run.
_ACCEPTED_AT_ONCE = 32  # Then the calls that are waiting get a turn.
_SWEEP_S = 1.0
_CLOSING_S = 1.0
# Find peers that have vanished or stopped reading, as gRPC's pings do. Not every system has all.
_TCP_OPTIONS = {
    "TCP_KEEPIDLE": 15,
    "TCP_KEEPINTVL": 5,
    "TCP_KEEPCNT": 2,
    "TCP_USER_TIMEOUT": 25_000,
}


class HttpServer:
    _listener: socket.socket

    def __init__(self, app: App, config: Config, tls: Tls | None, meter: Meter) -> None:
        self._app = app
        self._config = config
        self._tls = _ssl_context(tls) if tls else None
        self._http = web.Server(
            self._answer,
            handler_cancellation=True,
            access_log=None,
            auto_decompress=False,
            keepalive_timeout=_KEEP_ALIVE_S,
            max_line_size=MOST_HEAD_BYTES,
            max_field_size=MOST_HEAD_BYTES,
            read_bufsize=2**14,
        )
        self._connections = Connections(most_connections(config).http, self._http, meter)
        self._tasks: list[asyncio.Task[None]] = []
        # It logs malformed requests, with which anyone could fill the log, and they hold tokens.
        logging.getLogger("aiohttp").setLevel(logging.CRITICAL)

    async def start(self) -> None:
        listen = self._config.http_listen or ""
        try:
            self._listener = _bind(listen, shared=self._config.workers > 1)
        except OSError as error:
            raise cannot_listen("--http-listen", listen, error) from None
        self._tasks = [asyncio.create_task(self._accept()), asyncio.create_task(self._sweep())]

    async def stop(self, grace_s: float) -> None:
        """Lets the requests in flight finish. The streams have been told to end."""
        for task in self._tasks:
            task.cancel()
        await asyncio.wait(self._tasks)
        self._listener.close()
        self._app.sockets.stop()
        with suppress(TimeoutError):
            async with asyncio.timeout(grace_s):
                await self._http.shutdown(grace_s)
        give_up_at = time.monotonic() + _CLOSING_S
        while len(self._connections) and time.monotonic() < give_up_at:  # noqa: ASYNC110
            await asyncio.sleep(0.02)
        self._connections.close_all()

    async def _accept(self) -> None:
        """Connections are accepted here, so that one counts even before its TLS handshake."""
        loop, connections = asyncio.get_running_loop(), self._connections
        while True:
            try:
                connections.accept((await loop.sock_accept(self._listener))[0], self._tls)
                for _ in range(_ACCEPTED_AT_ONCE):
                    connections.accept(self._listener.accept()[0], self._tls)
            except (BlockingIOError, ConnectionError):
                pass
            except OSError as error:
                connections.make_room(f"the system's limit ({error.strerror})")
                await asyncio.sleep(0.01)

    async def _sweep(self) -> None:
        while True:
            await asyncio.sleep(_SWEEP_S)
            self._connections.close_stalled()

    async def _answer(self, request: web.BaseRequest) -> web.StreamResponse:
        connection = request.transport and request.transport.get_protocol()
        if not isinstance(connection, Connection):
            raise asyncio.CancelledError  # The client has left already.
        connection.begin_request(request.content)
        try:
            response = await self._app.answer(Exchange(request), connection)
        except (ConnectionError, web.HTTPException):
            raise
        except Exception:
            log.exception("an HTTP request failed")
            raise
        finally:
            connection.end_request()
        if time.monotonic() > connection.opened_at + _CONNECTION_AGE_S and not response.prepared:
            response.force_close()
        return response


def _bind(listen: str, *, shared: bool) -> socket.socket:
    family, _, _, _, address = socket.getaddrinfo(*split_address(listen))[0]
    listener = socket.create_server(
        address, family=family, backlog=4096, reuse_port=shared, dualstack_ipv6=address[0] == "::"
    )
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)  # Its connections inherit these.
    for name, value in _TCP_OPTIONS.items():
        if hasattr(socket, name):
            listener.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)
    listener.setblocking(False)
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
