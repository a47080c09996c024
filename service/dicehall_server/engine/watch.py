"""A watch of one game. A wake-up only says when to look: all that is sent is stored."""

import asyncio
import time
from functools import partial
from typing import NamedTuple, Self

from dicehall import v1
from dicehall_server.convert.times import time_to_proto
from dicehall_server.convert.updates import Serialized, Update
from dicehall_server.domain import clock
from dicehall_server.domain.model import Event, Game
from dicehall_server.domain.tokens import Caller
from dicehall_server.engine import history
from dicehall_server.engine.history_pool import FEW_EVENTS
from dicehall_server.engine.result import Result
from dicehall_server.engine.services import Services
from dicehall_server.engine.stream import Stream
from dicehall_server.engine.watch_hub import WatchHub
from dicehall_server.storage.repository import Loaded, check_uid

# A message may have 4 MiB, and the largest event has about 1.1 kB.
_EVENTS_PER_MESSAGE = 3000


class _Update(NamedTuple):
    game: Game
    message: Serialized
    caught_up: bool
    clock_offset_ms: float  # From this process's monotonic clock to Redis's.


class Watch:
    """One open watch. While its client keeps up, the hub writes each update straight to it.

    Its task wakes only for what that cannot do: to wait for the client, or to end.
    """

    def __init__(
        self,
        services: Services,
        caller: Caller,
        stream: Stream,
        hub: WatchHub,
        heartbeat_s: float | None,
        seen_wakeups: int,
        first: _Update,
    ) -> None:
        self._services = services
        self._caller = caller
        # A read that watchers share carries nobody's token. Each checks its own against the result.
        self._anyone = caller._replace(token=None)
        self._sees_labels = caller.sees_labels
        self._stream = stream
        self._hub = hub
        self._heartbeat_s = heartbeat_s
        self._game = first.game  # The last that was taken from the hub.
        self._clock_offset_ms = first.clock_offset_ms
        self._sent_at = 0.0
        self._timer: asyncio.TimerHandle | None = None
        self._is_over = False
        # What the task has to see to.
        self._unsent: tuple[int, _Update] | None = seen_wakeups, first
        self._online: v1.Presence | None = None
        self._is_quiet = False
        self._error: Exception | None = None
        self._work: asyncio.Future[None] = asyncio.Future()

    @classmethod
    async def open(
        cls,
        services: Services,
        caller: Caller,
        stream: Stream,
        hub: WatchHub,
        game_id: str,
        after: int | None,
        heartbeat_s: float | None,
    ) -> Self:
        seen = hub.wakeups
        # The first read is not shared, since one that is under way may be older than this call.
        first = await _read(services, caller, game_id, after)
        return cls(services, caller, stream, hub, heartbeat_s, seen, first)

    async def run(self, *, with_presence: bool) -> None:
        try:
            if with_presence:
                await self._work
                self._add_presence_to_first()
            while await self._send_next():
                pass
        finally:
            self._is_over = True
            if self._timer:
                self._timer.cancel()

    def hear_presence(self, seats: list[int]) -> None:
        self._online = v1.Presence(online_seats=seats)
        self._wake_task()

    def deliver(self, seen: int, update: _Update) -> None:
        if self._is_over:
            return
        last, game = self._game, update.game
        try:
            self._caller.verify(game)
            check_uid(game, last.table.uid)
            self._game, self._clock_offset_ms = game, update.clock_offset_ms
            if game.version > last.version or (self._heartbeat_s and _has_more_time(last, game)):
                if game.is_finished or not self._stream.offer(update.message):
                    self._unsent = seen, update
                    self._wake_task()
                    return
                self._sent_at = time.monotonic()
            self._wait_for_next(seen, update)
        except Exception as error:
            self.fail(error)

    def fail(self, error: Exception) -> None:
        self._error = error
        self._wake_task()

    async def _send_next(self) -> bool:
        """Returns whether the watch goes on."""
        if self._error:
            raise self._error
        if self._unsent:
            (seen, update), self._unsent = self._unsent, None
            await self._stream.send(update.message, is_last=update.game.is_finished)
            if update.game.is_finished:
                return False
            self._wait_for_next(seen, update)
        elif self._online is not None or self._is_quiet:
            message, self._online = v1.WatchGameResponse(presence=self._online), None
            now_ms = round(time.monotonic() * 1000 + self._clock_offset_ms)
            time_to_proto(now_ms, message.server_time)
            await self._stream.send(message)
        else:
            self._work = asyncio.Future()
            await self._work
            return True
        self._sent_at, self._is_quiet = time.monotonic(), False
        if self._heartbeat_s and not self._timer:
            self._check_quiet(self._heartbeat_s)
        return True

    def _add_presence_to_first(self) -> None:
        assert self._unsent
        presence, self._online = v1.WatchGameResponse(presence=self._online), None
        seen, first = self._unsent
        joined = Serialized(first.message.type, first.message.binary + presence.SerializeToString())
        self._unsent = seen, first._replace(message=joined)

    def _wait_for_next(self, seen_wakeups: int, last: _Update) -> None:
        # A watcher that is behind does not wait.
        wait_past = seen_wakeups if last.caught_up else -1
        group = self._game.version, self._sees_labels
        self._hub.add(self, wait_past, group, self._read_next, self._from_commit)

    async def _read_next(self) -> _Update:
        return await _read(self._services, self._anyone, self._game.table.id, self._game.version)

    def _from_commit(self, result: Result) -> _Update | None:
        """This process's own commit need not be read back, if it is just what the watchers lack."""
        if not result.events or result.events[0].version != self._game.version + 1:
            return None
        message = result.update.for_watchers(labels=self._sees_labels)
        return _Update(result.game, message, True, result.now_ms - time.monotonic() * 1000)

    def _check_quiet(self, heartbeat_s: float) -> None:
        """The timer is not moved for each update. When it fires, it sees how long is left."""
        left_s = self._sent_at + heartbeat_s - time.monotonic()
        if left_s > 0.001:
            loop = asyncio.get_running_loop()
            self._timer = loop.call_later(left_s, self._check_quiet, heartbeat_s)
        else:
            self._timer, self._is_quiet = None, True
            self._wake_task()

    def _wake_task(self) -> None:
        if not self._work.done():
            self._work.set_result(None)


