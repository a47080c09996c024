"""Who is online in each game. Every process leases its own watchers' seats in Redis."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from dicehall_server.engine.ticks import call_on_tick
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
# A change is told to a few watchers at a time, and the next one waits longer the more there are.
_TOLD_AT_ONCE = 25
_TELLING_PAUSE_S = 0.01
_SHORTEST_REST_S = 0.25
_REST_PER_WATCHER_S = 0.001
_LONGEST_REST_S = 5.0

Listener = Callable[[list[int]], None]  # It is given the seats that are online.


class _GamePresence:
    def __init__(self, game_id: str) -> None:
        self.id = game_id
        self.seats: Counter[int] = Counter()  # How many watches each has in this process.
        self.listeners: dict[Listener, list[int] | None] = {}  # With what each was last told.
        self.online: list[int] | None = None  # In all processes. Unknown at first.
        self.is_stale = False
        self.is_updating = False
        self.is_resting = False  # From a change until the next may be told.
        self.timer: asyncio.Handle | None = None  # For the rest's end, or the next renewal.


class Presence:
    def __init__(self, games: Games, keys: Keys, subscriber: Subscriber) -> None:
        self._games = games
        self._keys = keys
        self._subscriber = subscriber
        self._by_game: dict[str, _GamePresence] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._is_closing = False
        self._outage = OutageLog(log, logging.WARNING, "presence", "so it will be out of date")

    @contextmanager
    def join(self, game_id: str, seat: int | None, listener: Listener) -> Iterator[None]:
        """The listener is called as soon as it is known who is online, and after each change."""
        game = self._by_game.get(game_id) or self._start(game_id)
        own = Counter([] if seat is None else [seat])
        game.seats += own
        game.listeners[listener] = None
        if game.online is not None and (game.is_resting or seat is None or seat in game.online):
            game.listeners[listener] = online = sorted({*game.online, *game.seats})
            listener(online)
        if game.online is None or (seat is not None and game.seats[seat] == 1):
            self._note_change(game)
        try:
            yield
        finally:
            del game.listeners[listener]
            game.seats -= own
            if not game.listeners or (seat is not None and seat not in game.seats):
                self._note_change(game)

    async def close(self) -> None:
        """Gives the seats whose watches have ended a moment to be seen leaving."""
        self._is_closing = True
        for game in self._by_game.values():
            if not game.is_updating:
                self._begin_update(game)
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=_CLOSING_S)
        for task in self._tasks:
            task.cancel()

    def _start(self, game_id: str) -> _GamePresence:
        game = self._by_game[game_id] = _GamePresence(game_id)
        self._subscriber.listen(self._channel(game), lambda _: self._note_change(game))
        return game

    def _channel(self, game: _GamePresence) -> str:
        return self._keys.of(game.id).presence(game.id)

    def _note_change(self, game: _GamePresence) -> None:
        game.is_stale = True
        if not (game.is_updating or game.is_resting):
            self._begin_update(game)

    def _end_rest(self, game: _GamePresence) -> None:
        game.is_resting = False
        if game.is_stale:
            self._begin_update(game)
        else:
            self._update_after(game, _RENEW_S - _rest_s(game), _RENEW_S)

    def _update_after(self, game: _GamePresence, pause_s: float, period_s: float) -> None:
        due = asyncio.get_running_loop().time() + pause_s
        game.timer = call_on_tick(due, period_s, partial(self._begin_update, game))

    def _begin_update(self, game: _GamePresence) -> None:
        if game.timer:
            game.timer.cancel()
        game.is_updating, game.is_resting, game.is_stale = True, False, False
        task = asyncio.create_task(self._update(game))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _update(self, game: _GamePresence) -> None:
        """Renews the lease, tells the listeners of any change, and plans what comes next."""
        before = game.online
        has_answered = await self._exchange(game)
        game.is_resting = before is not None and game.online != before
        await _tell(game)
        game.is_updating = False
        if not (game.listeners or game.is_stale):
            self._subscriber.forget(self._channel(game))
            del self._by_game[game.id]
        elif game.is_resting and not self._is_closing:
            game.is_stale |= not has_answered
            game.timer = asyncio.get_running_loop().call_later(_rest_s(game), self._end_rest, game)
        elif game.is_stale:
            self._begin_update(game)
        elif not self._is_closing:
            period_s = _RENEW_S if has_answered else _RETRY_S
            self._update_after(game, period_s, period_s)

    async def _exchange(self, game: _GamePresence) -> bool:
        """Returns whether Redis answered. A game goes on without presence if it does not."""
        try:
            online = await self._games.note_online(game.id, game.seats, _LEASE_MS)
            self._outage.worked()
            has_answered = True
        except (StoreError, Damaged) as error:
            self._outage.failed(str(error))
            online, has_answered = game.online or [], False
        game.online = sorted({*online, *game.seats})  # A seat may have come since the request left.
        return has_answered


async def _tell(game: _GamePresence) -> None:
    online = game.online or []
    behind = [each for each, told in game.listeners.items() if told != online]
    for count, listener in enumerate(behind):
        if count and not count % _TOLD_AT_ONCE:
            await asyncio.sleep(_TELLING_PAUSE_S)
        if listener in game.listeners:
            game.listeners[listener] = online
            listener(online)


def _rest_s(game: _GamePresence) -> float:
    return min(_SHORTEST_REST_S + len(game.listeners) * _REST_PER_WATCHER_S, _LONGEST_REST_S)
