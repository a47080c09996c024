"""Reads requests a few at a time, since one's size may not be known until it is all in memory."""

import asyncio
import logging
from collections import Counter, OrderedDict
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass

from dicehall_server.engine.fair_queue import FairQueue
from dicehall_server.engine.limiter import overloaded

log = logging.getLogger(__name__)

Receive = Callable[[], Awaitable[bytes | None]]  # It gives None once the client has no more.

_LONGEST_S = 60.0
_PATIENCE_S = 0.5  # While others wait.
_SHORT_PATIENCE_S = 0.02  # While others wait, and every place is taken.
_SLOW_FOR_S = 60.0
_MOST_SLOW_OWNERS = 32_768
_WARNING_PAUSE_S = 60
_SLOW = "the slow"  # All the owners that have held others up lately take turns as this one.


@dataclass(eq=False, slots=True)
class _Read:
    owner: Hashable
    place: Hashable | None  # Whose turn it has. None once it has been set aside.
    deadline: asyncio.Timeout
    waited_s: float = 0.0


class RequestReader:
    """Owners take turns, and one may have a quarter of the places.

    A request that holds others up is set aside, where it may go on arriving. When `at_once` are
    there already, one is refused.
    """

    def __init__(self, at_once: int) -> None:
        self._queue = FairQueue(
            "unread requests", at_once=at_once, each=at_once // 4, waiting=1024, admits_all=True
        )
        self._at_once = at_once
        self._loop = asyncio.get_running_loop()
        self._reads: dict[_Read, None] = {}  # Oldest first.
        self._slow_until: OrderedDict[Hashable, float] = OrderedDict()
        self._timer: asyncio.TimerHandle | None = None
        self._pause_s = _PATIENCE_S  # Of that timer.
        self._next_warning_at = 0.0

    async def read(self, owner: Hashable, receive: Receive) -> bytes | None:
        is_slow = owner in self._slow_until and self._slow_until[owner] > self._loop.time()
        read = _Read(owner, _SLOW if is_slow else owner, asyncio.timeout(None))
        await self._queue.enter(read.place)
        try:
            async with read.deadline:
                self._reads[read] = None
                self._set_review()
                read.waited_s = -self._pause_s  # The next review may come at once.
                return await receive()
        except TimeoutError:
            raise overloaded("the request took too long to arrive") from None
        finally:
            self._reads.pop(read, None)
            self._leave(read)

    def _leave(self, read: _Read) -> None:
        if read.place is not None:
            self._queue.leave(read.place)
            read.place = None

    def _set_review(self) -> None:
        """One timer serves all the reads, as nearly every one ends at once."""
        is_full = self._queue.running >= self._at_once
        pause_s = _SHORT_PATIENCE_S / 2 if is_full else _PATIENCE_S / 2
        if self._timer and pause_s >= self._pause_s:
            return
        if self._timer:
            self._timer.cancel()
        for read in self._reads:
            read.waited_s = max(read.waited_s, -pause_s)
        self._pause_s = pause_s
        self._timer = self._loop.call_later(pause_s, self._review, self._loop.time() + 2 * pause_s)

    def _review(self, late_at: float) -> None:
        self._timer = None
        # A late review means that this process is busy, which is hardly the clients' fault.
        passed_s = self._pause_s / (10 if self._loop.time() > late_at else 1)
        is_full = self._queue.running >= self._at_once
        for read in list(self._reads):
            read.waited_s += passed_s
            patience_s = _SHORT_PATIENCE_S if is_full and read.place != _SLOW else _PATIENCE_S
            if read.waited_s >= _LONGEST_S:
                self._refuse(read)
            elif read.place is not None and self._queue.waiting and read.waited_s >= patience_s:
                self._set_aside(read)
        if self._reads:
            self._set_review()

    def _set_aside(self, read: _Read) -> None:
        self._leave(read)
        self._slow_until[read.owner] = self._loop.time() + _SLOW_FOR_S
        self._slow_until.move_to_end(read.owner)
        if len(self._slow_until) > _MOST_SLOW_OWNERS:
            self._slow_until.popitem(last=False)
        aside = [each for each in self._reads if each.place is None]
        if len(aside) > self._at_once:
            counts = Counter(each.owner for each in aside)
            self._refuse(max(aside, key=lambda each: counts[each.owner]))

    def _refuse(self, read: _Read) -> None:
        del self._reads[read]
        read.deadline.reschedule(now := self._loop.time())
        if now > self._next_warning_at:
            self._next_warning_at = now + _WARNING_PAUSE_S
            log.warning("callers begin requests and do not finish them, so those are refused")
