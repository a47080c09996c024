"""`Multiplex` over gRPC."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable

from dicehall_server.convert.updates import Response, multiplex_reply
from dicehall_server.domain.tokens import Caller
from dicehall_server.transport.dispatch import Dispatcher, parse_request
from dicehall_server.transport.errors import CallScope
from dicehall_server.transport.multiplex import Multiplexer

_FULL_BYTES = 2**18


class _Outbox:
    def __init__(self, write: Callable[[bytes], Awaitable[None]]) -> None:
        self._write = write
        self._replies: deque[bytes] = deque()
        self._bytes = 0
        self._has_replies = asyncio.Event()
        self._drained = asyncio.Event()

    def put(self, tag: int, done: bool, field: str = "", response: Response | None = None) -> None:
        packed = multiplex_reply(tag, done, field, response)
        self._replies.append(packed)
        self._bytes += len(packed)
        self._has_replies.set()

    @property
    def has_space(self) -> bool:
        return self._bytes <= _FULL_BYTES

    async def wait_for_space(self, limit: int = _FULL_BYTES) -> None:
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


async def carry_calls(
    dispatcher: Dispatcher,
    caller: Caller,
    scope: Callable[..., CallScope],
    read: Callable[[], Awaitable[bytes | None]],
    write: Callable[[bytes], Awaitable[None]],
) -> None:
    """Runs one stream, until the client has stopped sending and every call is done."""
    outbox = _Outbox(write)
    calls = Multiplexer(dispatcher, caller, scope, outbox)

    async def take_calls() -> None:
        while (raw := await read()) is not None:
            await calls.take(parse_request("Multiplex", raw), len(raw))
        await finish()

    async def finish() -> None:
        await calls.finish()
        await outbox.wait_for_space(limit=0)

    work = take_calls(), outbox.run(), dispatcher.services.hubs.raise_when_closed()
    reading, _, stopping = jobs = [asyncio.create_task(each) for each in work]
    try:
        ended, _ = await asyncio.wait(jobs, return_when=asyncio.FIRST_COMPLETED)
        reading.cancel()
        if stopping in ended:
            await finish()
        for job in ended:
            job.result()
    finally:
        calls.close()
        for job in jobs:
            job.cancel()
