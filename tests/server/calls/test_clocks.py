import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import grpc
import pytest

from dicehall import v1
from tests.server.api import (
    BOT,
    CALLER,
    RESIGN,
    TRIC_TRAC,
    Api,
    clock,
    ludo,
    move,
    reason_of,
    refused,
    roll,
    seconds,
    sleep_past,
)

FORFEIT = {"on_timeout": v1.ON_TIMEOUT_FORFEIT}


def time_of(timestamp):
    return timestamp.ToDatetime()


def test_a_clock_covers_a_roll_and_its_moves_and_starts_again_for_a_bonus_roll(api):
    game = api.create(ludo(3), settings=CALLER | clock(60, **FORFEIT))
    deadline = game.state.turn_deadline
    assert time_of(deadline) == time_of(game.create_time) + seconds(60)
    assert api.act(game, roll(6)).game.state.turn_deadline == deadline
    assert api.act(game, RESIGN, seat=2).game.state.turn_deadline == deadline
    moved = api.act(game, move(0)).game
    assert time_of(moved.state.turn_deadline) == time_of(moved.update_time) + seconds(60)


def test_start_delay_holds_back_clocks_and_bots_but_not_people(api):
    game = api.create(settings=CALLER | clock(1, **FORFEIT) | {"start_delay": seconds(60)})
    deadline = api.act(game, roll(1)).game.state.turn_deadline
    assert time_of(deadline) == time_of(game.create_time) + seconds(61)
    delays = {"bot_delay": seconds(0), "start_delay": seconds(0.3)}
    game = api.create(seats=[BOT, {}], settings=delays)
    first = next(each for each in api.watch(game, after_version=0) if each.events).events[0]
    assert time_of(first.time) >= time_of(game.create_time) + seconds(0.3)


def test_forfeit_is_final_at_once(api):
    game = api.ending(api.after_a_round(settings=clock(0.1, **FORFEIT)).game)
    (event,) = api.events(game)[2:]
    assert (event.cause, event.action) == (v1.CAUSE_TIMEOUT, v1.Action(resign={}))
    assert game.seats[0] == v1.Seat(timeouts=1, left_reason=v1.END_REASON_TIMED_OUT, played=True)
    assert (game.state.outcome.reason, game.state.outcome.winner_seat) == (
        v1.END_REASON_TIMED_OUT,
        1,
    )


def test_auto_play_plays_whole_rolls_until_the_third_timeout_in_a_row(api):
    game = api.ending(api.after_a_round(settings=clock(0.1)).game)
    events = api.events(game)[2:]
    rollers = [event.seat for event in events if event.action.HasField("roll")]
    assert [rollers.count(seat) for seat in (0, 1)] == [
        min(2, seat.timeouts) for seat in game.seats
    ]
    assert {event.cause for event in events} == {v1.CAUSE_TIMEOUT}
    assert events[-1].action.HasField("resign")
    assert game.seats[events[-1].seat].timeouts == 3
    assert api.get(game, version=game.state.version) == game


def test_an_action_of_the_players_resets_the_count(api):
    """The action is made in a copy of the game, whose clock will not run out again."""
    settings = clock(0.1, max_timeouts=0) | {"bot_delay": seconds(10)}
    game = api.create(TRIC_TRAC, seats=[{}, BOT], settings=settings)
    next(each for each in api.watch(game) if each.game.seats[0].timeouts)
    content = api.call("ExportGame", game_id=game.id).content
    settings = clock(600) | {"bot_delay": seconds(0)}
    copy = api.call("ImportGame", content=content, settings=settings).game
    waiting = next(each.game for each in api.watch(copy) if each.game.state.turn_seat == 0)
    assert waiting.seats[0].timeouts > 0
    assert api.act(copy, roll(), seat=0).game.seats[0].timeouts == 0


def test_a_final_timeout_can_hand_the_seat_to_a_bot_and_keeps_its_token(api):
    settings = clock(0.1, max_timeouts=1, replace_with=v1.BOT_LEVEL_RANDOM)
    made = api.after_a_round(seats=[{"player_id": "a"}, BOT], settings=settings)
    player = api.using(made.seat_tokens[0])
    event = next(m for m in player.watch(made.game, after_version=2) if m.events).events[0]
    assert event.seat_change == v1.Seat(
        player_id="a",
        bot=v1.BOT_LEVEL_RANDOM,
        timeouts=1,
        replaced_by=v1.CAUSE_TIMEOUT,
        played=True,
    )
    assert player.act(made.game, RESIGN, seat=0).game.state.outcome.winner_seat == 1


