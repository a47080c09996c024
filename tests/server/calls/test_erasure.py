"""`ErasePlayer`."""

import json
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import dicehall
from dicehall import v1
from dicehall_server.convert import cursors
from dicehall_server.saves.verify import verify
from dicehall_server.storage import indexes
from dicehall_server.storage.redis.keys import Keys
from tests.harness import wait_until
from tests.server.api import CALLER, Api, clock, new_id, notices, refused, roll

ANN = v1.Seat(player_id="ann-4711", display_name="Ann Ämbler")
BO = v1.Seat(player_id="ann-47110", display_name="Bo")  # Ann's id is a part of it.


@pytest.fixture
def replica(start_replica):
    return start_replica()


@pytest.fixture
def client(replica):
    with dicehall.Client(replica.address) as client:
        yield client


def play(game, count=6):
    for _ in range(count):
        game = game.act(game.legal_actions[0])
    return game


def hand_over(client, game, *holders):
    for holder in holders:
        game = client.update_seat(game.id, 0, holder)
        game = play(game) if not holder.bot else game
    return game


def games_with_ann(client, **table):
    """She sits at the end, at the start, in between, and in an imported history."""

    def start(*seats):
        return play(client.create_ludo(2, seats=seats, **table))

    cy = v1.Seat(player_id="cy")
    between = hand_over(client, start(cy, BO), ANN, cy).resign(0)
    renamed = v1.Seat(player_id=ANN.player_id, display_name="Miss Ämbler")
    return [
        start(ANN, BO).resign(1),
        hand_over(client, start(ANN, BO), renamed, v1.Seat()).cancel(),
        hand_over(client, start(v1.Seat(), BO), ANN).resign(0),
        between,
        client.import_game(client.export_game(between.id)),
    ]


def stored(redis, prefix):
    """Every key but the feed's, with its value."""
    reads = {
        b"hash": lambda key: redis.hvals(key),
        b"list": lambda key: redis.lrange(key, 0, -1),
        b"zset": lambda key: redis.zrange(key, 0, -1),
        b"string": lambda key: [redis.get(key)],
        b"stream": lambda _: [],
    }
    return b" ".join(
        b" ".join([key, *reads[redis.type(key)](key)]) for key in redis.keys(f"{prefix}:*")
    )


def without_ann(document):
    if isinstance(document, list):
        return list(map(without_ann, document))
    if not isinstance(document, dict):
        return document
    gone = ("player_id", "display_name") if document.get("player_id") == ANN.player_id else ()
    return {key: without_ann(value) for key, value in document.items() if key not in gone}


@pytest.mark.parametrize("table", [{}, {"preset": "points", "turn_timeout": 60, "bank": 60}])
def test_nothing_names_the_player_afterwards_and_all_else_stays(
    replica, client, redis_server, table
):
    games = games_with_ann(client, **table)
    others = play(client.create_ludo(2, seats=[BO, "cy"], labels={"note": "kept"})).resign(0)
    files = [json.loads(client.export_game(game.id)) for game in games]

    assert client.erase_player(ANN.player_id) == len(games)

    everything = stored(redis_server.client(), replica.prefix).replace(BO.player_id.encode(), b"")
    for trace in (ANN.player_id, "Ämbler", indexes.player(ANN.player_id)):
        assert trace.encode() not in everything
    for game, file in zip(games, files, strict=True):
        export = client.export_game(game.id)
        assert json.loads(export) == without_ann(file) != file
        assert verify(export).ok
        for version in range(game.version + 1):
            seats = client.get_game(game.id, version=version).seats
            assert ANN.player_id not in [seat.player_id for seat in seats]
            assert seats[1].display_name == "Bo"
    assert others.refresh().proto == others.proto
    assert list(client.list_games(player_id=ANN.player_id)) == []
    assert len(list(client.list_games(player_id=BO.player_id))) == len(games) + 1
    assert client.erase_player(ANN.player_id) == 0


