"""Redis goes away, fills up, or loses a reply."""

import os
import signal
import time
from types import SimpleNamespace
from urllib.request import urlopen

import grpc
import psutil
import pytest

from dicehall import v1
from dicehall_server.storage.redis import scripts
from tests.harness import Replica, free_port, wait_until
from tests.harness.layouts import SingleLayout, ask
from tests.harness.relay import Relay
from tests.server.api import RESIGN, Api, clock, listed, ludo, notices, refused, roll

OUTAGES = pytest.mark.parametrize(("down", "up"), [("kill", "start"), ("pause", "resume")])


def answers(api, name, **fields):
    try:
        api.call(name, **fields)
    except grpc.RpcError:
        return False
    return True


def assert_out_of_service(api):
    with refused("STORE_UNAVAILABLE"):
        api.create()
    wait_until(lambda: not api.replica.is_serving())
    assert not api.replica.is_serving("dicehall.v1.GameService")
    assert api.replica.is_serving("liveness")
    with refused("STORE_UNAVAILABLE"):  # Within less than the wait for a silent Redis.
        api.stub.GetGame(v1.GetGameRequest(game_id="any"), timeout=1.5)
    with refused("STORE_UNAVAILABLE"):
        next(api.call("WatchFeed"))


@OUTAGES
def test_calls_fail_fast_without_redis_and_all_recovers(start_redis, start_replica, down, up):
    redis = start_redis()
    api = Api(start_replica(redis=redis))
    game, timed = api.play(api.create(), 3), api.create(settings=clock(0.5, max_timeouts=1))
    getattr(redis, down)()
    assert_out_of_service(api)
    getattr(redis, up)()
    wait_until(api.replica.is_serving)
    assert api.get(game) == game
    assert api.ending(timed).state.outcome.reason == v1.END_REASON_NO_SHOW
    assert api.replica.log().count("the store is unavailable") == 1
    assert "Traceback" not in api.replica.log()


@OUTAGES
def test_the_service_can_start_before_redis(start_redis, start_replica, down, up):
    redis = start_redis()
    getattr(redis, down)()
    api = Api(start_replica(redis=redis, ready=False))
    assert not api.replica.is_serving()
    assert_out_of_service(api)
    getattr(redis, up)()
    wait_until(api.replica.is_serving)
    assert api.play(api.create(), 2).state.version == 2


def test_the_local_redis_is_started_again_each_time_it_dies(tmp_path):
    with Replica(tmp_path) as replica:
        api, children = Api(replica), psutil.Process(replica.pid).children
        game = api.create()
        for _ in range(2):
            game = api.play(game, 2)
            (server,) = children()
            os.kill(server.pid, signal.SIGKILL)
            wait_until(lambda old=server: children() not in ([], [old]))
            wait_until(lambda: answers(api, "ListGames"))
            assert api.get(game) == game
        (server,) = children()
        assert replica.stop() == 0
        assert not server.is_running()
        assert replica.log().count("the local Redis exited") == 2


def test_a_local_store_with_no_room_says_so_first_and_waits_for_room(tmp_path):
    with Replica(tmp_path) as replica:
        api, service = Api(replica), psutil.Process(replica.pid)
        game = api.play(api.create(), 2)
        soft, hard = service.rlimit(psutil.RLIMIT_FSIZE)
        service.rlimit(psutil.RLIMIT_FSIZE, (32_000, hard))  # This leaves room for its log.
        service.children()[0].rlimit(psutil.RLIMIT_FSIZE, (1, hard))
        with refused("STORE_UNAVAILABLE"):
            api.play(game, 1)
        wait_until(lambda: not replica.is_serving() and "local store is full" in replica.log())
        assert service.children() == []
        service.rlimit(psutil.RLIMIT_FSIZE, (soft, hard))
        wait_until(replica.is_serving)
        assert api.play(game, 1).state.version == 3
        assert replica.log().count("local store is full") == 1


def refuse_for_want_of_replicas(redis):
    ask(redis, "CONFIG", "SET", "min-replicas-to-write", 1)
    return lambda: ask(redis, "CONFIG", "SET", "min-replicas-to-write", 0)


def refuse_for_a_failed_snapshot(redis):
    (redis.directory / "dump.rdb").mkdir()
    ask(redis, "CONFIG", "SET", "save", "3600 1")
    ask(redis, "BGSAVE")
    return lambda: ask(redis, "CONFIG", "SET", "save", "")


def refuse_by_acl(redis):
    ask(redis, "ACL", "SETUSER", "default", "-rpush")
    return lambda: ask(redis, "ACL", "SETUSER", "default", "+rpush")


