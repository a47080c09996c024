"""`WatchGame` and `WatchFeed`. A wake-up only says when to look: all that is sent is stored."""

from collections.abc import AsyncGenerator, Iterator
from contextlib import aclosing
from functools import partial
from typing import NamedTuple, cast

from dicehall import v1
from dicehall_server.convert import cursors
from dicehall_server.convert.from_proto import label_from_proto, version_from_proto
from dicehall_server.convert.to_proto import (
    events_to_proto,
    game_to_proto,
    notice_to_proto,
    time_to_proto,
)
from dicehall_server.domain import limits
from dicehall_server.domain.events import Change
from dicehall_server.domain.model import Event, Game
from dicehall_server.domain.tokens import Caller
from dicehall_server.engine import feed, history
from dicehall_server.engine.services import Services
from dicehall_server.errors import invalid
from dicehall_server.storage.redis.feed import Reading, Start
from dicehall_server.storage.redis.keys import SHARDS
from dicehall_server.storage.repository import Loaded, check_uid

# A message may have 4 MiB. The largest event has about 1.1 kB, and the largest notice 21 kB.
_EVENTS_PER_MESSAGE = 3000
_NOTICES_PER_MESSAGE = 128
_FEW_EVENTS = 100  # Any more are converted off the event loop.


class _Update(NamedTuple):
    game: Game
    message: v1.WatchGameResponse
    caught_up: bool


async def watch_game(
    services: Services, caller: Caller, request: v1.WatchGameRequest
) -> AsyncGenerator[v1.WatchGameResponse]:
    game_id = limits.identifier("game_id", request.game_id)
    after = version_from_proto(request, "after_version")
    # A read that watchers share carries nobody's token. Each checks its own against the result.
    anyone = caller._replace(token=None)
    with services.hubs.join(services.keys.of(game_id).game(game_id)) as hub:
        seen = hub.wakeups
        # The first read is not shared, since one that is under way may be older than this call.
        update = await _read(services, caller, game_id, after)
        uid = update.game.table.uid
        yield update.message
        while not update.game.ended:
            after = update.game.version
            read = partial(_read, services, anyone, game_id, after)
            if update.caught_up:
                group = after, anyone.sees_labels
                from_commit = partial(_from_commit, anyone, after)
                seen, update = await hub.next_update(seen, group, read, from_commit)
            else:
                update = await read()
            caller.verify(update.game)
            check_uid(update.game, uid)
            if update.game.version > after:
                yield update.message


async def watch_feed(
    services: Services, caller: Caller, request: v1.WatchFeedRequest
) -> AsyncGenerator[v1.WatchFeedResponse]:
    label = label_from_proto(request.label)
    async with aclosing(feed.follow(services, _feed_start(request))) as rounds:
        async for readings in rounds:
            for message in _feed_messages(readings, label):
                yield message


async def _read(services: Services, caller: Caller, game_id: str, after: int | None) -> _Update:
    if after is None:
        return _update(caller, await services.load(caller, game_id), [])
    loaded = await services.load(caller, game_id, after, _EVENTS_PER_MESSAGE)
    missed = loaded.game.version - after
    if missed <= _FEW_EVENTS:
        return _update(caller, loaded, loaded.events(after, missed))
    if missed <= _EVENTS_PER_MESSAGE:
        return await services.in_thread(
            lambda: _update(caller, loaded, loaded.events(after, missed))
        )
    past, events = await history.load_past(services, caller, game_id, after + _EVENTS_PER_MESSAGE)
    return await services.in_thread(lambda: _update(caller, past, events[after:], caught_up=False))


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
    return _Update(game, message, caught_up)


def _feed_start(request: v1.WatchFeedRequest) -> list[Start]:
    """A cursor holds a position in each shard's stream."""
    if not request.cursor:
        return ["now" if request.from_now else "oldest"] * SHARDS
    shape = list[tuple[cursors.Natural, cursors.Natural]]
    positions = cursors.decode("cursor", request.cursor, shape)
    if len(positions) != SHARDS:
        raise invalid("cursor", "is not one that this service gave out")
    return cast(list[Start], positions)


def _feed_messages(
    readings: list[Reading], label: tuple[str, str] | None
) -> Iterator[v1.WatchFeedResponse]:
    """Yields at least one message, and each has the cursor that follows its notices."""
    positions = [reading.after for reading in readings]
    message = v1.WatchFeedResponse()
    for shard, reading in enumerate(readings):
        for entry in reading.entries:
            if len(message.notices) == _NOTICES_PER_MESSAGE:
                message.cursor = cursors.encode(positions)
                yield message
                message = v1.WatchFeedResponse()
            notice = feed.decode(entry)
            if notice and (label is None or label in notice.labels.items()):
                notice_to_proto(notice, message.notices.add())
            positions[shard] = entry.position
    message.cursor = cursors.encode(positions)
    yield message
