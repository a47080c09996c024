"""What the calls of one process share. None of it is the state of a game."""

from functools import lru_cache

from dicehall_server.config import Config
from dicehall_server.domain.new_game import Lifetimes
from dicehall_server.domain.tokens import Caller
from dicehall_server.engine.fair_queue import FairQueue
from dicehall_server.engine.history_pool import HistoryPool
from dicehall_server.engine.limiter import Limiter, StreamLimiter, Throttle
from dicehall_server.engine.presence import Presence
from dicehall_server.engine.search import SearchPool
from dicehall_server.engine.timers import Timers
from dicehall_server.engine.watch_hub import WatchHubs
from dicehall_server.errors import Reason, Refusal
from dicehall_server.storage.redis.feed import Feed
from dicehall_server.storage.redis.games import Games
from dicehall_server.storage.redis.health import HealthCheck
from dicehall_server.storage.redis.keys import Keys
from dicehall_server.storage.redis.listing import Listing
from dicehall_server.storage.redis.outages import OutageRecord
from dicehall_server.storage.redis.servers import Servers
from dicehall_server.storage.redis.wakeups import Wakeups
from dicehall_server.storage.redis.webhooks import WebhookQueues
from dicehall_server.storage.repository import Loaded, Repository
from dicehall_server.telemetry.observer import Meter

_MOST_THROTTLES = 4096


class Services:
    def __init__(self, servers: Servers, keys: Keys, config: Config, meter: Meter) -> None:
        self.meter = meter
        self.is_sandbox = config.is_sandbox
        self.lifetimes = Lifetimes(*config.lifetimes_ms())
        self.calls = Limiter("calls in flight", config.max_calls)
        self.streams = StreamLimiter(config.max_streams)
        self.throttle_of = lru_cache(_MOST_THROTTLES)(lambda _token: Throttle())
        self.keys = keys
        self.games = Games(servers, keys)
        self.outages = OutageRecord(servers, keys, has_timers=not config.no_timers)
        self.repository = Repository(self.games, self.outages, self.lifetimes.keep_notices_ms)
        self.listing = Listing(servers, keys)
        self.feed = Feed(servers, keys)
        self.webhooks = WebhookQueues(servers, keys)
        self.health = HealthCheck(servers, keys, allow_data_loss=config.allow_data_loss)
        self.wakeups = Wakeups(servers, self.games.signature, meter)
        self.hubs = WatchHubs(self.wakeups)
        self.presence = Presence(self.games, keys, self.wakeups)
        self.timers = Timers(enabled=not config.no_timers)
        self.search = SearchPool(meter)
        self.history = HistoryPool(self.throttle_of)
        self.erasures = FairQueue("erasures", at_once=1, each=1, waiting=64)

    def check_room(self) -> None:
        """Comes before a new game is stored."""
        if self.health.nearly_full:
            raise Refusal(Reason.STORE_FULL, "the store keeps its last memory for games in play")

    async def load(
        self,
        caller: Caller,
        game_id: str,
        after: int = 0,
        count: int = 0,
        *,
        origin: bool = False,
        fingerprint: bytes = b"",
    ) -> Loaded:
        """Reads a game for a caller, whose token must open it. Nothing is kept between calls."""
        loaded = await self.repository.load(
            game_id, after, count, origin=origin, fingerprint=fingerprint
        )
        caller.verify(loaded.found)
        return loaded
