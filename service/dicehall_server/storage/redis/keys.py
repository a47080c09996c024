"""Every name in Redis. The names, the shard count and the hash are part of the stored format.

All the keys of a shard share a hash tag, so one script can change any of them, on Cluster too.
"""

import hashlib
from functools import lru_cache

SHARDS = 64


@lru_cache(4096)  # A call asks several times.
def shard_of(game_id: str) -> int:
    return hashlib.sha256(game_id.encode()).digest()[0] % SHARDS


class ShardKeys:
    def __init__(self, prefix: str, number: int) -> None:
        self.number = number
        self._base = f"{prefix}:{{{number:02}}}:"
        self.due = self._base + "due"  # Sorted set: game ids, by when they need the service.
        self.clocks = self._base + "clocks"  # Sorted set: those of `due` that are on a clock.
        self.feed = self._base + "feed"  # Stream of notices.
        self.trimmed = self._base + "trimmed"  # String: the id of the last notice dropped.
        self.blanked = self._base + "blanked"  # Sorted set: the erased seats of notices, by time.
        self.barrier = self._base + "barrier"  # String: written only so that WAIT has a write.
        self.alive = self._base + "alive"  # String: when it was last served, and when that lapses.
        self.outages = self._base + "outages"  # String: the starts and ends of the latest outages.
        self.older_outages = self._base + "older-outages"  # Sorted set: the rest, by their ends.
        self.webhooks = [
            self._base + "webhook-cursor",  # String: the last notice that was queued.
            self._base + "webhook-queue",  # Sorted set: each undelivered notice, after its game.
            self._base + "webhook-heads",  # Sorted set: game ids, by their first notice's time.
            self._base + "webhook-new",  # Sorted set: game ids, by when to send that notice.
            self._base + "webhook-failing",  # Sorted set: the same, once it has failed.
            self._base + "webhook-failures",  # Sorted set: how often and why, after the game.
        ]

    def game(self, game_id: str) -> str:
        """Hash: the game's record, and all else but its events. Also the channel of its writes."""
        return f"{self._base}game:{game_id}"

    def events(self, game_id: str) -> str:
        """List: the event with version n is at index n - 1."""
        return f"{self._base}events:{game_id}"

    def lease(self, game_id: str) -> str:
        """String that expires: the due time whose work some process has taken on."""
        return f"{self._base}lease:{game_id}"

    def presence(self, game_id: str) -> str:
        """String that expires: the seats online in each process. Also the channel of changes."""
        return f"{self._base}presence:{game_id}"

    def signalled(self, game_id: str, seat: int) -> str:
        """String that expires: the seat has sent a signal within the last second."""
        return f"{self._base}signalled:{game_id}:{seat}"

    def index(self, name: str) -> str:
        """Sorted set: game ids, by the microsecond of their creation."""
        return f"{self._base}index:{name}"


class Keys:
    def __init__(self, prefix: str) -> None:
        self.feed_channel = f"{prefix}:feed"
        self.shards = [ShardKeys(prefix, number) for number in range(SHARDS)]
        self.feed_id = f"{prefix}:{{00}}:feed-id"  # String: random, and set once.
        self.roster = f"{prefix}:{{00}}:roster"  # String: the Redis replicas that must confirm.

    def of(self, game_id: str) -> ShardKeys:
        return self.shards[shard_of(game_id)]
