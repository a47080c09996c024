"""`Multiplex`: many calls over one stream, through the same handlers, access table and limits.

gRPC and the socket each read its messages, and give it an `Outbox` for the replies.
"""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Protocol

from google.protobuf.message import Message

from dicehall import v1
from dicehall_server.convert.updates import Response
from dicehall_server.domain.tokens import Caller
from dicehall_server.errors import Refusal, invalid
from dicehall_server.transport import errors
from dicehall_server.transport.dispatch import Dispatcher
from dicehall_server.transport.errors import CallScope

MAX_CALLS = 256
_UNARY = {"create_game": "CreateGame", "get_game": "GetGame", "act": "Act"}
# What a token's streams are charged, which holds them to 500 calls or 1 MB a second together.
_CALL_S = 0.002
_BYTE_S = 1e-6
_MESSAGE_S = 0.0005  # So that empty messages are not free.


class Outbox(Protocol):
    """Replies on their way out. Those that are ready together share a message."""

    def put(self, tag: int, done: bool, field: str = "", response: Response | None = None) -> None:
        """`field` is the field of `MultiplexReply` that holds the response."""

    @property
    def has_space(self) -> bool: ...

    async def wait_for_space(self) -> None:
        """Holds up new calls and watches while the client is not reading."""


class _WatchStream:
    __slots__ = ("_outbox", "_tag", "counts", "is_open")

    def __init__(self, outbox: Outbox, tag: int, *, counts: bool) -> None:
        self._outbox = outbox
        self._tag = tag
        self.counts = counts  # Against the limit on streams.
        self.is_open = True

    async def send(self, response: Response, *, is_last: bool = False) -> None:
        await self._outbox.wait_for_space()
        self._outbox.put(self._tag, is_last, "watch_game", response)

    def offer(self, response: Response) -> bool:
        if is_taken := self.is_open and self._outbox.has_space:
            self._outbox.put(self._tag, False, "watch_game", response)
        return is_taken


class Multiplexer:
    """The calls of one stream. With `covers_a_watch`, it and its first watch count as one."""

    __slots__ = (
        "_caller",
        "_covers_a_watch",
        "_dispatcher",
        "_outbox",
        "_scope",
        "_tasks",
        "_throttle",
        "_watches",
    )

    def __init__(
        self,
        dispatcher: Dispatcher,
        caller: Caller,
        scope: Callable[..., CallScope],
        outbox: Outbox,
        *,
        covers_a_watch: bool = False,
    ) -> None:
        self._dispatcher = dispatcher
        self._caller = caller
        self._scope = scope
        self._covers_a_watch = covers_a_watch
        self._outbox = outbox
        self._throttle = dispatcher.services.throttle_of(caller.token) if caller.token else None
        self._tasks: set[asyncio.Task[None]] = set()
        self._watches: dict[int, tuple[_WatchStream, asyncio.Task[None]]] = {}

    async def take(self, message: v1.MultiplexRequest, size: int) -> None:
        """Starts a message's calls, and returns when the next message may be read."""
        calls, throttle = message.calls, self._throttle
        if len(calls) > MAX_CALLS:
            raise invalid("calls", f"has {len(calls)}, and may have {MAX_CALLS}")
        # Even a refusal costs time, so a token that sends too much is read more slowly.
        for call in calls:
            if throttle:
                await throttle.wait_and_charge(_CALL_S)
            self._start(call)
        if throttle:
            await throttle.wait_and_charge(max(size * _BYTE_S, _MESSAGE_S))
        await asyncio.sleep(0)  # Refusals are in the outbox before it is measured.
        if not self._outbox.has_space:
            await self._outbox.wait_for_space()

    async def finish(self) -> None:
        """Waits until every call is done."""
        if self._tasks:
            await asyncio.wait(self._tasks)

    def close(self) -> None:
        """Ends the watches. A move that was sent just before the client left is still played."""
        for stream, task in self._watches.values():
            stream.is_open = False
            task.cancel()

    def _start(self, call: v1.MultiplexCall) -> None:
        tag, field = call.tag, call.WhichOneof("request")
        if field in _UNARY:
            self._spawn(self._answer(tag, field, getattr(call, field)))
        elif field == "watch_game" and tag not in self._watches:
            counts = bool(self._watches) or not self._covers_a_watch
            stream = _WatchStream(self._outbox, tag, counts=counts)
            self._watches[tag] = stream, self._spawn(self._watch(tag, call.watch_game, stream))
        elif field == "watch_game":
            self._refuse(tag, invalid("tag", "a watch on this stream already has it"))
        elif call.unwatch:
            if tag in self._watches:
                stream, task = self._watches.pop(tag)
                stream.is_open = False  # An update could come before the task has ended.
                task.cancel()
            self._outbox.put(tag, True)
        else:
            self._refuse(tag, invalid("calls", "one has no request"))

    def _spawn(self, work: Coroutine[None, None, None]) -> asyncio.Task[None]:
        task = asyncio.get_running_loop().create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def _answer(self, tag: int, field: str, request: Message) -> None:
        with self._scope(_UNARY[field]) as call:
            call.request = request
            call.response = await self._dispatcher.unary(self._caller, call.method, request)
            self._outbox.put(tag, True, field, call.response)
        if call.refusal:
            self._refuse(tag, call.refusal)

    async def _watch(self, tag: int, request: v1.WatchGameRequest, stream: _WatchStream) -> None:
        with self._scope("WatchGame", is_stream=True) as call:
            call.request = request
            await self._dispatcher.stream(
                self._caller, call.method, request, stream, counts=stream.counts
            )
        if call.refusal:
            self._refuse(tag, call.refusal)
        del self._watches[tag]

    def _refuse(self, tag: int, refusal: Refusal) -> None:
        self._outbox.put(tag, True, "error", errors.call_error(refusal))
