"""Clocks through outages and jumps of Redis's clock, and `--no-timers`."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

import dicehall
from dicehall import v1
from dicehall_rules import ludo
from dicehall_server.config import Config
from dicehall_server.domain import clock as clocks
from dicehall_server.domain import model, new_game
from dicehall_server.engine.services import Services
from dicehall_server.storage.redis import scripts, url
from dicehall_server.storage.redis.keys import Keys
from dicehall_server.storage.redis.servers import Servers
from dicehall_server.telemetry.observer import Meter
from tests.harness import wait_until
from tests.server.api import BOT, CALLER, RESIGN, Api, clock, refused, roll, seconds

FORFEIT = {"on_timeout": v1.ON_TIMEOUT_FORFEIT}


def now_ms():
    return int(time.time() * 1000)  # Redis's clock is this machine's.


def deadline_ms(game, name="turn_deadline"):
    return getattr(game.state, name).ToMilliseconds()


@contextmanager
def redis_paused(redis, replica):
    redis.pause()
    yield
    redis.resume()


@contextmanager
def redis_full(redis, replica):
    redis.client().config_set("maxmemory", 1)
    yield
    redis.client().config_set("maxmemory", 0)


@contextmanager
def replica_down(redis, replica):
    replica.kill()
    yield
    replica.start()


@pytest.fixture
def redis(start_redis):
    return start_redis()


@pytest.fixture
def replica(start_replica, redis):
    replica = start_replica(redis=redis)
    wait_until(lambda: redis.client().exists(Keys(replica.prefix).shards[0].alive))
    return replica


def test_fifty_players_who_roll_during_a_pause_lose_nothing(redis, replica):
    with dicehall.Client(replica.address, timeout=60) as client, ThreadPoolExecutor(50) as pool:
        games = [client.create_ludo(2, turn_timeout=3, on_timeout="forfeit") for _ in range(50)]
        with redis_paused(redis, replica):
            rolls = [pool.submit(game.roll) for game in games]
            time.sleep(5)
        assert {each.result().events[0].cause for each in rolls} == {v1.CAUSE_PLAYER}
    wait_until(lambda: "clocks start again after an outage" in replica.log())


@pytest.mark.parametrize("outage", [redis_paused, redis_full, replica_down])
def test_a_clock_starts_again_in_full_with_no_event_and_then_fires(redis, replica, outage):
    api = Api(replica)
    banked = api.create(settings=clock(2, bank=seconds(60)))
    timed = api.create(
        {"ludo": {"player_count": 2, "preset": v1.LUDO_PRESET_POINTS}},
        settings={**clock(50), "time_limit": seconds(60)},
    )
    # It comes last, since its clock must not run out before the outage.
    game = api.act(api.create(settings=CALLER | clock(2, **FORFEIT)), roll(6)).game
    with outage(redis, replica):
        began_ms = now_ms()
        time.sleep(2.5)
        back_ms = now_ms()
    wait_until(replica.is_serving)

    assert api.get(banked).state.version == 0
    assert deadline_ms(api.get(banked)) >= back_ms + 62_000
    assert deadline_ms(api.get(banked, version=0)) == deadline_ms(banked)
    added_ms = deadline_ms(api.act(timed, roll()).game, "end_deadline") - deadline_ms(
        timed, "end_deadline"
    )
    assert back_ms - began_ms <= added_ms <= now_ms() - timed.create_time.ToMilliseconds()
    assert (
        deadline_ms(api.get(timed), "end_deadline") >= deadline_ms(timed, "end_deadline") + added_ms
    )

    ended = api.ending(game)
    assert (ended.state.version, ended.state.outcome.reason) == (2, v1.END_REASON_TIMED_OUT)
    assert ended.update_time.ToMilliseconds() >= back_ms + 2000


def test_only_a_watch_with_a_heartbeat_is_sent_the_new_deadline(redis, replica):
    api = Api(replica)
    game = api.create(settings=clock(60))
    plain, beating = api.watch(game), api.watch(game, heartbeat=seconds(60))
    next(plain), next(beating)
    with dicehall.Client(replica.address) as client:
        quiet, present = client.watch(game.id), client.watch(game.id, presence=True)
        next(quiet), next(present)
        with redis_full(redis, replica):
            time.sleep(2.5)
        for moved in (next(beating).game, next(present).proto):
            assert moved.state.version == 0
            assert deadline_ms(moved) > deadline_ms(game) + 2000
        api.act(game, RESIGN, seat=0)
        assert next(plain).events
        assert next(quiet).events


def test_the_death_of_one_replica_is_no_outage(redis, replica, start_replica):
    api = Api(start_replica(redis=redis))
    game = api.create(settings=clock(60))
    replica.kill()
    time.sleep(2.5)
    assert api.get(game) == game


def test_a_long_clock_gains_only_the_outage_and_time_to_reconnect():
    day_ms = 86_400_000
    game = timed_game(turn_ms=3 * day_ms, limit_ms=None)
    start_ms = 100 + day_ms
    once = clocks.forgive(game, start_ms, start_ms + 2000)
    gone_on = clocks.forgive(once, start_ms, start_ms + 3000)
    gained = [clocks.deadline_ms(each) - clocks.deadline_ms(game) for each in (once, gone_on)]
    assert gained == [17_000, 18_000]


def test_a_restart_however_quick_costs_no_turn(redis, start_replica):
    api = Api(start_replica(redis=redis))
    game = api.create(settings=clock(60, **FORFEIT))
    assert api.replica.stop() == 0
    time.sleep(0.7)
    api.replica.start()
    assert deadline_ms(api.get(game)) >= deadline_ms(game) + 700


async def test_a_short_outage_that_moves_a_deadline_is_on_record(redis, replica):
    """Otherwise the note of a replica that was not cut off could come first, and pass it over."""
    game, keys = Api(replica).create(settings=clock(600)), Keys(replica.prefix)
    replica.kill()
    shard, start_ms = keys.of(game.id), now_ms()
    redis.client().set(shard.alive, f"{start_ms} {start_ms + 600_000}")
    await asyncio.sleep(0.8)
    servers = Servers(url.read(redis.url), keys)
    just_started = Services(servers, keys, Config(allow_data_loss=True), Meter())
    await servers.find_primaries()
    loaded = await just_started.repository.load(game.id)
    await servers.close()
    assert clocks.deadline_ms(loaded.game) >= deadline_ms(game) + 700
    assert int(redis.client().get(shard.outages).split()[-2]) == start_ms


def test_an_outage_does_not_abandon_a_game_that_has_no_clock(redis, replica):
    api = Api(replica)
    game = api.create(settings={"idle_timeout": seconds(2)})
    with redis_full(redis, replica):
        time.sleep(2.5)
        back_ms = now_ms()
    assert api.ending(game).update_time.ToMilliseconds() >= back_ms + 2000


def test_work_that_nobody_did_shows_an_outage_in_a_store_with_no_notes(redis, start_replica):
    api = Api(start_replica("--no-timers", redis=redis))
    game = api.create(settings=clock(1, **FORFEIT))
    time.sleep(3)
    back_ms = now_ms()
    start_replica(redis=redis)
    assert api.ending(game).update_time.ToMilliseconds() >= back_ms + 1000


def test_a_moved_deadline_is_stored_before_it_is_shown(redis, replica):
    api, store = Api(replica), redis.client()
    game = api.create(settings=clock(600))
    with redis_full(redis, replica):
        time.sleep(2.5)
    shown = deadline_ms(api.get(game))
    assert store.zscore(Keys(replica.prefix).of(game.id).due, game.id) == shown > deadline_ms(game)


def test_a_time_limit_gains_every_one_of_many_outages(redis, start_replica):
    api, store = Api(start_replica("--no-timers", redis=redis)), redis.client()
    settings = {**clock(500), "time_limit": seconds(600)}
    game = api.create({"ludo": {"player_count": 2, "points": {}}}, settings=settings)
    shard, spans = Keys(api.replica.prefix).of(game.id), {}
    keys = shard.alive, shard.outages, shard.older_outages, shard.due
    for _ in range(40):
        time.sleep(0.005)
        store.set(shard.alive, f"{now_ms() - 2} 0")  # A note that has lapsed.
        [(outages, _)] = store.eval(scripts.KEEP_ALIVE.source, len(keys), *keys, 2000, 2000, 32)
        start_ms, end_ms = map(int, outages.split()[-2:])
        spans[start_ms] = end_ms
    assert (len(spans), len(outages.split())) == (40, 2 * 32)
    gained_ms = deadline_ms(api.get(game), "end_deadline") - deadline_ms(game, "end_deadline")
    assert gained_ms == sum(end_ms - start_ms for start_ms, end_ms in spans.items())


def left_ms(api, game, name="turn_deadline"):
    reply = api.call("GetGame", game_id=game.id)
    return deadline_ms(reply.game, name) - reply.server_time.ToMilliseconds()


def test_clocks_run_as_set_when_rediss_clock_jumps_ahead_and_is_put_right(
    start_redis, start_replica
):
    redis = start_redis(movable_clock=True)
    api = Api(start_replica(redis=redis))
    timed = {"rules": {"ludo": {"player_count": 2, "points": {}}}}
    timed["settings"] = {**clock(100, **FORFEIT), "time_limit": seconds(200)}
    before = api.create(**timed)
    redis.move_clock(3600)
    wait_until(lambda: "after an outage of 360" in api.replica.log())
    during = api.create(**timed)
    unread = api.create(settings=clock(5, **FORFEIT))

    def assert_clocks_as_set():
        for game in before, during:
            assert api.get(game).state.version == 0
            assert 50_000 < left_ms(api, game) <= 100_000
            assert 150_000 < left_ms(api, game, "end_deadline") <= 200_000

    assert_clocks_as_set()
    redis.move_clock(0)
    assert left_ms(api, api.create(settings=clock(2))) <= 2000
    assert_clocks_as_set()

    results = api.call("WatchFeed")
    while unread.id not in [notice.game_id for notice in next(results).notices]:
        pass
    assert "clock was put back by 3" in api.replica.log()
    store, shards = redis.client(), Keys(api.replica.prefix).shards
    recorded = [int(each) for shard in shards for each in store.get(shard.outages).split()]
    assert max(recorded, default=0) <= now_ms()


def timed_game(turn_ms=10, limit_ms=50):
    turn_clock = model.TurnClock(turn_ms, model.OnTimeout.FORFEIT, 0, None)
    settings = model.Settings(
        model.DiceMode.SERVER, turn_clock, 0, 0, 0, False, time_limit_ms=limit_ms
    )
    origin = model.Origin(ludo.set_up(ludo.Rules(player_count=2)), (model.Seat(),) * 2)
    wanted = new_game.NewGame("game", b"", "ludo", settings, {}, origin)
    return new_game.create(wanted, new_game.Lifetimes(0, 0, 0), 100).game


@pytest.mark.parametrize(
    ("outages", "turn_ms", "end_ms"),
    [
        ([(105, 200)], 210, 245),
        ([(105, 200), (105, 200)], 210, 245),
        ([(105, 150), (105, 200)], 210, 245),
        ([(105, 200), (205, 300)], 310, 340),
        ([(110, 200)], 110, 240),  # A deadline that passed before it stands.
        ([(150, 200)], 110, 150),
        ([(0, 120)], 130, 170),  # The game was made during it.
    ],
)
def test_outages_add_up_and_count_once(outages, turn_ms, end_ms):
    game = timed_game()
    for outage in outages:
        game = clocks.forgive(game, *outage)
    assert (clocks.deadline_ms(game), clocks.end_deadline_ms(game)) == (turn_ms, end_ms)


def test_with_no_timers_an_overdue_game_can_only_be_cancelled(start_replica):
    api = Api(start_replica("--no-timers"))
    overdue, left = (api.create(settings=clock(0.2, **FORFEIT)) for _ in range(2))
    bots = api.create(seats=[BOT, BOT], settings={"bot_delay": seconds(0)})
    time.sleep(1.5)  # Longer than a poll for late games takes.

    assert (api.get(overdue), api.get(bots)) == (overdue, bots)
    with refused("STORE_UNAVAILABLE", "replica with timers"):
        api.act(overdue, roll())
    with refused("STORE_UNAVAILABLE"):
        api.call("UpdateSeat", game_id=overdue.id, seat=0, value=BOT)
    cancelled = api.call("CancelGame", game_id=overdue.id).game
    assert (cancelled.state.version, cancelled.state.outcome.reason) == (1, v1.END_REASON_CANCELLED)
    assert api.act(api.create(settings=clock(60)), roll()).events

    start_replica()
    assert api.ending(left).state.outcome.reason == v1.END_REASON_NO_SHOW
