"""The service on Sentinel and on Cluster."""

import pytest
from redis.crc import key_slot

from dicehall import v1
from dicehall_server.storage.redis.keys import Keys
from tests.harness import wait_until
from tests.harness.layouts import ClusterLayout, SentinelLayout
from tests.server.api import BOT, RESIGN, Api, clock, listed, ludo, notices, refused, roll, seconds


@pytest.fixture(scope="module", params=[SentinelLayout, ClusterLayout])
def layout(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("layout")) as layout:
        yield layout


@pytest.fixture
def api(layout, start_replica):
    return Api(start_replica(redis=layout.url))


def test_every_call_bot_clock_watch_and_the_feed_work(api):
    feed = api.call("WatchFeed")
    games = [api.play(api.create(labels={"a": "b"}), 3) for _ in range(12)]
    assert listed(api, label="a=b") == [game.id for game in reversed(games)]
    for game in games:
        watch = api.watch(game)
        next(watch)
        token = api.call("UpdateSeat", game_id=game.id, seat=0, value={}).seat_token
        assert api.call("GetTokens", game_id=game.id).seat_tokens[0] == token
        content = api.call("ExportGame", game_id=game.id).content
        assert api.call("ImportGame", content=content).game.state == game.state
        api.call("CancelGame", game_id=game.id)
        assert [event.version for each in watch for event in each.events] == [4]
        assert api.get(game, version=3) == game
        assert len(api.events(game)) == 4
        api.call("DeleteGame", game_id=game.id)
    settings = clock(0.1, max_timeouts=2) | {"bot_delay": seconds(0)}
    timed = api.ending(api.create(ludo(), seats=[BOT, {}], settings=settings))
    assert timed.state.outcome.reason == v1.END_REASON_NO_SHOW
    assert {n.uid for n in notices(feed, 13)[0]} == {game.uid for game in [*games, timed]}


def test_games_go_on_after_a_failover(api, layout):
    games = [api.play(api.create(), 3) for _ in range(12)]
    layout.fail_over()
    wait_until(api.replica.is_serving, 30)
    for game in games:
        assert api.get(game) == game
        watch = api.watch(game)
        next(watch)
        assert api.act(game, RESIGN, seat=0).game == next(watch).game


def test_nothing_is_confirmed_with_fewer_replicas_than_were_asked_for(start_replica, layout):
    api = Api(start_replica("--wait-replicas", 1, redis=layout.url))
    game = api.create()
    replicas = set(layout.servers) - set(layout.primaries())
    for replica in replicas:
        replica.pause()
    try:
        with refused("STORE_UNAVAILABLE"):
            api.act(game, roll(), request_id="once")
        wait_until(lambda: not api.replica.is_serving(), 30)
    finally:
        for replica in replicas:
            replica.resume()
    layout.settle()
    wait_until(api.replica.is_serving, 30)
    assert api.act(game, roll(), request_id="once").game.state.version == 1


@pytest.mark.parametrize("layout", [ClusterLayout], indirect=True)
def test_a_game_follows_its_slot(api, layout):
    game = api.create()
    for _ in range(3):
        layout.move_slot(key_slot(Keys(api.replica.prefix).of(game.id).due.encode()))
        game = api.play(game, 2)
    assert len(api.events(game)) == 6
