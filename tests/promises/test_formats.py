"""What any release stored or exported opens whole, and play goes on from it."""

import json

import pytest

import dicehall
from dicehall import v1
from dicehall_server.saves import file_format
from dicehall_server.saves.verify import verify
from dicehall_server.storage import schema
from dicehall_server.storage.redis.keys import Keys
from tests.harness import wait_until
from tests.promises import fixtures
from tests.promises.fixtures import EXPORTED, STORED, as_json

DUE = {"bots-due", "on-a-clock"}  # These move as soon as a replica sees them.
SEEN_EXPORTS = sorted(EXPORTED.glob("*/*.seen.json"))


def like(today, recorded):
    """Today's value, without the fields that have been added since the other was recorded."""
    if isinstance(today, dict) and isinstance(recorded, dict):
        return {key: like(today[key], recorded[key]) for key in today.keys() & recorded.keys()}
    if isinstance(today, list) and isinstance(recorded, list) and len(today) == len(recorded):
        return list(map(like, today, recorded))
    return today


def assert_same(today, recorded):
    assert like(today, recorded) == recorded


@pytest.fixture(params=sorted(STORED.glob("*.json")), ids=lambda path: f"format {path.stem}")
def recorded(request):
    return json.loads(request.param.read_text())


@pytest.fixture
def redis(recorded, start_redis):
    server = start_redis()
    fixtures.load(recorded["commands"], server.client())
    return server


@pytest.fixture
def replica(redis, start_replica):
    return start_replica(*fixtures.KEEP_FOR_EVER, redis=redis, prefix="dicehall")


@pytest.fixture
def client(replica):
    with dicehall.Client(replica.address) as client:
        yield client


def test_every_format_up_to_todays_has_its_fixture():
    assert {int(path.stem) for path in STORED.iterdir()} == {*range(1, schema.FORMAT + 1)}
    assert {int(path.parent.name) for path in SEEN_EXPORTS} == {
        *range(1, file_format.FORMAT_VERSION + 1)
    }


def test_stored_games_read_as_they_did(recorded, replica, client):
    games = recorded["games"]
    for game_id, seen in games.items():
        version = len(seen["events"])
        now = client.get_game(game_id, version=version if game_id in DUE else None)
        assert_same(as_json(now.proto), seen["game"])
        assert_same(as_json(client.get_game(game_id, version=0).proto), seen["opening"])
        assert_same([*map(as_json, client.events(game_id))][:version], seen["events"])
        with dicehall.Client(replica.address, token=seen["seat_tokens"][1]) as player:
            assert player.get_game(game_id).uid == now.uid
    assert [game.id for game in client.list_games()] == list(games)
    assert [game.id for game in client.list_games(player_id="newcomer")] == ["trictrac-mid-roll"]
    in_room = [key for key, seen in games.items() if seen["game"]["labels"] == {"room": "first"}]
    assert [game.id for game in client.list_games(label="room=first")] == in_room != []


def test_stored_games_play_on(recorded, client):
    move = dicehall.trictrac_move(0, 1)
    again = client.act(
        "trictrac-mid-roll", move, seat=0, expected_version=2, request_id=fixtures.REQUEST_ID,
        uid=recorded["games"]["trictrac-mid-roll"]["game"]["uid"],
    )  # fmt: skip
    assert (again.replayed, again.version) == (True, 3)
    assert fixtures.play(again, 7).turn_seat == 1

    wait_until(lambda: all(client.get_game(game_id).finished for game_id in DUE), 60)
    assert client.get_game("on-a-clock").outcome.reason == v1.END_REASON_TIMED_OUT
    for game_id in ("ludo-mid-roll", "with-bots", "bots-due", "finished"):
        game = fixtures.play(client.get_game(game_id))
        assert game.outcome.reason == v1.END_REASON_WON
        verdict = verify(client.export_game(game_id))
        commitment = recorded["games"][game_id]["game"]["fairness"]["commitment"]
        assert (verdict.ok, verdict.commitment) == (True, commitment)


def test_waiting_notices_reach_a_stored_cursor_and_games_are_deleted_whole(recorded, client, redis):
    cursor, waiting = recorded["feed"]["cursor"], recorded["feed"]["notices"]
    wait_until(lambda: all(client.get_game(game_id).finished for game_id in DUE), 60)
    notices = fixtures.notices_after(client, cursor, len(waiting) + len(DUE))
    assert_same(
        [each for each in notices if not (each["gameId"] in DUE and "result" in each)], waiting
    )

    for game in list(client.list_games()):
        game.cancel().delete()
    assert {key.rpartition(b":")[2] for key in redis.client().scan_iter()} == {b"feed", b"feed-id"}


def test_a_newer_notice_is_refused_by_name_and_not_passed_over(client, redis):
    newer = schema.FORMAT + 1
    redis.client().xadd(Keys("dicehall").shards[0].feed, {newer: b"of the future"})
    with pytest.raises(dicehall.UnreadableGame, match=f"format {newer}"):
        next(client.feed())


def test_a_newer_game_that_falls_due_is_left_as_it_is(recorded, redis, start_replica):
    store, key = redis.client(), Keys("dicehall").of("on-a-clock").game("on-a-clock")
    store.hset(key, "format", schema.FORMAT + 1)
    before = store.hgetall(key)
    replica = start_replica(*fixtures.KEEP_FOR_EVER, redis=redis, prefix="dicehall")
    with dicehall.Client(replica.address) as client:
        wait_until(lambda: client.get_game("bots-due").finished, 60)
        for write in (client.cancel_game, lambda name: client.create_ludo(game_id=name)):
            with pytest.raises(dicehall.UnreadableGame, match=f"format {schema.FORMAT + 1}"):
                write("on-a-clock")
    assert store.hgetall(key) == before


@pytest.mark.parametrize("path", SEEN_EXPORTS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_an_export_opens_whole_and_plays_on(path, service):
    seen = json.loads(path.read_text())
    content = path.with_name(path.name.replace(".seen", "")).read_bytes()
    with dicehall.Client(service.address) as client:
        game = client.import_game(content)
        state = {key: value for key, value in seen["state"].items() if key != "turnDeadline"}
        # An import starts the clocks again, and refills the banks.
        seats = [{k: v for k, v in seat.items() if k != "bankLeft"} for seat in seen["seats"]]
        whole = {"rules": seen["rules"], "labels": seen["labels"], "seats": seats, "state": state}
        assert_same(as_json(game.proto), whole)
        history = [event | {"imported": True} for event in seen["events"]]
        assert_same([*map(as_json, client.events(game.id))][: game.version], history)
        if game.finished:
            assert verify(content).ok
        elif not game.seats[game.turn_seat].bot:
            assert game.act(game.legal_actions[0]).version == game.version + 1
        game.cancel()