def test_a_past_version_keeps_the_deadline_of_a_handover(client):
    game = client.create_ludo(2, seats=[ANN, BO], turn_timeout=60)
    handed = client.update_seat(game.id, 0, v1.Seat())
    client.erase_player(ANN.player_id)
    assert client.get_game(game.id, version=1).state == handed.state


@pytest.mark.parametrize("is_deleted", [False, True])
def test_the_feed_delivers_the_same_notices_without_the_player(replica, client, is_deleted):
    def delivered(count):
        return notices(Api(replica).call("WatchFeed"), count)[0]

    game = client.create_ludo(2, seats=[ANN, BO], announce_turns=True, game_id="one").resign(0)
    turn, result = delivered(2)
    assert turn.turn.player_id == result.result.seats[0].player_id == ANN.player_id
    if is_deleted:
        game.delete()
    client.erase_player(ANN.player_id)
    turn.turn.player_id = result.result.seats[0].player_id = ""
    result.result.seats[0].display_name = ""
    assert delivered(2) == [turn, result]

    if not is_deleted:
        assert game.refresh().proto.expire_time == game.proto.expire_time
        game.delete()
    later = client.create_ludo(2, seats=[ANN, BO], game_id="one").resign(0)
    assert delivered(3)[2].result.seats == later.proto.seats


def test_a_long_feed_is_blanked_whole_and_the_marks_go_with_it(
    replica, client, redis_server, start_replica
):
    game = client.create_ludo(2, seats=[BO, ANN]).resign(0)
    redis, shard = redis_server.client(), Keys(replica.prefix).of(game.id)
    [(_, fields)] = redis.xrange(shard.feed)
    for _ in range(599):
        redis.xadd(shard.feed, fields)
    client.erase_player(ANN.player_id)
    found, _ = notices(Api(replica).call("WatchFeed"), 600)
    assert {seat.display_name for notice in found for seat in notice.result.seats} == {"Bo", ""}
    assert redis.zcard(shard.blanked) == 600

    redis.xtrim(shard.feed, 0, approximate=False)
    start_replica("--keep-notices", "1s")
    wait_until(lambda: not redis.exists(shard.blanked))


def test_an_erasure_can_go_on_from_a_place_in_the_feed(replica, client):
    client.create_ludo(2, seats=[ANN, BO]).resign(0)
    token = cursors.encode({"shard": 0, "after": (0, 1)})
    while token:
        page = Api(replica).call("ErasePlayer", player_id=ANN.player_id, page_token=token)
        token = page.next_page_token
    assert next(client.feed()).notices[0].result.seats[0].player_id == ""


def test_a_seat_in_an_active_game_is_refused_before_anything_is_erased(client):
    active = client.create_ludo(2, seats=[ANN, BO])
    ended = client.create_ludo(2, seats=[ANN, BO]).resign(0)
    with pytest.raises(dicehall.GameActive, match=active.id) as refusal:
        client.erase_player(ANN.player_id)
    assert refusal.value.metadata["game_id"] == active.id
    assert ended.refresh().seats[0].player_id == ANN.player_id


def test_a_rematch_that_is_made_during_the_erasure_is_erased_too(replica, client):
    api, made = Api(replica), client.create_ludo(2, seats=[ANN, BO], allow_rematch=True)
    made.cancel()
    rematch = api.using(made.seat_tokens[1]).call("Rematch", game_id=made.id).game
    client.cancel_game(rematch.id)
    # An erasure that began before the rematch goes on from here, as it takes the newest first.
    token = api.call("ListGames", page_size=1).next_page_token
    erased = 0
    while token:
        page = api.call("ErasePlayer", player_id=ANN.player_id, page_token=token)
        token, erased = page.next_page_token, erased + page.erased_games
    assert [seat.player_id for seat in api.get(rematch).seats] == [BO.player_id, ""]
    assert erased == 2