def test_a_game_without_a_clock_is_abandoned(api):
    game = api.ending(api.create(settings={"idle_timeout": seconds(0.1)}))
    (event,) = api.events(game)
    assert (event.cause, event.stop.reason) == (v1.CAUSE_SERVICE, v1.END_REASON_ABANDONED)
    assert not game.state.outcome.HasField("winner_seat")
    assert api.create().settings.idle_timeout.ToTimedelta().days == 30


@pytest.mark.parametrize(
    "settings",
    [
        clock(0.099),
        clock(14 * 86_400 + 1),
        {"clock": FORFEIT},
        clock(1, max_timeouts=-1),
        clock(1, on_timeout=9),
        clock(1, replace_with=9),
        CALLER | clock(1),
        CALLER | clock(1, replace_with=v1.BOT_LEVEL_RANDOM, **FORFEIT),
        {"start_delay": seconds(15 * 86_400)},
        {"idle_timeout": {"seconds": 2**62}},
    ],
)
def test_impossible_timing_is_refused(api, settings):
    with refused("INVALID_REQUEST", "settings."):
        api.create(settings=settings)


def left_by_a_dead_replica(start_replica, redis=None):
    """A game on a short clock. Its replica has no timers, so it cannot fire that before it dies."""
    doomed = Api(start_replica("--no-timers", redis=redis))
    game = doomed.create(settings=clock(0.3, **FORFEIT))
    doomed.replica.kill()
    return game


def test_another_replica_fires_a_dead_ones_clock_once(start_replica):
    others = [Api(start_replica()) for _ in range(2)]
    game = left_by_a_dead_replica(start_replica)
    assert others[0].ending(game).state.outcome.reason == v1.END_REASON_NO_SHOW
    assert len(others[1].events(game)) == 1


def test_a_clock_fires_after_everything_restarts(start_redis, start_replica):
    redis = start_redis("--appendonly", "yes", "--appendfsync", "always")
    game = left_by_a_dead_replica(start_replica, redis)
    redis.kill()
    redis.start()
    api = Api(start_replica(redis=redis))
    assert api.ending(game).state.outcome.reason == v1.END_REASON_NO_SHOW


def test_a_late_write_stores_the_timeout_first(start_redis, start_replica):
    redis = start_redis()
    game = left_by_a_dead_replica(start_replica, redis)
    with redis.client() as client:  # Now nothing but a call can notice the deadline.
        client.delete(*client.keys("*:due"), *client.keys("*:clocks"))
    api = Api(start_replica(redis=redis))
    sleep_past(game.state.turn_deadline)
    assert api.events(game) == []
    with refused("VERSION_CONFLICT"):
        api.act(game, roll(), expected_version=0)
    assert api.events(game)[0].cause == v1.CAUSE_TIMEOUT


def test_a_move_that_races_its_deadline_gives_the_move_or_the_timeout(apis):
    cause_of = {"OK": v1.CAUSE_PLAYER, "VERSION_CONFLICT": v1.CAUSE_TIMEOUT}

    def race(turn_s, pause_s):
        game = apis[0].create(settings=CALLER | clock(turn_s, **FORFEIT))
        time.sleep(pause_s)
        answer = "OK"
        try:
            apis[1].act(game, roll(1), seat=0, expected_version=0)
        except grpc.RpcError as error:
            answer = reason_of(error)
        apis[0].ending(game)
        causes = [event.cause for event in apis[0].events(game) if event.seat == 0]
        assert causes == [cause_of[answer]]
        return answer

    def both_sides_win(turn_s):
        pauses = [turn_s * sixtieths / 60 for sixtieths in range(30, 70)]
        with ThreadPoolExecutor(len(pauses)) as pool:
            return set(pool.map(partial(race, turn_s), pauses)) == cause_of.keys()

    # On a busy machine every move may be late, and then the race is run on a longer clock.
    assert any(map(both_sides_win, [0.3, 2, 15]))
