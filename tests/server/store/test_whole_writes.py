"""A login that lacks a command makes a script write everything or nothing."""

from contextlib import contextmanager

import grpc
import pytest
from redis import ResponseError

from dicehall_server.storage.redis import scripts
from dicehall_server.storage.redis.keys import Keys
from tests.harness import RedisServer, Replica
from tests.harness.redis_server import value_of
from tests.server.api import RESIGN, Api, clock, new_id, reason_of

COMMANDS = "del hget hmget hset llen rpush xadd xlen zadd zcard zrem zscore".split()  # noqa: SIM905
TABLE = {"seats": [{"player_id": "ann"}, {}], "settings": clock(600)}


@pytest.fixture(scope="module")
def redis(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis")) as server:
        server.client().execute_command("ACL", "SETUSER", "app", "on", ">pw", "~*", "&*", "+@all")
        yield server


@pytest.fixture(scope="module")
def api(redis, tmp_path_factory):
    url = redis.url.replace("//", "//app:pw@")
    with Replica(tmp_path_factory.mktemp("replica"), redis_url=url, prefix="p") as replica:
        yield Api(replica)


@contextmanager
def lacking(redis, command):
    redis.client().execute_command("ACL", "SETUSER", "app", f"-{command}")
    yield
    redis.client().execute_command("ACL", "SETUSER", "app", f"+{command}")


def contents(redis, game_id):
    client, shard = redis.client(), Keys("p").of(game_id)
    keys = [shard.game(game_id), shard.events(game_id), shard.due, shard.clocks, shard.feed]
    return {key: value_of(client, key) for key in keys + client.keys(shard.index("*"))}


def test_a_call_is_stored_whole_or_refused_whole(api, redis):
    refusals = {"CreateGame": set(), "Act": set(), "DeleteGame": set()}
    for command in [*COMMANDS, "publish"]:
        game_id = new_id()
        requests = {
            "CreateGame": {"rules": {"tric_trac": {}}, **TABLE},
            "Act": {"seat": 0, "actions": [RESIGN]},
            "DeleteGame": {},
        }
        for name, fields in requests.items():
            before, reason = contents(redis, game_id), None
            with lacking(redis, command):
                try:
                    api.call(name, game_id=game_id, **fields)
                except grpc.RpcError as error:
                    reason = reason_of(error)
            if reason:
                assert (reason, contents(redis, game_id)) == ("STORE_UNAVAILABLE", before), command
                refusals[name].add(command)
                api.call(name, game_id=game_id, **fields)
    assert refusals["CreateGame"] >= {"del", "hset", "zadd"}
    assert refusals["Act"] >= {"hset", "rpush", "xadd", "zadd", "zrem", "zscore"}
    assert refusals["DeleteGame"] >= {"del", "zrem"}
    assert not any("publish" in commands for commands in refusals.values())


@pytest.mark.parametrize(
    ("script", "keys", "args", "command"),
    [
        (scripts.TRIM_FEED, ["feed", "trimmed", "blanked"], [1, 50], "xtrim"),
        (scripts.TRIM_FEED, ["feed", "trimmed", "blanked"], [1, 50], "xlen"),
        (scripts.RESCHEDULE, ["game", "due", "clocks"], ["a", "r1", 5, ""], "zrem"),
        (scripts.POSTPONE, ["game", "due", "clocks"], ["a", "", 5], "hmget"),
        (scripts.DELETE, ["game", "events", "lease", "due"], ["a", ""], "hmget"),
    ],
)
def test_the_services_own_upkeep_writes_nothing_when_refused(redis, script, keys, args, command):
    client, names = redis.client(), ["game", "due", "clocks", "feed", "trimmed"]
    client.delete(*names)
    client.hset("game", "revision", "r1")
    client.zadd("due", {"a": 1})
    client.zadd("clocks", {"a": 1})
    client.xadd("feed", {"1": "old"}, id="1-0")
    before = [value_of(client, name) for name in names]
    app = client.from_url(redis.url.replace("//", "//app:pw@"))
    with app, lacking(redis, command), pytest.raises(ResponseError, match=r"(?i)login|acl|user"):
        app.eval(script.source, len(keys), *keys, *args)
    assert [value_of(client, name) for name in names] == before