@pytest.mark.parametrize(
    ("refuse", "words"),
    [
        (refuse_for_want_of_replicas, "NOREPLICAS Not enough good replicas"),
        (refuse_for_a_failed_snapshot, "MISCONF"),
        (refuse_by_acl, "may not run RPUSH"),
    ],
)
def test_a_redis_that_refuses_writes_is_reported_and_still_read(
    start_redis, start_replica, refuse, words
):
    redis, metrics = start_redis(), f"127.0.0.1:{free_port()}"
    api = Api(start_replica("--metrics-listen", metrics, redis=redis))
    game = api.play(api.create(), 2)
    relent = refuse(redis)
    wait_until(lambda: not api.replica.is_serving())  # Though nobody has tried to write.
    with refused("STORE_UNAVAILABLE"):
        api.play(game, 1)
    assert api.get(game) == game
    checks = redis.client().info("commandstats")["cmdstat_info"]["calls"]
    time.sleep(1.2)  # Time for the log to repeat itself, and for the subscriber to ping.
    assert redis.client().info("commandstats")["cmdstat_info"]["calls"] > checks + 1
    with urlopen(f"http://{metrics}/metrics") as page:
        lines = page.read().decode().splitlines()
    assert {"dicehall_redis_up 0.0", "dicehall_redis_subscriber_up 1.0"} <= set(lines)
    relent()
    wait_until(api.replica.is_serving)
    assert api.play(game, 1).state.version == 3
    assert api.replica.log().count(words) == 1


@pytest.mark.parametrize("flags", [(), ("--wait-replicas", 1)])
def test_moves_are_stored_again_when_the_address_moves_to_a_new_primary(
    tmp_path, start_replica, flags
):
    with SingleLayout(tmp_path) as layout, Relay(layout.switch_over()) as address:
        api = Api(start_replica(*flags, redis=f"redis://{address.address}"))
        game = api.play(api.create(), 2)
        address.server = layout.switch_over()
        move = {"game_id": game.id, "actions": [RESIGN], "seat": 0, "request_id": "once"}
        wait_until(lambda: answers(api, "Act", **move), 5)
        assert len(api.events(game)) == 3


@pytest.mark.parametrize("old_setting", ["replica-read-only", "replica-serve-stale-data"])
def test_every_connection_follows_the_address_though_nobody_writes(
    tmp_path, start_replica, old_setting
):
    with SingleLayout(tmp_path) as layout, Relay(layout.servers[0]) as address:
        old, api = address.server, Api(start_replica(redis=f"redis://{address.address}"))
        game = api.create()
        watch = api.watch(game)
        next(watch)
        ask(old, "CONFIG", "SET", old_setting, "no")
        address.server = new = layout.switch_over()
        ask(old, "REPLICAOF", "127.0.0.1", old.port)  # It no longer passes on any wake-up.
        channels = "PUBSUB", "CHANNELS", f"*{game.id}"
        wait_until(lambda: ask(new, *channels) and not ask(old, *channels))
        wait_until(api.replica.is_serving)
        assert Api(start_replica(redis=new)).act(game, RESIGN, seat=0).game == next(watch).game


def test_a_full_redis_refuses_new_games_first_and_still_reads_and_deletes(
    start_redis, start_replica
):
    redis = start_redis("--appendonly", "no")
    client, api = redis.client(), Api(start_replica("--allow-data-loss", redis=redis))
    ended, game = api.act(api.create(), RESIGN, seat=0).game, api.create()
    client.setrange("ballast", 30_000_000, "x")
    client.config_set("maxmemory", int(client.info("memory")["used_memory"] / 0.95))
    wait_until(lambda: "near its maxmemory" in api.replica.log())
    with refused("STORE_FULL"):
        api.create()
    game = api.play(game, 4)

    client.config_set("maxmemory", 10_000_000)
    client.script_flush()
    with refused("STORE_FULL"):
        api.play(game, 1)
    assert api.get(game) == next(api.watch(game)).game == game
    assert len(api.events(game)) == 4
    assert notices(api.call("WatchFeed"), 1)[0][0].uid == ended.uid
    api.call("DeleteGame", game_id=ended.id)
    assert listed(api) == [game.id]
    assert api.replica.is_serving()

    client.delete("ballast")
    wait_until(lambda: answers(api, "CreateGame", rules=ludo()))
    assert api.play(game, 1).state.version == 5


class CommitLoser(Relay):
    """Lets the first commit through, and then no reply on its connection."""

    armed = False

    def _pump(self, source, sink, is_reply):
        def receive(size):
            data = source.recv(size)
            if self.armed and scripts.COMMIT.sha.encode() in data:
                self.armed = False
                self.mute()
            return data

        ends = source if is_reply else SimpleNamespace(recv=receive, shutdown=source.shutdown)
        super()._pump(ends, sink, is_reply)


def test_a_retry_after_a_lost_reply_gets_the_same_dice(start_redis, start_replica):
    with CommitLoser(start_redis()) as relay:
        api = Api(start_replica(redis=f"redis://{relay.address}"))
        game = api.create(ludo(dice_count=4))
        relay.armed = True
        with refused("STORE_UNAVAILABLE", "same request_id"):
            api.act(game, roll(entropy="first"), seat=0, request_id="once")
        wait_until(lambda: answers(api, "GetGame", game_id=game.id))
        (stored,) = api.events(game)
        retry = api.act(game, roll(entropy="second"), seat=0, request_id="once")
        assert (retry.replayed, list(retry.events), api.events(game)) == (True, [stored], [stored])
