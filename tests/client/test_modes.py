"""Ludo's modes, the tables' settings, and their results."""

from datetime import timedelta

import pytest

import dicehall
from dicehall import ludo_move, v1
from tests.harness import wait_until
from tests.harness.tables import ludo_after_a_round


def test_a_preset_and_partners_are_all_that_a_mode_takes(client):
    game = client.create_ludo(players=4, preset="quick", partners=True)
    rules = game.proto.rules.ludo
    assert (rules.tokens_to_win, rules.start_on_board, rules.kill_to_enter_home) == (1, 2, True)
    assert (game.winners, game.scores) == ((), ())
    assert game.resign(0).winners == (1, 3)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, None),
        ({"points": False}, None),
        ({"points": True}, {}),
        ({"points": {}}, {}),
        ({"goal_bonus": 0}, {"goal_bonus": 0}),
        ({"preset": "points", "turn_limit": 9}, {"turn_limit": 9}),
        ({"points": {"kill_bonus": 5}, "turn_limit": 9}, {"kill_bonus": 5, "turn_limit": 9}),
        ({"points": v1.LudoPoints(kill_bonus=5), "kill_bonus": 0}, {}),
    ],
)
def test_each_way_to_ask_for_points(other, options, expected):
    rules = other.create_ludo(**options).proto.rules.ludo
    assert rules.HasField("points") == (expected is not None)
    assert rules.points == v1.LudoPoints(**expected or {})


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"preset": "fast"}, "preset must be one of classic, master, quick, points"),
        ({"variant": "pachisi"}, "variant must be one of maedn, parchis"),
        ({"points": 100}, "points"),
        ({"points": {"turns": 3}}, "turns"),
        ({"points": False, "turn_limit": 3}, "turn_limit"),
        ({"bank": 60}, "bank means nothing without turn_timeout"),
    ],
)
def test_a_bad_option_is_named(other, options, named):
    with pytest.raises(dicehall.InvalidRequest, match=named):
        other.create_ludo(**options)


def test_every_new_rule_reaches_the_game(other):
    ludo = {"tokens_to_win": 2, "start_on_board": 3, "safe_squares": True}
    ludo |= {"killed_to_start": True, "kill_to_enter_home": True}
    expected = v1.LudoRules(player_count=4, dice_count=1, born_on=[6], **ludo)
    assert other.create_ludo(**ludo).proto.rules.ludo == expected
    for name in ("opposite_doubles", "roll_again", "enter_all_first"):
        rules = other.create_trictrac(**{name: True}).proto.rules
        assert rules.tric_trac == v1.TricTracRules(**{name: True})


def test_every_new_setting_reaches_a_created_or_imported_game(other):
    clock = {"turn_timeout": 30, "on_timeout": "skip", "count_whole_game": True}
    game = other.create_ludo(points=True, auto_move=True, time_limit=timedelta(minutes=10), **clock)
    settings = game.proto.settings
    assert (settings.auto_move, settings.time_limit.seconds) == (True, 600)
    assert (settings.clock.on_timeout, settings.clock.count_whole_game) == (
        v1.ON_TIMEOUT_SKIP,
        True,
    )
    clock = {"turn_timeout": 30, "bank": 90, "replace_with": "casual", "allow_return": True}
    file = other.export_game(game.id)
    settings = other.import_game(file, time_limit=0, count_whole_game=False, **clock).proto.settings
    assert (settings.clock.bank.seconds, settings.clock.allow_return) == (90, True)


def test_scores_run_during_the_game_and_a_tie_has_two_winners(other):
    game = other.create_ludo(2, preset="points", turn_limit=1, dice_mode="caller", auto_move=True)
    game = game.roll(3)
    assert game.scores == (3, 0)
    game = game.roll(3)
    assert (game.scores, game.winners, game.winner) == ((3, 3), (0, 1), None)
    assert game.outcome.scores == [3, 3]


def test_a_previews_forced_moves_are_stored_as_forced(client):
    game = client.create_ludo(2, dice_mode="caller", auto_move=True)
    preview = game.act(dicehall.roll(6), validate_only=True)
    assert [event.cause for event in preview.act().events] == [v1.CAUSE_PLAYER, v1.CAUSE_FORCED]


def test_a_previews_forced_moves_are_sent_when_more_actions_follow(other):
    game = other.create_ludo(2, dice_mode="caller", auto_move=True)
    preview = game.act(dicehall.roll(6), validate_only=True)
    stored = preview.act(dicehall.roll(6), ludo_move(0), validate_only=True).act()
    assert (stored.version, stored.state.ludo.tokens[0].progress) == (4, 6)


@pytest.fixture
def taken_over(other):
    """A game in which a bot has taken Ann's seat and rolled."""
    clock = {"on_timeout": "forfeit", "replace_with": "casual", "allow_return": True}
    seats = [v1.Seat(player_id="ann", display_name="Ann"), dicehall.bot("random")]
    game = ludo_after_a_round(other, seats, turn_timeout=0.1, bot_delay=0.5, **clock)
    wait_until(lambda: game.refresh().version >= 4)
    yield game
    game.cancel()


def test_a_seat_is_taken_back_at_any_version(client, taken_over):
    stale = client.get_game(taken_over.id, version=0)
    with pytest.raises(dicehall.InvalidRequest, match="which seat"):
        stale.take_seat_back()
    [event] = stale.take_seat_back(0).events
    assert (event.cause, event.seat, event.seat_change.bot) == (v1.CAUSE_PLAYER, 0, 0)


def test_a_preview_of_taking_a_seat_back_sends_that_action(other, taken_over):
    preview = taken_over.act(dicehall.take_seat_back(), seat=0, validate_only=True)
    assert preview._extend_preview(None, []) == (0, [dicehall.take_seat_back()])


def test_a_copied_seat_that_a_bot_took_goes_back_to_its_person(other, taken_over):
    seats = taken_over.refresh().seats
    expected = (v1.Seat(player_id="ann", display_name="Ann"), dicehall.bot("random"))
    assert other.create_trictrac(seats=seats).seats == expected
    file = other.export_game(other.create_trictrac().id)
    assert other.import_game(file, seats=seats).seats == expected
    assert seats[0].bot == v1.BOT_LEVEL_CASUAL


@pytest.mark.parametrize(
    ("options", "arms", "goal"),
    [
        ({"variant": "parchis"}, 4, 71),
        ({"variant": "maedn", "three_tries": True}, 4, 43),
        ({"players": 6, "preset": "quick"}, 6, 82),
        ({"clockwise_turns": True, "bounce_back": True}, 4, 56),
    ],
)
def test_a_game_on_any_board_is_created_and_described(other, options, arms, goal):
    rules = other.create_ludo(**options).proto.rules
    assert all(getattr(rules.ludo, name) for name, value in options.items() if value is True)
    board = other.describe_board(rules)
    assert (len(board.arms), board.goal) == (arms, goal)
