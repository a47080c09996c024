"""A bounded queue whose owners take turns, so that a busy one delays only itself."""

import asyncio
from collections import OrderedDict, deque
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager

from dicehall_server.engine.limiter import overloaded
from dicehall_server.errors import Refusal

_LONGEST_WAIT_S = 60.0

_Waiter = asyncio.Future[Refusal | None]  # Its result is None when its turn has come.


class FairQueue:
    """Lets `at_once` jobs run, of which one owner may have `each`, while `waiting` more wait.

    The owners that are waiting are served in rotation, and each one's jobs in order. When too
    many jobs wait, the newest job of the owner that has the most is refused.

    With `admits_all`, each owner's first waiting job is not counted, and so is never turned away.
    Something else must then bound how many owners there are.
    """

    def __init__(
        self, what: str, *, at_once: int, each: int, waiting: int, admits_all: bool = False
    ) -> None:
        self.running = 0
        self.waiting = 0
        self._what = what
        self._at_once = at_once
        self._each = each
        self._most_waiting = waiting
        self._running_by_owner: dict[Hashable, int] = {}
        self._lines: OrderedDict[Hashable, deque[_Waiter]] = OrderedDict()
        self._admits_all = admits_all
        self._long_lines: dict[Hashable, None] = {}  # The owners that have more than one waiting.

    @asynccontextmanager
    async def turn(self, owner: Hashable) -> AsyncIterator[None]:
        await self.enter(owner)
        try:
            yield
        finally:
            self.leave(owner)

    async def enter(self, owner: Hashable) -> None:
        if self._may_start(owner):
            self._start(owner)
            return
        loop = asyncio.get_running_loop()
        waiter: _Waiter = loop.create_future()
        self._lines.setdefault(owner, deque()).append(waiter)
        self.waiting += 1
        if len(self._lines[owner]) > 1:
            self._long_lines[owner] = None
        if self.waiting - (len(self._lines) if self._admits_all else 0) > self._most_waiting:
            self._refuse_newest_of_longest_line(owner)
        timer = loop.call_later(_LONGEST_WAIT_S, self._refuse, owner, waiter)
        try:
            # The shield keeps a cancelled waiter pending until it has been taken out of its line.
            refusal = await asyncio.shield(waiter)
        except asyncio.CancelledError:
            if not waiter.done():
                self._remove(owner, waiter)
            elif waiter.result() is None:
                self.leave(owner)
            raise
        finally:
            timer.cancel()
        if refusal:
            raise refusal

    def leave(self, owner: Hashable) -> None:
        self.running -= 1
        if held := self._running_by_owner.pop(owner) - 1:
            self._running_by_owner[owner] = held
        if owner in self._lines:
            self._lines.move_to_end(owner)
        for next_owner, line in self._lines.items():
            if self._may_start(next_owner):
                waiter = line[0]
                self._lines.move_to_end(next_owner)
                self._remove(next_owner, waiter)
                self._start(next_owner)
                waiter.set_result(None)
                return

    def _may_start(self, owner: Hashable) -> bool:
        return self.running < self._at_once and self._running_by_owner.get(owner, 0) < self._each

    def _start(self, owner: Hashable) -> None:
        self.running += 1
        self._running_by_owner[owner] = self._running_by_owner.get(owner, 0) + 1

    def _refuse_newest_of_longest_line(self, newcomer: Hashable) -> None:
        lines = self._lines
        longest = max([newcomer, *self._long_lines], key=lambda owner: len(lines[owner]))
        self._refuse(longest, lines[longest][-1])

    def _refuse(self, owner: Hashable, waiter: _Waiter) -> None:
        if not waiter.done():
            self._remove(owner, waiter)
            waiter.set_result(overloaded(f"this replica has too many {self._what} waiting"))

    def _remove(self, owner: Hashable, waiter: _Waiter) -> None:
        self.waiting -= 1
        line = self._lines[owner]
        line.remove(waiter)
        if len(line) <= 1:
            self._long_lines.pop(owner, None)
        if not line:
            del self._lines[owner]
