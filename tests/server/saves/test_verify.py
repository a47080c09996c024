import subprocess
import sys

import pytest

from dicehall_server.errors import Refusal
from dicehall_server.saves.verify import verify
from tests.conformance import recordings
from tests.harness import CHECKOUT
from tests.server.api import CALLER, RESIGN, ludo_start, roll
from tests.server.saves.files import (
    cancel,
    changed,
    content_of,
    encoded,
    exported,
    imported,
    play,
)

KINDS = ["ludo", "tric_trac"]


def having(file, deed):
    found = [(index, event[deed]) for index, event in enumerate(file["events"]) if deed in event]
    assert found
    return found


def verdict_with(file, path, value):
    return verify(encoded(changed(file, path, value)))


@pytest.mark.parametrize("kind", KINDS)
def test_an_honest_game_passes(ended_files, kind):
    file = ended_files[kind]
    verdict = verify(encoded(file))
    assert (verdict.ok, verdict.game_id, verdict.events) == (True, file["id"], 21)
    assert (verdict.rolls_checked, verdict.from_opening) == (len(having(file, "roll")), True)
    assert verdict.commitment == file["fairness"]["commitment"]


@pytest.mark.parametrize("kind", KINDS)
def test_any_changed_die_is_named(ended_files, kind):
    for index, rolled in having(file := ended_files[kind], "roll"):
        verdict = verdict_with(file, f"events.{index}.roll.dice.1", rolled["dice"][1] % 6 + 1)
        assert (verdict.ok, verdict.fault_version) == (False, index + 1)
        assert "the seed gives" in verdict.fault


@pytest.mark.parametrize(("kind", "field"), [("ludo", "to_progress"), ("tric_trac", "to_point")])
def test_any_changed_move_is_named(ended_files, kind, field):
    for index, _ in having(file := ended_files[kind], "move"):
        assert verdict_with(file, f"events.{index}.move.{field}", 40).fault_version == index + 1


def test_a_move_changed_to_another_legal_one_fails(ended_files):
    index, last = having(ended_files["ludo"], "move")[-1]
    assert not verdict_with(
        ended_files["ludo"], f"events.{index}.move.token_id", last["token_id"] ^ 1
    ).ok


@pytest.mark.parametrize(
    ("path", "value", "version", "naming"),
    [
        ("fairness.seed", "0" * 64, None, "does not match the commitment"),
        ("fairness", None, None, "seed is missing"),
        (
            "settings",
            {
                "dice_mode": "caller",
                "bot_delay_ms": 0,
                "start_delay_ms": 0,
                "idle_timeout_ms": 0,
                "announce_turns": False,
            },
            None,
            "cannot have a commitment",
        ),
        ("events.0.roll.dice", [6], 1, "the seed gives"),
        ("events.0.cause", "timeout", 1, "entropy"),
        ("events.0.cause", "bot", 1, "a person held"),
        ("events.0.cause", "operator", 1, "cause"),
        ("events.0.seat", 1, 1, "seat 0's turn"),
        ("events.0.next_seat", 1, 1, "next_seat"),
        ("events.3.version", 5, 4, "version is 5, but should be 4"),
        ("events.3.imported", True, 4, "marked imported"),
        ("events.-1.stop.reason", "won", 21, "never stops"),
        ("position.kills.0", 9, None, "position"),
        ("outcome.winner_seat", 1, None, "outcome"),
        ("seats.0.player_id", "c", None, 'player_id is "c", but should be'),
    ],
)
def test_other_changes_are_named(ended_files, path, value, version, naming):
    verdict = verdict_with(ended_files["ludo"], path, value)
    assert (verdict.ok, verdict.fault_version) == (False, version)
    assert naming in verdict.fault


FORFEIT = {"turn_timeout_ms": 1000, "on_timeout": "forfeit", "max_timeouts": 3}


@pytest.mark.parametrize(
    ("clock", "last", "naming"),
    [
        (None, {"cause": "timeout", "seat": 0, "resign": {}}, "has no clock"),
        (None, {"cause": "timeout", "seat": 0, "seat_change": {"bot": "casual"}}, "has no clock"),
        (None, {"cause": "timeout", "stop": {"reason": "no_show"}}, "has no clock"),
        (FORFEIT, {"cause": "timeout", "seat": 1, "resign": {}}, "no clock was running"),
        (FORFEIT, {"cause": "timeout", "seat": 0, "skip": {}}, "is leave"),
        (
            FORFEIT | {"on_timeout": "skip"},
            {"cause": "timeout", "seat": 0, "resign": {}},
            "is skip",
        ),
        (FORFEIT, {"cause": "service", "stop": {"reason": "abandoned"}}, "is abandoned"),
        (FORFEIT, {"cause": "service", "stop": {"reason": "no_show"}}, "no-show"),
    ],
)
def test_an_event_that_the_table_cannot_produce_fails(api, clock, last, naming):
    game = api.act(api.act(api.create(settings=CALLER), roll(1)).game, roll(1)).game
    file = changed(exported(api, cancel(api, game)), "settings.clock", clock)
    verdict = verdict_with(file, "events.2", {"version": 3, "time": file["update_time"], **last})
    assert verdict.fault_version == 3
    assert naming in verdict.fault


def test_whatever_a_release_exported_at_its_end_has_no_fault():
    paths = (CHECKOUT / "tests/promises/exported").glob("*/*.json")
    files = [path.read_bytes() for path in paths if ".seen" not in path.name]
    files = [content for content in files if b'"outcome"' in content]
    assert {verify(content).fault for content in files} == {None}


def test_a_win_by_staying_away_that_was_once_exported_keeps_its_result(api):
    file = exported(api, api.act(api.create(), RESIGN, seat=0).game)
    file["settings"]["clock"] = FORFEIT
    file["events"][0]["cause"] = "timeout"
    file["seats"][0] = {"timeouts": 1, "left_reason": "timed_out"}
    file["outcome"]["reason"] = "timed_out"
    assert verify(encoded(file)).fault is None
    assert imported(api, file).state.outcome.winner_seats == [1]


def test_imported_rolls_are_listed_and_later_ones_checked(api):
    game = api.act(api.create(settings=CALLER), roll(1)).game
    game = api.act(imported(api, exported(api, game), settings={}), roll(entropy="x")).game
    verdict = verify(content_of(api, cancel(api, game)))
    assert (verdict.ok, verdict.imported_rolls, verdict.rolls_checked) == (True, (1,), 1)


def test_a_callers_rolls_and_a_set_up_start_are_pointed_out(api):
    game = play(api, api.create(settings=CALLER, start=ludo_start(*[3] * 8)), 2)
    verdict = verify(content_of(api, cancel(api, game)))
    assert (verdict.ok, verdict.caller_rolls, verdict.rolls_checked) == (True, (1,), 0)
    assert (verdict.commitment, verdict.from_opening) == ("", False)


def test_a_file_that_cannot_be_checked_is_refused(api):
    for content, naming in [
        (content_of(api, api.create()), "still active"),
        (encoded(recordings.save("won-by-seat-0")), "ludo.js"),
        (b"{", "truncated"),
    ]:
        with pytest.raises(Refusal, match=naming):
            verify(content)


def test_verifying_does_not_load_redis():
    code = "import sys, dicehall_server.saves.verify; sys.exit('redis' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
