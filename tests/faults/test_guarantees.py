"""The guarantees of docs/guarantees.md, held against a short run on each Redis set-up."""

import re

import pytest

from tests.faults.checker import GUARANTEES
from tests.faults.faults import FAULTS
from tests.harness import CHECKOUT

pytestmark = [pytest.mark.xdist_group("faults"), pytest.mark.timeout(400)]


def breaches(report, check):
    return [breach for breach in report.breaches if breach.check == check]


def test_every_kind_of_fault_strikes_and_play_goes_on(report, setup):
    assert breaches(report, "surprise") == []
    assert set(report.struck) == {fault.name for fault in FAULTS if setup in fault.setups}
    assert report.complete
    assert report.figures["cancelled calls"]
    assert report.figures["acts over json sockets"]
    assert report.figures["acts over binary sockets"]
    assert report.figures["compact updates"]


def test_an_acknowledged_action_is_kept(report):
    assert breaches(report, "an_acknowledged_action_is_kept") == []
    assert report.figures["acknowledged calls"]


def test_no_action_applies_twice(report):
    assert breaches(report, "no_action_applies_twice") == []
    assert report.figures["replayed calls"]


def test_a_game_has_one_order(report):
    assert breaches(report, "a_game_has_one_order") == []
    assert report.figures["lost races"]


def test_a_watch_has_no_gap_or_repeat(report):
    assert breaches(report, "a_watch_has_no_gap_or_repeat") == []
    assert report.figures["events watched"]


def test_a_timer_fires_once(report):
    assert breaches(report, "a_timer_fires_once") == []
    assert report.figures["actions by clocks"]


def test_an_outage_costs_no_turn(report):
    assert breaches(report, "an_outage_costs_no_turn") == []
    assert breaches(report, "the_time_limit_ends_the_game") == []
    assert report.figures["clocks that met an outage"]


def test_every_result_reaches_the_feed(report):
    assert breaches(report, "every_result_reaches_the_feed") == []
    assert report.figures["games played out"]


def test_webhooks_arrive_in_order(report):
    assert breaches(report, "webhooks_arrive_in_order") == []
    assert report.figures["webhooks accepted"] > report.figures["games"]


def test_a_game_starts_and_ends_once(report):
    assert breaches(report, "a_game_starts_and_ends_once") == []
    assert report.figures["joins"]


def test_no_clock_runs_before_the_start(report):
    assert breaches(report, "no_clock_runs_before_the_start") == []
    assert breaches(report, "the_wait_ends_at_its_deadline") == []
    assert report.figures["starts after a wait"]


def test_a_game_has_at_most_one_rematch(report):
    assert breaches(report, "a_game_has_at_most_one_rematch") == []
    assert report.figures["rematches"]


def test_nobody_wins_by_staying_away(report):
    assert breaches(report, "nobody_wins_by_staying_away") == []
    assert report.figures["no-shows"]


def test_the_dice_follow_from_the_seed(report):
    assert breaches(report, "the_dice_follow_from_the_seed") == []
    assert report.figures["actions by bots"]


def test_the_docs_name_each_guarantee_as_its_check_and_its_test_do():
    page = (CHECKOUT / "docs/guarantees.md").read_text()
    names = [name.lower().replace(" ", "_") for name in re.findall(r"(?m)^\| \*\*(.+?)\*\*", page)]
    assert names == [guarantee.__name__ for guarantee in GUARANTEES]
    assert {f"test_{name}" for name in names} <= globals().keys()
