"""The processes that a run plays on: a Redis set-up, two replicas, and relays in between."""

import asyncio
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field

import redis

from dicehall_server.storage.redis.keys import Keys
from tests.harness import Replica
from tests.harness.layouts import ClusterLayout, SentinelLayout, SingleLayout
from tests.harness.relay import Relay
from tests.harness.release import install_previous_release

SETUPS = {"single": SingleLayout, "sentinel": SentinelLayout, "cluster": ClusterLayout}
MIXED = "mixed"  # A single Redis in mid-upgrade: one replica is of the previous release.
PREFIX = "faults"

_SHORT_LOG = "--auto-aof-rewrite-min-size", "8mb"  # A restart has little to read.


@dataclass
class Stage:
    layout: SingleLayout | SentinelLayout | ClusterLayout
    replicas: list[Replica]
    relays: list[Relay]  # One in front of each replica.
    store_relays: list[Relay]  # One behind each, unless Sentinel or Cluster hands out addresses.
    calls: set[asyncio.Timeout] = field(default_factory=set)  # The players', in flight.
    loop: asyncio.AbstractEventLoop | None = None
    outages: list[tuple[int, int]] = field(default_factory=list)
    _recorded: dict[str, dict[int, int]] = field(default_factory=dict)  # Ends, by key and start.

    def read_outages(self):
        """Adds what the service has recorded, and returns whether every primary answered."""
        try:
            for server in self.layout.primaries():
                with redis.Redis.from_url(server.url, socket_timeout=1) as client:
                    for key in client.keys(f"{PREFIX}:*:outages"):
                        times = list(map(int, client.get(key).split()))
                        spans = zip(times[::2], times[1::2], strict=True)
                        self._recorded.setdefault(key.decode(), {}).update(spans)
        except redis.RedisError:
            return False
        return True

    def recorded_outages_of(self, game_id):
        return sorted(self._recorded.get(Keys(PREFIX).of(game_id).outages, {}).items())

    def cancel_calls(self):
        """From any thread."""

        def cancel():
            for call in self.calls:
                if not call.expired():
                    call.reschedule(0)

        self.loop.call_soon_threadsafe(cancel)


@contextmanager
def staged(setup, directory, env=None):
    with ExitStack() as stack:
        layout = stack.enter_context(SETUPS.get(setup, SingleLayout)(directory, *_SHORT_LOG))
        if setup in ("single", MIXED):
            store_relays = [stack.enter_context(Relay(layout.servers[0])) for _ in range(2)]
            urls, flags = [f"redis://{relay.address}" for relay in store_relays], []
        else:
            store_relays, urls, flags = [], [layout.url] * 2, ["--wait-replicas", 1]
        releases = [install_previous_release() if setup == MIXED else None, None]
        flags += ["--forgive-outages"]
        replicas = [
            stack.enter_context(
                Replica(
                    directory,
                    *flags,
                    redis_url=url,
                    prefix=PREFIX,
                    env=env,
                    http=True,
                    release=release,
                )
            )
            for url, release in zip(urls, releases, strict=True)
        ]
        relays = [stack.enter_context(Relay(replica)) for replica in replicas]
        yield Stage(layout, replicas, relays, store_relays)
