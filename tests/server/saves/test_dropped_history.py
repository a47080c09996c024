"""Whenever an import drops a file's history, the cause can be told."""

import json
import re

import pytest

from dicehall_server.saves.importing import why_history_is_dropped
from tests.conformance import recordings
from tests.server.api import CALLER, move, roll
from tests.server.saves.files import changed, encoded, exported, imported


@pytest.mark.parametrize("name", recordings.SAVES)
def test_there_is_a_cause_exactly_when_the_service_drops_the_history(api, name):
    save = recordings.save(name)
    dropped = imported(api, save).state.version < len(save["actions"])
    assert bool(why_history_is_dropped(encoded(save))) == dropped


def test_the_kills_that_the_cause_names_keep_an_old_saves_history(api):
    save = recordings.save("before-kills-existed")
    kills = re.search(r"lead to kills (\S+)", why_history_is_dropped(encoded(save)))[1]
    assert imported(api, save | {"kills": json.loads(kills)}).state.version == len(save["actions"])


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        ("events.1.seat", 1, "event 2 cannot be replayed (it was seat 0's turn"),
        ("position.progress.0", 9, "where the file has [9,"),
        ("outcome", {"reason": "cancelled", "ranking": [0, 1]}, "do not lead to its outcome"),
        ("start_position.left", [1], "over before its first event"),
    ],
)
def test_the_cause_names_what_does_not_fit(api, path, value, cause):
    file = exported(api, api.act(api.create(settings=CALLER), roll(6), move(0)).game)
    assert why_history_is_dropped(encoded(file)) is None
    assert cause in why_history_is_dropped(encoded(changed(file, path, value)))
