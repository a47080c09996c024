"""Messages and files carry every setting by its name, so a new one needs no code in either."""

import pytest
from msgspec.structs import fields

from dicehall import v1
from dicehall_server.convert.settings import settings_from_proto, settings_to_proto
from dicehall_server.domain import model
from dicehall_server.errors import Refusal
from dicehall_server.saves import settings as in_files
from tests.server.api import clock, seconds

GIVEN = {"dice_mode": "DICE_MODE_SERVER", "bot_delay": seconds(0), "start_delay": seconds(1.5)}
GIVEN |= {"idle_timeout": seconds(0), "announce_turns": True, "auto_move": True}
CLOCK = {"on_timeout": "ON_TIMEOUT_SKIP", "max_timeouts": 0, "replace_with": "BOT_LEVEL_EXPERT"}
WAIT = {"timeout": seconds(5), "if_missing": "IF_MISSING_BOT"}
MESSAGES = [
    v1.Settings(**GIVEN),
    v1.Settings(**GIVEN, **clock(2, **CLOCK, bank=seconds(9), allow_return=True)),
    v1.Settings(**GIVEN, **clock(2, **CLOCK, count_whole_game=True), time_limit=seconds(60)),
    v1.Settings(**GIVEN | {"start_delay": seconds(0)}, wait=WAIT, allow_rematch=True),
]


@pytest.mark.parametrize("name", ["Settings", "TurnClock", "Wait"])
def test_the_domain_and_the_contract_have_the_same_settings(name):
    in_domain = {field.name.removesuffix("_ms") for field in fields(getattr(model, name))}
    assert in_domain == set(getattr(v1, name).DESCRIPTOR.fields_by_name)


@pytest.mark.parametrize("message", MESSAGES)
def test_settings_come_back_unchanged_from_a_file(message):
    saved = in_files.write(settings_from_proto(message))
    assert settings_to_proto(in_files.read(saved)) == message


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ({"later": 1}, "settings: has an unknown field, 'later'"),
        ({"bot_delay_ms": None}, "settings.bot_delay_ms: is missing"),
        ({"bot_delay_ms": True}, "settings.bot_delay_ms: must be a whole number"),
        ({"bot_delay_ms": -1}, "settings.bot_delay: must be from 0 to 10 seconds"),
        ({"auto_move": 1}, "settings.auto_move: must be true or false"),
        ({"dice_mode": 1}, "settings.dice_mode: must be server or caller"),
        ({"clock": []}, "settings.clock: must be an object"),
        ({"clock": {}}, "settings.clock.turn_timeout_ms: is missing"),
    ],
)
def test_a_bad_setting_in_a_file_is_refused_by_name(change, problem):
    with pytest.raises(Refusal, match=problem):
        in_files.read(in_files.write(settings_from_proto(MESSAGES[0])) | change)
