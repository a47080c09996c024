"""A timeout that does not blame Redis for the time in which this process was too busy to listen."""

import asyncio
from types import TracebackType

_STEP_S = 0.1


class Patience:
    """Like `asyncio.timeout`, but a turn of the event loop counts as one step at most."""

    __slots__ = ("_loop", "_steps", "_timeout", "_timer")

    def __init__(self, seconds: float) -> None:
        self._loop = asyncio.get_running_loop()
        self._steps = round(seconds / _STEP_S)
        self._timeout = asyncio.timeout(None)

    async def __aenter__(self) -> None:
        await self._timeout.__aenter__()
        self._timer = self._loop.call_later(_STEP_S, self._step)

    async def __aexit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        self._timer.cancel()
        await self._timeout.__aexit__(kind, error, traceback)

    def _step(self) -> None:
        self._steps -= 1
        if self._steps > 0:
            self._timer = self._loop.call_later(_STEP_S, self._step)
        else:
            self._timeout.reschedule(self._loop.time())
