"""The checker can fail: each test spoils the true history of one game in one way."""

from copy import deepcopy

import pytest

from dicehall import v1
from tests.faults import checker
from tests.faults.checker import check
from tests.faults.history import JUMP_MS, Join, Sighting

pytestmark = [pytest.mark.xdist_group("faults"), pytest.mark.timeout(400)]


@pytest.fixture
def history(report_on):
    """A watched game of Tric-Trac in which both players and the clock have acted."""
    games = (
        each for each in report_on("single").histories if each.game.rules.HasField("tric_trac")
    )
    history = deepcopy(max(filter(has_both_rolls, games), key=lambda each: len(each.events)))
    assert check(history) == []
    return history


def has_both_rolls(history):
    """A player's and the clock's, and another roll after them."""
    causes = [event.cause for event in history.events if event.action.HasField("roll")]
    return {v1.CAUSE_PLAYER, v1.CAUSE_TIMEOUT} <= set(causes[:-1])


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
    games = (each for each in games if not each.game.settings.HasField("wait"))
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


@pytest.mark.parametrize(
    "spoil",
    [
        pytest.param(lambda sent: sent.pop(), id="no result"),
        pytest.param(lambda sent: sent.pop(0), id="gap"),
        pytest.param(lambda sent: sent.insert(0, sent.pop()), id="reordering"),
        pytest.param(lambda sent: sent.append(sent[-1]._replace(id="new")), id="another id"),
        pytest.param(lambda sent: sent.append(sent[-1]._replace(id=sent[0].id)), id="shared id"),
    ],
)
def test_faulty_webhooks_are_found_and_a_repeat_is_not(report_on, spoil):
    history = deepcopy(max(report_on("single").histories, key=lambda each: len(each.notices)))
    once_each = list({each.id: each for each in history.webhooks}.values())
    history.webhooks = [*once_each, once_each[0]]
    assert check(history) == []
    spoil(once_each)
    history.webhooks = once_each
    assert failed(history) == {"webhooks_arrive_in_order"}


def test_dice_from_another_seed_are_found(history):
    history.game.fairness.seed = "00" * 32
    found = check(history)
    assert {breach.check for breach in found} == {"the_dice_follow_from_the_seed"}
    assert any("other dice" in breach.detail for breach in found)


@pytest.fixture
def waited(report_on):
    """A game that a guest joined, and that was then played and had a rematch."""
    games = (each for each in report_on("single").histories if each.joins and each.rematches)
    history = deepcopy(next(each for each in games if list(checker.waits(each))))
    assert check(history) == []
    return history


def start_of(history):
    return next(event for event in history.events if event.HasField("start"))


def found_by(name, history):
    return " ".join(breach.detail for breach in check(history) if breach.check == name)


def test_a_second_start_is_found(waited):
    waited.events.insert(start_of(waited).version, deepcopy(start_of(waited)))
    renumber(waited.events)
    assert "2 starts" in found_by("a_game_starts_and_ends_once", waited)


def test_a_start_after_a_cancellation_is_found(waited):
    waited.events.insert(0, v1.GameEvent(stop={"reason": v1.END_REASON_CANCELLED}))
    renumber(waited.events)
    assert "went on" in found_by("a_game_starts_and_ends_once", waited)


def test_a_second_outcome_is_found(waited):
    waited.endings[0].outcome.reason = v1.END_REASON_ABANDONED
    assert failed(waited) == {"a_game_starts_and_ends_once"}


def test_a_start_without_a_player_is_found(waited):
    seat = next(checker.waits(waited)).event.seat
    waited.game.seats[seat].ClearField("bot")
    leaves = v1.GameEvent(cause=v1.CAUSE_PLAYER, seat=seat, action={"resign": {}})
    waited.events.insert(start_of(waited).version - 1, leaves)
    waited.events.append(v1.GameEvent(seat=seat, action={"roll": {}}))
    assert "missing" in " ".join(checker.a_game_starts_and_ends_once(waited))


def test_a_lost_or_doubled_join_is_found(waited):
    waited.joins.append(Join("nobody", 1))
    assert failed(waited) == {"an_acknowledged_action_is_kept"}
    waited.events.insert(0, deepcopy(next(e for e in waited.events if e.seat_change.ready)))
    renumber(waited.events)
    assert "twice" in found_by("no_action_applies_twice", waited)


@pytest.mark.parametrize("cause", [v1.CAUSE_TIMEOUT, v1.CAUSE_BOT, v1.CAUSE_PLAYER])
def test_a_roll_before_the_start_is_found(waited, cause):
    waited.events.insert(0, v1.GameEvent(cause=cause, seat=0, action={"roll": {"dice": [1]}}))
    renumber(waited.events)
    assert "played before" in found_by("no_clock_runs_before_the_start", waited)


def test_a_clock_that_counted_from_the_creation_is_found(waited):
    first = next(checker.waits(waited)).event
    first.MergeFrom(v1.GameEvent(cause=v1.CAUSE_TIMEOUT, action={"roll": {}}))
    first.time.CopyFrom(start_of(waited).time)
    assert "began before" in found_by("no_clock_runs_before_the_start", waited)


def test_a_wait_that_ended_early_or_late_is_found(waited):
    waited.was_hurried, waited.recorded_outages, waited.clock_jumps = False, [], []
    created_ms, first = waited.game.create_time.ToMilliseconds(), waited.events[0]
    first.time.FromMilliseconds(created_ms + 2000)
    assert "came after" in found_by("the_wait_ends_at_its_deadline", waited)
    first.cause = v1.CAUSE_SERVICE
    first.time.FromMilliseconds(created_ms + 1999)
    assert "before its deadline" in found_by("the_wait_ends_at_its_deadline", waited)


@pytest.mark.parametrize(
    "spoil",
    [
        pytest.param(lambda each: each.successors.add(("other", "uid")), id="another game"),
        pytest.param(lambda each: each.successors.add((each.game.next_game_id, "")), id="remade"),
        pytest.param(lambda each: each.game.ClearField("next_game_id"), id="not named"),
        pytest.param(
            lambda each: each.rematches.append(each.rematches[0]._replace(seat=9)), id="token"
        ),
    ],
)
def test_a_faulty_rematch_is_found(waited, spoil):
    spoil(waited)
    assert failed(waited) == {"a_game_has_at_most_one_rematch"}
