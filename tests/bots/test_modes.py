"""Bots help a partner, play for points at a limit, and hunt the kill that opens the home column."""

from random import Random

import numpy as np
import pytest

from dicehall_bots import Level, plan, suggest
from dicehall_bots._expert.games import GAMES, knowledge_of
from dicehall_bots._expert.learning import widened
from dicehall_rules import ludo
from tests.bots.test_expert import after, every_end
from tests.bots.test_plan import play_out

THINKING = pytest.mark.parametrize("level", [Level.CASUAL, Level.EXPERT])
PARTNERS = ludo.Rules(4, partners=True)
HOME = [56] * 4


def position_of(rules, *seats, **fields):
    """The tokens that a seat does not list are in its yard."""
    seats += ([],) * (rules.player_count - len(seats))
    progress = [at for tokens in seats for at in [*tokens, -1, -1, -1, -1][:4]]
    return ludo.set_up(rules, progress=progress, **fields)


def last_turn(*seats, dice, kill_bonus=0, partners=False):
    """The last seat's last roll of a game for points."""
    count, points = len(seats), ludo.Points(kill_bonus=kill_bonus, turn_limit=9)
    rules = ludo.Rules(count, dice_count=len(dice), points=points, partners=partners)
    turns = [9] * (count - 1) + [8]
    return position_of(rules, *seats, turn=count - 1, turns=turns).roll(dice)


def moved_token(position, level):
    assert len({move.origin for move in position.moves}) > 1
    (move,) = plan(position, level, Random(0))
    return move.token_id % 4


def chance(position):
    return suggest(position, Level.EXPERT, Random(0))[0].win_probability


@pytest.mark.parametrize("level", Level)
def test_bots_play_any_mix_of_the_rules(level):
    rng = Random(1)
    for _ in range(12):
        opening = GAMES["ludo-modes"].course.practice_game(rng)
        position = play_out(opening, [Level.RANDOM] * 4, rng, rng.randrange(1, 400))
        if not position.ending:
            assert play_out(position, [level] * 4, rng, most_rolls=30) != position


@pytest.mark.parametrize(
    "rules",
    [
        ludo.preset("quick", 4, partners=True),
        ludo.preset("quick", 3, play_for_places=True),
        ludo.preset("master", 2),
        ludo.preset("points", 3, points=ludo.Points(turn_limit=6), play_for_places=True),
    ],
    ids=["quick partners", "quick places", "master", "points"],
)
def test_bots_finish_a_game_of_each_mode(rules):
    levels = [Level.EXPERT, Level.CASUAL, Level.RANDOM, Level.CASUAL]
    assert play_out(ludo.set_up(rules), levels, Random(1)).winners


@THINKING
def test_a_partner_is_no_threat(level):
    # Seat 2 is just behind the first token, and seat 3 just behind the second.
    position = position_of(PARTNERS, [40, 20], [], [12], [4]).roll([5])
    assert moved_token(position, level) == 1


@THINKING
def test_of_two_kills_a_bot_takes_the_one_that_rescues_its_partner(level):
    # The enemies are on seat 0's 14 and 24. Seat 2's 44 is on its 18.
    threatened, safe = (
        position_of(PARTNERS, [12, 22], [], [partner], [1, 11]).roll([2]) for partner in (44, 52)
    )
    assert [moved_token(each, level) for each in (threatened, safe)] == [0, 1]


def test_casual_covers_its_partners_token():
    # Seat 2's token is on seat 0's 18, three squares ahead of an enemy.
    position = position_of(PARTNERS, [16, 8], [], [44], [2]).roll([2])
    assert moved_token(position, Level.CASUAL) == 0


@THINKING
def test_the_kill_that_opens_the_home_column_comes_before_a_birth(level):
    position = position_of(ludo.preset("master", 4), [10, 47, 47], [], [], [3]).roll([6])
    assert moved_token(position, level) == 0


