"""Every fault. Each strikes, and returns once it has undone what it did."""

import itertools
import time
from collections.abc import Callable
from contextlib import contextmanager
from typing import NamedTuple

from redis.crc import key_slot

from dicehall_server.storage.redis.keys import Keys
from tests.faults.history import JUMP_MS
from tests.faults.stage import MIXED, PREFIX, SETUPS, now_ms
from tests.harness import wait_until
from tests.harness.layouts import ask

_ON_ITS_WAY_MS = 50
_OTHER_FLAGS = (
    ("--forgive-outages", "--keep-notices", "7d", "--keep-ended", "7d"),
    ("--no-timers",),
)


def replica_killed(stage, rng):
    replica = rng.choice(stage.replicas)
    replica.kill()
    replica.start(ready=False)


def replica_paused(stage, rng):
    with _paused([rng.choice(stage.replicas)]):
        time.sleep(rng.uniform(0.2, 1.3))  # At times longer than a client waits for an attempt.


def every_replica_paused(stage, rng):
    """A write that is on its way can be held up by another fault. The outage starts after it."""
    with stage.outage_or_jump, _paused(stage.replicas):
        start_ms = now_ms() + _ON_ITS_WAY_MS
        time.sleep(1)
        _outage(stage, rng, max(start_ms, wait_until(stage.read_last_note, 60)))


def rolling_restart(stage, rng):
    for replica in stage.replicas:
        assert replica.stop() == 0, replica.log()
        replica.start()


def flags_differ(stage, rng):
    """One replica runs with other flags, and then with the defaults again."""
    replica = stage.replicas[-1]
    for flags, seconds in ((rng.choice(_OTHER_FLAGS), 1), ((), 0)):
        assert replica.stop() == 0, replica.log()
        replica.start(more_flags=flags)
        time.sleep(seconds)


def client_link_delayed(stage, rng):
    _delay(rng, *rng.choice(stage.fronts()))


def client_link_cut(stage, rng):
    for relay in itertools.chain(*stage.fronts()):
        relay.cut()


def client_reply_lost(stage, rng):
    _lose_replies(rng, *rng.choice(stage.fronts()))


def receiver_down(stage, rng):
    stage.receiver.stop()
    _a_moment(rng)
    stage.receiver.start()


def receiver_slow(stage, rng):
    """Its last answers are still on their way when the next fault strikes."""
    _answer_with(stage, rng, lambda _: time.sleep(2) or 204)


def receiver_refuses_a_game(stage, rng):
    """The game is the first that it hears of."""
    heard = []

    def answer(attempt):
        heard.append(attempt.game_id)
        return 500 if attempt.game_id == heard[0] else 204

    _answer_with(stage, rng, answer)


def redis_killed(stage, rng):
    """It is started again at once, which on Sentinel and Cluster races with a failover."""
    server = rng.choice(stage.layout.primaries())
    server.kill()
    server.start()
    stage.layout.settle()


def scripts_flushed(stage, rng):
    _tell_primaries(stage, "SCRIPT", "FLUSH")


def subscribers_disconnected(stage, rng):
    _tell_primaries(stage, "CLIENT", "KILL", "TYPE", "pubsub")


def memory_full(stage, rng):
    server = rng.choice(stage.layout.primaries())
    assert ask(server, "CONFIG", "SET", "maxmemory", 1)
    _a_moment(rng)
    assert ask(server, "CONFIG", "SET", "maxmemory", 0)


def memory_full_for_long(stage, rng):
    stage.layout.settle()
    servers = stage.layout.primaries()
    with stage.outage_or_jump:
        assert all(ask(server, "CONFIG", "SET", "maxmemory", 1) for server in servers)
        _outage(stage, rng, now_ms() + _ON_ITS_WAY_MS)
        assert all(ask(server, "CONFIG", "SET", "maxmemory", 0) for server in servers)


def writes_refused(stage, rng):
    server = rng.choice(stage.layout.primaries())
    assert ask(server, "CONFIG", "SET", "min-replicas-to-write", 9)
    _a_moment(rng)
    assert ask(server, "CONFIG", "SET", "min-replicas-to-write", 0)


def command_denied(stage, rng):
    """A commit needs each of these after its first write."""
    server = rng.choice(stage.layout.primaries())
    for command in rng.sample(["hset", "zadd", "zrem", "xadd"], 4):
        assert ask(server, "ACL", "SETUSER", "default", f"-{command}")
        time.sleep(0.1)
        assert ask(server, "ACL", "SETUSER", "default", "+@all")


def redis_link_delayed(stage, rng):
    if stage.store_relays:
        _delay(rng, rng.choice(stage.store_relays))
    else:
        with _paused([rng.choice(stage.layout.primaries())]):
            _a_moment(rng)


def redis_link_cut(stage, rng):
    _tell_primaries(stage, "CLIENT", "KILL", "TYPE", "normal")


