import itertools
import random
import time

import pytest

from dicehall import v1
from tests.harness import wait_until
from tests.server.api import RESIGN, Api, listed, ludo, new_id, refused, seconds

ACTIVE, FINISHED = v1.GAME_STATUS_ACTIVE, v1.GAME_STATUS_FINISHED


def test_filters_combine_and_pages_run_newest_first(start_replica):
    api, chance, games = Api(start_replica()), random.Random(1), []
    for _ in range(500):
        seats = [{"player_id": name} for name in chance.sample("abc", 2)]
        game = api.create(seats=seats, labels={"room": chance.choice("xy")})
        games.insert(0, api.act(game, RESIGN, seat=0).game if chance.random() < 0.3 else game)
    for player, room, status in itertools.product(["", "a"], ["", "x"], [0, ACTIVE, FINISHED]):
        expected = [
            game.id
            for game in games
            if player in ("", *(seat.player_id for seat in game.seats))
            and room in ("", game.labels["room"])
            and status in (0, game.state.status)
        ]
        filters = {"player_id": player, "label": room and f"room={room}", "status": status}
        assert listed(api, page_size=chance.choice([7, 50, 200]), **filters) == expected
    assert api.call("ListGames").games == games[:50]
    assert api.call("ListGames", page_size=999).games == games[:200]


def test_a_listing_follows_a_seat_that_changes_hands_and_keeps_its_order(api):
    old, new = new_id(), new_id()
    first = api.create(seats=[{"player_id": old}, {}])
    second = api.create(seats=[{"player_id": new}, {}])
    api.call("UpdateSeat", game_id=first.id, seat=0, value={"player_id": new})
    assert listed(api, player_id=old) == []
    assert listed(api, player_id=new) == [second.id, first.id]


def test_a_page_of_the_largest_games_fits_in_a_message(api):
    wide, player = "🎲" * 127, new_id()
    seats = [{"player_id": player}, *[{"player_id": wide, "display_name": wide}] * 3]
    labels = {wide + key: wide for key in "abcdefghijklmnop"}
    ids = [api.create(ludo(4), seats=seats, labels=labels).id for _ in range(200)]
    assert listed(api, player_id=player, page_size=200) == ids[::-1]


@pytest.mark.parametrize(
    "fields", [{"label": "a"}, {"status": 9}, {"page_size": -1}, {"page_token": "x"}]
)
def test_a_malformed_listing_is_refused(api, fields):
    with refused("INVALID_REQUEST", *fields):
        api.call("ListGames", **fields)


def test_cancelling_ends_a_game_once(api):
    game = api.create()
    with refused("GAME_NOT_FOUND"):
        api.call("CancelGame", game_id=game.id, uid="another")
    ended = api.call("CancelGame", game_id=game.id, uid=game.uid).game
    assert api.call("CancelGame", game_id=game.id).game == ended
    (event,) = api.events(game)
    assert (event.cause, event.stop.reason) == (v1.CAUSE_OPERATOR, v1.END_REASON_CANCELLED)
    assert ended.fairness.seed
    assert ended.expire_time.ToDatetime() == ended.update_time.ToDatetime() + seconds(30 * 86_400)


def test_only_an_ended_game_with_the_right_uid_is_deleted(api):
    game = api.create(game_id=new_id())
    with refused("GAME_ACTIVE"):
        api.call("DeleteGame", game_id=game.id)
    api.act(game, RESIGN, seat=0)
    api.call("DeleteGame", game_id=game.id, uid="another")
    assert api.get(game).uid == game.uid
    for _ in range(2):
        api.call("DeleteGame", game_id=game.id, uid=game.uid)
    reborn = api.create(game_id=game.id)
    assert (reborn.uid != game.uid, api.events(reborn)) == (True, [])


def test_games_that_are_gone_leave_nothing_and_names_never_reach_a_key(start_redis, start_replica):
    redis, name = start_redis(), "{tag}\x1b[31m*🎲"
    api = Api(start_replica("--keep-ended", "500ms", "--keep-notices", "500ms", redis=redis))
    with redis.client() as client:
        for index in range(60):
            settings = {"announce_turns": True, "idle_timeout": seconds(600 if index % 2 else 1)}
            seats = [{"player_id": f"{name}{index}"}, {}]
            game = api.create(seats=seats, labels={name: name}, settings=settings)
            assert not client.keys("*tag*")
            if index % 2:
                api.call("UpdateSeat", game_id=game.id, seat=0, value={"player_id": new_id()})
                api.call("CancelGame", game_id=game.id)
                api.call("DeleteGame", game_id=game.id)

        def leftovers():
            of_shards = b":trimmed", b":feed-id", b":alive", b":outages"
            keys = [key for key in client.keys("*") if not key.endswith(of_shards)]
            return [key for key in keys if not key.endswith(b":feed") or client.xlen(key)]

        wait_until(lambda: not leftovers(), 20)
        assert client.dbsize() <= 4 * 64 + 1


def test_a_listing_takes_games_from_one_creation_time_up_to_another(api):
    label, games = {"run": new_id()}, []
    while len(games) < 9:
        time.sleep(0.002)
        games.append(api.create(labels=label))
    ids, times = [game.id for game in games], [game.create_time for game in games]
    mine = {"label": f"run={label['run']}", "page_size": 2}
    assert listed(api, created_after=times[2], created_before=times[7], **mine) == ids[6:1:-1]
    assert listed(api, created_after=times[7], **mine) == ids[:6:-1]
    assert listed(api, created_before=times[1], **mine) == ids[:1]
    assert listed(api, created_after=times[5], created_before=times[3], **mine) == []
    assert listed(api, created_before={"seconds": -1}, **mine) == []
    just_later = {"seconds": times[7].seconds, "nanos": times[7].nanos + 1}
    assert listed(api, created_after=just_later, **mine) == ids[8:]
    with refused("INVALID_REQUEST", "created_after"):
        listed(api, created_after={"nanos": -1})
