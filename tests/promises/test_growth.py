"""What this release does with data and requests that come from a later one."""

import zlib

import msgspec
import pytest

from dicehall import v1
from dicehall_rules import ludo as ludo_rules
from dicehall_server.domain import model, settings
from dicehall_server.storage import fingerprints, schema
from dicehall_server.storage.redis.keys import Keys
from tests.server.api import RESIGN, Api, clock, ludo, refused

UNKNOWN_FIELD = b"\xf8\x3e\x01"  # Field 1007, set to 1.


def changed(stored, path, value):
    """Stored bytes with a good checksum. The value is set at the path, or appended there."""
    whole = msgspec.msgpack.decode(stored[:-4])
    *parents, last = path
    inner = whole
    for index in parents:
        inner = inner[index]
    if last is None:
        inner.extend([None] * 8 + [value])
    else:
        inner[last] = value
    packed = msgspec.msgpack.encode(whole)
    return packed + zlib.crc32(packed).to_bytes(4)


@pytest.mark.parametrize(
    ("path", "value"),
    [
        pytest.param(["later"], 1, id="a field of the game"),
        pytest.param(["table", "settings", "later"], 1, id="a setting"),
        pytest.param(["table", "settings", "clock", "later"], 1, id="a setting of the clock"),
        pytest.param(["table", "settings", "clock", "on_timeout"], 99, id="a kind of timeout"),
        pytest.param(["table", "kind"], "pig", id="a kind of game"),
        pytest.param(["seats", 0, "later"], 1, id="a field of a seat"),
        pytest.param(["position", "rules"], {"later": True}, id="a rule"),
        pytest.param(["position", "rules"], {"points": {"later": 1}}, id="a rule of points"),
        pytest.param(["position", "state"], {"later": 1}, id="a field of the board"),
        pytest.param(["position", "state"], {"ending": "later"}, id="an ending"),
        pytest.param(["position", "packed", None], 1, id="a packed field of the board"),
        pytest.param(["ended"], 99, id="an end reason"),
    ],
)
def test_a_record_with_something_unknown_is_newer_and_is_not_rewritten(
    service, redis_server, path, value
):
    api, store = Api(service), redis_server.client()
    game = api.create(ludo(), settings=clock(600))
    key = Keys(service.prefix).of(game.id).game(game.id)
    record = store.hget(key, "record")
    store.hset(key, "record", changed(record, path, value))
    before = store.hgetall(key)
    with refused("UNREADABLE_GAME", "newer release"):
        api.act(game, RESIGN, seat=0)
    with refused("GAME_ACTIVE", "newer release"):
        api.call("DeleteGame", game_id=game.id)
    assert store.hgetall(key) == before
    store.hset(key, "record", record)  # Other tests share this service.


@pytest.mark.parametrize(
    ("path", "value"),
    [(["later"], 1), (["c"], 99), (["p", "k"], 99)],
    ids=["a field", "a cause", "a kind of event"],
)
def test_an_event_with_something_unknown_is_newer(service, redis_server, path, value):
    api, store = Api(service), redis_server.client()
    game = api.play(api.create(), 1)
    key = Keys(service.prefix).of(game.id).events(game.id)
    store.lset(key, 0, changed(store.lindex(key, 0), path, value))
    with refused("UNREADABLE_GAME", "newer release"):
        api.events(game)


@pytest.mark.parametrize(
    ("path", "value"),
    [
        (["later"], 1),
        (["news", "type"], "later"),
        (["news", "kind"], "pig"),
        (["news", "outcome", "reason"], 99),
    ],
    ids=["a field", "a kind of notice", "a kind of game", "an end reason"],
)
def test_the_feed_stops_at_a_notice_with_something_unknown(
    start_replica, redis_server, path, value
):
    api, store = Api(start_replica()), redis_server.client()
    game = api.act(api.create(), RESIGN, seat=0).game
    key = Keys(api.replica.prefix).of(game.id).feed
    [(position, fields)] = store.xrange(key)
    store.xdel(key, position)
    store.xadd(key, {schema.FORMAT: changed(fields[schema.FORMAT], path, value)})
    with refused("UNREADABLE_GAME", "newer release"):
        next(api.call("WatchFeed"))


@pytest.mark.parametrize("field", ["rules", "rules.ludo", "settings", "settings.clock"])
def test_a_rule_or_setting_that_is_not_known_is_refused_by_name(service, field):
    request = v1.CreateGameRequest(rules=ludo(), settings=clock(600))
    inner = request
    for name in field.split("."):
        inner = getattr(inner, name)
    inner.MergeFromString(UNKNOWN_FIELD)
    with refused("INVALID_REQUEST", f"{field}: has field number 1007"):
        service.stub.CreateGame(request)


def test_an_import_with_a_setting_that_is_not_known_is_refused(service):
    api = Api(service)
    content = api.call("ExportGame", game_id=api.create().id).content
    with refused("INVALID_REQUEST", "settings: has field number 1007"):
        api.call("ImportGame", content=content, settings=v1.Settings.FromString(UNKNOWN_FIELD))


class LaterSettings(model.Settings, frozen=True):
    added_later: int = 0


def later_settings(value):
    return LaterSettings(*msgspec.structs.astuple(settings.DEFAULTS), value)


def fingerprint_with(chosen):
    position = ludo_rules.set_up(ludo_rules.Rules(2))
    return fingerprints.of_creation("id", "ludo", position, chosen, [model.Seat()] * 2, {})


def test_a_later_setting_changes_a_fingerprint_only_when_it_is_set():
    unset, one, two = (fingerprint_with(later_settings(value)) for value in range(3))
    assert unset == fingerprint_with(settings.DEFAULTS)
    assert len({unset, one, two}) == 3


@pytest.mark.parametrize("bug", [TypeError, KeyError, IndexError, ValueError])
def test_a_bug_in_decoding_is_a_fault_and_not_newer_data(service, redis_server, monkeypatch, bug):
    game = Api(service).create()
    record = redis_server.client().hget(Keys(service.prefix).of(game.id).game(game.id), "record")

    def restore(*_, **__):
        raise bug

    monkeypatch.setattr(ludo_rules, "restore", restore)
    with pytest.raises(bug):
        schema.decode_game(schema.FORMAT, record)
