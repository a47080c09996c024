"""A history that does not replay: a Dicehall file is refused, and a ludo.js save says why."""

import json
import re

import pytest

from tests.conformance import recordings
from tests.server.api import CALLER, move, new_id, refused, roll
from tests.server.saves.files import cancel, changed, encoded, exported, imported


@pytest.mark.parametrize("name", recordings.SAVES)
def test_every_reply_has_a_cause_exactly_when_the_history_is_dropped(api, name):
    save = recordings.save(name)
    request = {"content": encoded(save), "request_id": new_id()}
    replies = [
        api.call("ImportGame", **request, validate_only=only) for only in (True, False, False)
    ]
    assert [reply.replayed for reply in replies] == [False, False, True]
    (cause,) = {reply.history_dropped for reply in replies}
    assert bool(cause) == (replies[1].game.state.version < len(save["actions"]))


def test_the_kills_that_the_cause_names_keep_an_old_saves_history(api):
    save = recordings.save("before-kills-existed")
    cause = api.call("ImportGame", content=encoded(save)).history_dropped
    kills = re.search(r"lead to kills (\S+)", cause)[1]
    assert imported(api, save | {"kills": json.loads(kills)}).state.version == len(save["actions"])


@pytest.mark.parametrize("kind", ["ludo", "tric_trac"])
def test_any_event_that_is_missing_repeated_or_out_of_order_is_named(api, ended_files, kind):
    events = ended_files[kind]["events"]
    for index, event in enumerate(events):
        before, after = events[:index], events[index + 1 :]
        damaged = {"missing": before + after, "repeated": [*before, event, event, *after]}
        if after:
            damaged["out of order"] = [*before, after[0], event, *after[1:]]
        for problem, history in damaged.items():
            with refused("INVALID_REQUEST", f"event {index + 1} is {problem}"):
                imported(api, ended_files[kind] | {"events": history})


def test_a_last_event_is_missed_even_if_it_is_the_only_one_or_moved_nothing(api):
    handed_over = api.act(api.create(settings=CALLER), roll(1)).game
    api.call("UpdateSeat", game_id=handed_over.id, seat=1, value={"player_id": "cy"})
    rolled = api.act(api.create(settings=CALLER), roll(1)).game
    for game in (handed_over, rolled, cancel(api, api.create())):
        file = exported(api, game) | {"update_time": "2999-01-01T00:00:00Z"}
        assert imported(api, file).state.version == len(file["events"])
        with refused("INVALID_REQUEST", f"event {len(file['events'])} is missing"):
            imported(api, file | {"events": file["events"][:-1]})


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        ("events.1.seat", 1, "event 2 cannot be replayed (it was seat 0's turn"),
        (
            "events.1.move.to_progress",
            9,
            "event 2 cannot be replayed (it gives to_progress 0, not 9",
        ),
        ("events.0.next_seat", 1, "event 1 cannot be replayed (it gives next_seat 0"),
        ("events.0.roll.dice.0", 5, "event 1 cannot be replayed"),
        ("events.1.version", 3, "event 2 is missing"),
        ("position.progress.0", 9, "where the file has [9,"),
        ("outcome", {"reason": "cancelled", "ranking": [0, 1]}, "event 3 is missing"),
        ("start_position.left", [1], "event 1 cannot be replayed (the game was already over"),
    ],
)
def test_an_altered_file_is_refused_with_what_does_not_fit(api, path, value, cause):
    file = exported(api, api.act(api.create(settings=CALLER), roll(6), move(0)).game)
    for only in (True, False):
        with refused("INVALID_REQUEST", cause):
            imported(api, changed(file, path, value), validate_only=only)
