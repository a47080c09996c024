"""What any release stored or exported opens whole, and play goes on from it."""

import json
from concurrent.futures import ThreadPoolExecutor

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
NEWER = int(schema.FORMAT) + 1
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
def flags():
    return []


# A test that needs no bot or clock is spared the expert's game, which falls due at once.
without_timers = pytest.mark.parametrize("flags", [["--no-timers"]], ids=["no timers"])


@pytest.fixture
def replica(redis, start_replica, flags):
    return start_replica(*fixtures.KEEP_FOR_EVER, *flags, redis=redis, prefix="dicehall")


@pytest.fixture
def client(replica):
    with dicehall.Client(replica.address) as client:
        yield client


def test_every_format_up_to_todays_has_its_fixture():
    assert {int(path.stem) for path in STORED.glob("*.json")} == {*range(1, NEWER)}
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


@without_timers
def test_who_has_played_in_a_stored_game_follows_from_its_events(client):
    wanted = {
        "finished-early": [False, True],
        "finished": [True, True],
        "trictrac-mid-roll": [True, False],
        "with-bots": [True, False, False, False],
        "timed-out": [False, False],
    }
    for _ in range(2):  # The second time, it has been stored.
        found = {key: [seat.played for seat in client.get_game(key).seats] for key in wanted}
        assert found == wanted
    assert not any(seat.played for seat in client.get_game("finished", version=0).seats)


def stored_format(redis, game_id):
    return redis.client().hget(Keys("dicehall").of(game_id).game(game_id), "format")


@without_timers
def test_the_first_write_rewrites_a_game_whole_in_the_newest_format(recorded, client, redis):
    for game_id in ("ludo-mid-roll", "trictrac-mid-roll", "with-bots"):
        seen, content = recorded["games"][game_id], client.export_game(game_id)
        assert stored_format(redis, game_id) == b"1"
        assert json.loads(content)["format_version"] == file_format.FORMAT_VERSION
        # Giving a seat to its own holder changes its token, and makes no event.
        client.update_seat(game_id, 0, client.get_game(game_id).seats[0])
        assert stored_format(redis, game_id) == schema.FORMAT
        assert client.export_game(game_id) == content
        assert_same(as_json(client.get_game(game_id).proto), seen["game"])
        assert_same(as_json(client.get_game(game_id, version=0).proto), seen["opening"])
        assert_same([*map(as_json, client.events(game_id))], seen["events"])
        assert client.get_tokens(game_id).seat_tokens[1] == seen["seat_tokens"][1]
    assert [game.id for game in client.list_games()] == list(recorded["games"])


@without_timers
def test_of_writes_that_race_to_rewrite_a_game_each_is_stored_once(recorded, client):
    before = len(recorded["games"]["ludo-mid-roll"]["events"])
    names = [f"player-{number}" for number in range(8)]
    with ThreadPoolExecutor(len(names)) as threads:
        list(threads.map(lambda name: client.update_seat("ludo-mid-roll", 1, name), names))
    added = list(client.events("ludo-mid-roll"))[before:]
    assert sorted(event.seat_change.player_id for event in added) == names


@without_timers
def test_a_damaged_past_stays_as_it_is_and_does_not_stop_the_rewrite(client, redis):
    store, key = redis.client(), Keys("dicehall").of("ludo-mid-roll").events("ludo-mid-roll")
    store.lset(key, 3, b"damaged")
    game = fixtures.play(client.get_game("ludo-mid-roll"), 2)
    assert (stored_format(redis, game.id), store.lindex(key, 3)) == (schema.FORMAT, b"damaged")
    assert len(list(client.events(game.id, after_version=4))) == game.version - 4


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
    for game_id in ("ludo-mid-roll", "bots-due", "finished"):
        assert fixtures.play(client.get_game(game_id)).outcome.reason == v1.END_REASON_WON
    with_bots = client.get_game("with-bots")
    fixtures.play(with_bots, 40).cancel()
    later = client.events("with-bots", after_version=with_bots.version)
    assert {event.seat for event in later if event.cause == v1.CAUSE_BOT} == {1, 2, 3}
    for game_id in ("ludo-mid-roll", "with-bots", "bots-due", "finished"):
        verdict = verify(client.export_game(game_id))
        commitment = recorded["games"][game_id]["game"]["fairness"]["commitment"]
        assert (verdict.ok, verdict.commitment) == (True, commitment)


def test_waiting_notices_reach_a_stored_cursor_and_games_are_deleted_whole(recorded, client, redis):
    cursor, waiting = recorded["feed"]["cursor"], recorded["feed"]["notices"]
    client.cancel_game("bots-due")
    wait_until(lambda: client.get_game("on-a-clock").finished, 60)
    notices = fixtures.notices_after(client, cursor, len(waiting) + len(DUE))
    assert_same(
        [each for each in notices if not (each["gameId"] in DUE and "result" in each)], waiting
    )

    for game in list(client.list_games()):
        game.cancel().delete()
    left = {key.rpartition(b":")[2] for key in redis.client().scan_iter()}
    assert left - {b"alive", b"outages"} == {b"feed", b"feed-id"}


@without_timers
def test_a_newer_notice_is_refused_by_name_and_not_passed_over(client, redis):
    redis.client().xadd(Keys("dicehall").shards[0].feed, {NEWER: b"of the future"})
    with pytest.raises(dicehall.UnreadableGame, match=f"format {NEWER}"):
        next(client.feed())


def test_a_newer_game_that_falls_due_is_left_as_it_is(recorded, redis, start_replica):
    store, key = redis.client(), Keys("dicehall").of("on-a-clock").game("on-a-clock")
    store.hset(key, "format", NEWER)
    before = store.hgetall(key)
    replica = start_replica(*fixtures.KEEP_FOR_EVER, redis=redis, prefix="dicehall")
    with dicehall.Client(replica.address) as client:
        wait_until(lambda: client.get_game("bots-due").version > 20, 60)
        for write in (client.cancel_game, lambda name: client.create_ludo(game_id=name)):
            with pytest.raises(dicehall.UnreadableGame, match=f"format {NEWER}"):
                write("on-a-clock")
    assert store.hgetall(key) == before


@pytest.mark.parametrize("path", SEEN_EXPORTS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_an_export_opens_whole_and_plays_on(path, service):
    seen = json.loads(path.read_text())
    content = path.with_name(path.name.replace(".seen", "")).read_bytes()
    with dicehall.Client(service.address) as client:
        game = client.import_game(content)
        state = {key: value for key, value in seen["state"].items() if "Deadline" not in key}
        # An import starts the clocks again, and refills the banks.
        seats = [{k: v for k, v in seat.items() if k != "bankLeft"} for seat in seen["seats"]]
        if is_waiting := state["status"] == "GAME_STATUS_WAITING":  # Everyone must come again.
            seats = [seat | {"ready": False, "played": False} for seat in seats]
            for event in seen["events"]:
                event.get("seatChange", {}).pop("played", None)
        whole = {"rules": seen["rules"], "labels": seen["labels"], "seats": seats, "state": state}
        assert_same(as_json(game.proto), whole)
        history = [event | {"imported": True} for event in seen["events"]]
        for event in history:
            event.pop("wasOnline", None)  # A file does not hold it.
        assert_same([*map(as_json, client.events(game.id))][: game.version], history)
        if game.finished:
            assert verify(content).ok
        elif not (is_waiting or game.seats[game.turn_seat].bot):
            action = game.legal_actions[0]
            needs_dice = action.HasField("roll") and not game.proto.fairness.commitment
            assert (game.roll(1) if needs_dice else game.act(action)).version == game.version + 1
        game.cancel()
