import pytest

from dicehall import v1
from dicehall_server.storage.redis.keys import Keys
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


def store_bare(redis, key):
    """Leaves a shard's notices with only their first field, as older releases stored them."""
    entries = redis.xrange(key)
    redis.delete(key)
    for entry_id, fields in entries:
        redis.xadd(key, dict([next(iter(fields.items()))]), entry_id)


def test_a_notice_is_kept_as_long_as_its_own_replica_promised(start_replica, redis_server):
    month, for_ever, brief = (
        Api(start_replica("--keep-notices", keep)) for keep in ("30d", "0", "1ms")
    )
    redis, keys = redis_server.client(), Keys(brief.replica.prefix)
    ids = iter({keys.of(each).number: each for each in map(str, range(20))}.values())

    def finish(api):
        return api.call("CancelGame", game_id=api.create(game_id=next(ids)).id).game

    kept = [finish(month), finish(for_ever)]
    bare, short = (keys.of(finish(api).id).feed for api in (month, brief))
    store_bare(redis, bare)
    wait_until(lambda: redis.xlen(bare) == redis.xlen(short) == 0)
    assert {notice.uid for notice in next(brief.call("WatchFeed")).notices} == {g.uid for g in kept}


def test_a_result_stored_without_played_gets_it_from_its_own_game(start_replica, redis_server):
    api = Api(start_replica())
    earlier = api.act(api.create(game_id="reused"), RESIGN, seat=1).game
    api.call("DeleteGame", game_id=earlier.id)
    game = api.act(api.create(game_id="reused"), RESIGN, seat=0).game
    store_bare(redis_server.client(), Keys(api.replica.prefix).of(game.id).feed)
    found, _ = notices(api.call("WatchFeed"), 2)
    played = [[seat.played for seat in notice.result.seats] for notice in found]
    assert played == [[False, False], [True, False]]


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
        with refused("INVALID_REQUEST", "another deployment or prefix, or Redis has lost its data"):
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
