"""Answers each HTTP request: as a call for the dispatcher, a socket or a page."""

import asyncio
import re
from collections.abc import Callable, Sequence

from aiohttp import web
from google.rpc import code_pb2, status_pb2

from dicehall_server.config import Config
from dicehall_server.errors import Refusal
from dicehall_server.telemetry.observer import CallObserver
from dicehall_server.transport import errors
from dicehall_server.transport.dispatch import SERVICE, SMALL_REQUEST_BYTES, Dispatcher
from dicehall_server.transport.errors import CallScope
from dicehall_server.transport.http.connections import Connection
from dicehall_server.transport.http.exchange import Exchange
from dicehall_server.transport.http.origins import PREFLIGHT_HEADERS, Origins
from dicehall_server.transport.http.pages import load_pages
from dicehall_server.transport.http.protocols import BY_CONTENT_TYPE, Protocol
from dicehall_server.transport.http.socket import Sockets

_CALLS = f"/{SERVICE.full_name}/"
# HTTP/1.1 cannot carry `Multiplex`, whose client streams too.
_IS_STREAM = {
    each.name: each.server_streaming for each in SERVICE.methods if not each.client_streaming
}
_NO_SUCH_CALL = "there is no such call over HTTP, and Multiplex needs gRPC or /socket"
_TIMEOUT = re.compile(r"([0-9]{1,10})([HMSmun]?)")  # Connect's has no unit, and is in ms.
_UNITS_S = {"H": 3600, "M": 60, "S": 1, "m": 1e-3, "": 1e-3, "u": 1e-6, "n": 1e-9}


class App:
    def __init__(
        self,
        dispatcher: Dispatcher,
        config: Config,
        observers: Sequence[CallObserver],
        is_serving: Callable[[], bool],
    ) -> None:
        self.sockets = Sockets(dispatcher, observers)
        self._dispatcher = dispatcher
        self._observers = observers
        self._is_serving = is_serving
        self._origins = Origins(config)
        self._pages = load_pages(with_start_page=not config.has_api_keys)

    async def answer(self, exchange: Exchange, connection: Connection) -> web.StreamResponse:
        if exchange.method == "POST" and exchange.path.startswith(_CALLS):
            await self._answer_call(exchange, connection)
        elif not self._admit_origin(exchange):
            pass
        elif exchange.path == "/socket" and exchange.opens_a_websocket:
            request, needs_token = exchange.request, self._origins.is_in_doubt(exchange)
            del exchange  # A socket lasts long, and there are many.
            return await self.sockets.serve(request, connection, needs_token=needs_token)
        else:
            self._answer_other(exchange)
        assert exchange.response is not None
        return exchange.response

    def _admit_origin(self, exchange: Exchange) -> bool:
        try:
            self._origins.admit(exchange)
        except Refusal as refusal:
            exchange.reply_headers["dicehall-reason"] = refusal.reason.name
            exchange.respond_text(403, refusal.message)
            return False
        return True

    def _answer_other(self, exchange: Exchange) -> None:
        page, is_call = self._pages.get(exchange.path), exchange.path.startswith(_CALLS)
        if not (page or is_call or exchange.path in ("/healthz", "/socket")):
            exchange.respond_text(404, "There is no such page. A game's link is /play#TOKEN.")
        elif exchange.method == "OPTIONS":
            exchange.reply_headers |= PREFLIGHT_HEADERS
            exchange.respond_text(200, "")
        elif exchange.path == "/socket":
            _ask_for_upgrade(exchange)
        elif is_call or exchange.method not in ("GET", "HEAD"):
            exchange.reply_headers["allow"] = "POST" if is_call else "GET, HEAD"
            exchange.respond_text(405, "A call takes POST, and a page takes GET.")
        elif page:
            page.serve(exchange)
        elif self._is_serving():
            exchange.respond_text(200, "SERVING")
        else:
            exchange.respond_text(503, "NOT_SERVING")

    async def _answer_call(self, exchange: Exchange, connection: Connection) -> None:
        method = exchange.path.removeprefix(_CALLS)
        content_type = exchange.headers.get("content-type", "").partition(";")[0].strip().lower()
        kind, codec = BY_CONTENT_TYPE.get(content_type, (None, None))
        is_stream = _IS_STREAM.get(method)
        if not (kind and codec) or is_stream not in (None, *kind.carries_streams):
            _refuse_content_type(exchange, is_stream=bool(is_stream))
            return
        protocol = kind(exchange, content_type, codec)
        problem = _NO_SUCH_CALL if is_stream is None else protocol.check_encoding()
        if problem:
            if self._admit_origin(exchange):
                status = status_pb2.Status(code=code_pb2.UNIMPLEMENTED, message=problem)
                await protocol.fail(status, "")
            return
        try:
            async with asyncio.timeout(_timeout_s(exchange)):
                await self._call(protocol, method, connection, is_stream=bool(is_stream))
        except TimeoutError:
            problem = "the caller's deadline passed"
            status = status_pb2.Status(code=code_pb2.DEADLINE_EXCEEDED, message=problem)
            await protocol.fail(status, "")

    async def _call(
        self, protocol: Protocol, method: str, connection: Connection, *, is_stream: bool
    ) -> None:
        exchange = protocol.exchange
        stream = protocol if is_stream else None

        async def receive() -> bytes:
            """The dispatcher calls it once the credentials have passed."""
            return await protocol.receive(method, self._dispatcher.identify(metadata, method))

        size = exchange.request.content_length
        is_small = size is not None and size <= SMALL_REQUEST_BYTES
        metadata = exchange.headers.items()
        with CallScope(self._observers, method, metadata, is_stream=is_stream) as call:
            self._origins.admit(exchange)
            await self._dispatcher.serve(
                call, connection, receive, stream, is_small=is_small, admit=connection.admit
            )
        if call.refusal:
            await protocol.fail(errors.status(call.refusal), call.reason)
        else:
            await protocol.succeed(call.response)


def _ask_for_upgrade(exchange: Exchange) -> None:
    exchange.reply_headers |= {"upgrade": "websocket", "connection": "upgrade"}
    exchange.respond_text(
        426,
        "/socket is a WebSocket. Open it with ws:// or wss://, and have any proxy in front pass on"
        " the Upgrade and Connection headers.",
    )


def _refuse_content_type(exchange: Exchange, *, is_stream: bool) -> None:
    """A page can send a form or plain text to any origin unasked, so neither is ever taken."""
    taken = ", ".join(
        name for name, (kind, _) in BY_CONTENT_TYPE.items() if is_stream in kind.carries_streams
    )
    exchange.reply_headers["accept-post"] = taken
    exchange.respond_text(415, f"The content-type of this call must be one of: {taken}.")


def _timeout_s(exchange: Exchange) -> float | None:
    text = exchange.headers.get("connect-timeout-ms") or exchange.headers.get("grpc-timeout")
    found = _TIMEOUT.fullmatch(text) if text else None
    return int(found[1]) * _UNITS_S[found[2]] if found else None
