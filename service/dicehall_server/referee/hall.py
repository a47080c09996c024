"""What the calls of one process share. None of it is the state of a game."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from dicehall_server.config import Config
from dicehall_server.games.creation import Lifetimes
from dicehall_server.referee.alarms import Alarms
from dicehall_server.referee.bounds import Bound
from dicehall_server.referee.expert import Expert
from dicehall_server.referee.rooms import Rooms
from dicehall_server.storage.redis.checkup import Checkup
from dicehall_server.storage.redis.feed import Feed
from dicehall_server.storage.redis.games import Games
from dicehall_server.storage.redis.keys import Keys
from dicehall_server.storage.redis.listing import Listing
from dicehall_server.storage.redis.servers import Servers
from dicehall_server.storage.redis.wakeups import Wakeups
from dicehall_server.telemetry.observer import Meter

T = TypeVar("T")

_MAX_SUGGESTIONS = 64  # They wait in one line with the expert bots' moves.


class Hall:
    def __init__(self, servers: Servers, keys: Keys, config: Config, meter: Meter) -> None:
        self.meter = meter
        self.lifetimes = Lifetimes(*config.lifetimes_ms())
        self.calls = Bound("calls in flight", config.max_calls)
        self.streams = Bound("open streams", config.max_streams)
        self.suggestions = Bound("suggestions in hand", _MAX_SUGGESTIONS)
        self.keys = keys
        self.games = Games(servers, self.keys)
        self.listing = Listing(servers, self.keys)
        self.feed = Feed(servers)
        self.checkup = Checkup(servers, keys)
        self.wakeups = Wakeups(servers, self.games.signature)
        self.rooms = Rooms(self.wakeups)
        self.alarms = Alarms()
        self.expert = Expert()
        # One thread, so that long jobs queue up instead of crowding out the event loop.
        self._back_room = ThreadPoolExecutor(1, "dicehall-long-jobs")

    async def off_loop(self, job: Callable[[], T]) -> T:
        """Runs work that grows with the length of a game."""
        return await asyncio.get_running_loop().run_in_executor(self._back_room, job)
