"""A watch of one game. A wake-up only says when to look: all that is sent is stored."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple, Self

from dicehall import v1
from dicehall_server.convert.times import time_to_proto
from dicehall_server.convert.updates import Response, Serialized, Update
from dicehall_server.domain import clock
from dicehall_server.domain.model import Event, Game
from dicehall_server.domain.tokens import Caller
from dicehall_server.engine import history
from dicehall_server.engine.history_pool import FEW_EVENTS
from dicehall_server.engine.result import Result
from dicehall_server.engine.services import Services
from dicehall_server.engine.stream import Stream
from dicehall_server.engine.ticks import call_on_tick
from dicehall_server.engine.watch_hub import WatchHub
from dicehall_server.errors import Reason, Refusal
from dicehall_server.storage.redis.errors import StoreError
from dicehall_server.storage.redis.games import read_signal
from dicehall_server.storage.repository import Loaded, check_uid

# A message may have 4 MiB, and the largest event has about 1.1 kB.
_EVENTS_PER_MESSAGE = 3000
_AFTER_THE_END_MS = 300_000  # How long a watch with signals stays open.
_MOST_UNSENT_SIGNALS = 8


class _Closed(Exception):
    """A watch that stayed open after its game's end is over."""


class Options(NamedTuple):
    heartbeat_s: float | None
    presence: bool
    compact: bool
    signals: bool


class _News(NamedTuple):
    """It is shared by all the watchers that lacked the same events."""

    game: Game
    update: Update
    caught_up: bool
    clock_offset_ms: float  # From this process's monotonic clock to Redis's.
    messages: dict[tuple[bool, bool], Serialized]  # By whether each has labels, and is compact.


class GameHub(WatchHub):
    """The watchers of one game. While it is quiet, only its revision is read."""

    def __init__(self, services: Services, game_id: str) -> None:
        super().__init__()
        self.game_id = game_id
        self.signal_listeners: set[Callable[[Serialized], None]] = set()
        self._games = services.games
        self._revision = b""  # The last that the watchers were woken for.
        self._check: asyncio.Task[None] | None = None

    def hear(self, message: bytes) -> None:
        if signal := read_signal(message):
            response = v1.WatchGameResponse(signal=v1.Signal(seat=signal[0], code=signal[1]))
            shared = Serialized(v1.WatchGameResponse, response.SerializeToString)
            for listener in self.signal_listeners:
                listener(shared)
        else:
            self._revision = message
            super().wake()

    def wake(self, committed: Result | None = None) -> None:
        self._revision = committed.revision if committed else b""
        super().wake(committed)

    def recheck(self) -> None:
        self._check = asyncio.create_task(self._wake_if_written())

    async def _wake_if_written(self) -> None:
        revision = b""
        with suppress(StoreError):  # The watchers' own read then fails, and tells them why.
            revision = (await self._games.header(self.game_id)).revision
        if not revision or revision != self._revision:
            self.hear(revision)


