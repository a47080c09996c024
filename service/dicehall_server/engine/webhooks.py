"""Delivers the feed to the operator's receiver: at least once, and in order within a game.

Every process follows the feed and offers its notices to Redis, which queues each one once, under
its game. Any process may then lease a game and send its first notice.
"""

import asyncio
import logging
import random
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from contextlib import aclosing, suppress
from itertools import islice

from dicehall_server.engine import feed, webhook_status
from dicehall_server.engine.services import Services
from dicehall_server.engine.webhook_receiver import Failure, Receiver
from dicehall_server.errors import Refusal, Unreadable
from dicehall_server.storage.redis.errors import StoreError
from dicehall_server.storage.redis.feed import Position, Start
from dicehall_server.storage.redis.webhooks import LONGEST_PAUSE_MS, CursorBehind, Head, Lane

log = logging.getLogger(__name__)

# Each lane has its own room, so notices that keep timing out take none from the others.
_AT_ONCE: dict[Lane, int] = {"new": 64, "failing": 32}
_START_AT_ONCE = 8  # A move waits behind each batch, so a backlog is sent in small ones.
_RETRIES_A_SECOND = 250  # However many games are failing, most of the CPU is left for moves.
_FIRST_PAUSE_S, _LONGEST_OWN_PAUSE_S = 2, 3600
_POLL_S = 1.0
_CHECK_CURSORS_S = 5.0
_GRACE_S = 5.0
_LOG_EVERY_S = 60
_LAG_TO_LOG_S = 60


class Webhooks:
    def __init__(self, services: Services, url: str, secrets: Sequence[bytes]) -> None:
        self._services = services
        self._queues = services.webhooks
        self._receiver = Receiver(url, secrets)
        self._turned_on = time.monotonic()
        self._lanes = {lane: _Sender(services, lane, self._deliver) for lane in _AT_ONCE}
        self._logged: dict[str, float] = {}

    async def run(self) -> None:
        loops = [self._enqueue, self._poll, *(lane.run for lane in self._lanes.values())]
        try:
            async with asyncio.TaskGroup() as tasks:
                for loop in loops:
                    tasks.create_task(self._keep_running(loop))
        finally:
            await asyncio.gather(*(lane.finish() for lane in self._lanes.values()))
            await self._receiver.close()

    async def _keep_running(self, loop: Callable[[], Awaitable[None]]) -> None:
        while True:
            try:
                await loop()
            except Exception as error:
                self._report(error)
            await asyncio.sleep(_POLL_S)

    async def _enqueue(self) -> None:
        async def offer(number: int, page: feed.Page) -> None:
            games = {at: notice.game_id for at, notice in page.notices.items() if notice}
            if await self._queues.enqueue(number, page.after, page.end, games):
                self._lanes["new"].look_at(number)

        check_at = 0.0
        async with aclosing(feed.follow(self._services, await self._cursors())) as rounds:
            async for pages in rounds:
                await asyncio.gather(*(offer(n, p) for n, p in enumerate(pages) if p.notices))
                # A quiet shard makes no offer that would show that its cursor has gone back.
                if time.monotonic() >= check_at:
                    check_at = time.monotonic() + _CHECK_CURSORS_S
                    pairs = zip(await self._queues.status(), pages, strict=True)
                    if any(not shard.cursor or shard.cursor < page.end for shard, page in pairs):
                        raise CursorBehind

    async def _cursors(self) -> list[Position]:
        """Where each shard goes on. The first time, that is where it was as this process began."""
        shards, cursors, moves = await self._queues.status(), [], []
        on_for_ms = round(1000 * (time.monotonic() - self._turned_on))
        starts: dict[int, Start] = {n: each.cursor or "now" for n, each in enumerate(shards)}
        for number, reading in (await self._services.feed.read(starts, 1)).items():
            shard = shards[number]
            cursor = shard.cursor or min(reading.after, (shard.now_ms - on_for_ms, 0))
            cursors.append(max(cursor, reading.dropped))
            if shard.cursor and reading.missed_some:
                self._note_dropped()
            if shard.cursor != cursors[-1]:
                moves.append(self._queues.enqueue(number, shard.cursor, cursors[-1], {}))
        await asyncio.gather(*moves)
        return cursors

    async def _poll(self) -> None:
        """Finds the games whose pause or lease has ended, and those that another process queued."""
        while True:
            shards = await self._queues.status()
            for number, shard in enumerate(shards):
                for lane in shard.due:
                    self._lanes[lane].look_at(number)
            lag_s = await webhook_status.lag_ms(self._services, shards) / 1000
            failing = sum(shard.failing_games for shard in shards)
            self._services.meter.webhooks_checked(lag_s, failing)
            if lag_s > _LAG_TO_LOG_S:
                self._warn("webhooks are %d s behind, and fail for %d games", lag_s, failing)
            await asyncio.sleep(_POLL_S)

    async def _deliver(self, head: Head) -> None:
        try:
            notice = await webhook_status.read_notice(self._services, head)
            if notice is None:
                self._note_dropped()
            elif failure := await self._receiver.post(
                webhook_status.webhook_id(head, notice), notice
            ):
                self._services.meter.webhook_attempted("failed")
                self._warn("a webhook of game %s failed: %s", head.game_id, failure.cause)
                await self._queues.postpone(head, failure.cause, pause_ms(head.attempts, failure))
                return
            else:
                self._services.meter.webhook_attempted("delivered")
            if await self._queues.remove(head):
                self._lanes["new"].look_at(head.shard)
        except Exception as error:  # The game falls due again when its lease ends.
            self._report(error)

    def _note_dropped(self) -> None:
        self._services.meter.webhook_attempted("dropped")
        self._warn("notices reached --keep-notices undelivered: reconcile with ListGames")

    def _report(self, error: Exception) -> None:
        if isinstance(error, StoreError) and not self._services.health.healthy:
            return  # The health check reports an outage, but not a script that alone is refused.
        if isinstance(error, StoreError | Unreadable):
            self._warn("webhooks are held up: %s", error)
        elif not isinstance(error, Refusal | CursorBehind):  # These mean "read the cursors again".
            self._warn("webhooks met a fault", exc_info=error)

    def _warn(self, message: str, *args: object, exc_info: Exception | None = None) -> None:
        """A receiver that is down fails every notice, so each kind of line comes once a minute."""
        now = time.monotonic()
        if now >= self._logged.get(message, now - _LOG_EVERY_S) + _LOG_EVERY_S:
            self._logged[message] = now
            log.warning(message, *args, exc_info=exc_info)


