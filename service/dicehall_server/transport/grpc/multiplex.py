"""`Multiplex`: many calls over one stream, through the same handlers, access table and limits."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Coroutine
from functools import lru_cache

from google.protobuf.message import Message

from dicehall import v1
from dicehall_server.convert.updates import Response, field_header
from dicehall_server.domain.tokens import Caller
from dicehall_server.engine.limiter import Throttle
from dicehall_server.errors import Refusal, invalid
from dicehall_server.transport import errors
from dicehall_server.transport.dispatch import Dispatcher
from dicehall_server.transport.errors import CallScope

MAX_CALLS = 256
_UNARY = {"create_game": "CreateGame", "get_game": "GetGame", "act": "Act"}
_REPLY_FIELDS = {field.name: field.number for field in v1.MultiplexReply.DESCRIPTOR.fields}
_REPLIES = v1.MultiplexResponse.REPLIES_FIELD_NUMBER
_FULL_BYTES = 2**18
# What a token's streams are charged, which holds them to 500 calls or 1 MB a second together.
_CALL_S = 0.002
_BYTE_S = 1e-6
_MESSAGE_S = 0.0005  # So that empty messages are not free.


@lru_cache(4096)  # A watch's tag comes again with each update.
def _tag_and_done(tag: int, done: bool) -> bytes:
    return v1.MultiplexReply(tag=tag, done=done).SerializeToString()


class _Outbox:
    """Replies on their way out. Those that are ready together share a message."""

    def __init__(self, write: Callable[[bytes], Awaitable[None]]) -> None:
        self._write = write
        self._replies: deque[bytes] = deque()
        self._bytes = 0
        self._has_replies = asyncio.Event()
        self._drained = asyncio.Event()

    def put(self, tag: int, done: bool, field: str = "", response: Response | None = None) -> None:
        head, body = _tag_and_done(tag, done), b""
        if response is not None:
            body = response.SerializeToString()
            head += field_header(_REPLY_FIELDS[field], len(body))
        packed = field_header(_REPLIES, len(head) + len(body)) + head + body
        self._replies.append(packed)
        self._bytes += len(packed)
        self._has_replies.set()

    @property
    def has_space(self) -> bool:
        return self._bytes <= _FULL_BYTES

    async def wait_for_space(self, limit: int = _FULL_BYTES) -> None:
        """Holds up new calls and watches while the client is not reading."""
        while self._bytes > limit:
            self._drained.clear()
            await self._drained.wait()

    async def run(self) -> None:
        while True:
            await self._has_replies.wait()
            batch = [self._replies.popleft()]
            size = len(batch[0])
            while self._replies and size + len(self._replies[0]) <= _FULL_BYTES:
                batch.append(self._replies.popleft())
                size += len(batch[-1])
            if not self._replies:
                self._has_replies.clear()
            await self._write(b"".join(batch))
            self._bytes -= size
            self._drained.set()


class _WatchStream:
    def __init__(self, outbox: _Outbox, tag: int) -> None:
        self._outbox = outbox
        self._tag = tag
        self.is_open = True

    async def send(self, response: Response, *, is_last: bool = False) -> None:
        await self._outbox.wait_for_space()
        self._outbox.put(self._tag, is_last, "watch_game", response)

    def offer(self, response: Response) -> bool:
        if is_taken := self.is_open and self._outbox.has_space:
            self._outbox.put(self._tag, False, "watch_game", response)
        return is_taken


class MultiplexStream:
    """One stream. It ends when the client has stopped sending and every call is done."""

    def __init__(
        self,
        dispatcher: Dispatcher,
        caller: Caller,
        scope: Callable[..., CallScope],
        read: Callable[[], Awaitable[v1.MultiplexRequest | None]],
        write: Callable[[bytes], Awaitable[None]],
    ) -> None:
        self._dispatcher = dispatcher
        self._caller = caller
        self._scope = scope
        self._read = read
        self._throttle = dispatcher.services.throttle_of(caller.token) if caller.token else None
        self._outbox = _Outbox(write)
        self._loop = asyncio.get_running_loop()
        self._tasks: set[asyncio.Task[None]] = set()
        self._watches: dict[int, tuple[_WatchStream, asyncio.Task[None]]] = {}

    async def run(self) -> None:
        reading = asyncio.create_task(self._take_calls())
        writing = asyncio.create_task(self._outbox.run())
        stopping = asyncio.create_task(self._dispatcher.services.hubs.raise_when_closed())
        jobs = reading, writing, stopping
        try:
            ended, _ = await asyncio.wait(jobs, return_when=asyncio.FIRST_COMPLETED)
            reading.cancel()
            if stopping in ended:
                await self._finish()
            for job in ended:
                job.result()
        finally:
            for task in (*jobs, *self._tasks):
                task.cancel()

    async def _take_calls(self) -> None:
        while message := await self._read():
            if len(message.calls) > MAX_CALLS:
                raise invalid("calls", f"has {len(message.calls)}, and may have {MAX_CALLS}")
            if self._throttle:
                await self._start_slowly(message, self._throttle)
            else:
                for call in message.calls:
                    self._start(call)
            await asyncio.sleep(0)  # Refusals are in the outbox before it is measured.
            await self._outbox.wait_for_space()
        await self._finish()

    async def _start_slowly(self, message: v1.MultiplexRequest, throttle: Throttle) -> None:
        """Even a refusal costs time, so a token that sends too much is read more slowly."""
        for call in message.calls:
            await throttle.wait_and_charge(_CALL_S)
            self._start(call)
        await throttle.wait_and_charge(max(message.ByteSize() * _BYTE_S, _MESSAGE_S))

    async def _finish(self) -> None:
        if self._tasks:
            await asyncio.wait(self._tasks)
        await self._outbox.wait_for_space(limit=0)

    def _start(self, call: v1.MultiplexCall) -> None:
        tag, field = call.tag, call.WhichOneof("request")
        if field in _UNARY:
            self._spawn(self._answer(tag, field, getattr(call, field)))
        elif field == "watch_game" and tag not in self._watches:
            stream = _WatchStream(self._outbox, tag)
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
        task = self._loop.create_task(work)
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
            await self._dispatcher.stream(self._caller, call.method, request, stream)
        if call.refusal:
            self._refuse(tag, call.refusal)
        del self._watches[tag]

    def _refuse(self, tag: int, refusal: Refusal) -> None:
        self._outbox.put(tag, True, "error", errors.call_error(refusal))
