"""Bots play whole rolls, legally, and CASUAL plays them sensibly."""

from random import Random

import pytest

from dicehall_bots import Level, plan
from dicehall_rules import ludo, trictrac

HOUSE_RULES = ludo.Rules(3, 2, True, True, True, True, True, True, (1, 6), False, True)
OPENINGS = [
    ludo.set_up(ludo.Rules(4, dice_count=4)),
    ludo.set_up(ludo.Rules(2, opposite_seats=True)),
    ludo.set_up(HOUSE_RULES),
    trictrac.set_up(trictrac.Rules()),
    trictrac.set_up(trictrac.Rules(all_home_to_bear_off=True)),
    trictrac.set_up(trictrac.Rules(opposite_doubles=True, roll_again=True, enter_all_first=True)),
]


def play_out(position, levels, rng, most_rolls=2000):
    for _ in range(most_rolls):
        position = position.roll([rng.randint(1, 6) for _ in range(position.rules.dice_count)])
        if position.moves:
            for move in plan(position, levels[position.turn], rng):
                position = position.move(move)
        if position.turn is None:
            break
    return position


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("opening", OPENINGS, ids=str)
def test_bots_play_whole_rolls_and_finish_their_games(opening, level):
    for seed in range(1 if level is Level.EXPERT else 3):  # Its games take far longer.
        assert play_out(opening, [level] * 4, Random(seed)).ending is not None


@pytest.mark.parametrize("level", Level)
def test_there_is_nothing_to_plan_when_a_roll_is_due_or_the_game_is_over(level):
    opening = trictrac.set_up(trictrac.Rules())
    assert plan(opening, level, Random(0)) == plan(opening.leave(0), level, Random(0)) == ()


def test_random_picks_every_move_and_repeats_with_its_seed():
    position = ludo.Position.parse("1,9,20,-/-,-,-,- dice=6")
    plans = [plan(position, Level.RANDOM, Random(seed)) for seed in range(40)]
    assert {moves[0] for moves in plans} == set(position.moves)
    assert plans == [plan(position, Level.RANDOM, Random(seed)) for seed in range(40)]


@pytest.mark.parametrize(
    ("line", "token_id"),
    [
        pytest.param("2,30,-,-/18,-,-,- dice=3", 0, id="kills"),
        pytest.param("20,56,56,-/-,-,-,- dice=6", 3, id="brings a token out"),
        pytest.param("20,30,-,-/29,-,-,- dice=5", 0, id="runs from an enemy"),
        pytest.param("20,48,-,-/-,-,-,- dice=4", 1, id="takes shelter"),
        pytest.param("20,48,-,-/-,-,-,- dice=4 require_kill_to_ascend", 0, id="stays to hunt"),
        pytest.param("5,30,-,-/17,-,-,- dice=3 safe_squares", 0, id="uses a safe square"),
    ],
)
def test_casual_ludo_makes_the_obvious_move(line, token_id):
    (move,) = plan(ludo.Position.parse(line), Level.CASUAL, Random(0))
    assert move.token_id == token_id


@pytest.mark.parametrize(
    ("line", "points"),
    [
        pytest.param("8,12,f13/15,f14 dice=2,5", (8, 10), id="hits"),
        pytest.param("12,23,f13/w15 dice=2,5", (23, 25), id="bears off"),
        pytest.param("8x15/14x15 dice=3,4", (0, 0), id="passes sooner than retreat"),
    ],
)
def test_casual_trictrac_makes_the_obvious_move(line, points):
    assert plan(trictrac.Position.parse(line), Level.CASUAL, Random(0))[0][:2] == points


@pytest.mark.parametrize(
    ("opening", "share"),
    [(ludo.set_up(ludo.Rules(4)), 0.6), (trictrac.set_up(trictrac.Rules()), 0.8)],
    ids=["ludo", "trictrac"],
)
def test_casual_beats_random(opening, share):
    rng, games, seats = Random(1), 200, range(opening.rules.player_count)
    wins = 0
    for number in range(games):
        casual = number % len(seats)
        levels = [Level.CASUAL if seat == casual else Level.RANDOM for seat in seats]
        wins += play_out(opening, levels, rng).winner == casual
    assert wins >= share * games
