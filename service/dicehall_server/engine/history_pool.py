"""Runs the work that grows with a game's length: off the event loop, bounded, and in turns."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Coroutine, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import Any, TypeVar

from dicehall_server.domain.tokens import Caller, Token
from dicehall_server.engine.fair_queue import FairQueue
from dicehall_server.engine.limiter import Throttle

T = TypeVar("T")

FEW_EVENTS = 100  # So many are read and converted on the event loop, without a turn.
_THROTTLE_FACTOR = 4  # A token's `Multiplex` streams keep the thread busy a quarter of the time.


class HistoryPool:
    def __init__(self, throttle_of: Callable[[Token], Throttle]) -> None:
        self._throttle_of = throttle_of
        # One job can read from Redis while another computes.
        self._queue = FairQueue("reads of history", at_once=2, each=1, waiting=1024)
        # One thread, since more would only take the interpreter from the event loop.
        self._thread = ThreadPoolExecutor(1, "dicehall-history")
        self._shared: dict[Hashable, asyncio.Task[Any]] = {}

    @asynccontextmanager
    async def turn(self, caller: Caller, game_id: str) -> AsyncIterator[None]:
        """Read the events inside the turn, so that a job holds no history while it waits.

        Each token takes turns with the others, and a back end's jobs take turns by game.
        """
        async with self._queue.turn(caller.token or game_id):
            started = time.monotonic()
            try:
                yield
            finally:
                if caller.token:
                    spent = time.monotonic() - started
                    self._throttle_of(caller.token).charge(_THROTTLE_FACTOR * spent)

    async def in_thread(self, job: Callable[[], T]) -> T:
        """The caller must hold a turn."""
        return await asyncio.get_running_loop().run_in_executor(self._thread, job)

    async def shared(self, key: Hashable, job: Callable[[], Coroutine[None, None, T]]) -> T:
        """Runs the job once for all who ask with this key before it ends."""
        task = self._shared.get(key)
        if task is None:
            task = self._shared[key] = asyncio.create_task(job())
            task.add_done_callback(lambda _: self._forget(key))
        result: T = await asyncio.shield(task)
        return result

    def _forget(self, key: Hashable) -> None:
        task = self._shared.pop(key)
        if not task.cancelled():
            task.exception()  # If all who asked have left, asyncio would log it as unseen.
