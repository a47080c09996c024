"""What the calls of one process share. None of it is the state of a game."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from dicehall_server.config import Config
from dicehall_server.domain.new_game import Lifetimes
from dicehall_server.domain.tokens import Caller
from dicehall_server.engine.limiter import Limiter
from dicehall_server.engine.search import SearchPool
from dicehall_server.engine.timers import Timers
from dicehall_server.engine.watch_hub import WatchHubs
from dicehall_server.storage.redis.feed import Feed
from dicehall_server.storage.redis.games import Games
from dicehall_server.storage.redis.health import HealthCheck
from dicehall_server.storage.redis.keys import Keys
from dicehall_server.storage.redis.listing import Listing
from dicehall_server.storage.redis.servers import Servers
from dicehall_server.storage.redis.wakeups import Wakeups
from dicehall_server.storage.repository import Loaded, Repository
from dicehall_server.telemetry.observer import Meter

T = TypeVar("T")

_MAX_SUGGESTIONS = 64  # They wait in one queue with the expert bots' moves.


class Services:
    def __init__(self, servers: Servers, keys: Keys, config: Config, meter: Meter) -> None:
        self.meter = meter
        self.lifetimes = Lifetimes(*config.lifetimes_ms())
        self.calls = Limiter("calls in flight", config.max_calls)
        self.streams = Limiter("open streams", config.max_streams)
        self.suggestions = Limiter("suggestions in hand", _MAX_SUGGESTIONS)
        self.keys = keys
        self.games = Games(servers, keys)
        self.repository = Repository(self.games)
        self.listing = Listing(servers, keys)
        self.feed = Feed(servers, keys)
        self.health = HealthCheck(servers, keys)
        self.wakeups = Wakeups(servers, self.games.signature, meter)
        self.hubs = WatchHubs(self.wakeups)
        self.timers = Timers()
        self.search = SearchPool()
        # One thread, so that long jobs queue up instead of crowding out the event loop.
        self._history_thread = ThreadPoolExecutor(1, "dicehall-history")

    async def load(
        self, caller: Caller, game_id: str, after: int = 0, count: int = 0, *, origin: bool = False
    ) -> Loaded:
        """Reads a game for a caller, whose token must open it. Nothing is kept between calls."""
        loaded = await self.repository.load(game_id, after, count, origin=origin)
        caller.verify(loaded.found)
        return loaded

    async def in_thread(self, job: Callable[[], T]) -> T:
        """Runs work that grows with the length of a game."""
        return await asyncio.get_running_loop().run_in_executor(self._history_thread, job)
