"""This client against release 1, which ignores the fields that it does not know."""

import grpc
import pytest

import dicehall
from tests.upgrade.conftest import API_KEY, old, release_1  # noqa: F401  They are fixtures.

CLOCK = {"turn_timeout": 30}
CLASSIC = {"safe_squares": True, "no_blocks": True, "three_sixes_forfeit": True}
CLASSIC |= {"bonus_roll_on_kill": True, "bonus_roll_on_ascend": True}


@pytest.fixture
def older(old):  # noqa: F811
    with dicehall.Client(old.replica.address, token=API_KEY) as client:
        yield client


@pytest.mark.parametrize(
    ("options", "field"),
    [
        ({"partners": True}, "rules.ludo.partners"),
        ({"points": True}, "rules.ludo.points"),
        ({"tokens_to_win": 1}, "rules.ludo.tokens_to_win"),
        ({"preset": "classic"}, "rules.ludo.preset"),
        ({"preset": "classic", "players": 2, **CLASSIC}, "rules.ludo.preset"),
        ({"preset": "master", **CLASSIC}, "rules.ludo.preset"),
        ({"preset": "points", **CLASSIC}, "rules.ludo.preset"),
        ({"auto_move": True}, "settings.auto_move"),
        ({"bank": 0.5, **CLOCK}, "settings.clock.bank"),
    ],
)
def test_what_release_1_ignores_is_an_error(older, options, field):
    with pytest.raises(dicehall.DicehallError, match=f"too old for {field},") as caught:
        older.create_ludo(**options)
    error = caught.value
    assert (error.code, error.metadata["field"]) == (grpc.StatusCode.UNIMPLEMENTED, field)
    assert older.get_game(error.metadata["game_id"]).id in error.message


def test_a_setting_that_an_import_ignores_is_an_error(older):
    file = older.export_game(older.create_trictrac().id)
    with pytest.raises(dicehall.DicehallError, match=r"too old for settings\.auto_move"):
        older.import_game(file, auto_move=True)


@pytest.mark.parametrize(
    "options",
    [
        {"tokens_to_win": 4, "start_on_board": 0, "bank": 0, **CLOCK},
        {"preset": "classic", **CLASSIC},
        {"born_on": [6, 1, 6], "bot_delay": 0, "start_delay": 0, "idle_timeout": 0},
        {"turn_timeout": 0.9999, "max_timeouts": 0, "idle_timeout": 60},
    ],
)
def test_defaults_and_what_the_service_tidies_are_no_error(older, other, options):
    assert older.create_ludo(**options).proto.rules == other.create_ludo(**options).proto.rules


def test_a_preset_whose_numbers_are_set_to_their_defaults_is_no_error(other):
    quick = other.create_ludo(preset="quick", tokens_to_win=4, start_on_board=0)
    assert quick.proto.rules == other.create_ludo(preset="master").proto.rules
    assert other.create_ludo(preset="points", goal_bonus=56).scores == (0, 0, 0, 0)


def test_winner_seats_is_filled_in_wherever_an_outcome_arrives(connect, old):  # noqa: F811
    client = connect(old.replica.address, token=API_KEY)
    cursor = next(client.feed(from_now=True)).cursor
    game = client.create_trictrac()
    ended = game.resign(1)
    listed = next(each for each in client.list_games() if each.id == game.id)
    assert [each.winners for each in (ended, *game.watch(), listed)] == [(0,)] * 3
    [notice] = next(batch.notices for batch in client.feed(cursor) if batch.notices)
    assert notice.result.outcome.winner_seats == [0]
    assert client.create_trictrac().cancel().winners == ()
