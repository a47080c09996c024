"""Bots, hints and analysis on five and six arms, in MAEDN and in Parchís."""

from random import Random

import numpy as np
import pytest

from dicehall_bots import Level, plan, suggest
from dicehall_bots._analysis import Play, judge
from dicehall_bots._expert import training
from dicehall_bots._expert.advice import search_for
from dicehall_bots._expert.games import GAMES
from dicehall_rules import ludo
from tests.bots.test_expert import after, every_end
from tests.bots.test_modes import THINKING, chance, moved_token, position_of
from tests.bots.test_plan import play_out

MAEDN, PARCHIS = (ludo.Rules(4, variant=name) for name in ("maedn", "parchis"))
SIX = ludo.preset("classic", 6)
BOARDS = {
    "five": ludo.Rules(5, dice_count=2, bounce_back=True),
    "classic": SIX,
    "master": ludo.preset("master", 5),
    "quick": ludo.preset("quick", 6, play_for_places=True),
    "points": ludo.preset("points", 6, points=ludo.Points(turn_limit=20)),
    "maedn": MAEDN,
    "three tries": ludo.Rules(3, variant="maedn", three_tries=True, play_for_places=True),
    "parchis for two": ludo.Rules(2, variant="parchis"),
    "parchis for five": ludo.Rules(5, variant="parchis", start_on_board=2),
    "clockwise": ludo.Rules(4, clockwise_turns=True, bounce_back=True, partners=True),
}
EVERY_BOARD = pytest.mark.parametrize("rules", BOARDS.values(), ids=BOARDS)


@EVERY_BOARD
def test_bots_finish_a_game(rules):
    levels = [Level.EXPERT, Level.RANDOM, *[Level.CASUAL] * 4]
    assert play_out(ludo.set_up(rules), levels, Random(1), most_rolls=10_000).winners


@EVERY_BOARD
def test_the_seats_begin_with_about_equal_chances(rules):
    share = (1 + rules.partners) / rules.player_count
    assert chance(ludo.set_up(rules)) == pytest.approx(share, abs=0.07)


@EVERY_BOARD
def test_the_luck_of_the_six_rolls_adds_up_to_nothing(rules):
    start = play_out(ludo.set_up(rules._replace(dice_count=1)), [Level.RANDOM] * 6, Random(1), 60)
    plays = [
        Play(start, (die,), plan(start.roll([die]), Level.RANDOM, Random(0))) for die in range(1, 7)
    ]
    judged = judge(plays)
    assert sum(each.after_roll - each.before for each in judged) == pytest.approx(0, abs=1e-5)
    assert len({each.after_roll for each in judged}) > 1
    assert all(0 < each.after_play <= each.after_roll < 1 for each in judged)


@pytest.mark.parametrize(
    ("rules", "seats", "dice"),
    [
        pytest.param(PARCHIS, ([71, 71, 68, 61],), [3], id="a goal's 10"),
        pytest.param(PARCHIS, ([71, 71, 64, 61],), [6], id="a 6 that moves 7"),
        pytest.param(PARCHIS, ([71, 71, 51, 59], [44]), [2], id="a kill's 20, and then a 10"),
        pytest.param(MAEDN, ([43, 42, 41, 37],), [3], id="the last goal square"),
        pytest.param(
            ludo.Rules(6, dice_count=2, bounce_back=True), ([82, 82, 82, 80],), [5, 3], id="bounce"
        ),
    ],
)
def test_no_level_misses_a_win_on_the_spot(rules, seats, dice):
    position = position_of(rules, *seats).roll(dice)
    assert any(end.winner == 0 for end in every_end(position))
    for level in Level:
        for seed in range(4):
            best = suggest(position, level, Random(seed))[0]
            assert after(position, best.moves).winner == 0
    assert best.win_probability == 1


@THINKING
@pytest.mark.parametrize(
    ("rules", "seats", "die", "token"),
    [
        pytest.param(SIX, ([70, 10], [], [], [], [], [8]), 3, 0, id="six: kills"),
        pytest.param(SIX, ([30, 68], [], [], [], [], [1]), 5, 1, id="six: runs to a safe square"),
        pytest.param(MAEDN, ([30, 14],), 2, 0, id="maedn: leaves an enemy's start"),
        pytest.param(MAEDN, ([38, 14], [], [], [5]), 4, 0, id="maedn: enters the goal"),
        pytest.param(PARCHIS, ([2, 38], [], [], [22]), 3, 0, id="parchis: kills"),
        pytest.param(PARCHIS, ([43, 1], [23]), 3, 0, id="parchis: runs to a safe square"),
    ],
)
def test_a_bot_makes_the_obvious_move(level, rules, seats, die, token):
    assert plan(position_of(rules, *seats).roll([die]), level, Random(0))[0].token_id == token


@THINKING
def test_a_second_six_is_played_by_the_token_that_has_least_to_lose(level):
    first, second = (position_of(PARCHIS, [52, 2], sixes=sixes).roll([6]) for sixes in (0, 1))
    assert moved_token(second, level) == 1
    assert moved_token(first, Level.CASUAL) == 0


def test_casual_fears_a_seven_only_from_a_seat_whose_yard_is_empty():
    # Seat 0's first token would land seven squares ahead of seat 1's.
    some_out, all_out = (
        position_of(PARCHIS, [37, 1], [14, 65, 66, last]).roll([1]) for last in (-1, 67)
    )
    assert [moved_token(each, Level.CASUAL) for each in (some_out, all_out)] == [0, 1]


@THINKING
def test_a_bot_knows_where_its_enemy_sits_under_clockwise_turns(level):
    # Seat 1's token is just behind seat 0's second, or else just behind its first.
    usual, clockwise = (
        position_of(ludo.Rules(2, clockwise_turns=flag), [18, 44], [1]).roll([4])
        for flag in (False, True)
    )
    assert [moved_token(each, level) for each in (usual, clockwise)] == [1, 0]


def test_a_position_has_the_same_features_beside_one_of_another_board():
    games = [
        play_out(
            ludo.set_up(PARCHIS._replace(player_count=count)), [Level.RANDOM] * 6, Random(1), 90
        )
        for count in (6, 2, 5, 4)
    ]
    features = GAMES["parchis"].features
    np.testing.assert_allclose(features(games), [features([game])[0] for game in games], atol=1e-6)


def test_training_without_luck_expects_the_mean_of_the_six_rolls():
    start = position_of(MAEDN, [43, 42, 41, 37], [43, 42, 41, 39])
    steps = training._play_best(search_for(start), [start] * 12, Random(1))
    assert len({step.way.line.end for step in steps}) > 1
    for step in steps:
        assert step.expected[0] == pytest.approx(judge([Play(start, (1,), None)])[0].before)
