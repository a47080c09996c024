"""Fans the news of a game, or of the feed, out to the streams that watch it.

All the watchers of one Redis channel share a `WatchHub`, and so one subscription. Those that need
the same thing next form a `WatchGroup`, and share one read. Nothing is queued for a slow watcher:
when it comes back, it finds that it has missed a wake-up and reads all that it lacks at once.
"""

import asyncio
import random
from collections.abc import Awaitable, Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, Protocol, TypeVar, cast

from dicehall_server.engine.result import Result
from dicehall_server.engine.ticks import call_on_tick
from dicehall_server.errors import Reason, Refusal

T = TypeVar("T")
H = TypeVar("H", bound="WatchHub")

# If no wake-up arrives for this long, the hub checks whether one was lost.
_RECHECK_S = (5.0, 9.0)


class Subscriber(Protocol):
    def listen(self, channel: str, hear: Callable[[bytes], None]) -> None: ...

    def forget(self, channel: str) -> None: ...


class Watcher(Protocol):
    """It is called by the hub, with no switch of task, and ignores that once it has ended."""

    def deliver(self, wakeups: int, update: Any, /) -> None: ...

    def fail(self, error: Exception, /) -> None: ...


class _Waiter:
    """A watcher for a task that awaits its next update."""

    def __init__(self) -> None:
        self.future: asyncio.Future[tuple[int, Any]] = asyncio.Future()

    def deliver(self, wakeups: int, update: Any) -> None:
        if not self.future.done():
            self.future.set_result((wakeups, update))

    def fail(self, error: Exception) -> None:
        if not self.future.done():
            self.future.set_exception(error)


class WatchGroup(NamedTuple):
    read: Callable[[], Awaitable[Any]]
    from_commit: Callable[[Result], Any] | None
    watchers: list[Watcher]


class WatchHub:
    def __init__(self) -> None:
        self.wakeups = 0  # How many there have been.
        self.watchers = 0
        self._loop = asyncio.get_running_loop()
        self._groups: dict[Hashable, WatchGroup] = {}
        self._about_to_read: set[Hashable] = set()  # Groups that can still be joined.
        self._reads: set[asyncio.Task[None]] = set()
        self._closed = False
        self._set_recheck()

    def next_update(
        self,
        seen_wakeups: int,
        group_key: Hashable,
        read: Callable[[], Awaitable[T]],
        from_commit: Callable[[Result], T | None] | None = None,
    ) -> asyncio.Future[tuple[int, T]]:
        waiter = _Waiter()
        self.add(waiter, seen_wakeups, group_key, read, from_commit)
        return waiter.future

    def add(
        self,
        watcher: Watcher,
        seen_wakeups: int,
        group_key: Hashable,
        read: Callable[[], Awaitable[T]],
        from_commit: Callable[[Result], T | None] | None,
    ) -> None:
        """Waits until there have been more than `seen_wakeups`, and then reads once for the group.

        The watcher gets the count of wake-ups that the update covers, and the update. If it was a
        commit of this process, `from_commit` may build the update from that instead of a read.
        """
        if self._closed:
            raise shutting_down()
        if group := self._groups.get(group_key):
            group.watchers.append(watcher)
        else:
            self._groups[group_key] = WatchGroup(read, from_commit, [watcher])
        if self.wakeups > seen_wakeups:
            self._start_read(group_key)

    def hear(self, message: bytes) -> None:
        """Takes a wake-up from Redis. An empty one means that anything may have changed."""
        self.wake()

    def recheck(self) -> None:
        """Is called every 5 to 10 seconds, in case a wake-up was lost."""
        self.hear(b"")

    def wake(self, committed: Result | None = None) -> None:
        self.wakeups += 1
        for key, group in list(self._groups.items()):
            if key in self._about_to_read:
                continue  # Another process may have written since this commit, so let it read.
            if committed and group.from_commit and (update := group.from_commit(committed)):
                for watcher in self._groups.pop(key).watchers:
                    watcher.deliver(self.wakeups, update)
            else:
                self._start_read(key)

    def close(self) -> None:
        self._closed = True
        self._timer.cancel()
        self.wake()

    def _start_read(self, key: Hashable) -> None:
        if key not in self._about_to_read:
            self._about_to_read.add(key)
            self._reads.add(self._loop.create_task(self._read_for_group(key)))

    async def _read_for_group(self, key: Hashable) -> None:
        self._about_to_read.remove(key)
        group = self._groups.pop(key)
        try:
            if self._closed:
                raise shutting_down()
            wakeups, update = self.wakeups, await group.read()
        except Exception as error:
            for watcher in group.watchers:
                watcher.fail(error)
        else:
            for watcher in group.watchers:
                watcher.deliver(wakeups, update)
        finally:
            self._reads.discard(asyncio.current_task())

    def _set_recheck(self) -> None:
        due = self._loop.time() + random.uniform(*_RECHECK_S)
        self._timer = call_on_tick(due, _RECHECK_S[0], self._on_timer)

    def _on_timer(self) -> None:
        self._set_recheck()
        self.recheck()


class WatchHubs:
    """The hub of each channel that has watchers in this process."""

    def __init__(self, subscriber: Subscriber) -> None:
        self._subscriber = subscriber
        self._hubs: dict[str, WatchHub] = {}
        self._closed = asyncio.Event()

    @contextmanager
    def join(self, channel: str, new_hub: Callable[[], H]) -> Iterator[H]:
        self.check_open()
        hub = self._hubs.get(channel)
        if hub is None:
            hub = self._hubs[channel] = new_hub()
            self._subscriber.listen(channel, hub.hear)
        hub.watchers += 1
        try:
            yield cast(H, hub)
        finally:
            hub.watchers -= 1
            if not hub.watchers:
                self._subscriber.forget(channel)
                self._hubs.pop(channel).close()

    def wake(self, channel: str, committed: Result | None) -> None:
        if hub := self._hubs.get(channel):
            hub.wake(committed)

    def wake_all(self) -> None:
        for hub in self._hubs.values():
            hub.hear(b"")

    def close(self) -> None:
        """Ends every stream, so that its client resumes on another replica."""
        self._closed.set()
        for hub in self._hubs.values():
            hub.close()

    def check_open(self) -> None:
        if self._closed.is_set():
            raise shutting_down()

    async def raise_when_closed(self) -> None:
        """For a stream that has joined no hub, but must end when they do."""
        await self._closed.wait()
        raise shutting_down()


def shutting_down() -> Refusal:
    return Refusal(Reason.SHUTTING_DOWN, "this replica is stopping: resume on another")
