"""This process's timers, and its queues of games that are due.

All of them are bounded. What does not fit is still due in Redis, where a poll finds it.
"""

import asyncio
import math
from bisect import bisect_right, insort

from dicehall_server.domain import autoplay, clock
from dicehall_server.domain.model import Game
from dicehall_server.storage.redis.schedule import Entry, SetName

GRACE_MS = 250  # The timer of the process that wrote a game gets this head start over any poll.

# A later time is left to the poll of the store, so that slow games cost this process nothing.
_HORIZON_MS = 3_600_000
_MAX_TIMERS = 100_000
_MAX_QUEUED = 4096
_MAX_SEARCHES = 65_536  # Polls pass over these games without reading them again.


class DueQueue:
    """Hands out games oldest first. When it is full, it drops the newest."""

    def __init__(self, source: SetName, capacity: int) -> None:
        self.source: SetName = source  # The sorted set that holds these games in Redis.
        self._capacity = capacity
        self._entries: list[Entry] = []
        self._ours_until: dict[Entry, float] = {}
        self._available = asyncio.Semaphore(0)  # Counts the entries that no worker has woken for.
        self._taken = asyncio.Event()
        self._loop = asyncio.get_running_loop()

    def __contains__(self, entry: Entry) -> bool:
        return entry in self._ours_until

    def add(self, entry: Entry, *, head_start_ms: int = 0) -> None:
        """During a head start no other process looks for the game, so it needs no lease."""
        if entry in self:
            return
        insort(self._entries, entry)
        until = self._loop.time() + head_start_ms / 1000 if head_start_ms else -math.inf
        self._ours_until[entry] = until
        if len(self._entries) > self._capacity:
            del self._ours_until[self._entries.pop()]
        else:
            self._available.release()

    async def take(self) -> tuple[Entry, bool]:
        """Returns the oldest entry, and whether it needs a lease."""
        await self._available.acquire()
        entry = self._entries.pop(0)
        self._taken.set()
        return entry, self._ours_until.pop(entry) < self._loop.time()

    async def drain(self, up_to: Entry, leaving: int) -> None:
        """Waits until at most so many entries are left that are no newer than that one."""
        while bisect_right(self._entries, up_to) > leaving:
            self._taken.clear()
            await self._taken.wait()


class Timers:
    def __init__(self, *, enabled: bool) -> None:
        self.enabled = enabled
        # Each queue has its own workers, so a person's clock waits behind no other work.
        self.clocks = DueQueue("clocks", _MAX_QUEUED)
        self.searches = DueQueue("due", _MAX_SEARCHES)
        self.others = DueQueue("due", _MAX_QUEUED)  # Quick bots, idle timeouts and expiries.
        self._loop = asyncio.get_running_loop()
        self._handles: dict[str, asyncio.TimerHandle] = {}

    def set(self, game: Game, now_ms: int) -> None:
        """Replaces the game's timer."""
        game_id, due_ms = game.table.id, clock.due_ms(game)
        if timer := self._handles.pop(game_id, None):
            timer.cancel()
        if not self.enabled or due_ms is None or due_ms - now_ms > _HORIZON_MS:
            return
        queue, entry = self._queue_for(game), Entry(due_ms, game_id)
        if due_ms <= now_ms:
            self._fire(queue, entry)
        elif len(self._handles) < _MAX_TIMERS:
            delay_s = (due_ms - now_ms) / 1000
            self._handles[game_id] = self._loop.call_later(delay_s, self._fire, queue, entry)

    def _queue_for(self, game: Game) -> DueQueue:
        if clock.deadline_ms(game) is not None:
            return self.clocks
        return self.searches if autoplay.needs_search(game) else self.others

    def _fire(self, queue: DueQueue, entry: Entry) -> None:
        self._handles.pop(entry.game_id, None)
        queue.add(entry, head_start_ms=GRACE_MS)
