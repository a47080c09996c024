"""The one loop behind every write: load the game, decide, and commit unless someone else has.

    transaction = Transaction(services, caller, game_id)
    async for loaded in transaction:
        await transaction.commit(decide(loaded.game))

The loop ends once a commit is stored. If another writer got there first, or Redis's reply was
lost, it loads the game afresh and runs its body again. So the body must change nothing by itself.
"""

from collections.abc import Collection
from typing import Self

from dicehall_server.domain import autoplay, clock, receipts
from dicehall_server.domain.events import Change
from dicehall_server.domain.tokens import Caller
from dicehall_server.engine.result import Result
from dicehall_server.engine.services import Services
from dicehall_server.errors import Reason, Refusal, Unreadable
from dicehall_server.storage.redis.errors import StoreUnavailable
from dicehall_server.storage.redis.games import Snapshot
from dicehall_server.storage.repository import EVERY_EVENT, Loaded, check_uid
from dicehall_server.telemetry.observer import Meter

_MAX_LOST_REPLIES = 2
_NOTHING = Snapshot(0, b"", b"", b"", b"", [])


class Transaction:
    __slots__ = (
        "_caller",
        "_done",
        "_even_if_unreadable",
        "_fingerprint",
        "_game_id",
        "_loaded",
        "_lost_replies",
        "_services",
        "_with_history",
        "result",
    )

    result: Result  # Set by the method that ends the loop.

    def __init__(
        self,
        services: Services,
        caller: Caller,
        game_id: str,
        fingerprint: bytes = b"",
        *,
        even_if_unreadable: bool = False,
        with_history: bool = False,
    ) -> None:
        """With a request's `fingerprint`, the game keeps a receipt by which it knows a repeat.

        With `even_if_unreadable`, such a game loads as a missing one instead of raising.
        """
        self._services = services
        self._caller = caller
        self._game_id = game_id
        self._fingerprint = fingerprint
        self._even_if_unreadable = even_if_unreadable
        self._with_history = with_history
        self._lost_replies = 0
        self._done = False

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> Loaded:
        if self._done:
            raise StopAsyncIteration
        try:
            count = EVERY_EVENT if self._with_history else 0
            self._loaded = await self._services.load(
                self._caller,
                self._game_id,
                0,
                count,
                origin=self._with_history,
                fingerprint=self._fingerprint,
            )
        except Unreadable:
            if not self._even_if_unreadable:
                raise
            self._loaded = Loaded(self._game_id, None, _NOTHING)
        return self._loaded

    async def is_repeat(self) -> bool:
        """Whether the game has applied this request already. If so, that is the result."""
        game = self._loaded.game
        receipt = receipts.find(game, self._fingerprint, self._loaded.snapshot.older_receipts)
        if receipt is None:
            return False
        loaded = self._loaded
        if receipt.event_count:
            loaded = await self._services.load(self._caller, self._game_id, *receipt)
            check_uid(loaded.game, game.table.uid)
        # After a lost reply the receipt is this call's own, so to its caller it is no repeat.
        replayed = not self._lost_replies
        self._finish(Result(loaded.game, loaded.events(*receipt), loaded.now_ms, replayed=replayed))
        return True

    async def fire_expired_clock(self) -> bool:
        """Stores a timeout that came before this request. If so, the game must be loaded again."""
        game, now_ms = self._loaded.game, self._loaded.now_ms
        if not clock.is_out_of_time(game, now_ms):
            return False
        if not self._services.timers.enabled:
            problem = "time has run out in this game, and a replica with timers must see to that"
            raise Refusal(Reason.STORE_UNAVAILABLE, problem)
        await self._store(autoplay.step(game, now_ms), was_due=True)
        return True

    async def commit(self, change: Change, *, was_due: bool = False) -> None:
        if self._fingerprint and change.before:  # A new game has its creation's receipt already.
            receipts.add(change, self._fingerprint)
        if result := await self._store(change, was_due=was_due):
            self._finish(result)

    async def commit_if_changed(self, change: Change) -> None:
        """For a request that may find its work done already."""
        if change.game is change.before:
            self._finish(Result(change.game, [], change.now_ms))
        else:
            await self.commit(change)

    def finish_without_storing(self, change: Change) -> None:
        self._finish(Result(change.game, change.events, change.now_ms, is_stored=False))

    async def delete(self, revision: bytes, indexes: Collection[str]) -> None:
        self._done = await self._services.games.delete(self._game_id, revision, indexes)

    def _finish(self, result: Result) -> None:
        self.result = result
        self._done = True

    async def _store(self, change: Change, *, was_due: bool) -> Result | None:
        services, game_id, stored = self._services, self._game_id, None
        try:
            if revision := await services.repository.commit(self._loaded, change):
                stored = Result(change.game, change.events, change.now_ms, revision=revision)
        except StoreUnavailable:
            self._lost_replies += 1
            if self._lost_replies > _MAX_LOST_REPLIES:
                raise
            return None
        finally:  # Even a commit that failed or was cancelled may have been stored.
            # Watchers must read a game that is new or rewritten, and are handed any other.
            news = None if change.origin else stored
            services.hubs.wake(services.keys.of(game_id).game(game_id), news)
        if stored:
            services.timers.set(change.game, change.now_ms)
            _count(services.meter, change, was_due=was_due)
        else:
            services.meter.write_conflicted()
        return stored


def _count(meter: Meter, change: Change, *, was_due: bool) -> None:
    before, game = change.before, change.game
    if before is None:
        meter.game_started(game.table.kind)
    elif was_due and (due_ms := clock.due_ms(before)) is not None:
        meter.due_work_ran(change.now_ms - due_ms)
    if change.has_timeout:
        meter.timed_out()
    if game.ended and not (before and before.is_finished):
        meter.game_ended(game.table.kind, game.ended.name)