def redis_reply_lost(stage, rng):
    if stage.store_relays:
        _lose_replies(rng, rng.choice(stage.store_relays))
    else:  # Commits are made and wait for their confirmation, which then has no way back.
        primaries = stage.layout.primaries()
        with _paused([server for server in stage.layout.servers if server not in primaries]):
            _a_moment(rng)
            for server in primaries:
                ask(server, "CLIENT", "KILL", "TYPE", "normal")


def calls_cancelled(stage, rng):
    with _paused(stage.layout.primaries()):
        _a_moment(rng)
        stage.cancel_calls()
        time.sleep(0.1)


def failover(stage, rng):
    stage.layout.settle()
    stage.layout.fail_over(rng.randrange(len(stage.layout.primaries())))


def planned_failover(stage, rng):
    """Of a healthy primary with two replicas."""
    stage.layout.settle()
    stage.layout.hand_over()


def clock_jumped(stage, rng):
    """Redis's clock jumps ahead, and is put right."""
    (primary,) = stage.layout.primaries()
    with stage.outage_or_jump:
        _wait_for_service(primary)
        stage.read_outages()
        start_ms = now_ms() - 1
        primary.move_clock(JUMP_MS // 1000)
        time.sleep(rng.uniform(0.2, 1.2))
        primary.move_clock(0)
        stage.clock_jumps.append((start_ms, now_ms()))
        _wait_for_service(primary)


def address_moved(stage, rng):
    """A failover behind one address, which breaks no connection."""
    primary = stage.layout.switch_over()
    for relay in stage.store_relays:
        relay.server = primary


def slots_moved(stage, rng):
    stage.layout.settle()
    for shard in rng.sample(Keys(PREFIX).shards, 4):
        stage.layout.move_slot(key_slot(shard.due.encode()), keys_at_once=3)


class Fault(NamedTuple):
    strike: Callable
    lane: str  # Faults in one lane take turns, and those in different lanes overlap.
    setups: tuple[str, ...] = (*SETUPS, MIXED)

    @property
    def name(self):
        return self.strike.__name__


FAULTS = (
    Fault(replica_killed, "service"),
    Fault(replica_paused, "service"),
    Fault(every_replica_paused, "service"),
    Fault(rolling_restart, "service"),
    Fault(flags_differ, "service"),
    Fault(client_link_delayed, "service"),
    Fault(client_link_cut, "service"),
    Fault(client_reply_lost, "service"),
    Fault(receiver_down, "service"),
    Fault(receiver_slow, "service"),
    Fault(receiver_refuses_a_game, "service"),
    Fault(redis_killed, "store"),
    Fault(scripts_flushed, "store"),
    Fault(subscribers_disconnected, "store"),
    Fault(memory_full, "store"),
    Fault(memory_full_for_long, "store"),
    Fault(writes_refused, "store"),
    Fault(command_denied, "store"),
    Fault(redis_link_delayed, "store"),
    Fault(redis_link_cut, "store"),
    Fault(redis_reply_lost, "store"),
    Fault(calls_cancelled, "store"),
    Fault(failover, "store", ("sentinel", "cluster")),
    Fault(planned_failover, "store", ("sentinel", "cluster")),
    Fault(clock_jumped, "store", ("single",)),
    Fault(address_moved, "store", ("single",)),
    Fault(slots_moved, "store", ("cluster",)),
)


def _wait_for_service(primary):
    """Until it notes that it is alive at the true time, with no outage that may still go on."""
    since_ms = now_ms()

    def has_noted():
        alive_ms, lapses_ms = map(int, ask(primary, "GET", Keys(PREFIX).shards[0].alive).split())
        return since_ms <= alive_ms <= now_ms() and lapses_ms - alive_ms >= 2000

    wait_until(has_noted, 45)


def _a_moment(rng):
    time.sleep(rng.uniform(0.1, 0.4))


def _answer_with(stage, rng, answer):
    usual, stage.receiver.answer = stage.receiver.answer, answer
    _a_moment(rng)
    stage.receiver.answer = usual


def _outage(stage, rng, start_ms):
    time.sleep(max(0, (start_ms - now_ms()) / 1000 + rng.uniform(2.1, 2.6)))
    stage.outages.append((start_ms, now_ms()))


def _delay(rng, *relays):
    delay_s = rng.uniform(0.02, 0.2)
    for relay in relays:
        relay.delay_s = delay_s
    time.sleep(0.5)
    for relay in relays:
        relay.delay_s = 0


def _lose_replies(rng, *relays):
    for relay in relays:
        relay.mute()
    _a_moment(rng)
    for relay in relays:
        relay.cut()


def _tell_primaries(stage, *command):
    for server in stage.layout.primaries():
        ask(server, *command)


@contextmanager
def _paused(processes):
    for process in processes:
        process.pause()
    try:
        yield
    finally:
        for process in processes:
            process.resume()