@THINKING
def test_without_a_kill_a_token_waits_by_its_home_column(level):
    position = position_of(ludo.preset("quick", 4), [49, 28], [0], [0], [0]).roll([4])
    assert moved_token(position, level) == 1


def test_casual_closes_in_on_an_enemy_until_it_has_a_kill():
    hunting, done = (
        position_of(ludo.preset("master", 4), [9, 28], [], [], [5], kills=[kills, 0, 0, 0]).roll(
            [3]
        )
        for kills in (0, 1)
    )
    assert [moved_token(each, Level.CASUAL) for each in (hunting, done)] == [0, 1]


@THINKING
def test_the_goal_bonus_outweighs_a_kill_only_when_turns_run_out(level):
    seats = [46, 38, 30], [53, 4]  # With a 3, the second of these kills the token on 46.
    assert moved_token(last_turn(*seats, dice=[3]), level) == 0
    assert moved_token(position_of(ludo.Rules(2), *seats, turn=1).roll([3]), level) == 1


def test_no_level_misses_a_win_at_the_limit():
    rng, outcomes = Random(1), []
    for _ in range(80):
        # Each seat keeps to its own quarter of the ring, but may reach the next.
        seats = [rng.sample(range(1, 13), 3) for _ in range(4)]
        dice = rng.choices(range(1, 6), k=3)
        position = last_turn(*seats, dice=dice, kill_bonus=5, partners=rng.random() < 0.5)
        wins = {3 in end.winners for end in every_end(position)}
        outcomes.append(wins)
        for level in Level:
            best = suggest(position, level, rng)[0]
            assert (3 in after(position, best.moves).winners) == max(wins), str(position)
        assert best.win_probability == max(wins)
    assert outcomes.count({True, False}) >= 5


@pytest.mark.parametrize("level", Level)
def test_no_level_misses_the_one_token_that_wins(level):
    position = position_of(ludo.preset("quick", 4), [53, 15], [5], kills=[1, 0, 0, 0]).roll([3])
    for seed in range(5):
        assert after(position, suggest(position, level, Random(seed))[0].moves).winners == (0,)


def test_a_shared_top_score_counts_as_a_win():
    assert [chance(last_turn([9], [5], dice=[die])) for die in (3, 4, 5)] == [0, 1, 1]


def test_the_chance_before_the_last_roll_counts_the_ties():
    rules = ludo.Rules(2, points=ludo.Points(turn_limit=9))
    position = position_of(rules, [9], [5], turn=1, turns=[9, 8])
    # A 4 ties, a 5 wins, and a 6 wins after another roll.
    assert chance(position) == pytest.approx(3 / 6, abs=0.01)


def test_a_partners_chance_is_the_pairs():
    assert 0.45 < chance(ludo.set_up(PARTNERS)) < 0.56
    assert chance(position_of(PARTNERS, [56, 56, 56, 53], [3], HOME)) > 0.9


def test_finishing_wins_only_if_the_partner_has_finished():
    nearly, ahead = [56, 56, 56, 53], [56, 56, 56, 52]
    assert chance(position_of(PARTNERS, nearly, ahead, HOME, ahead).roll([3])) == 1
    assert chance(position_of(PARTNERS, nearly, ahead, [], ahead).roll([3])) < 0.1


def test_only_a_rule_that_changes_the_play_needs_the_modes_network():
    def network(name, **rules):
        return knowledge_of(ludo.set_up(ludo.preset(name, 4, **rules))).name

    assert network("classic") == network("classic", start_on_board=2) == "ludo"
    assert network("classic", partners=True) == network("master") == "ludo-modes"


def test_training_for_the_modes_starts_from_the_plain_judgement():
    plain, modes = GAMES["ludo"], GAMES["ludo-modes"]
    games = [play_out(ludo.set_up(ludo.preset("quick", 4)), [Level.RANDOM] * 4, Random(1), 40)]
    features = modes.features(games)
    first = widened(plain.network(), features.shape[-1]).chances(features)
    np.testing.assert_allclose(first, plain.network().chances(plain.features(games)), rtol=1e-4)
