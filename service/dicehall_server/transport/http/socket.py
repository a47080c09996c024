"""`/socket`: a WebSocket that carries `Multiplex`, in JSON or in binary."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from weakref import WeakSet

from aiohttp import WSCloseCode, WSMsgType, web

from dicehall import v1
from dicehall_server.convert.updates import Response, multiplex_reply, multiplex_reply_as_json
from dicehall_server.domain.tokens import Caller
from dicehall_server.engine.watch_hub import shutting_down
from dicehall_server.errors import Reason, Refusal
from dicehall_server.telemetry.observer import CallObserver
from dicehall_server.transport import errors
from dicehall_server.transport.dispatch import Dispatcher, parse_request
from dicehall_server.transport.errors import CallScope
from dicehall_server.transport.http.codecs import parse_json
from dicehall_server.transport.http.connections import Connection
from dicehall_server.transport.multiplex import MAX_CALLS, Multiplexer

MAX_MESSAGE_BYTES = 2**17  # Anyone may send one, so it is far less than over gRPC.
_FIRST_MESSAGE_S = 10
_CLOSING_S = 1
_FULL_BYTES = 2**16  # A transport makes its writer wait once it holds more than this.
_PING_S = 0.002  # A flood of pings is read as slowly as one of calls.
_GATHER_S = 0.01
_ENOUGH_GATHERED = 32
_CLOSE_CODES = {
    "UNAVAILABLE": WSCloseCode.SERVICE_RESTART,
    "RESOURCE_EXHAUSTED": WSCloseCode.TRY_AGAIN_LATER,
    "INTERNAL": WSCloseCode.INTERNAL_ERROR,
}

Frame = str | bytes


class Sockets:
    """All of a process's sockets."""

    def __init__(self, dispatcher: Dispatcher, observers: Sequence[CallObserver]) -> None:
        self._dispatcher = dispatcher
        self._observers = observers
        self._sender = _Sender()
        self._gatherer = _Gatherer()
        self._reading: WeakSet[asyncio.Timeout] = WeakSet()  # One for each socket being read.

    async def serve(
        self, request: web.BaseRequest, connection: Connection, *, needs_token: bool
    ) -> web.StreamResponse:
        socket = _Socket(request, self._sender)
        await socket.response.prepare(request)
        connection.is_socket = True
        scope = partial(CallScope, self._observers, metadata=request.headers.items())
        tags: list[int] = []
        with scope("Multiplex", is_stream=True) as call:
            if (frame := await self._receive_first(socket)) is not None:
                token, tags = _token_and_tags(frame)
                if needs_token and not token:
                    problem = "send a token, or list this page's origin in --cors-origins"
                    raise Refusal(Reason.BAD_CREDENTIALS, problem)
                caller = self._dispatcher.identify_by(token or None)
                carry = partial(self._carry_calls, socket, caller, scope, frame, connection)
                await self._dispatcher.multiplex(caller, connection, carry)
        await socket.close(call.refusal, [] if socket.is_admitted else tags)
        return socket.response

    def stop(self) -> None:
        """Each socket answers the calls that it has taken, and then closes."""
        for reading in self._reading:
            with suppress(RuntimeError):  # That read has ended already.
                reading.reschedule(0)

    async def _receive_first(self, socket: "_Socket") -> Frame | None:
        try:
            async with self._until_stopped(_FIRST_MESSAGE_S):
                return await socket.receive()
        except TimeoutError:
            self._dispatcher.services.hubs.check_open()
            problem = f"send a key or a token in the first message, within {_FIRST_MESSAGE_S} s"
            raise Refusal(Reason.BAD_CREDENTIALS, problem) from None

    async def _carry_calls(
        self,
        socket: "_Socket",
        caller: Caller,
        scope: Callable[..., CallScope],
        frame: Frame | None,
        connection: Connection,
    ) -> None:
        socket.is_admitted = True
        connection.admit(caller.token)
        calls = Multiplexer(self._dispatcher, caller, scope, socket, covers_a_watch=True)
        try:
            async with self._until_stopped():
                while frame is not None:
                    await calls.take(_parse(frame), len(frame))
                    frame = await socket.receive()
                    if turn := self._gatherer.turn():
                        await turn
        except TimeoutError:
            await calls.finish()
            raise shutting_down() from None
        finally:
            calls.close()

    def _until_stopped(self, timeout_s: float | None = None) -> asyncio.Timeout:
        """A scope that raises `TimeoutError` when the process stops, if not before."""
        self._dispatcher.services.hubs.check_open()
        self._reading.add(reading := asyncio.timeout(timeout_s))
        return reading


def _parse(frame: Frame) -> v1.MultiplexRequest:
    message: v1.MultiplexRequest = (
        parse_json("Multiplex", frame)
        if isinstance(frame, str)
        else parse_request("Multiplex", frame)
    )
    return message


