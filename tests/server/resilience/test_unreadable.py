"""One game is damaged in the store."""

import zlib

import msgspec
import pytest

from dicehall import v1
from dicehall_server.storage import schema
from dicehall_server.storage.redis.keys import Keys, shard_of
from tests.harness import wait_until
from tests.harness.redis_server import value_of
from tests.server.api import RESIGN, Api, clock, listed, new_id, notices, refused

CALLS = {
    "GetGame": {},
    "GetTokens": {},
    "WatchGame": {"after_version": 0},
    "ListEvents": {},
    "ExportGame": {},
    "Act": {"seat": 0, "actions": [RESIGN]},
    "UpdateSeat": {"seat": 0, "value": {"player_id": "new"}},
    "CancelGame": {},
    "CreateGame": {"rules": {"tric_trac": {}}},
}
HISTORY = ["WatchGame", "ListEvents", "ExportGame"]
WRITES = ["Act", "UpdateSeat", "CancelGame"]

# A command on the game's hash or its list of events, and the calls that it spoils.
DAMAGE = {
    "record garbled": (["HSET", "game", "record", b"\xc1\xff"], CALLS),
    "record missing": (["HDEL", "game", "record"], CALLS),
    "format garbled": (["HSET", "game", "format", b"\xff"], CALLS),
    "format missing": (["HDEL", "game", "format"], CALLS),
    "revision missing": (["HDEL", "game", "revision"], CALLS),
    "game of the wrong type": (["SET", "game", "text"], CALLS),
    "origin garbled": (["HSET", "game", "origin", b"\xc1\xff"], ["ExportGame"]),
    "event garbled": (["LSET", "events", 1, b"\xc1\xff"], HISTORY),
    "event missing": (["LPOP", "events"], HISTORY + WRITES),
    "events missing": (["DEL", "events"], HISTORY + WRITES),
    "events of the wrong type": (["SET", "events", "text"], HISTORY + WRITES),
}


class Stored:
    """A game with its own player and label, and its keys."""

    def __init__(self, api, redis_server, **fields):
        self.api, self.client, self.mark = api, redis_server.client(), new_id()
        fields |= {"seats": [{"player_id": self.mark}, {}], "labels": {"mark": self.mark}}
        self.game = api.play(api.create(**fields), 3)
        self.shard = Keys(api.replica.prefix).of(self.game.id)
        self.keys = {
            "game": self.shard.game(self.game.id),
            "events": self.shard.events(self.game.id),
        }

    def damage(self, command, key, *args):
        self.client.execute_command(command, self.keys[key], *args)

    def call(self, name):
        reply = self.api.call(name, game_id=self.game.id, **CALLS.get(name, {}))
        return next(reply) if name == "WatchGame" else reply

    def dump(self):
        return [value_of(self.client, key) for key in self.keys.values()]

    def traces(self):
        sets = [self.shard.due, *self.client.keys(self.shard.index("*"))]
        members = [key for key in sets if self.client.zscore(key, self.game.id) is not None]
        return members + [key for key in self.keys.values() if self.client.exists(key)]

    def neighbour(self, **fields):
        ids = iter(new_id, None)
        game_id = next(each for each in ids if shard_of(each) == self.shard.number)
        return self.api.create(game_id=game_id, labels={"mark": self.mark}, **fields)


@pytest.mark.parametrize(("command", "spoiled"), DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_game_is_refused_left_alone_and_deleted_whole(
    api, redis_server, command, spoiled
):
    stored = Stored(api, redis_server)
    neighbour = stored.neighbour()
    stored.damage(*command)
    before = stored.dump()
    for name in spoiled:
        with refused("UNREADABLE_GAME"):
            stored.call(name)
    still_listed = [] if "GetGame" in spoiled else [stored.game.id]
    assert listed(api, label=f"mark={stored.mark}") == [neighbour.id, *still_listed]
    assert stored.dump() == before
    assert stored.game.id in api.replica.log()

    stored.call("DeleteGame")
    if command[:2] == ["SET", "game"]:  # The names of its indexes went with the hash.
        assert listed(api, label=f"mark={stored.mark}", player_id=stored.mark) == []
    assert stored.traces() == []
    assert api.play(neighbour, 2).state.version == 2


@pytest.mark.parametrize("field", ["revision", "uid", "indexes"])
def test_a_garbled_header_field_spoils_nothing(api, redis_server, field):
    stored = Stored(api, redis_server)
    stored.damage("HSET", "game", field, b"\xff{junk}")
    ended = stored.call("Act").game
    stored.damage("HSET", "game", field, b"\xff{junk}")
    assert api.get(ended) == ended
    stored.call("DeleteGame")
    assert stored.traces() == []


def test_one_changed_bit_anywhere_in_a_record_is_noticed(api, redis_server):
    stored = Stored(api, redis_server)
    record = stored.client.hget(stored.keys["game"], "record")
    for index, byte in enumerate(record):
        stored.damage(
            "HSET", "game", "record", record[:index] + bytes([byte ^ 1]) + record[index + 1 :]
        )
        with refused("UNREADABLE_GAME"):
            stored.call("GetGame")
    stored.call("DeleteGame")


def test_a_game_in_a_newer_format_is_left_alone_until_it_has_ended(api, redis_server):
    stored = Stored(api, redis_server)
    stored.damage("HSET", "game", "format", 7)
    before = stored.dump()
    for name in CALLS:
        with refused("UNREADABLE_GAME", "format 7"):
            stored.call(name)
    with refused("GAME_ACTIVE", "format 7"):
        stored.call("DeleteGame")
    assert listed(api, label=f"mark={stored.mark}") == []
    assert stored.dump() == before

    stored.damage("HSET", "game", "format", schema.FORMAT)
    stored.call("CancelGame")
    stored.damage("HSET", "game", "format", 7)
    stored.call("DeleteGame")
    assert stored.traces() == []


def test_an_active_game_with_a_newer_event_is_not_deleted(api, redis_server):
    stored = Stored(api, redis_server)
    unknown = msgspec.msgpack.encode({"of the future": 1})
    stored.damage("LSET", "events", 1, unknown + zlib.crc32(unknown).to_bytes(4))
    with refused("GAME_ACTIVE", "newer release"):
        stored.call("DeleteGame")
    stored.call("CancelGame")
    stored.call("DeleteGame")


def test_damaged_games_that_fall_due_hold_up_no_timer_or_notice(start_replica, redis_server):
    api = Api(start_replica())
    damaged = []
    for command, spoiled in DAMAGE.values():
        if "Act" in spoiled:
            stored = Stored(api, redis_server, settings=clock(2, max_timeouts=1))
            stored.damage(*command)
            damaged.append((stored, stored.dump()))
    timed = [stored.neighbour(settings=clock(2.2, max_timeouts=1)) for stored, _ in damaged]
    results, _ = notices(api.call("WatchFeed"), len(timed))
    assert {notice.uid for notice in results} == {game.uid for game in timed}
    assert {notice.result.outcome.reason for notice in results} == {v1.END_REASON_NO_SHOW}
    wait_until(lambda: "due work failed" in api.replica.log())
    assert all(stored.dump() == before for stored, before in damaged)
    assert "Traceback" not in api.replica.log()
