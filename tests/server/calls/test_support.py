"""What a support team asks: what is in play, what went wrong, who sat there and who was online."""

import time

from dicehall import v1
from dicehall_server.storage.redis.keys import Keys
from tests.harness import wait_until
from tests.server.api import BOT, RESIGN, Api, clock, listed, ludo, new_id, refused, seconds

WAITS = {"wait": {"timeout": seconds(600)}}


def test_the_overview_counts_games_and_shows_late_work(start_replica):
    api = Api(start_replica("--no-timers"))
    games = [api.create() for _ in range(4)]
    api.create(settings=WAITS)
    api.call("CancelGame", game_id=games[0].id)
    overview = api.call("GetOverview")
    assert (overview.active_games, overview.waiting_games) == (3, 1)
    assert overview.overdue.ToMilliseconds() == 0
    assert abs(overview.server_time.ToSeconds() - time.time()) < 60
    api.create(seats=[BOT, BOT], settings={"bot_delay": seconds(0)})
    wait_until(lambda: api.call("GetOverview").overdue.ToMilliseconds() > 100)


def test_outages_are_those_of_a_games_own_lifetime(start_replica, redis_server):
    api = Api(start_replica("--no-timers"))
    game = api.create()
    time.sleep(0.1)
    ended = api.call("CancelGame", game_id=game.id).game
    start, end = ended.create_time.ToMilliseconds(), ended.update_time.ToMilliseconds()
    spans = [(start - 9, start - 8), (start - 5, start + 1)]
    spans += [(start + 2 * n, start + 2 * n + 1) for n in range(1, 40)]
    spans += [(end, end + 1)]
    shard, redis = Keys(api.replica.prefix).of(game.id), redis_server.client()
    redis.zadd(shard.older_outages, {f"{a} {b}": b for a, b in spans[:-32]})
    redis.set(shard.outages, " ".join(f"{a} {b}" for a, b in spans[-32:]))
    outages = api.call("ListOutages", game_id=game.id).outages
    found = [(each.start_time.ToMilliseconds(), each.end_time.ToMilliseconds()) for each in outages]
    assert found == [(start, start + 1), *spans[2:-1]]
    with refused("GAME_NOT_FOUND"):
        api.call("ListOutages", game_id="nowhere")


def hand_over(api, game, *player_ids):
    for player_id in player_ids:
        api.call("UpdateSeat", game_id=game.id, seat=0, value={"player_id": player_id})
    return game


def seated(api, player_id, *later, **fields):
    return hand_over(api, api.create(seats=[{"player_id": player_id}, {}], **fields), *later)


def former_keys(api, redis_server):
    return redis_server.client().keys(f"{api.replica.prefix}:*:index:former:*")


def test_ever_seated_finds_every_seat_that_was_lost_or_left(api):
    ann = new_id()
    lost, back = seated(api, ann, "bo", "cy"), seated(api, ann, "bo", ann)
    holds, between = seated(api, ann), seated(api, "bo", ann, "cy")
    seated(api, "bo", "cy")
    copy = api.call("ImportGame", content=api.call("ExportGame", game_id=between.id).content).game
    left = api.create(seats=[{"open": True}, {}], settings=WAITS)
    api.call("JoinGame", game_id=left.id, player_id=ann)
    api.act(left, RESIGN, seat=0)
    missed = api.create(
        seats=[{"player_id": ann}, {}],
        settings={"wait": {"timeout": seconds(600), "if_missing": v1.IF_MISSING_BOT}},
    )
    api.act(missed, {"ready": {}}, seat=1)
    api.call("StartGame", game_id=missed.id)
    api.call("CancelGame", game_id=lost.id)

    every = [game.id for game in (missed, left, copy, between, holds, back, lost)]
    assert listed(api, player_id=ann, ever_seated=True, page_size=2) == every
    assert listed(api, player_id=ann) == [holds.id, back.id]
    assert listed(api, player_id=ann, ever_seated=True, status=v1.GAME_STATUS_FINISHED) == [lost.id]
    with refused("INVALID_REQUEST", "ever_seated"):
        api.call("ListGames", ever_seated=True)


def test_erasure_deletion_and_expiry_leave_no_former_player(start_replica, redis_server):
    api = Api(start_replica("--keep-ended", "1s"))
    erased, deleted, expired = (seated(api, name, "bo") for name in ("ann", "cy", "di"))
    assert len(former_keys(api, redis_server)) == 3
    erase(api, "ann")
    assert listed(api, player_id="ann", ever_seated=True) == []
    assert listed(api, player_id="bo", ever_seated=True)[-1] == erased.id
    for game in deleted, expired:
        api.call("CancelGame", game_id=game.id)
    api.call("DeleteGame", game_id=deleted.id)
    wait_until(lambda: not former_keys(api, redis_server))


def erase(api, player_id):
    token = ""
    while token := api.call("ErasePlayer", player_id=player_id, page_token=token).next_page_token:
        pass


def online_at_timeouts(events):
    assert all(e.HasField("was_online") == (e.cause == v1.CAUSE_TIMEOUT) for e in events)
    return {(event.seat, event.was_online) for event in events if event.HasField("was_online")}


def test_a_timeout_says_whether_presence_showed_its_seat(start_replica):
    apis = Api(start_replica(http=True), protocol="socket-json"), Api(start_replica())
    settings = clock(0.1, max_timeouts=2, on_timeout=v1.ON_TIMEOUT_SKIP) | WAITS
    made = apis[0].call("CreateGame", rules=ludo(), settings=settings)
    watches = [
        Api(api.replica, made.seat_tokens[seat], api.protocol).watch(
            made.game, presence=seat == 0, compact=True
        )
        for seat, api in enumerate(apis)
    ]
    for seat, watch in enumerate(watches):
        next(watch)
        apis[0].act(made.game, {"ready": {}}, seat=seat)
    watched = [[event for update in watch for event in update.events] for watch in watches]
    events = apis[1].events(made.game)
    assert watched[0] == events
    assert watched[1] == events[-len(watched[1]) :]
    assert online_at_timeouts(events) == {(0, True), (1, False)}

    content = apis[1].call("ExportGame", game_id=made.game.id).content
    assert b"online" not in content
    copy = apis[1].call("ImportGame", content=content).game
    assert not any(event.HasField("was_online") for event in apis[1].events(copy))


def test_a_no_show_says_so_too_and_an_erasure_keeps_it(start_replica):
    api = Api(start_replica())
    game = seated(api, "ann", settings=clock(0.1, on_timeout=v1.ON_TIMEOUT_FORFEIT))
    api.ending(game)
    erase(api, "ann")
    [stop] = api.events(game)
    assert stop.HasField("was_online")
    assert not stop.was_online
