"""What a support team asks: what is in play, what went wrong, who sat there and who was online."""

import time

from dicehall_server.storage.redis.keys import Keys
from tests.harness import wait_until
from tests.server.api import BOT, Api, refused, seconds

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
