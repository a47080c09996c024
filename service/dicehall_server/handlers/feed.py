"""`WatchFeed` and `ListNotices`."""

from collections.abc import Iterator
from contextlib import aclosing
from itertools import islice
from typing import cast

from dicehall import v1
from dicehall_server.convert import cursors
from dicehall_server.convert.from_proto import label_from_proto, page_size_from_proto
from dicehall_server.convert.to_proto import notice_to_proto
from dicehall_server.domain.notices import Notice
from dicehall_server.domain.tokens import Caller
from dicehall_server.engine import feed
from dicehall_server.engine.services import Services
from dicehall_server.engine.stream import Stream
from dicehall_server.errors import invalid
from dicehall_server.storage.redis.feed import Start
from dicehall_server.storage.redis.keys import SHARDS

_NOTICES_PER_MESSAGE = 128  # A message may have 4 MiB, and the largest notice has about 21 kB.
_LOOKED_AT_FOR_A_LABEL = 512


async def watch_feed(
    services: Services, caller: Caller, request: v1.WatchFeedRequest, stream: Stream
) -> None:
    label = label_from_proto(request.label)
    no_cursor: Start = "now" if request.from_now else "oldest"
    starts, feed_id = await _resume(services, request.cursor, no_cursor, request.feed_id)
    async with aclosing(feed.follow(services, starts)) as rounds:
        async for pages in rounds:
            for message in _messages(pages, label):
                message.feed_id = feed_id
                await stream.send(message)


async def list_notices(
    services: Services, caller: Caller, request: v1.ListNoticesRequest
) -> v1.ListNoticesResponse:
    label = label_from_proto(request.label)
    size = page_size_from_proto(request.page_size, _NOTICES_PER_MESSAGE)
    starts, feed_id = await _resume(services, request.cursor, "oldest")
    # A first look finds the shards with news, so that little more than a page is read from them.
    firsts = await feed.read(services, dict(enumerate(starts)), 1)
    positions = [page.after for page in firsts.values()]
    with_news = {shard: page.after for shard, page in firsts.items() if page.notices}
    each = (_LOOKED_AT_FOR_A_LABEL if label else 2 * size) // max(len(with_news), 1) + 1
    pages = await feed.read(services, with_news, each + 1)  # One extra shows if there is more.

    found = [(at, shard) for shard, page in pages.items() for at in islice(page.notices, each)]
    response = v1.ListNoticesResponse()
    for position, shard in sorted(found):
        if (notice := pages[shard].notices[position]) and _has_label(notice, label):
            if len(response.notices) == size:
                break
            notice_to_proto(notice, response.notices.add())
        positions[shard] = position
    response.more = any(positions[shard] != page.end for shard, page in pages.items())
    response.cursor = f"{cursors.encode(positions)}.{feed_id}"
    return response


async def _resume(
    services: Services, text: str, no_cursor: Start, given_id: str = ""
) -> tuple[list[Start], str]:
    """Reads CURSOR or CURSOR.FEED_ID. Returns where each shard goes on, and the feed's id."""
    cursor, _, joined_id = text.partition(".")
    starts = _starts(cursor) if text else [no_cursor] * SHARDS
    feed_id = await services.feed.id()
    if text and not {joined_id, given_id} <= {"", feed_id}:
        problem = "is from another deployment or prefix, or Redis has lost its data since"
        raise invalid("cursor", f"{problem}, so it would skip notices: start again without it")
    return starts, feed_id


def _has_label(notice: Notice, label: tuple[str, str] | None) -> bool:
    return label is None or label in notice.labels.items()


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
            if notice and _has_label(notice, label):
                notice_to_proto(notice, message.notices.add())
            positions[shard] = position
    message.cursor = cursors.encode(positions)
    yield message
