"""Limits on what a process has open, so that overload is refused instead of queued."""

import asyncio
import time
from collections.abc import Hashable

from dicehall_server.domain.tokens import Token
from dicehall_server.errors import Reason, Refusal

_SHARES = 64
_BURST_S = 0.02  # How much unused time a `Throttle` saves up.


class Limiter:
    """Counts calls, streams or bytes, in all and for each owner. A back end is no owner."""

    def __init__(self, what: str, most: int, *, share: int = 0, owner: str = "token") -> None:
        self.count = 0
        self._what = what
        self._most = most
        self._share = share or max(2, most // _SHARES)
        self._owner_noun = owner
        self._by_owner: dict[Hashable, int] = {}

    def take(self, owner: Hashable | None, amount: int = 1) -> None:
        if self.count >= self._most:
            raise overloaded(f"this replica already has {self._most} {self._what}")
        if owner:
            held = self._by_owner.get(owner, 0)
            if held >= self._share:
                raise overloaded(f"this {self._owner_noun} already has {self._share} {self._what}")
            self._by_owner[owner] = held + amount
        self.count += amount

    def release(self, owner: Hashable | None, amount: int = 1) -> None:
        self.count -= amount
        if owner and (held := self._by_owner.pop(owner) - amount):
            self._by_owner[owner] = held


class StreamLimiter:
    """Counts streams. All of a game's spectators have the same token, so its share is large.

    Spectators together may have half of the streams, and those of one game three quarters of that.
    """

    def __init__(self, most: int) -> None:
        half = max(1, most // 2)
        self._all = Limiter("open streams", most)
        self._spectators = Limiter("spectators' streams", half, share=half - half // 4)

    @property
    def count(self) -> int:
        return self._all.count

    def take(self, token: Token | None) -> None:
        if token is None or token.seat is not None:
            self._all.take(token)
            return
        self._spectators.take(token)
        try:
            self._all.take(None)
        except Refusal:
            self._spectators.release(token)
            raise

    def release(self, token: Token | None) -> None:
        if token is None or token.seat is not None:
            self._all.release(token)
        else:
            self._spectators.release(token)
            self._all.release(None)


class Throttle:
    """Slows one caller down: its work is charged in seconds, and more waits until those pass."""

    def __init__(self) -> None:
        self._paid_at = 0.0
        self._in_order = asyncio.Lock()

    def charge(self, seconds: float) -> None:
        self._paid_at = max(self._paid_at, time.monotonic() - _BURST_S) + seconds

    async def wait_and_charge(self, seconds: float) -> None:
        if self._paid_at <= time.monotonic() and not self._in_order.locked():
            self.charge(seconds)
            return
        async with self._in_order:
            if (owed := self._paid_at - time.monotonic()) > 0:
                await asyncio.sleep(owed)
            self.charge(seconds)


def overloaded(problem: str) -> Refusal:
    return Refusal(Reason.OVERLOADED, f"{problem}: retry after a pause")
