"""An asyncio transport that carries the calls of play over one `Multiplex` stream."""

import asyncio
import copy
import itertools
import random
import time
from collections.abc import AsyncGenerator, Callable
from contextlib import AbstractContextManager, aclosing, suppress
from typing import Any

import grpc

from dicehall import v1
from dicehall._errors import DicehallError
from dicehall._status import from_call_error
from dicehall._transport import AsyncTransport

_FIELDS = {
    "CreateGame": "create_game",
    "GetGame": "get_game",
    "Act": "act",
    "WatchGame": "watch_game",
}
_MAX_CALLS = 256
_LARGEST_CALL = 16_000  # So that a full message fits in 4 MiB. A larger one goes by itself.
# A stream stays on its replica, so it is replaced after about this long, to let new replicas share
# the load. Its watches move over at their next message, which a heartbeat brings soon enough.
_LIFETIME_S = 300.0

_Replies = asyncio.Queue[v1.MultiplexReply | DicehallError]


class _Stream:
    """One stream. When it breaks, every call on it fails, and is retried like any other."""

    def __init__(
        self,
        call: Any,
        typed_errors: Callable[[], AbstractContextManager[None]],
        cut_off: DicehallError,
    ) -> None:
        self.heard = 0
        self.retired = False
        self.retire_at = time.monotonic() + _LIFETIME_S * random.uniform(0.8, 1.2)
        self._call = call
        self._tags = itertools.count()
        self._open: dict[int, _Replies] = {}
        self._outbox: list[v1.MultiplexCall] = []
        self._writer: asyncio.Task[None] | None = None
        self.reader = asyncio.create_task(self._read(typed_errors, cut_off))

    def takes_calls(self) -> bool:
        return not (self.retired or self.reader.done())

    def start(self, field: str, request: Any) -> tuple[int, _Replies]:
        tag = next(self._tags) % 2**32
        replies = self._open[tag] = _Replies()
        self._send(v1.MultiplexCall(tag=tag, **{field: request}))
        return tag, replies

    def forget(self, tag: int, *, unwatch: bool) -> None:
        if self._open.pop(tag, None) and unwatch:
            self._send(v1.MultiplexCall(tag=tag, unwatch=True))
        self._close_if_done()

    def retire(self) -> None:
        """Takes no more calls, and closes once those that it carries are done."""
        self.retired = True
        self._close_if_done()

    def _close_if_done(self) -> None:
        if self.retired and not self._open:
            self.reader.cancel()

    def _send(self, call: v1.MultiplexCall) -> None:
        self._outbox.append(call)
        if self._writer is None or self._writer.done():
            self._writer = self.reader.get_loop().create_task(self._write())

    async def _write(self) -> None:
        with suppress(grpc.RpcError, asyncio.InvalidStateError):  # The reader reports it.
            while batch := self._outbox[:_MAX_CALLS]:
                del self._outbox[:_MAX_CALLS]
                await self._call.write(v1.MultiplexRequest(calls=batch))

    async def _read(
        self, typed_errors: Callable[[], AbstractContextManager[None]], failure: DicehallError
    ) -> None:
        try:
            with typed_errors():
                while (message := await self._call.read()) is not grpc.aio.EOF:
                    self.heard += 1
                    for reply in message.replies:
                        find = self._open.pop if reply.done else self._open.get
                        if replies := find(reply.tag, None):
                            replies.put_nowait(reply)
        except DicehallError as error:
            failure = error
        finally:
            self._call.cancel()
            if self._writer:  # A write to a stream that never opened would wait for ever.
                self._writer.cancel()
            while self._open:
                self._open.popitem()[1].put_nowait(copy.deepcopy(failure))


class MultiplexTransport(AsyncTransport):
    _current: _Stream | None = None

    async def call(self, method: str, request: Any, timeout: float) -> Any:
        if method not in _FIELDS or request.ByteSize() > _LARGEST_CALL:
            return await super().call(method, request, timeout)
        stream = self._current_stream()
        tag, replies = stream.start(_FIELDS[method], request)
        try:
            return _payload(await self._next(stream, replies, timeout), method)
        finally:
            stream.forget(tag, unwatch=False)

    async def stream(
        self, method: str, request: Any, timeout: float, silence: float
    ) -> AsyncGenerator[Any, None]:
        if method not in _FIELDS or request.ByteSize() > _LARGEST_CALL:
            async with aclosing(super().stream(method, request, timeout, silence)) as messages:
                async for message in messages:
                    yield message
            return
        stream = self._current_stream()
        tag, replies = stream.start(_FIELDS[method], request)
        try:
            reply = await self._next(stream, replies, timeout)
            while True:
                yield _payload(reply, method)
                if isinstance(reply, v1.MultiplexReply) and reply.done:
                    return
                if stream is not self._current_stream() and stream.retired:
                    # The caller resumes its watch, as after any cut.
                    raise self._error(grpc.StatusCode.UNAVAILABLE, "The stream was replaced")
                reply = await self._next(stream, replies, silence)
        finally:
            stream.forget(tag, unwatch=True)

    async def close(self) -> None:
        await super().close()
        if self._current and self._current.reader.get_loop() is asyncio.get_running_loop():
            await asyncio.wait([self._current.reader])

    def _move_to(self, loop: asyncio.AbstractEventLoop) -> None:
        super()._move_to(loop)
        self._current = None

    def _current_stream(self) -> _Stream:
        self._check_open()
        if self._current and self._current.retire_at <= time.monotonic():
            self._current.retire()
        if self._current is None or not self._current.takes_calls():
            stream = self._tracked(self.stub.Multiplex(metadata=self._metadata))
            cut_off = self._error(grpc.StatusCode.UNAVAILABLE, "The stream ended")
            self._current = _Stream(stream, self._typed_errors, cut_off)
        return self._current

    async def _next(
        self, stream: _Stream, replies: _Replies, timeout: float
    ) -> v1.MultiplexReply | DicehallError:
        heard = stream.heard
        try:
            async with asyncio.timeout(timeout):
                return await replies.get()
        except TimeoutError:
            # The replica may hang, so the next try needs another. Or this was a short last
            # attempt, so the other calls go on waiting for their answers.
            if stream.heard == heard:
                stream.retire()
            return self._too_slow()


def _payload(reply: v1.MultiplexReply | DicehallError, method: str) -> Any:
    if isinstance(reply, DicehallError):
        raise reply
    if reply.HasField("error"):
        raise from_call_error(reply.error)
    return getattr(reply, _FIELDS[method])
