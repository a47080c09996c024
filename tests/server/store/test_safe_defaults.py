"""With no flag, no failover undoes a move, and no game is stored where it could be lost."""

import time
from urllib.request import urlopen

import grpc
import pytest

from dicehall import v1
from tests.harness import free_port, wait_until
from tests.harness.layouts import SingleLayout, ask
from tests.harness.relay import Relay
from tests.server.api import RESIGN, Api, clock, refused, roll


@pytest.fixture
def layout(tmp_path):
    with SingleLayout(tmp_path) as layout:
        yield layout


def measured(start_replica, redis):
    """A service, and a function that says how many Redis replicas it reports."""
    address = f"127.0.0.1:{free_port()}"

    def replicas():
        with urlopen(f"http://{address}/metrics") as page:
            lines = dict(line.rsplit(" ", 1) for line in page.read().decode().splitlines())
        return float(lines["dicehall_redis_replicas"])

    return Api(start_replica("--metrics-listen", address, redis=redis)), replicas


def resigns(api, game):
    try:
        api.act(game, RESIGN, seat=0, request_id="once")
    except grpc.RpcError:
        return False
    return True


def test_nothing_is_told_between_a_promotion_and_the_move_of_the_address(layout, start_replica):
    with Relay(layout.servers[0]) as address:
        url = f"redis://{address.address}"
        api, replicas = measured(start_replica, url)
        new, _ = layout.add_replica(), layout.add_replica()  # They join while it serves.
        wait_until(lambda: replicas() == 2)
        game = api.play(api.create(), 2)
        ask(new, "REPLICAOF", "NO", "ONE")
        assert not resigns(api, game)
        late = Api(start_replica(redis=url, prefix=api.replica.prefix, ready=False))
        time.sleep(3)  # Longer than a replica that says nothing is waited for.
        for each in (api, late):
            with refused("STORE_UNAVAILABLE"):
                each.get(game)  # The old primary holds the ending, and so the seed.
            assert "may be taking over" in each.replica.log()
        address.server = new
        wait_until(late.replica.is_serving, 30)
        assert late.get(game) == game
        wait_until(lambda: resigns(api, game), 30)


def test_play_goes_on_as_replicas_freeze_come_back_and_die(layout, start_replica):
    first, second = layout.add_replica(), layout.add_replica()
    api, replicas = measured(start_replica, layout.url)
    for change, left in [(first.pause, 1), (first.resume, 2), (second.kill, 1), (first.kill, 0)]:
        game = api.create()
        change()
        wait_until(lambda game=game: resigns(api, game), 30)
        wait_until(lambda left=left: replicas() == left and api.replica.is_serving(), 30)
    assert api.replica.log().count("play goes on without the Redis replica") == 3
    ask(layout.servers[0], "CONFIG", "RESETSTAT")
    api.play(api.create(), 3)
    assert "cmdstat_wait" not in ask(layout.servers[0], "INFO", "commandstats")


def test_a_replica_that_is_still_being_synced_holds_nobody_up(layout, start_replica, start_redis):
    (primary,) = layout.servers
    ask(primary, "CONFIG", "SET", "repl-diskless-sync-delay", 600)
    start_redis("--replicaof", "127.0.0.1", primary.port)
    wait_until(lambda: "wait_bgsave" in ask(primary, "INFO", "replication"))
    api = Api(start_replica(redis=primary))
    assert api.play(api.create(), 2).state.version == 2


def test_a_login_needs_wait_only_once_there_is_a_replica(layout, start_replica):
    ask(layout.servers[0], "ACL", "SETUSER", "default", "-wait")
    api = Api(start_replica(redis=layout.url))
    game = api.play(api.create(), 2)
    layout.add_replica()
    wait_until(lambda: "add +wait to its ACL" in api.replica.log() and not api.replica.is_serving())
    assert not resigns(api, game)
    assert resigns(
        Api(start_replica("--wait-replicas", 0, redis=layout.url, prefix=api.replica.prefix)), game
    )


def test_a_demoted_primary_is_not_read(start_redis, start_replica):
    redis = start_redis()
    api = Api(start_replica(redis=redis))
    game = api.create()
    ask(redis, "REPLICAOF", "127.0.0.1", redis.port)
    wait_until(lambda: "is a replica, not a primary" in api.replica.log())
    wait_until(lambda: not api.replica.is_serving())
    with refused("STORE_UNAVAILABLE"):
        api.get(game)
    ask(redis, "REPLICAOF", "NO", "ONE")
    wait_until(api.replica.is_serving)
    assert api.get(game) == game


@pytest.mark.parametrize(
    ("setting", "unsafe", "cure"),
    [("maxmemory-policy", "allkeys-lru", "noeviction"), ("appendonly", "no", "appendonly yes")],
)
def test_nothing_is_stored_in_a_redis_that_can_lose_it(
    start_redis, start_replica, setting, unsafe, cure
):
    redis = start_redis(f"--{setting}", unsafe, "--rename-command", "CONFIG", "")
    api = Api(start_replica(redis=redis, ready=False))
    with refused("STORE_UNAVAILABLE"):
        api.create()
    wait_until(lambda: "--allow-data-loss" in api.replica.log())
    (line,) = (line for line in api.replica.log().splitlines() if "--allow-data-loss" in line)
    assert cure in line
    assert (api.replica.is_serving(), ask(redis, "DBSIZE")) == (False, 0)


def test_no_clock_runs_out_while_a_primary_with_no_file_has_no_replica(layout, start_replica):
    (primary,), standby = layout.primaries(), layout.add_replica()
    ask(primary, "CONFIG", "SET", "appendonly", "no")
    api = Api(start_replica(redis=primary))
    game = api.create(settings=clock(4, on_timeout=v1.ON_TIMEOUT_FORFEIT))
    standby.kill()
    wait_until(lambda: "neither an append-only file nor a replica" in api.replica.log(), 30)
    time.sleep(4)
    ask(primary, "CONFIG", "SET", "appendonly", "yes")
    wait_until(api.replica.is_serving)
    assert api.act(game, roll()).game.state.version == 1
