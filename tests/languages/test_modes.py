"""New rules and settings in the Go, TypeScript and Java clients, also against release 1."""

import re
import time

import pytest

from dicehall import v1
from tests.languages.programs import KEY, rest_of
from tests.languages.test_streams import api, old, start  # noqa: F401  They are fixtures.
from tests.server.api import BOT, RESIGN, TRIC_TRAC, Api, clock, ludo, roll

# ruff: noqa: F811  A test's arguments name those fixtures.

pytestmark = [pytest.mark.timeout(600), pytest.mark.xdist_group("streams")]

CLASSIC = {"safe_squares": True, "no_blocks": True, "three_sixes_forfeit": True}
CLASSIC |= {"bonus_roll_on_kill": True, "bonus_roll_on_ascend": True}
AT_DEFAULTS = {"tokens_to_win": 4, "start_on_board": 0}
TURN = {"turn_timeout": {"seconds": 29, "nanos": 999_999_999}}  # The service rounds it up.


def creation(rules, **fields):
    return "create:" + v1.CreateGameRequest(rules=rules, **fields).SerializeToString().hex()


def an_import(api, **fields):
    content = api.call("ExportGame", game_id=api.create().id).content
    return "import:" + v1.ImportGameRequest(content=content, **fields).SerializeToString().hex()


def answers(start, replica, requests):
    """What each client makes of each request: the new game's id, or the error."""
    return [rest_of(probe) for probe in start(replica, "make", ",".join(requests)).values()]


def test_only_what_release_1_ignores_is_an_error(start, api, old):
    ignored = {
        creation(ludo(4, partners=True)): "rules.ludo.partners",
        creation(ludo(points={})): "rules.ludo.points",
        creation(ludo(tokens_to_win=1)): "rules.ludo.tokens_to_win",
        creation(ludo(4, preset=v1.LUDO_PRESET_CLASSIC)): "rules.ludo.preset",
        creation(ludo(2, preset=v1.LUDO_PRESET_CLASSIC, **CLASSIC)): "rules.ludo.preset",
        creation(ludo(4, preset=v1.LUDO_PRESET_QUICK, **CLASSIC)): "rules.ludo.preset",
        creation(ludo(4, preset=v1.LUDO_PRESET_POINTS, **CLASSIC)): "rules.ludo.preset",
        creation({"tric_trac": {"roll_again": True}}): "rules.tric_trac.roll_again",
        creation(
            ludo(), settings={"clock": TURN | {"bank": {"seconds": 1}}}
        ): "settings.clock.bank",
        an_import(api, settings={"auto_move": True}): "settings.auto_move",
    }
    harmless = [
        creation(ludo(**AT_DEFAULTS), settings={"clock": TURN | {"bank": {}}}),
        creation(TRIC_TRAC, settings={"clock": {}, "bot_delay": {}}),
    ]
    for lines in answers(start, old, [*ignored, *harmless]):
        errors = [re.fullmatch(r"12 (\S+) (\S+) .*too old for \1, .*\2.*", line) for line in lines]
        assert [error and error[1] for error in errors] == [*ignored.values(), None, None], lines
        for game_id in [errors[0][2], *lines[-2:]]:
            assert api.call("GetGame", game_id=game_id).game.id == game_id

    all_default = ludo(preset=v1.LUDO_PRESET_POINTS, points={"goal_bonus": 56}, **AT_DEFAULTS)
    for lines in answers(start, api.replica, [*ignored, *harmless, creation(all_default)]):
        games = [api.call("GetGame", game_id=line).game for line in lines]
        assert (len(games), games[0].rules.ludo.partners) == (13, True)


def test_a_copied_seat_that_a_bot_took_goes_back_to_its_person(start, api):
    taken = {"player_id": "ann", "replaced_by": v1.CAUSE_TIMEOUT, **BOT}
    given = {"player_id": "bob", "replaced_by": v1.CAUSE_OPERATOR, **BOT}
    requests = [creation(ludo(), seats=[taken, given]), an_import(api, seats=[taken, given])]
    expected = [v1.Seat(player_id="ann"), v1.Seat(player_id="bob", **BOT)]
    for lines in answers(start, api.replica, requests):
        assert [api.call("GetGame", game_id=line).game.seats for line in lines] == [expected] * 2


def test_winner_seats_is_filled_in_wherever_an_outcome_arrives(start, old):
    api = Api(old, KEY)
    game = api.act(api.create(), RESIGN, seat=1).game
    start(old, "winners", game.id).expect_last("[0]", "[0]", "[0]", "[0]")


def test_an_analysis_streams_to_its_summary(start, api):
    game = api.act(api.act(api.create(), roll()).game, RESIGN, seat=0).game
    start(api.replica, "analyze", game.id).expect_last("0 0", "1 2")


def test_a_watch_with_presence_is_given_a_deadline_that_has_moved(
    start, start_redis, start_replica
):
    redis = start_redis()
    api = Api(start_replica("--api-keys", KEY, "--forgive-outages", redis=redis), KEY)
    probes = start(api.replica, "presence", api.create(settings=clock(600)).id)
    probes.expect("0 []")
    redis.client().config_set("maxmemory", 1)
    time.sleep(2.5)
    redis.client().config_set("maxmemory", 0)
    probes.expect("0 -")
