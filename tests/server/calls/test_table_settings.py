"""`auto_move`, `time_limit`, `SKIP`, lives, banks and taking a seat back."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import grpc
import pytest

from dicehall import v1
from dicehall_server.domain import autoplay
from dicehall_server.saves.verify import verify
from dicehall_server.storage import schema
from dicehall_server.storage.redis.keys import Keys
from tests.harness import wait_until
from tests.server.api import (
    BOT,
    CALLER,
    RESIGN,
    TRIC_TRAC,
    clock,
    ludo,
    ludo_start,
    move,
    new_id,
    reason_of,
    refused,
    roll,
    seconds,
)

AUTO = {**CALLER, "auto_move": True}
SKIP = {"on_timeout": "ON_TIMEOUT_SKIP"}
RETURN = {"on_timeout": "ON_TIMEOUT_FORFEIT", "replace_with": 2, "allow_return": True}
TAKE_BACK = {"take_seat_back": {}}
ONE_OUT = ludo_start(5, -1, -1, -1, 5, -1, -1, -1)
YARD = [-1] * 4


def causes(events):
    return [v1.Cause.Name(event.cause).removeprefix("CAUSE_") for event in events]


def export(api, game):
    return api.call("ExportGame", game_id=game.id).content


def at_version(api, game, version):
    wait_until(lambda: api.get(game).state.version >= version)
    return api.get(game, version=version)


def ms(message):
    return message.ToMilliseconds()


def test_auto_move_plays_what_is_no_real_choice_and_a_repeat_returns_it_too(apis):
    game, request_id = apis[0].create(settings=AUTO), new_id()
    first, again = (api.act(game, roll(6), request_id=request_id) for api in apis)
    assert causes(first.events) == ["PLAYER", "FORCED"]  # Any of four tokens in the yard.
    assert (again.replayed, again.events) == (True, first.events)
    assert causes(apis[0].act(game, roll(6)).events) == ["PLAYER"]  # Move on, or bring one out.


def test_auto_move_goes_on_while_there_is_no_choice_and_shows_in_a_preview(api):
    game = api.create(settings=AUTO, start=ONE_OUT)
    preview = api.act(game, roll(2, 2), validate_only=True)
    assert causes(preview.events) == ["PLAYER", "FORCED", "FORCED"]
    assert api.get(game).state.version == 0
    assert causes(api.act(game, roll(2, 3)).events) == ["PLAYER"]  # Either die may go first.
    assert causes(api.act(game, move(0, 1)).events) == ["PLAYER", "FORCED"]


def test_auto_move_gives_no_way_to_try_out_the_services_roll(api):
    game = api.create(settings={"auto_move": True}, start=ONE_OUT)
    for actions, fields in [([roll()], {"validate_only": True}), ([roll(), move(0)], {})]:
        with refused("INVALID_REQUEST"):
            api.act(game, *actions, **fields)
    game = api.play(game, 30)
    assert verify(export(api, api.act(game, RESIGN, seat=0).game)).ok


def test_verify_refuses_a_forced_move_that_was_a_choice(api):
    game = api.create(settings=AUTO, start=ludo_start(5, 9, -1, -1, *YARD))
    file = json.loads(export(api, api.act(game, roll(1), move(0), RESIGN, seat=0).game))
    file["events"][1]["cause"] = "forced"
    assert "auto_move" in verify(json.dumps(file).encode()).fault


@pytest.mark.parametrize("seats", [[], [BOT, {"bot": v1.BOT_LEVEL_EXPERT}]], ids=["people", "bots"])
def test_a_time_limit_ends_the_game_once_by_score(api, seats):
    settings = {"time_limit": seconds(1), "bot_delay": seconds(10), "start_delay": seconds(0.2)}
    settings |= clock(0.7, **SKIP)
    start = ludo_start(*YARD, 8, -1, -1, -1)
    game = api.after_a_round(ludo(points={}), start, settings=settings, seats=seats).game
    assert ms(game.state.end_deadline) == ms(game.create_time) + 1200
    ended = api.ending(game)
    assert ended.state.outcome == v1.Outcome(
        reason=v1.END_REASON_TIME_UP, winner_seat=1, winner_seats=[1], ranking=[1, 0], scores=[0, 9]
    )
    [stop] = [event for event in api.events(game) if event.HasField("stop")]
    assert (stop.cause, ms(stop.time) >= ms(game.state.end_deadline)) == (v1.CAUSE_SERVICE, True)
    content = export(api, ended)
    assert verify(content).ok
    assert api.call("ImportGame", content=content).game.state == ended.state


def test_moves_that_race_the_time_limit_are_before_it_or_refused(apis):
    def roll_until_refused(game, api):
        played = 0
        while True:
            try:
                played += len(api.act(game, roll(1)).events)
            except grpc.RpcError as error:
                if reason_of(error) != "NOT_YOUR_TURN":
                    return played, reason_of(error)

    def moves_in_time(limit_s):
        settings = {**CALLER, "time_limit": seconds(limit_s), **clock(0.9 * limit_s, **SKIP)}
        game = apis[0].create(ludo(points={}), settings=settings)
        with ThreadPoolExecutor() as pool:
            counts, reasons = zip(*pool.map(partial(roll_until_refused, game), apis), strict=True)
        *before, stop = apis[0].events(game)
        assert (set(reasons), causes(before).count("PLAYER")) == ({"GAME_OVER"}, sum(counts))
        # A stall is an outage, which moves the deadline.
        outages = apis[0].call("ListOutages", game_id=game.id).outages
        added_ms = sum(ms(each.end_time) - ms(each.start_time) for each in outages)
        ends_ms = ms(game.state.end_deadline)
        assert all(ms(each.time) - added_ms < ends_ms <= ms(stop.time) for each in before)
        return sum(counts)

    assert any(map(moves_in_time, [1, 10]))  # On a busy machine the first may see no move.


def test_when_both_deadlines_have_passed_only_time_up_is_stored(api, redis_server):
    settings = {"start_delay": seconds(600), "time_limit": seconds(1), **clock(0.1)}
    game = api.after_a_round(ludo(points={}), settings=settings).game
    stored = redis_server.client().hget(
        Keys(api.replica.prefix).of(game.id).game(game.id), "record"
    )
    change = autoplay.step(schema.decode_game(schema.FORMAT, stored), ms(game.state.end_deadline))
    assert [(each.cause.name, type(each.payload).__name__) for each in change.events] == [
        ("SERVICE", "Stop")
    ]


def test_skip_loses_the_turn_until_the_player_is_out(api):
    game = api.ending(
        api.after_a_round(settings={**CALLER, **clock(0.1, max_timeouts=2, **SKIP)}).game
    )
    events = api.events(game)[2:]
    assert [(each.seat, each.WhichOneof("kind")) for each in events] == [
        (0, "skip"),
        (1, "skip"),
        (0, "action"),
    ]
    assert (causes(events), game.state.outcome.winner_seat) == (["TIMEOUT"] * 3, 1)
    assert verify(export(api, game)).ok
    with refused("INVALID_REQUEST", "ludo.js cannot hold"):
        api.call("ExportGame", game_id=game.id, format=v1.EXPORT_FORMAT_LUDO_JS)


@pytest.mark.parametrize(
    ("fields", "after_rolling", "after_moving"),
    [({}, 0, 0), (SKIP, 1, 0), ({"count_whole_game": True}, 1, 1)],
    ids=["plain", "skip", "count_whole_game"],
)
def test_what_resets_the_count_of_timeouts(api, fields, after_rolling, after_moving):
    # An import brings a seat that has timed out once, so that no clock has to run out here.
    file = json.loads(export(api, api.create(TRIC_TRAC)))
    file["seats"][0]["timeouts"] = 1
    content = json.dumps(file).encode()
    game = api.call("ImportGame", content=content, settings=clock(600, **fields)).game
    game = api.act(game, roll()).game
    assert game.seats[0].timeouts == after_rolling
    while game.state.turn_seat == 0:
        game = api.play(game, 1)
    assert game.seats[0].timeouts == after_moving


def test_time_beyond_the_turn_comes_out_of_the_bank(api):
    game = api.create(settings={**CALLER, **clock(0.1, bank=seconds(600), **SKIP)})
    assert ms(game.state.turn_deadline) == ms(game.create_time) + 600_100
    time.sleep(0.2)
    rolled = api.act(game, roll(6)).game
    assert ms(rolled.seats[0].bank_left) == 600_000  # As of the start of the running clock.
    moved = api.act(game, move(0)).game
    left_ms = ms(game.state.turn_deadline) - ms(moved.update_time)
    assert [ms(seat.bank_left) for seat in moved.seats] == [left_ms, 600_000]
    assert ms(moved.state.turn_deadline) == ms(moved.update_time) + 100 + left_ms

    handed = api.call("UpdateSeat", game_id=game.id, seat=0, value={"player_id": "new"}).game
    assert 0 < ms(handed.seats[0].bank_left) <= left_ms
    assert api.events(game)[-1].seat_change == handed.seats[0]
    assert (api.get(game, version=2), api.get(game, version=3)) == (moved, handed)
    imported = api.call("ImportGame", content=export(api, game)).game
    assert [ms(seat.bank_left) for seat in imported.seats] == [600_000] * 2
    assert verify(export(api, api.act(game, RESIGN, seat=1).game)).ok


@pytest.mark.parametrize("fields", [{}, SKIP, RETURN], ids=["auto_play", "skip", "replace"])
def test_a_timeout_comes_after_the_bank_and_empties_it(api, fields):
    game = api.create(settings=clock(0.1, bank=seconds(0.2), max_timeouts=0, **fields))
    wait_until(lambda: api.get(game).seats[0].timeouts)
    seat = api.call("CancelGame", game_id=game.id).game.seats[0]
    assert (seat.HasField("bank_left"), ms(seat.bank_left)) == (True, 0)
    assert ms(api.events(game)[0].time) >= ms(game.create_time) + 300
    assert verify(export(api, game)).ok


def replaced_game(api, **settings):
    """Seat 0 has gone to a bot. An import sets that up, with a clock that will not run out."""
    file = json.loads(export(api, api.create(TRIC_TRAC)))
    file["seats"][0] = {
        "player_id": "ann",
        "bot": "casual",
        "timeouts": 1,
        "replaced_by": "timeout",
    }
    return api.call("ImportGame", content=json.dumps(file).encode(), settings=settings)


def test_a_seat_is_taken_back_with_its_token_on_anyones_turn(api):
    made = replaced_game(api, bot_delay=seconds(0), **clock(600, **RETURN))
    game, ann = made.game, api.using(made.seat_tokens[0])
    wait_until(lambda: api.get(game).state.turn_seat == 1)
    deadline = api.get(game).state.turn_deadline
    with refused("NOT_ALLOWED", "alone"):
        ann.act(game, TAKE_BACK, RESIGN, seat=0)
    with refused("NOT_ALLOWED", "not gone to a bot"):
        api.act(game, TAKE_BACK, seat=1)
    reply = ann.act(game, TAKE_BACK)
    [event] = reply.events
    assert (event.cause, event.seat, event.seat_change) == (v1.CAUSE_PLAYER, 0, reply.game.seats[0])
    assert event.seat_change == v1.Seat(player_id="ann", replaced_by=v1.CAUSE_TIMEOUT, played=True)
    assert reply.game.state.turn_deadline == deadline
    assert verify(export(api, ann.act(game, RESIGN, seat=0).game)).ok


def test_a_seat_cannot_be_taken_back_before_its_bot_has_rolled(api):
    game = replaced_game(api, start_delay=seconds(600), **clock(600, **RETURN)).game
    with refused("NOT_ALLOWED", "not rolled"):
        api.act(game, TAKE_BACK, seat=0)


def test_a_seat_taken_back_in_mid_roll_gets_a_fresh_clock(api):
    def taken_back(bot_delay_s):
        game = replaced_game(api, bot_delay=seconds(bot_delay_s), **clock(600, **RETURN)).game
        at_version(api, game, 1)
        return api.act(game, TAKE_BACK, seat=0).game

    # On a busy machine the bot may move first, and then a slower one is tried.
    back = next(game for game in map(taken_back, [0.3, 2, 10]) if game.state.turn_seat == 0)
    assert ms(back.state.turn_deadline) == ms(back.update_time) + 600_000


def test_a_seat_cannot_be_taken_back_without_allow_return(api):
    game = replaced_game(api, bot_delay=seconds(0), **clock(600)).game
    at_version(api, game, 1)
    with refused("NOT_ALLOWED", "allow_return"):
        api.act(game, TAKE_BACK, seat=0)