class Watch:
    """One open watch. While its client keeps up, each message is written straight to it.

    Its task wakes only for what that cannot do: to wait for the client, or to end.
    """

    __slots__ = (
        "_caller",
        "_clock_offset_ms",
        "_closing",
        "_error",
        "_game",
        "_hub",
        "_is_over",
        "_is_quiet",
        "_online",
        "_options",
        "_sent_at",
        "_sent_table",
        "_services",
        "_signals",
        "_stream",
        "_timer",
        "_unsent",
        "_work",
    )

    def __init__(
        self,
        services: Services,
        caller: Caller,
        stream: Stream,
        hub: GameHub,
        options: Options,
        first: tuple[int, _News],
    ) -> None:
        self._services = services
        self._caller = caller
        self._stream = stream
        self._hub = hub
        self._options = options
        self._game = first[1].game  # The last that was taken from the hub.
        self._clock_offset_ms = first[1].clock_offset_ms
        self._sent_table = b""  # Empty until the first message.
        self._sent_at = 0.0
        self._timer: asyncio.Handle | None = None
        self._closing: asyncio.Handle | None = None
        self._is_over = False
        # What the task has to see to.
        self._unsent: tuple[int, _News] | None = first
        self._online: list[int] | None = None
        self._signals: tuple[Serialized, ...] = ()
        self._is_quiet = False
        self._error: Exception | None = None
        self._work: asyncio.Future[None] = asyncio.Future()

    @classmethod
    async def open(
        cls,
        services: Services,
        caller: Caller,
        stream: Stream,
        hub: GameHub,
        after: int | None,
        options: Options,
    ) -> Self:
        seen = hub.wakeups
        # The first read is not shared, since one that is under way may be older than this call.
        news = await _read(services, caller, hub.game_id, after)
        return cls(services, caller, stream, hub, options, (seen, news))

    async def run(self) -> None:
        try:
            if self._options.signals:
                self._hub.signal_listeners.add(self._hear_signal)
            while self._options.presence and self._online is None:
                await self._idle()  # The first message says who is online.
            while await self._send_next():
                pass
        except _Closed:
            await self._stream.send(self._status(), is_last=True)
        finally:
            self._is_over = True
            self._hub.signal_listeners.discard(self._hear_signal)
            for timer in filter(None, (self._timer, self._closing)):
                timer.cancel()

    def hear_presence(self, seats: list[int]) -> None:
        self._online = seats
        self._offer_status()

    def deliver(self, seen: int, news: _News) -> None:
        if self._is_over:
            return
        last, game = self._game, news.game
        try:
            self._caller.verify(game)
            check_uid(game, last.table.uid)
            self._game, self._clock_offset_ms = game, news.clock_offset_ms
            if game.version > last.version or self._has_other_news(last, game):
                if game.is_finished or not self._stream.offer(self._message(news)):
                    self._unsent = seen, news
                    self._wake_task()
                    return
                self._sent_table, self._sent_at = news.update.table, time.monotonic()
            self._wait_for_next(seen, news)
        except Exception as error:
            self.fail(error)

    def fail(self, error: Exception) -> None:
        is_gone = isinstance(error, Refusal) and error.reason is Reason.GAME_NOT_FOUND
        self._error = _Closed() if is_gone and self._closing else error
        self._wake_task()

    async def _send_next(self) -> bool:
        """Returns whether the watch goes on."""
        if self._error:
            raise self._error
        if self._unsent:
            (seen, news), self._unsent = self._unsent, None
            message = self._message(news)
            if not self._sent_table and self._online is not None:
                message, self._online = _with_presence(message, self._online), None
            is_last = news.game.is_finished and not self._stay_open(news.game)
            await self._stream.send(message, is_last=is_last)
            if is_last:
                return False
            self._sent_table = news.update.table
            self._wait_for_next(seen, news)
        elif self._signals:
            signal, self._signals = self._signals[0], self._signals[1:]
            await self._stream.send(signal)
        elif self._online is not None or self._is_quiet:
            status, self._online = self._status(), None
            await self._stream.send(status)
        else:
            await self._idle()
            return True
        self._note_sent()
        return True

    def _idle(self) -> asyncio.Future[None]:
        self._work = asyncio.Future()
        return self._work

    def _has_other_news(self, last: Game, game: Game) -> bool:
        """An outage moves deadlines with no event, and a rematch is named with none."""
        if game.next_game_id != last.next_game_id:
            return True
        deadlines = clock.deadline_ms, clock.end_deadline_ms, clock.start_deadline_ms
        return bool(self._options.heartbeat_s) and any(f(game) != f(last) for f in deadlines)

    def _stay_open(self, ended: Game) -> bool:
        left_ms = ended.updated_ms + _AFTER_THE_END_MS - self._now_ms()
        if self._options.signals and left_ms > 0 and not self._closing:
            loop = asyncio.get_running_loop()
            self._closing = loop.call_later(left_ms / 1000, self.fail, _Closed())
        return self._closing is not None

    def _hear_signal(self, signal: Serialized) -> None:
        """A client that is not reading misses all but the latest."""
        if not self._offer(signal):
            self._signals = (*self._signals, signal)[-_MOST_UNSENT_SIGNALS:]

    def _now_ms(self) -> int:
        return round(time.monotonic() * 1000 + self._clock_offset_ms)

    def _message(self, news: _News) -> Serialized:
        compact = self._options.compact and news.update.table == self._sent_table
        labels = not compact and self._caller.has_key
        if (message := news.messages.get((labels, compact))) is None:
            message = news.update.for_watchers(labels=labels, compact=compact)
            news.messages[labels, compact] = message
        return message

    def _status(self) -> v1.WatchGameResponse:
        """A message with no game: the time, and who is online if that has changed."""
        presence = None if self._online is None else v1.Presence(online_seats=self._online)
        message = v1.WatchGameResponse(presence=presence)
        time_to_proto(self._now_ms(), message.server_time)
        return message

    def _offer_status(self) -> None:
        if self._offer(self._status()):
            self._online = None

    def _offer(self, message: Response) -> bool:
        """Sends it now if it can. If not, it wakes the task to do that."""
        is_idle = self._sent_table and not (self._work.done() or self._is_over)
        if is_sent := bool(is_idle and self._stream.offer(message)):
            self._note_sent()
        else:
            self._wake_task()
        return is_sent

    def _note_sent(self) -> None:
        self._sent_at, self._is_quiet = time.monotonic(), False
        if self._options.heartbeat_s and not self._timer:
            self._check_quiet()

    def _check_quiet(self) -> None:
        """The timer is not moved for each update. When it fires, it sees how long is left."""
        heartbeat_s = self._options.heartbeat_s or 0
        left_s = self._sent_at + heartbeat_s - time.monotonic()
        if left_s > 0.002:
            due = asyncio.get_running_loop().time() + left_s
            self._timer = call_on_tick(due, heartbeat_s, self._check_quiet)
        else:
            self._timer, self._is_quiet = None, True
            self._offer_status()

    def _wait_for_next(self, seen_wakeups: int, last: _News) -> None:
        # A watcher that is behind does not wait.
        wait_past = seen_wakeups if last.caught_up else -1
        self._hub.add(self, wait_past, self._game.version, self._read_next, self._from_commit)

    async def _read_next(self) -> _News:
        # A read that watchers share carries nobody's token. Each checks its own against the result.
        anyone = self._caller._replace(token=None)
        return await _read(self._services, anyone, self._game.table.id, self._game.version)

    def _from_commit(self, result: Result) -> _News | None:
        """This process's own commit need not be read back, if it is just what the watchers lack."""
        if not result.events or result.events[0].version != self._game.version + 1:
            return None
        return _News(result.game, result.update, True, result.now_ms - time.monotonic() * 1000, {})

    def _wake_task(self) -> None:
        if not self._work.done():
            self._work.set_result(None)


