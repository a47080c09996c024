"""Who is online in each game. Every process leases its own watchers' seats in Redis."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from dicehall_server.engine.watch_hub import Subscriber
from dicehall_server.errors import Damaged
from dicehall_server.storage.redis.errors import StoreError
from dicehall_server.storage.redis.games import Games
from dicehall_server.storage.redis.keys import Keys
from dicehall_server.storage.redis.outage_log import OutageLog

log = logging.getLogger(__name__)

# A dead process's seats are seen to go within the sum of these two.
_LEASE_MS = 20_000
_RENEW_S = 7.0
_RETRY_S = 1.0
_CLOSING_S = 1.0

Listener = Callable[[list[int]], None]  # It is given the seats that are online.


class _GamePresence:
    def __init__(self) -> None:
        self.seats: Counter[int] = Counter()  # How many watches each has in this process.
        self.listeners: set[Listener] = set()
        self.online: list[int] | None = None  # In all processes. Unknown at first.
        self.is_stale = asyncio.Event()


class Presence:
    def __init__(self, games: Games, keys: Keys, subscriber: Subscriber) -> None:
        self._games = games
        self._keys = keys
        self._subscriber = subscriber
        self._by_game: dict[str, _GamePresence] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._outage = OutageLog(log, logging.WARNING, "presence", "so it will be out of date")

    @contextmanager
    def join(self, game_id: str, seat: int | None, listener: Listener) -> Iterator[None]:
        """The listener is called as soon as it is known who is online, and after each change."""
        game = self._by_game.get(game_id) or self._start(game_id)
        own = Counter([] if seat is None else [seat])
        if game.online is not None and (seat is None or seat in game.online):
            listener(game.online)
        game.listeners.add(listener)
        game.seats += own
        if seat is not None and game.seats[seat] == 1:
            game.is_stale.set()
        try:
            yield
        finally:
            game.listeners.remove(listener)
            game.seats -= own
            if not game.listeners or (seat is not None and seat not in game.seats):
                game.is_stale.set()

    async def close(self) -> None:
        """Gives the seats whose watches have ended a moment to be seen leaving."""
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=_CLOSING_S)
        for task in self._tasks:
            task.cancel()

    def _start(self, game_id: str) -> _GamePresence:
        game = self._by_game[game_id] = _GamePresence()
        task = asyncio.create_task(self._keep_current(game_id, game))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return game

    async def _keep_current(self, game_id: str, game: _GamePresence) -> None:
        channel = self._keys.of(game_id).presence(game_id)
        self._subscriber.listen(channel, lambda _: game.is_stale.set())
        try:
            while True:
                game.is_stale.clear()
                pause_s = _RENEW_S if await self._exchange(game_id, game) else _RETRY_S
                if not (game.listeners or game.is_stale.is_set()):
                    return
                with suppress(TimeoutError):
                    async with asyncio.timeout(pause_s):
                        await game.is_stale.wait()
        finally:
            self._subscriber.forget(channel)
            del self._by_game[game_id]

    async def _exchange(self, game_id: str, game: _GamePresence) -> bool:
        """Returns whether Redis answered. A game goes on without presence if it does not."""
        try:
            online = await self._games.note_online(game_id, game.seats, _LEASE_MS)
            self._outage.worked()
            has_answered = True
        except (StoreError, Damaged) as error:
            self._outage.failed(str(error))
            online, has_answered = game.online or [], False
        online = sorted({*online, *game.seats})  # A seat may have come since the request left.
        if online != game.online:
            game.online = online
            for listener in list(game.listeners):
                listener(online)
        return has_answered
