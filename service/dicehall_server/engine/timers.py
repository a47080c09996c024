"""This process's timers, and the queue of games whose timers have fired."""

import asyncio

# A later time is left to the poll of the store, so that slow games cost this process nothing.
_HORIZON_MS = 3_600_000


class Timers:
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._handles: dict[str, asyncio.TimerHandle] = {}
        self._queue: asyncio.Queue[str] = asyncio.Queue()
        self._queued: set[str] = set()

    def __len__(self) -> int:
        return len(self._queued)

    def set(self, game_id: str, due_ms: int | None, now_ms: int) -> None:
        if timer := self._handles.pop(game_id, None):
            timer.cancel()
        if due_ms is None or due_ms - now_ms > _HORIZON_MS:
            return
        if due_ms <= now_ms:
            self.fire(game_id)
        else:
            delay_s = (due_ms - now_ms) / 1000
            self._handles[game_id] = self._loop.call_later(delay_s, self.fire, game_id)

    def fire(self, game_id: str) -> None:
        if timer := self._handles.pop(game_id, None):
            timer.cancel()
        if game_id not in self._queued:
            self._queued.add(game_id)
            self._queue.put_nowait(game_id)

    async def next(self) -> str:
        game_id = await self._queue.get()
        self._queued.remove(game_id)
        return game_id