def _token_and_tags(frame: Frame) -> tuple[str, list[int]]:
    first = _parse(frame)
    return first.token, [call.tag for call in first.calls[:MAX_CALLS]]


class _Gatherer:
    """Lets messages through in batches, so that their calls share round trips to Redis.

    A message that comes after a quiet moment does not wait.
    """

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._waiting: list[asyncio.Future[None]] = []
        self._timer: asyncio.TimerHandle | None = None

    def turn(self) -> asyncio.Future[None] | None:
        if self._timer is None:
            self._timer = self._loop.call_later(_GATHER_S, self._on_timer)
            return None
        if len(self._waiting) >= _ENOUGH_GATHERED:
            self._release()
        self._waiting.append(turn := self._loop.create_future())
        return turn

    def _on_timer(self) -> None:
        self._timer = self._loop.call_later(_GATHER_S, self._on_timer) if self._waiting else None
        self._release()

    def _release(self) -> None:
        waiting, self._waiting = self._waiting, []
        for turn in waiting:
            if not turn.done():
                turn.set_result(None)


class _Sender:
    """One task writes to every socket that has replies, since a task for each costs more."""

    def __init__(self) -> None:
        self._ready: list[_Socket] = []
        self._task: asyncio.Task[None] | None = None

    def add(self, socket: "_Socket") -> None:
        if not self._ready:
            self._task = asyncio.create_task(self._send_all())
        self._ready.append(socket)

    async def _send_all(self) -> None:
        ready, self._ready = self._ready, []
        for socket in ready:
            await socket.flush()


class _Socket:
    """One WebSocket, and the `Outbox` of its calls."""

    __slots__ = ("_bytes", "_is_json", "_replies", "_request", "_sender", "is_admitted", "response")

    def __init__(self, request: web.BaseRequest, sender: _Sender) -> None:
        # With no `writer_limit` a write never waits, so one slow client cannot hold up the sender.
        self.response = web.WebSocketResponse(
            timeout=_CLOSING_S,
            autoping=False,
            compress=False,
            max_msg_size=MAX_MESSAGE_BYTES,
            writer_limit=2**62,
        )
        self.is_admitted = False
        self._request = request
        self._sender = sender
        self._is_json: bool | None = None  # As the first message was.
        self._replies: list[bytes] = []
        self._bytes = 0

    async def receive(self) -> Frame | None:
        """Returns a message, or None once the socket has closed."""
        kind, data, _ = await self.response.receive()
        while kind is WSMsgType.PING or kind is WSMsgType.PONG:
            if kind is WSMsgType.PING and self.has_space:
                await self.response.pong(data)
            await asyncio.sleep(_PING_S)
            kind, data, _ = await self.response.receive()
        if kind is not WSMsgType.TEXT and kind is not WSMsgType.BINARY:
            return None
        if self._is_json is None:
            self._is_json = kind is WSMsgType.TEXT
        frame: Frame = data
        return frame

    def put(self, tag: int, done: bool, field: str = "", response: Response | None = None) -> None:
        write = multiplex_reply if self._is_json is False else multiplex_reply_as_json
        reply = write(tag, done, field, response)
        if not self._replies:
            self._sender.add(self)
        self._replies.append(reply)
        self._bytes += len(reply)

    @property
    def has_space(self) -> bool:
        transport = self._request.transport
        return not transport or self._bytes + transport.get_write_buffer_size() <= _FULL_BYTES

    async def wait_for_space(self) -> None:
        with suppress(ConnectionError):  # The next read ends the socket.
            while not self.has_space:
                await self.flush()
                await self._request.writer.drain()

    async def flush(self) -> None:
        replies, self._replies, self._bytes = self._replies, [], 0
        if not replies:
            return
        if self._is_json is False:
            frame, kind = b"".join(replies), WSMsgType.BINARY
        else:
            frame, kind = b'{"replies":[%b]}' % b",".join(replies), WSMsgType.TEXT
        try:  # noqa: SIM105  This runs for every update.
            await self.response.send_frame(frame, kind)
        except ConnectionError:
            pass

    async def close(self, refusal: Refusal | None, tags: list[int]) -> None:
        """A refusal of the whole socket answers the calls that it never took, or else tag 0."""
        code, reason = WSCloseCode.OK, ""
        if refusal:
            code = _CLOSE_CODES.get(refusal.reason.status, WSCloseCode.POLICY_VIOLATION)
            reason = refusal.reason.name
            # A stop can come before the first message, which would have shown the client's form.
            if self._is_json is not None or refusal.reason is not Reason.SHUTTING_DOWN:
                for tag in tags or [0]:
                    self.put(tag, True, "error", errors.call_error(refusal))
        await self.flush()
        await self.response.close(code=code, message=reason.encode(), drain=False)
