"""Reads requests a few at a time, since one's size is not known until all of it is in memory."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable

from dicehall_server.engine.fair_queue import FairQueue
from dicehall_server.engine.limiter import overloaded

Receive = Callable[[], Awaitable[bytes | None]]  # It gives None once the client has no more.

_REVIEW_S = 0.5
_MOST_REVIEWS = 120


class RequestReader:
    """Connections take turns, and one may have a quarter of the places.

    A request may take a minute to arrive, but only half a second while others wait for a place.
    """

    def __init__(self, at_once: int) -> None:
        self._queue = FairQueue("unread requests", at_once=at_once, each=at_once // 4, waiting=1024)
        self._loop = asyncio.get_running_loop()
        self._reviews: dict[asyncio.Timeout, int] = {}  # How many each open read has been through.
        self._review_is_set = False

    async def read(self, connection: Hashable, receive: Receive) -> bytes | None:
        await self._queue.enter(connection)
        deadline = asyncio.timeout(None)
        try:
            async with deadline:
                self._reviews[deadline] = 0
                self._set_review()
                return await receive()
        except TimeoutError:
            raise overloaded("the request took too long to arrive") from None
        finally:
            self._reviews.pop(deadline, None)
            self._queue.leave(connection)

    def _set_review(self) -> None:
        """One timer serves all the reads, as nearly every one ends at once."""
        if self._reviews and not self._review_is_set:
            self._review_is_set = True
            self._loop.call_later(_REVIEW_S, self._review)

    def _review(self) -> None:
        self._review_is_set = False
        allowed = 1 if self._queue.waiting else _MOST_REVIEWS
        for deadline, reviews in self._reviews.items():
            self._reviews[deadline] = reviews + 1
            if reviews >= allowed and not deadline.expired():
                deadline.reschedule(self._loop.time())
        self._set_review()