def _with_presence(message: Serialized, seats: list[int]) -> Serialized:
    presence = v1.WatchGameResponse(presence=v1.Presence(online_seats=seats))
    return Serialized(
        message.type, lambda: message.SerializeToString() + presence.SerializeToString()
    )


async def _read(services: Services, caller: Caller, game_id: str, after: int | None) -> _News:
    if after is None:
        return _news(await services.load(caller, game_id), [])
    loaded = await services.load(caller, game_id, after, FEW_EVENTS)
    missed = loaded.game.version - after
    if missed <= FEW_EVENTS:
        return _news(loaded, loaded.events(after, missed))
    # Watchers that lack the same events of the same game share the work.
    key = game_id, loaded.snapshot.revision, after
    del loaded  # A watcher holds no events while it waits for its turn.
    news = await services.history.shared(key, partial(_catch_up, services, caller, game_id, after))
    caller.verify(news.game)
    return news


async def _catch_up(services: Services, caller: Caller, game_id: str, after: int) -> _News:
    """Reads as many events as a message holds, with the game as it stood after them."""
    anyone, pool, last = caller._replace(token=None), services.history, after + _EVENTS_PER_MESSAGE

    def to_present(loaded: Loaded) -> _News:
        return _news(loaded, loaded.events(after, _EVENTS_PER_MESSAGE))

    def part_way(loaded: Loaded) -> _News:
        past, events = history.replay(loaded, last)
        return _news(past, events[after:], caught_up=False)

    async with pool.turn(caller, game_id):
        loaded = await services.load(anyone, game_id, after, _EVENTS_PER_MESSAGE)
        if loaded.game.version <= last:
            return await pool.in_thread(partial(to_present, loaded))
        loaded = await services.load(anyone, game_id, 0, last, origin=True)
        return await pool.in_thread(partial(part_way, loaded))


def _news(loaded: Loaded, events: list[Event], *, caught_up: bool = True) -> _News:
    update = Update(loaded.game, events, loaded.now_ms)
    if len(events) > FEW_EVENTS:
        update.serialize()  # This is in a thread.
    return _News(loaded.game, update, caught_up, loaded.now_ms - time.monotonic() * 1000, {})