def test_a_rematch_that_read_the_names_before_the_erasure_drops_them(replica, client, redis_server):
    api, redis = Api(replica), redis_server.client()
    made = client.create_ludo(3, seats=[ANN, BO, "cy"], allow_rematch=True)
    made.cancel()
    key = Keys(replica.prefix).of(made.id).game(made.id)
    named = redis.hgetall(key)
    for player_id in (ANN.player_id, "cy"):
        client.erase_player(player_id)
    erased = redis.hgetall(key)
    # The next game is made from what was read before the erasures, and is not yet linked.
    redis.hset(key, mapping=named)
    first = api.using(made.seat_tokens[1]).call("Rematch", game_id=made.id)
    redis.hset(key, mapping=erased)

    second = api.using(made.seat_tokens[1]).call("Rematch", game_id=made.id)
    assert [seat.player_id for seat in second.game.seats] == [BO.player_id, "", ""]
    assert (second.game.uid, second.seat_token) == (first.game.uid, first.seat_token)
    everything = stored(redis, replica.prefix).replace(BO.player_id.encode(), b"")
    for trace in (ANN.player_id, "Ämbler", indexes.player(ANN.player_id)):
        assert trace.encode() not in everything


def test_a_game_that_the_player_has_left_goes_on_through_the_erasure(client):
    game = hand_over(client, client.create_ludo(2, seats=[ANN, BO]), v1.Seat(player_id="cy"))
    updates = client.watch(game.id, after_version=0)
    seen = list(next(updates).events)
    with ThreadPoolExecutor() as pool:
        erased = pool.submit(client.erase_player, ANN.player_id)
        play(game, 100).cancel()
    assert erased.result() == 1
    assert seen + [e for update in updates for e in update.events] == list(client.events(game.id))
    assert verify(client.export_game(game.id)).fully_checked
    assert client.get_game(game.id, version=0).seats[0] == v1.Seat()


def test_each_call_does_a_part_and_only_an_empty_token_is_the_end(replica, client):
    api = Api(replica)
    oldest = client.create_ludo(2, seats=[ANN, BO]).resign(0)
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda _: api.create(), range(1100)))
    first = api.call("ErasePlayer", player_id=ANN.player_id)
    assert (first.erased_games, bool(first.next_page_token)) == (0, True)
    assert client.erase_player(ANN.player_id) == 1
    assert oldest.refresh().seats[0].display_name == ""


def test_a_damaged_game_stops_it_only_if_it_may_name_the_player(replica, client, redis_server):
    redis, keys = redis_server.client(), Keys(replica.prefix)
    games = [client.create_ludo(2, seats=[seat, "cy"]).resign(0) for seat in (ANN, "di")]
    for game in games:
        key = keys.of(game.id).game(game.id)
        redis.hset(key, "record", redis.hget(key, "record") + b"!")
    with pytest.raises(dicehall.UnreadableGame, match=games[0].id):
        client.erase_player(ANN.player_id)
    games[0].delete()
    assert client.erase_player(ANN.player_id) == 0


def test_bad_requests_are_refused(api):
    with refused("INVALID_REQUEST", "player_id"):
        api.call("ErasePlayer")
    with refused("INVALID_REQUEST", "page_token"):
        api.call("ErasePlayer", player_id="ann", page_token="nonsense")


def test_erasing_people_who_handed_a_seat_to_each_other_changes_only_names(api):
    ann, *others = (new_id() for _ in range(4))
    game = api.create(
        seats=[{"player_id": ann}, {}],
        settings=CALLER | clock(600, on_timeout=v1.ON_TIMEOUT_FORFEIT),
    )
    for player_id in others:
        api.act(game, roll(1))
        api.act(game, roll(1))
        time.sleep(0.002)
        game = api.call("UpdateSeat", game_id=game.id, seat=0, value={"player_id": player_id}).game

    def past():
        games = [api.get(game, version=version) for version in range(game.state.version + 1)]
        for each in games:
            each.seats[0].ClearField("player_id")
        return games

    before = past()
    with dicehall.Client(api.replica.address) as client:
        assert [client.erase_player(each) for each in others[:2]] == [1, 1]
    assert past() == before