def pause_ms(earlier_attempts: int, failure: Failure) -> int:
    """It doubles each time. It is a little random, so that games do not all come back together."""
    pause_s = min(_FIRST_PAUSE_S << min(earlier_attempts, 20), _LONGEST_OWN_PAUSE_S)
    wanted_s = max(pause_s * random.uniform(0.75, 1), failure.retry_after_s)
    return round(min(1000 * wanted_s, LONGEST_PAUSE_MS))


class _Sender:
    """Leases one lane's due games, a shard at a time in turn, while it has room to send."""

    def __init__(
        self, services: Services, lane: Lane, deliver: Callable[[Head], Awaitable[None]]
    ) -> None:
        self._queues = services.webhooks
        self._lane = lane
        self._deliver = deliver
        self._shards: dict[int, None] = {}  # Those that may have a game due, in order.
        self._sending: set[asyncio.Future[None]] = set()
        self._claiming: asyncio.Future[None] | None = None
        self._changed = asyncio.Event()

    def look_at(self, shard: int) -> None:
        self._shards[shard] = None
        self._changed.set()

    async def run(self) -> None:
        while True:
            await self._changed.wait()
            self._changed.clear()
            room = min(_AT_ONCE[self._lane] - len(self._sending), _START_AT_ONCE)
            if numbers := list(islice(self._shards, room)):
                # A stop must not drop games that Redis has already leased to this process.
                claim = self._send_some(numbers, room // len(numbers))
                self._claiming = asyncio.ensure_future(claim)
                await asyncio.shield(self._claiming)

    async def finish(self) -> None:
        """A notice that is cut off here is sent again when its lease ends."""
        if self._claiming:
            with suppress(Exception):  # It has leased nothing that this process knows of.
                async with asyncio.timeout(_GRACE_S):
                    await self._claiming
        if self._sending:
            _, unfinished = await asyncio.wait(self._sending, timeout=_GRACE_S)
            for task in unfinished:
                task.cancel()

    async def _send_some(self, numbers: list[int], most_each: int) -> None:
        for number in numbers:
            del self._shards[number]
        heads = await self._queues.claim(self._lane, numbers, most_each)
        for head in heads:
            task = asyncio.ensure_future(self._deliver(head))
            self._sending.add(task)
            task.add_done_callback(self._make_room)
        for number, count in Counter(head.shard for head in heads).items():
            if count == most_each:
                self.look_at(number)
        if self._lane == "failing":
            await asyncio.sleep(len(heads) / _RETRIES_A_SECOND)
        if self._shards:
            self._changed.set()

    def _make_room(self, task: asyncio.Future[None]) -> None:
        self._sending.discard(task)
        self._changed.set()
