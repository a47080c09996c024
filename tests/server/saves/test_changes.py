"""What a caller names stands over a file or a preset, and nothing else changes."""

import pytest

import dicehall
from dicehall import v1
from tests.server.api import ludo, new_id, refused
from tests.server.saves.files import imported

TABLE = {
    "preset": "points",
    "turn_timeout": 600,
    "on_timeout": "skip",
    "max_timeouts": 0,
    "count_whole_game": True,
    "time_limit": 900,
    "auto_move": True,
    "bot_delay": 0,
    "seats": ["ann", "bob"],
    "labels": {"room": "7"},
}
NO_CLOCK = dict.fromkeys(["turn_timeout", "on_timeout", "max_timeouts", "count_whole_game"])


def table_of(game):
    return game.proto.settings, game.seats, dict(game.proto.labels)


@pytest.mark.parametrize(
    ("given", "differences"),
    [
        ({"announce_turns": True}, None),
        ({"auto_move": False}, None),
        ({"max_timeouts": 5}, None),
        ({"turn_timeout": 30.5}, None),
        ({"count_whole_game": False}, None),
        ({"seats": ["cy", "dan"]}, None),
        ({"labels": {"a": "b"}}, None),
        ({"labels": {"a": "b"}, "merge_labels": True}, {"labels": {"room": "7", "a": "b"}}),
        ({"time_limit": 0}, {"time_limit": None}),
        ({"time_limit": 0, "turn_timeout": 0}, {"time_limit": None, **NO_CLOCK}),
    ],
)
def test_a_keyword_of_an_import_changes_only_what_it_names(client, given, differences):
    file = client.export_game(client.create_ludo(2, **TABLE).id)
    wanted = client.create_ludo(2, **TABLE | (differences or given))
    assert table_of(client.import_game(file, **given)) == table_of(wanted)


def test_a_part_of_a_clock_needs_a_clock(client):
    file = client.export_game(client.create_ludo(2).id)
    assert not client.import_game(file, allow_return=False).proto.settings.HasField("clock")
    with pytest.raises(dicehall.InvalidRequest, match="needs a turn_timeout"):
        client.import_game(file, max_timeouts=5)


def test_settings_with_no_mask_replace_the_whole_and_are_another_request(api, ended_files):
    file, request = ended_files["ludo"], {"settings": {"auto_move": True}, "request_id": new_id()}
    assert not imported(api, file, **request).settings.HasField("clock")
    with refused("REQUEST_ID_REUSED"):
        imported(api, file, **request, settings_mask={"paths": ["auto_move"]})
    with refused("INVALID_REQUEST", "'bot_delay.seconds' is not a setting"):
        imported(api, file, settings_mask={"paths": ["bot_delay.seconds"]})


@pytest.mark.parametrize("name", ["no_blocks", "opposite_seats", "killed_to_start", "points"])
def test_false_turns_off_a_rule_of_a_preset(client, name):
    wanted = client.create_ludo(2, preset="points").proto.rules.ludo
    assert name in [field.name for field, _ in wanted.ListFields()]
    wanted.ClearField(name)
    key = new_id()
    game = client.create_ludo(2, preset="points", request_id=key, **{name: False})
    assert game.proto.rules.ludo == wanted
    assert client.create_game(v1.Rules(ludo=wanted), request_id=key).replayed


@pytest.mark.parametrize(
    ("rules", "naming"),
    [
        ({"without": ["blocks"]}, "not 'blocks'"),
        ({"without": ["tokens_to_win"]}, "not 'tokens_to_win'"),
        ({"without": ["no_blocks"], "no_blocks": True}, "no_blocks is both"),
        ({"without": ["points"], "points": {}}, "points is both"),
    ],
)
def test_without_takes_only_switches_that_are_not_set(api, rules, naming):
    with refused("INVALID_REQUEST", naming):
        api.create(ludo(preset=v1.LUDO_PRESET_CLASSIC, **rules))
