"""`WatchGame`. A wake-up only says when to look: all that is sent is stored."""

import asyncio
import time
from collections.abc import AsyncGenerator
from contextlib import ExitStack
from functools import partial
from typing import Any, NamedTuple

from dicehall import v1
from dicehall_server.convert.from_proto import heartbeat_from_proto, version_from_proto
from dicehall_server.convert.to_proto import (
    events_to_proto,
    game_to_proto,
    time_to_proto,
)
from dicehall_server.domain import clock, limits
from dicehall_server.domain.events import Change
from dicehall_server.domain.model import Event, Game
from dicehall_server.domain.tokens import Caller
from dicehall_server.engine import history
from dicehall_server.engine.history_pool import FEW_EVENTS
from dicehall_server.engine.services import Services
from dicehall_server.engine.watch_hub import WatchHub
from dicehall_server.storage.repository import Loaded, check_uid

# A message may have 4 MiB, and the largest event has about 1.1 kB.
_EVENTS_PER_MESSAGE = 3000


class _Update(NamedTuple):
    game: Game
    message: v1.WatchGameResponse
    caught_up: bool
    clock_offset_ms: float  # From this process's monotonic clock to Redis's.


class _Online:
    """The latest word of who is online, until it has been sent."""

    def __init__(self) -> None:
        self.has_news: asyncio.Future[None] = asyncio.Future()
        self._seats: list[int] = []

    def hear(self, seats: list[int]) -> None:
        self._seats = seats
        if not self.has_news.done():
            self.has_news.set_result(None)

    def message(self) -> v1.WatchGameResponse:
        self.has_news = asyncio.Future()
        return v1.WatchGameResponse(presence=v1.Presence(online_seats=self._seats))


async def watch_game(
    services: Services, caller: Caller, request: v1.WatchGameRequest
) -> AsyncGenerator[v1.WatchGameResponse]:
    game_id = limits.identifier("game_id", request.game_id)
    after = version_from_proto(request, "after_version")
    heartbeat_s = heartbeat_from_proto(request)
    # A read that watchers share carries nobody's token. Each checks its own against the result.
    anyone = caller._replace(token=None)
    with ExitStack() as stack:
        channel = services.keys.of(game_id).game(game_id)
        hub = stack.enter_context(services.hubs.join(channel, WatchHub))
        seen = hub.wakeups
        # The first read is not shared, since one that is under way may be older than this call.
        update = await _read(services, caller, game_id, after)
        uid = update.game.table.uid
        online, first = _Online(), update.message
        if request.presence:
            stack.enter_context(services.presence.join(game_id, caller.seat, online.hear))
            await online.has_news
            first = online.message()
            first.MergeFrom(update.message)
        yield first
        del first
        sent_at = time.monotonic()
        while not update.game.ended:
            after, deadlines = update.game.version, _deadlines(update.game)
            read = partial(_read, services, anyone, game_id, after)
            from_commit = partial(_from_commit, anyone, after)
            wait_past = seen if update.caught_up else -1  # A watcher that is behind does not wait.
            coming = hub.next_update(wait_past, (after, anyone.sees_labels), read, from_commit)
            try:
                while (heartbeat_s or request.presence) and not coming.done():
                    quiet_s = heartbeat_s and sent_at + heartbeat_s - time.monotonic()
                    news: list[asyncio.Future[Any]] = [coming, online.has_news]
                    await asyncio.wait(news, timeout=quiet_s, return_when=asyncio.FIRST_COMPLETED)
                    if online.has_news.done():
                        yield _with_time(online.message(), update)
                    elif coming.done():
                        break
                    else:
                        yield _with_time(v1.WatchGameResponse(), update)
                    sent_at = time.monotonic()
                seen, update = await coming
            finally:
                coming.cancel()
            caller.verify(update.game)
            check_uid(update.game, uid)
            is_later = heartbeat_s and _deadlines(update.game) != deadlines  # After an outage.
            if update.game.version > after or is_later:
                yield update.message
                sent_at = time.monotonic()


def _deadlines(game: Game) -> tuple[int | None, int | None]:
    return clock.deadline_ms(game), clock.end_deadline_ms(game)


def _with_time(message: v1.WatchGameResponse, last: _Update) -> v1.WatchGameResponse:
    time_to_proto(round(time.monotonic() * 1000 + last.clock_offset_ms), message.server_time)
    return message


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


def _from_commit(caller: Caller, after: int, committed: Change) -> _Update | None:
    """This process's own commit need not be read back, if it is just what the watchers lack."""
    if committed.events and committed.events[0].version == after + 1 and committed.before:
        return _update(caller, committed, committed.events)
    return None


def _update(
    caller: Caller, source: Loaded | Change, events: list[Event], *, caught_up: bool = True
) -> _Update:
    game, message = source.game, v1.WatchGameResponse()
    game_to_proto(game, message.game, labels=caller.sees_labels)
    events_to_proto(game, events, message.events)
    time_to_proto(source.now_ms, message.server_time)
    return _Update(game, message, caught_up, source.now_ms - time.monotonic() * 1000)
