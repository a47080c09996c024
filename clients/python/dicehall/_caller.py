"""Makes a call through a transport, again and again if need be."""

import math
from collections.abc import Callable
from datetime import timedelta
from typing import Any, Generic, TypeVar

from dicehall._errors import DicehallError
from dicehall._retry import Retries
from dicehall._transport import Transport

G = TypeVar("G")

_LONGEST_TIMEOUT_S = 365 * 86_400  # Far more would overflow gRPC's deadlines and Python's timers.


class Caller(Generic[G]):
    """`snapshot(calls, reply)` makes the kind of game that the calls return."""

    def __init__(
        self,
        transport: Transport,
        snapshot: Callable[..., G],
        timeout: float | timedelta,
        token_seat: int | None,
    ) -> None:
        seconds = timeout.total_seconds() if isinstance(timeout, timedelta) else timeout
        if not 0 < seconds < math.inf:
            raise ValueError(f"timeout must be a positive number of seconds, not {timeout!r}")
        self._timeout = min(seconds, _LONGEST_TIMEOUT_S)
        self._transport = transport
        self._snapshot = snapshot
        self._token_seat = token_seat

    async def _call(self, method: str, request: object, *, slow: bool = False) -> Any:
        retries = Retries(self._timeout, slow=slow)
        while True:
            try:
                return await self._transport.call(method, request, retries.attempt_timeout())
            except DicehallError as error:
                # With the id, the caller can safely repeat a write whose fate is unknown.
                if request_id := getattr(request, "request_id", ""):
                    error.metadata.setdefault("request_id", request_id)
                await self._transport.sleep(retries.pause_after(error))
