"""A game that uses nothing new is stored as release 1 would store it, byte for byte."""

import json
import zlib
from pathlib import Path

import msgspec
import pytest

from dicehall import v1
from tests.server.api import BOT, RESIGN, TRIC_TRAC, Api, clock, ludo, seconds
from tests.upgrade.games import (
    CREATIONS,
    LUDO_JS_SAVE,
    NEARLY_HOME,
    PEOPLE,
    WAITING_BOTS,
    export,
    take_turns,
)

pytestmark = pytest.mark.xdist_group("upgrade")


def audit(release, redis_server, prefix):
    script = Path(__file__).with_name("audit_store.py")
    report = json.loads(release.run(script, redis_server.url, prefix))
    return report["checked"], report["differences"]


def store_games_in_every_state(api):
    """Returns how many games it made. Nothing is about to happen in any of them."""
    games = [api.create(**WAITING_BOTS), api.call("ImportGame", content=LUDO_JS_SAVE).game]
    for creation in CREATIONS.values():
        game = take_turns([api], api.create(**creation), 25)
        api.call("UpdateSeat", game_id=game.id, seat=1, value={"player_id": "cy"})
        resigned, cancelled = (
            api.call("ImportGame", content=export(api, game)).game for _ in range(2)
        )
        api.act(resigned, RESIGN, seat=0)
        api.call("CancelGame", game_id=cancelled.id)
        games += [game, resigned, cancelled]

    at_once = {"bot_delay": seconds(0)}
    takeover = clock(0.1, max_timeouts=2, replace_with=v1.BOT_LEVEL_CASUAL)
    ending_alone = [
        api.create(ludo(), seats=[BOT, BOT], start=NEARLY_HOME, settings=at_once),
        api.create(ludo(), seats=PEOPLE, start=NEARLY_HOME, settings=at_once | takeover),
        api.create(TRIC_TRAC, settings=clock(0.1, on_timeout=v1.ON_TIMEOUT_FORFEIT)),
    ]
    games += map(api.ending, ending_alone)
    return len(games)


def test_release_1_would_encode_all_that_this_release_stores_the_same_way(
    release_1, redis_server, start_replica
):
    replica = start_replica()
    count = store_games_in_every_state(Api(replica))
    checked, differences = audit(release_1, redis_server, replica.prefix)
    assert differences == []
    assert checked["record"] == checked["origin"] == count
    assert checked.keys() >= {"Roll", "Move", "Resign", "Stop", "SeatChange", "Turn", "Result"}


def test_the_audit_finds_an_added_field_that_release_1_would_drop(
    release_1, redis_server, start_replica
):
    replica, store = start_replica(), redis_server.client()
    Api(replica).create(game_id="grown")
    (key,) = store.scan_iter(f"{replica.prefix}:*:game:grown", count=10_000)
    record = msgspec.msgpack.decode(store.hget(key, "record")[:-4])
    record[1][0].append("a new field of seat 0")
    packed = msgspec.msgpack.encode(record)
    store.hset(key, "record", packed + zlib.crc32(packed).to_bytes(4))
    _, (difference,) = audit(release_1, redis_server, replica.prefix)
    assert difference.startswith("record of grown")