def _has_more_time(last: Game, game: Game) -> bool:
    """An outage moves deadlines with no event."""
    deadlines = clock.deadline_ms, clock.end_deadline_ms
    return any(deadline(game) != deadline(last) for deadline in deadlines)


async def _read(services: Services, caller: Caller, game_id: str, after: int | None) -> _Update:
    if after is None:
        return _update(caller, await services.load(caller, game_id), [])
    loaded = await services.load(caller, game_id, after, FEW_EVENTS)
    missed = loaded.game.version - after
    if missed <= FEW_EVENTS:
        return _update(caller, loaded, loaded.events(after, missed))
    # Watchers that lack the same events of the same game share the work.
    key = game_id, loaded.snapshot.revision, after, caller.sees_labels
    del loaded  # A watcher holds no events while it waits for its turn.
    update = await services.history.shared(
        key, partial(_catch_up, services, caller, game_id, after)
    )
    caller.verify(update.game)
    return update


async def _catch_up(services: Services, caller: Caller, game_id: str, after: int) -> _Update:
    """Reads as many events as a message holds, with the game as it stood after them."""
    anyone, pool, last = caller._replace(token=None), services.history, after + _EVENTS_PER_MESSAGE

    def to_present(loaded: Loaded) -> _Update:
        return _update(anyone, loaded, loaded.events(after, _EVENTS_PER_MESSAGE))

    def part_way(loaded: Loaded) -> _Update:
        past, events = history.replay(loaded, last)
        return _update(anyone, past, events[after:], caught_up=False)

    async with pool.turn(caller, game_id):
        loaded = await services.load(anyone, game_id, after, _EVENTS_PER_MESSAGE)
        if loaded.game.version <= last:
            return await pool.in_thread(partial(to_present, loaded))
        loaded = await services.load(anyone, game_id, 0, last, origin=True)
        return await pool.in_thread(partial(part_way, loaded))


def _update(
    caller: Caller, loaded: Loaded, events: list[Event], *, caught_up: bool = True
) -> _Update:
    message = Update(loaded.game, events, loaded.now_ms).for_watchers(labels=caller.sees_labels)
    return _Update(loaded.game, message, caught_up, loaded.now_ms - time.monotonic() * 1000)
