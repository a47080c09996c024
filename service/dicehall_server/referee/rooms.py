"""Where streams wait for news. Those that wait on one channel share a subscription and reads."""

import asyncio
import random
from collections.abc import Awaitable, Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

from dicehall_server.errors import Reason, Refusal
from dicehall_server.games.history import Change
from dicehall_server.storage.redis.wakeups import Wakeups

T = TypeVar("T")


class _Party(NamedTuple):
    """Streams that want the same thing next."""

    read: Callable[[], Awaitable[Any]]
    take: Callable[[Change], Any] | None
    results: list[asyncio.Future[Any]]

    def waiting(self) -> list[asyncio.Future[Any]]:
        return [result for result in self.results if not result.done()]


# A wake-up can be lost without a trace, so a quiet room looks for itself this often.
_RECHECK_S = (5.0, 10.0)


class Room:
    """Nothing queues up here: a stream that falls behind only finds that `wakes` has moved on."""

    def __init__(self) -> None:
        self.wakes = 0
        self.guests = 0
        self._loop = asyncio.get_running_loop()
        self._waiting: dict[Hashable, _Party] = {}
        self._starting: set[Hashable] = set()
        self._reads: set[asyncio.Task[None]] = set()
        self._closed = False
        self._recheck()

    def next_read(
        self,
        wakes: int,
        key: Hashable,
        read: Callable[[], Awaitable[T]],
        take: Callable[[Change], T | None] | None = None,
    ) -> Awaitable[tuple[int, T]]:
        """Reads once there have been more than `wakes` wake-ups, and once for all with this key.

        Gives the count of wake-ups that the result covers, and the result. If the wake-up is a
        commit of this process, `take` may make the result from that and spare the read.
        """
        if self._closed:
            raise _shutting_down()
        result = self._loop.create_future()
        if party := self._waiting.get(key):
            party.results.append(result)
        else:
            self._waiting[key] = _Party(read, take, [result])
        if self.wakes > wakes:
            self._start(key)
        return result

    def wake(self, committed: Change | None = None) -> None:
        self.wakes += 1
        for key, party in list(self._waiting.items()):
            if key in self._starting:
                continue  # An earlier wake-up may stand for a later write than this one.
            if committed and party.take and (value := party.take(committed)):
                for result in self._waiting.pop(key).waiting():
                    result.set_result((self.wakes, value))
            else:
                self._start(key)

    def close(self) -> None:
        self._closed = True
        self._timer.cancel()
        self.wake()

    def _start(self, key: Hashable) -> None:
        if key not in self._starting:
            self._starting.add(key)
            self._reads.add(self._loop.create_task(self._read_for_all(key)))

    async def _read_for_all(self, key: Hashable) -> None:
        self._starting.remove(key)
        party = self._waiting.pop(key)
        try:
            if self._closed:
                raise _shutting_down()
            outcome = self.wakes, await party.read()
        except Exception as error:
            for result in party.waiting():
                result.set_exception(error)
        else:
            for result in party.waiting():
                result.set_result(outcome)
        finally:
            self._reads.discard(asyncio.current_task())

    def _recheck(self) -> None:
        self.wake()
        self._timer = self._loop.call_later(random.uniform(*_RECHECK_S), self._recheck)


class Rooms:
    def __init__(self, wakeups: Wakeups) -> None:
        self._wakeups = wakeups
        self._rooms: dict[str, Room] = {}
        self._closed = asyncio.Event()

    @contextmanager
    def enter(self, channel: str) -> Iterator[Room]:
        if self._closed.is_set():
            raise _shutting_down()
        room = self._rooms.get(channel)
        if room is None:
            room = self._rooms[channel] = Room()
            self._wakeups.listen(channel, room.wake)
        room.guests += 1
        try:
            yield room
        finally:
            room.guests -= 1
            if not room.guests:
                self._wakeups.forget(channel)
                self._rooms.pop(channel).close()

    def wake(self, channel: str, committed: Change | None) -> None:
        if room := self._rooms.get(channel):
            room.wake(committed)

    def close(self) -> None:
        """Ends every stream, so that its client resumes on another replica."""
        self._closed.set()
        for room in self._rooms.values():
            room.close()

    async def closing(self) -> None:
        """For a stream that waits in no room. It only ever raises."""
        await self._closed.wait()
        raise _shutting_down()


def _shutting_down() -> Refusal:
    return Refusal(Reason.SHUTTING_DOWN, "this replica is stopping: resume on another")
