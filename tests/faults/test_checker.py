"""The checker can fail: each test spoils the true history of one game in one way."""

from copy import deepcopy

import pytest

from dicehall import v1
from tests.faults import checker
from tests.faults.checker import check
from tests.faults.history import JUMP_MS, Sighting

pytestmark = [pytest.mark.xdist_group("faults"), pytest.mark.timeout(300)]


@pytest.fixture
def history(report_on):
    """A watched game of Tric-Trac in which both players and the clock have acted."""
    games = (
        each for each in report_on("single").histories if each.game.rules.HasField("tric_trac")
    )
    timed = (each for each in games if each.game.settings.HasField("clock"))
    history = deepcopy(max(timed, key=lambda each: len(each.events)))
    assert check(history) == []
    return history


def failed(history):
    return {breach.check for breach in check(history)}


def roll_by(cause, events):
    return next(i for i, e in enumerate(events) if e.cause == cause and e.action.HasField("roll"))


def steady_timeout(history):
    """The wait for a roll that the clock played, with no jump of Redis's clock in it."""
    return next(
        wait
        for wait in checker.waits(history)
        if wait.event.cause == v1.CAUSE_TIMEOUT
        and wait.latest_ms <= wait.event.time.ToMilliseconds() < wait.started_ms + JUMP_MS
    )


def renumber(events):
    """As a store would have, so that the versions alone give nothing away."""
    for version, event in enumerate(events, 1):
        event.version = version


def test_a_lost_event_is_found(history):
    del history.events[roll_by(v1.CAUSE_PLAYER, history.events)]
    renumber(history.events)
    assert "an_acknowledged_action_is_kept" in failed(history)


def test_a_doubled_event_is_found(history):
    history.events.append(deepcopy(history.events[roll_by(v1.CAUSE_PLAYER, history.events)]))
    renumber(history.events)
    assert "no_action_applies_twice" in failed(history)


def test_a_retry_that_got_other_dice_is_found(history):
    retry = deepcopy(next(each for each in history.replies if each.actions[0].HasField("roll")))
    retry.events[0].action.roll.dice[0] = retry.events[0].action.roll.dice[0] % 6 + 1
    history.replies.append(retry)
    assert "no_action_applies_twice" in failed(history)


def test_a_reply_that_went_to_another_call_is_found(history):
    roll = next(each for each in history.replies if each.actions[0].HasField("roll"))
    roll.actions[0].roll.entropy += "0"
    assert failed(history) == {"an_acknowledged_action_is_kept"}


@pytest.mark.parametrize("renumbered", [False, True])
def test_reordered_events_are_found(history, renumbered):
    history.events[:2] = history.events[1::-1]
    if renumbered:
        renumber(history.events)
    assert "a_game_has_one_order" in failed(history)


def test_a_board_that_never_was_is_found(history):
    history.sightings.append(Sighting(0, history.sightings[-1].board))
    assert failed(history) == {"a_game_has_one_order"}


@pytest.mark.parametrize(
    "spoil",
    [
        pytest.param(lambda seen: seen.pop(1), id="gap"),
        pytest.param(lambda seen: seen.insert(1, seen[1]), id="repeat"),
        pytest.param(lambda seen: seen.insert(0, seen.pop(1)), id="reordering"),
        pytest.param(lambda seen: seen.pop(), id="early end"),
    ],
)
def test_a_faulty_watch_is_found(history, spoil):
    spoil(history.watches[0])
    assert failed(history) == {"a_watch_has_no_gap_or_repeat"}


def test_a_doubled_timeout_is_found(history):
    """The second firing plays the next seat's roll, so the game is still a legal one."""
    events = history.events
    first = roll_by(v1.CAUSE_TIMEOUT, events)
    second = next(event for event in events[first + 1 :] if event.action.HasField("roll"))
    second.cause = v1.CAUSE_TIMEOUT
    second.time.CopyFrom(events[first].time)
    expected = "a_timer_fires_once", f"event {second.version} is a timeout before its deadline"
    assert expected in [(breach.check, breach.detail) for breach in check(history)]


def test_a_timeout_that_never_fired_is_found(history):
    history.recorded_outages = []  # One near this turn would excuse the late move.
    late = steady_timeout(history).event
    late.cause = v1.CAUSE_PLAYER
    detail = f"event {late.version} was played after a deadline that did not fire"
    assert ("a_timer_fires_once", history.game_id, detail) in check(history)


def test_a_timeout_that_an_outage_caused_is_found(history):
    event, started_ms, *_ = steady_timeout(history)
    event.time.FromMilliseconds(started_ms + 5000)
    history.outages = [(started_ms + 1, started_ms + 4990)]
    assert "an_outage_costs_no_turn" in failed(history)


@pytest.fixture
def no_show(report_on):
    games = (each for each in report_on("single").histories if len(each.events) == 1)
    history = deepcopy(next(each for each in games if checker.is_no_show(each.events[0])))
    assert check(history) == []
    return history


def test_a_win_by_staying_away_is_found(no_show):
    no_show.events[0].ClearField("stop")
    no_show.game.state.outcome.winner_seats.append(1)
    assert "nobody_wins_by_staying_away" in failed(no_show)


def test_an_early_no_show_is_found(no_show):
    no_show.events[0].time.FromMilliseconds(no_show.asked_ms)
    assert "nobody_wins_by_staying_away" in failed(no_show)


def test_a_timeout_that_a_jump_of_the_clock_caused_is_found(history):
    event, started_ms, *_ = steady_timeout(history)
    history.clock_jumps.append((started_ms + 1, started_ms + 3))
    event.time.FromMilliseconds(started_ms + 2 + JUMP_MS)
    assert "a_timer_fires_once" in failed(history)


def test_a_missing_result_is_found(history):
    history.results.clear()
    assert failed(history) == {"every_result_reaches_the_feed"}


def test_a_wrong_result_is_found(history):
    history.results[0].result.outcome.ranking.reverse()
    assert failed(history) == {"every_result_reaches_the_feed"}


def test_dice_from_another_seed_are_found(history):
    history.game.fairness.seed = "00" * 32
    found = check(history)
    assert {breach.check for breach in found} == {"the_dice_follow_from_the_seed"}
    assert any("other dice" in breach.detail for breach in found)
