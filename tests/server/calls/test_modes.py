"""Presets, partners and points through the service, and which format each game is kept in."""

import json

import pytest

from dicehall import v1
from dicehall_server.saves.verify import verify
from tests.server.api import (
    BOT,
    CALLER,
    RESIGN,
    clock,
    ludo,
    ludo_start,
    move,
    new_id,
    notices,
    refused,
    roll,
    seconds,
)

CLASSIC = dict.fromkeys(
    [
        "safe_squares",
        "no_blocks",
        "three_sixes_forfeit",
        "bonus_roll_on_kill",
        "bonus_roll_on_ascend",
    ],
    True,
)
MASTER = CLASSIC | {"kill_to_enter_home": True}
POINTS = CLASSIC | {"start_on_board": 4, "killed_to_start": True, "points": {}}


def export(api, game):
    return api.call("ExportGame", game_id=game.id).content


@pytest.mark.parametrize(
    ("preset", "also", "stands_for"),
    [
        ("CLASSIC", {}, CLASSIC),
        ("MASTER", {}, MASTER),
        ("QUICK", {}, MASTER | {"tokens_to_win": 1, "start_on_board": 2}),
        ("QUICK", {"tokens_to_win": 4, "start_on_board": 0}, MASTER),
        ("POINTS", {}, POINTS),
        ("POINTS", {"points": {"goal_bonus": 0}}, POINTS | {"points": {"goal_bonus": 0}}),
    ],
)
def test_a_preset_is_the_same_request_as_the_rules_that_it_stands_for(
    api, preset, also, stands_for
):
    request_id = new_id()
    game = api.create(ludo(4, preset=f"LUDO_PRESET_{preset}", **also), request_id=request_id)
    assert game.rules == v1.Rules(**ludo(4, dice_count=1, born_on=[6], **stands_for))
    assert api.call("CreateGame", rules=ludo(4, **stands_for), request_id=request_id).replayed


def test_a_setting_at_its_default_is_left_unset(api):
    game = api.create(settings=clock(60, bank=seconds(0)))
    assert not game.settings.clock.HasField("bank")
    assert "bank_ms" not in json.loads(export(api, game))["settings"]["clock"]


@pytest.mark.parametrize(
    ("rules", "settings"),
    [
        (ludo(4, partners=True), {}),
        (ludo(points={}), {}),
        ({"tric_trac": {"roll_again": True}}, {}),
        (ludo(), {"auto_move": True}),
        (ludo(), clock(60, on_timeout="ON_TIMEOUT_SKIP")),
        (ludo(), clock(60, count_whole_game=True)),
        (ludo(), clock(60, bank=seconds(1))),
    ],
)
def test_every_rule_and_setting_changes_the_fingerprint(api, rules, settings):
    request_id = new_id()
    api.create(rules, settings=settings, request_id=request_id)
    plain = ludo(rules["ludo"]["player_count"]) if "ludo" in rules else {"tric_trac": {}}
    with refused("REQUEST_ID_REUSED"):
        api.create(plain, settings=clock(60) if "clock" in settings else {}, request_id=request_id)


@pytest.mark.parametrize(
    ("rules", "settings", "names"),
    [
        (ludo(3, partners=True), {}, ["partners", "player"]),
        (ludo(4, partners=True, play_for_places=True), {}, ["partners", "play_for_places"]),
        (ludo(killed_to_start=True), {}, ["killed_to_start", "safe_squares"]),
        (ludo(points={}, kill_to_enter_home=True), {}, ["points", "kill_to_enter_home"]),
        (ludo(points={}, tokens_to_win=3), {}, ["points", "tokens_to_win"]),
        (ludo(points={"turn_limit": 1001}), {}, ["turn_limit"]),
        (ludo(points={"goal_bonus": -1}), {}, ["goal_bonus"]),
        (ludo(preset=9), {}, ["preset"]),
        (ludo(), {"time_limit": seconds(9), **clock(1)}, ["time_limit", "points"]),
        (ludo(points={}), {"time_limit": seconds(9)}, ["time_limit", "clock"]),
        (ludo(points={}), {"time_limit": seconds(9), **clock(9)}, ["time_limit", "turn_timeout"]),
        (ludo(points={}), {"time_limit": seconds(0.5), **clock(0.1)}, ["time_limit"]),
        (ludo(points={}), {"time_limit": seconds(9), **clock(1, bank=seconds(1))}, ["bank"]),
        (ludo(), clock(1, allow_return=True), ["allow_return", "replace_with"]),
        (
            ludo(),
            clock(1, allow_return=True, replace_with=1, count_whole_game=True),
            ["allow_return", "count_whole_game"],
        ),
    ],
)
def test_a_refused_combination_names_its_fields(api, rules, settings, names):
    with refused("INVALID_REQUEST") as caught:
        api.create(rules, settings=settings)
    assert all(name in caught.value.details() for name in names)


def test_both_partners_win_and_the_feed_says_so(api):
    label = new_id()
    game = api.act(api.create(ludo(4, partners=True), labels={"t": label}), RESIGN, seat=0).game
    assert list(game.state.outcome.winner_seats) == [1, 3]
    [notice], _ = notices(api.call("WatchFeed", label=f"t={label}"), 1)
    assert (notice.result.outcome, notice.result.rules) == (game.state.outcome, game.rules)


def test_rivals_share_the_top_score_at_the_turn_limit(api):
    game = api.create(ludo(start_on_board=1, points={"turn_limit": 1}), settings=CALLER)
    game = api.act(game, roll(3), move(0)).game
    assert [(each.score, each.turns_left) for each in game.state.ludo.players] == [(3, 0), (0, 1)]
    outcome = api.act(game, roll(3), move(4)).game.state.outcome
    assert outcome == v1.Outcome(
        reason=v1.END_REASON_TURN_LIMIT, ranking=[0, 1], winner_seats=[0, 1], scores=[3, 3]
    )


def test_a_cancelled_points_game_has_scores_and_no_winner(api):
    game = api.create(ludo(points={}), start=ludo_start(9, *[-1] * 7))
    outcome = api.call("CancelGame", game_id=game.id).game.state.outcome
    assert (list(outcome.scores), list(outcome.winner_seats)) == ([9, 0], [])


def test_a_token_on_57_is_active(api):
    start = ludo_start(50, *[-1] * 7)
    game = api.create(ludo(kill_to_enter_home=True), settings=CALLER, start=start)
    token = api.act(game, roll(1), move(0)).game.state.ludo.tokens[0]
    assert (token.progress, token.active, token.ascend) == (57, True, False)


@pytest.mark.parametrize(
    "rules",
    [
        ludo(4, preset="LUDO_PRESET_QUICK", partners=True),
        ludo(3, preset="LUDO_PRESET_POINTS", points={"turn_limit": 9, "kill_bonus": 5}),
        {"tric_trac": {"opposite_doubles": True, "roll_again": True, "enter_all_first": True}},
    ],
)
def test_a_game_of_a_new_mode_exports_verifies_and_imports_whole(api, rules):
    seats = [BOT] * rules.get("ludo", {}).get("player_count", 2)
    game = api.ending(api.create(rules, seats=seats, settings={"bot_delay": seconds(0)}))
    content = export(api, game)
    assert verify(content).fully_checked
    imported = api.call("ImportGame", content=content).game
    assert (imported.rules, imported.state) == (game.rules, game.state)
    assert api.get(imported, version=7).state == api.get(game, version=7).state
