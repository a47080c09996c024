"""`WatchFeed`."""

from collections.abc import Iterator
from contextlib import aclosing
from typing import cast

from dicehall import v1
from dicehall_server.convert import cursors
from dicehall_server.convert.from_proto import label_from_proto
from dicehall_server.convert.to_proto import (
    notice_to_proto,
)
from dicehall_server.domain.tokens import Caller
from dicehall_server.engine import feed
from dicehall_server.engine.services import Services
from dicehall_server.engine.stream import Stream
from dicehall_server.errors import invalid
from dicehall_server.storage.redis.feed import Start
from dicehall_server.storage.redis.keys import SHARDS

_NOTICES_PER_MESSAGE = 128  # A message may have 4 MiB, and the largest notice has about 21 kB.


async def watch_feed(
    services: Services, caller: Caller, request: v1.WatchFeedRequest, stream: Stream
) -> None:
    label = label_from_proto(request.label)
    cursor, _, joined_id = request.cursor.partition(".")
    no_cursor: Start = "now" if request.from_now else "oldest"
    starts = _starts(cursor) if request.cursor else [no_cursor] * SHARDS
    feed_id = await services.feed.id()
    if request.cursor and not {joined_id, request.feed_id} <= {"", feed_id}:
        problem = "is from another deployment or prefix, or Redis has lost its data since"
        raise invalid("cursor", f"{problem}, so it would skip notices: start again without it")
    async with aclosing(feed.follow(services, starts)) as rounds:
        async for pages in rounds:
            for message in _messages(pages, label):
                message.feed_id = feed_id
                await stream.send(message)


def _starts(cursor: str) -> list[Start]:
    """A cursor holds a position in each shard's stream."""
    shape = list[tuple[cursors.Natural, cursors.Natural]]
    positions = cursors.decode("cursor", cursor, shape)
    if len(positions) != SHARDS:
        raise invalid("cursor", "is not one that this service gave out")
    return cast(list[Start], positions)


def _messages(
    pages: list[feed.Page], label: tuple[str, str] | None
) -> Iterator[v1.WatchFeedResponse]:
    """Yields at least one message, and each has the cursor that follows its notices."""
    positions = [page.after for page in pages]
    message = v1.WatchFeedResponse()
    for shard, page in enumerate(pages):
        for position, notice in page.notices.items():
            if len(message.notices) == _NOTICES_PER_MESSAGE:
                message.cursor = cursors.encode(positions)
                yield message
                message = v1.WatchFeedResponse()
            if notice and (label is None or label in notice.labels.items()):
                notice_to_proto(notice, message.notices.add())
            positions[shard] = position
    message.cursor = cursors.encode(positions)
    yield message
