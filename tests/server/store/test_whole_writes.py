"""A login that lacks a command makes a script write everything or nothing."""

from collections import defaultdict
from contextlib import contextmanager, suppress
from functools import partial

import grpc
import pytest
from redis import ResponseError

from dicehall_server.storage.redis import scripts
from dicehall_server.storage.redis.keys import Keys
from tests.harness import RedisServer, Replica
from tests.harness.redis_server import value_of
from tests.server.api import RESIGN, Api, clock, ludo, new_id, reason_of, seconds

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
    with Replica(
        tmp_path_factory.mktemp("replica"), redis_url=url, prefix="p", forked=True
    ) as replica:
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


def is_refused_whole(redis, command, game_id, call):
    """If it is refused for the lack of that command, it is then made again with it."""
    before = contents(redis, game_id)
    with lacking(redis, command):
        try:
            call()
            return False
        except grpc.RpcError as error:
            reason = reason_of(error)
    assert (reason, contents(redis, game_id)) == ("STORE_UNAVAILABLE", before), command
    call()
    return True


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
            call = partial(api.call, name, game_id=game_id, **fields)
            if is_refused_whole(redis, command, game_id, call):
                refusals[name].add(command)
    assert refusals["CreateGame"] >= {"del", "hset", "zadd"}
    assert refusals["Act"] >= {"hset", "rpush", "xadd", "zadd", "zrem", "zscore"}
    assert refusals["DeleteGame"] >= {"del", "zrem"}
    assert not any("publish" in commands for commands in refusals.values())


def test_a_table_is_joined_started_and_played_again_whole(api, redis):
    """The start and the end each make two notices in one write."""
    settings = clock(600) | {"wait": {"timeout": seconds(600)}, "bot_delay": seconds(10)}
    settings |= dict.fromkeys(["announce_seats", "announce_turns", "allow_rematch"], True)
    refusals = defaultdict(set)
    for command in [*COMMANDS, "publish"]:
        made = api.call("CreateGame", rules=ludo(), seats=[{"open": True}] * 2, settings=settings)
        game_id = made.game.id
        feed = Keys("p").of(game_id).feed
        steps = [
            ("JoinGame", {"player_id": "ann"}, 1),
            ("StartGame", {}, 2),
            ("Act", {"seat": 0, "actions": [RESIGN]}, 2),
        ]
        for name, fields, notices in steps:
            count = redis.client().xlen(feed)
            call = partial(api.call, name, game_id=game_id, **fields)
            if is_refused_whole(redis, command, game_id, call):
                refusals[name].add(command)
            assert redis.client().xlen(feed) == count + notices, (name, command)

        # A rematch is three writes, so a refusal may leave some. The next call does the rest.
        ann = api.using(api.call("GetTokens", game_id=game_id).seat_tokens[0])
        with lacking(redis, command), suppress(grpc.RpcError):
            ann.call("Rematch", game_id=game_id)
        again = ann.call("Rematch", game_id=game_id).game
        assert (api.get(made.game).next_game_id, again.state.version) == (again.id, 2), command
        api.call("CancelGame", game_id=again.id)
    for name in "JoinGame", "StartGame", "Act":
        assert refusals[name] >= {"hset", "rpush", "xadd", "xlen", "zadd"}
        assert "publish" not in refusals[name]


def test_a_signal_that_redis_refuses_is_refused_and_uses_up_no_turn(api, redis):
    made = api.call("CreateGame", rules=ludo())
    send = partial(
        api.using(made.seat_tokens[0]).call, "SendSignal", game_id=made.game.id, code="a"
    )
    assert is_refused_whole(redis, "set", made.game.id, send)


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
