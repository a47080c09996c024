import pytest

from dicehall import v1
from tests.harness import wait_until
from tests.server.api import (
    BOT,
    CALLER,
    RESIGN,
    Api,
    clock,
    ludo,
    move,
    new_id,
    notices,
    refused,
    roll,
    seconds,
)


@pytest.fixture
def labels():
    return {"club": new_id()}


def feed_of(api, labels, **start):
    return api.call("WatchFeed", label=f"club={labels['club']}", **start)


def test_a_result_holds_what_a_payout_needs_and_outlives_its_game(api, labels):
    seats = [{"player_id": "ann"}, {"player_id": "bo"}]
    api.act(api.create(), RESIGN, seat=0)  # Has no such label.
    game = api.act(api.create(seats=seats, labels=labels), RESIGN, seat=0).game
    api.call("DeleteGame", game_id=game.id)
    assert notices(feed_of(api, labels), 1)[0] == [
        v1.Notice(
            game_id=game.id,
            uid=game.uid,
            version=1,
            labels=labels,
            time=game.update_time,
            result={"rules": game.rules, "seats": game.seats, "outcome": game.state.outcome},
        )
    ]


def test_a_turn_is_announced_each_time_that_it_comes_to_a_person(api, labels):
    settings = CALLER | clock(60, on_timeout=v1.ON_TIMEOUT_FORFEIT) | {"announce_turns": True}
    game = api.create(
        seats=[{"player_id": "a"}, {"player_id": "b"}], settings=settings, labels=labels
    )
    api.act(game, roll(6), move(0))  # A bonus roll is the same turn.
    api.act(game, roll(1), move(0))
    api.call("UpdateSeat", game_id=game.id, seat=1, value={"player_id": "c"})
    api.call("CancelGame", game_id=game.id)
    *turns, result = notices(feed_of(api, labels), 4)[0]
    assert [(n.version, n.turn.seat, n.turn.player_id) for n in turns] == [
        (0, 0, "a"),
        (4, 1, "b"),
        (5, 1, "c"),
    ]
    assert turns[0].turn.turn_deadline == game.state.turn_deadline
    assert result.result.outcome.reason == v1.END_REASON_CANCELLED


def test_a_bots_turn_is_not_announced(api, labels):
    settings = {"announce_turns": True, "bot_delay": seconds(0)}
    api.create(ludo(), seats=[BOT, {}], settings=settings, labels=labels)
    assert [notice.turn.seat for notice in notices(feed_of(api, labels), 1)[0]] == [1]


def test_a_cursor_resumes_on_any_replica_with_nothing_missed(apis, labels):
    def finish(count):
        games = [apis[0].create(labels=labels) for _ in range(count)]
        return sorted(apis[0].call("CancelGame", game_id=game.id).game.uid for game in games)

    finish(3)
    opening = next(feed_of(apis[0], labels, from_now=True))
    assert not opening.notices
    uids = finish(300)
    found, cursor = notices(feed_of(apis[1], labels, cursor=opening.cursor), 300)
    assert sorted(notice.uid for notice in found) == uids
    live = feed_of(apis[1], labels, cursor=cursor)
    assert not next(live).notices
    assert finish(1) == [notice.uid for notice in notices(live, 1)[0]]


def test_a_cursor_from_before_dropped_notices_has_expired(start_replica):
    api = Api(start_replica("--keep-notices", "1s"))
    feed = api.call("WatchFeed")
    before = next(feed).cursor
    api.act(api.create(), RESIGN, seat=0)
    _, after = notices(feed, 1)
    wait_until(lambda: not next(api.call("WatchFeed")).notices, 20)
    with refused("CURSOR_EXPIRED"):
        next(api.call("WatchFeed", cursor=before))
    assert next(api.call("WatchFeed", cursor=after)).cursor == after


@pytest.mark.parametrize(
    "fields", [{"cursor": "?"}, {"cursor": "kgGQ"}, {"cursor": "é" * 9000}, {"label": "club"}]
)
def test_a_malformed_start_is_refused(api, fields):
    with refused("INVALID_REQUEST", *fields):
        next(api.call("WatchFeed", **fields))


def test_a_cursor_with_another_feeds_id_is_refused(start_replica):
    here, twin = Api(start_replica()), Api(start_replica())
    elsewhere = Api(start_replica(prefix=new_id()))
    first = next(here.call("WatchFeed"))
    apart = {"cursor": first.cursor, "feed_id": first.feed_id}
    joined = {"cursor": f"{first.cursor}.{first.feed_id}"}
    for start in (apart, joined):
        assert next(twin.call("WatchFeed", **start)).feed_id == first.feed_id
        with refused("INVALID_REQUEST", "another deployment or prefix"):
            next(elsewhere.call("WatchFeed", **start))


def test_consumers_share_reads_of_only_the_shards_that_have_news(start_redis, start_replica):
    redis = start_redis()
    api, store = Api(start_replica(redis=redis)), redis.client()
    feeds = [api.call("WatchFeed") for _ in range(50)]
    for feed in feeds:
        next(feed)
    wait_until(store.pubsub_channels)
    store.config_resetstat()
    uids = {api.act(api.create(), RESIGN, seat=0).game.uid for _ in range(100)}
    assert all({notice.uid for notice in notices(feed, 100)[0]} == uids for feed in feeds)
    # Reading all 64 shards for each consumer, even once, would take 3,200.
    assert store.info("commandstats")["cmdstat_xrange"]["calls"] < 3200
