"""The processes that a run plays on: Redis, two replicas, relays between, and a receiver."""

import asyncio
import math
import threading
import time
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from urllib.parse import urlsplit

import redis

from dicehall_server.storage.redis.keys import SHARDS, Keys
from tests.harness import Replica, wait_until
from tests.harness.forked import can_fork
from tests.harness.layouts import ClusterLayout, SentinelLayout, SingleLayout, ask
from tests.harness.receiver import Receiver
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
    socket_relays: list[Relay | None]  # The same for its HTTP port, if it has the socket.
    store_relays: list[Relay]  # One behind each, unless Sentinel or Cluster hands out addresses.
    receiver: Receiver  # Of the webhooks.
    calls: set[asyncio.Timeout] = field(default_factory=set)  # The players', in flight.
    loop: asyncio.AbstractEventLoop | None = None
    outages: list[tuple[int, int]] = field(default_factory=list)
    clock_jumps: list[tuple[int, int]] = field(default_factory=list)
    # A record of an outage that is made while the clock is wrong goes when it is put right.
    outage_or_jump: threading.Lock = field(default_factory=threading.Lock)
    is_mixed: bool = False
    _recorded: dict[str, dict[int, int]] = field(default_factory=dict)  # Ends, by key and start.

    def fronts(self):
        """For each replica, the relays in front of it."""
        pairs = zip(self.relays, self.socket_relays, strict=True)
        return [list(filter(None, pair)) for pair in pairs]

    def read_outages(self):
        """Adds what the service has recorded, and returns whether every primary answered."""
        return bool(self._read_each_shard(self._read_outages_of))

    def read_last_note(self):
        """When Redis last stored a replica's note that it is alive, or None if it does not say."""
        notes = self._read_each_shard(lambda shard, client: client.get(shard.alive))
        return max((int(note.split()[0]) for note in notes if note), default=None)

    def _read_each_shard(self, read):
        found = []
        try:
            for server in self.layout.primaries():
                with redis.Redis.from_url(server.url, socket_timeout=1) as client:
                    for shard in Keys(PREFIX).shards:
                        with suppress(redis.ResponseError):  # Another node holds this shard.
                            found.append(read(shard, client))
        except redis.RedisError:
            return []
        return found

    def _read_outages_of(self, shard, client):
        texts = *client.zrange(shard.older_outages, 0, -1), client.get(shard.outages) or b""
        times = list(map(int, b" ".join(texts).split()))
        spans = zip(times[::2], times[1::2], strict=True)
        past = (span for span in spans if span[1] <= now_ms())  # The others are jumps.
        self._recorded.setdefault(shard.outages, {}).update(past)

    def recorded_outages_of(self, game_id):
        return sorted(self._recorded.get(Keys(PREFIX).of(game_id).outages, {}).items())

    def cancel_calls(self):
        """From any thread."""

        def cancel():
            for call in self.calls:
                if not call.expired():
                    call.reschedule(0)

        self.loop.call_soon_threadsafe(cancel)


def now_ms():
    return math.ceil(time.time() * 1000)  # Redis's clock is this machine's, unless it is moved.


@contextmanager
def staged(setup, directory, env=None, *, movable_clock=False):
    with ExitStack() as stack:
        kind = SETUPS.get(setup, SingleLayout)
        layout = stack.enter_context(kind(directory, *_SHORT_LOG, movable_clock=movable_clock))
        if kind is SingleLayout:
            store_relays = [stack.enter_context(Relay(layout.servers[0])) for _ in range(2)]
            urls = [f"redis://{relay.address}" for relay in store_relays]
        else:
            store_relays, urls = [], [layout.url] * 2
        receiver = stack.enter_context(Receiver())
        releases = [install_previous_release() if setup == MIXED else None, None]
        replicas = [
            stack.enter_context(
                Replica(
                    directory,
                    # The changelog advises that flag for the previous release.
                    *(["--forgive-outages"] if release else receiver.flags),
                    redis_url=url,
                    prefix=PREFIX,
                    env=env,
                    http=True,
                    release=release,
                    forked=not release and can_fork(env),
                )
            )
            for url, release in zip(urls, releases, strict=True)
        ]
        relays = [stack.enter_context(Relay(replica)) for replica in replicas]
        socket_relays = [
            None if release else stack.enter_context(Relay(urlsplit(replica.url)))
            for replica, release in zip(replicas, releases, strict=True)
        ]
        wait_until(lambda: _count_webhook_cursors(layout) == SHARDS)  # Delivery has begun.
        parts = layout, replicas, relays, socket_relays, store_relays, receiver
        yield Stage(*parts, is_mixed=setup == MIXED)


def _count_webhook_cursors(layout):
    return sum(len(ask(server, "KEYS", "*:webhook-cursor") or ()) for server in layout.primaries())
