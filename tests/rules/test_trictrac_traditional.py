"""One test for each sentence of docs/trictrac.md on the traditional rules and a skipped turn."""

import pytest

from dicehall_rules import Ending, GameOver, RulesError
from dicehall_rules.trictrac import PASS, Position, Rules, create_game, set_up
from tests.rules.test_trictrac_rules import assert_forbidden, moves, play

at = Position.parse


def play_out(position):
    """Play the first legal move of each step until the roll is over."""
    while position.moves:
        position = position.move(position.moves[0])
    return position


def test_every_traditional_rule_is_off_unless_set():
    rules = create_game().position.rules
    assert (rules.opposite_doubles, rules.roll_again, rules.enter_all_first) == (False,) * 3


@pytest.mark.parametrize(
    ("dice", "steps"),
    [
        ((1, 1), (1, 1, 6, 6)),
        ((2, 2), (2, 2, 5, 5)),
        ((3, 3), (3, 3, 4, 4)),
        ((4, 4), (4, 4, 3, 3)),
        ((5, 5), (5, 5, 2, 2)),
        ((6, 6), (6, 6, 1, 1)),
    ],
)
def test_opposite_doubles_plays_a_double_twice_and_then_its_opposite_twice(dice, steps):
    assert set_up(Rules(opposite_doubles=True)).roll(dice).steps == steps


@pytest.mark.parametrize(("dice", "steps"), [((2, 1), (1, 1, 2, 2, 5, 5, 6, 6)), ((6, 2), (2, 6))])
def test_opposite_doubles_leaves_other_rolls_alone(dice, steps):
    assert set_up(Rules(opposite_doubles=True)).roll(dice).steps == steps


@pytest.mark.parametrize(("die", "targets"), [(3, (13, 13, 14, 14)), (4, (14, 14, 13, 13))])
def test_opposite_doubles_never_go_backward(die, targets):
    position = at("10x15/w15 opposite_doubles").roll([die, die])
    for target in targets:
        assert all(to_point > from_point for from_point, to_point in moves(position))
        position = play(position, 10, target)
    assert str(position) == "10x11,13x2,14x2/w15 turn=1 opposite_doubles"


@pytest.mark.parametrize(("dice", "turn"), [((4, 4), 0), ((1, 2), 0), ((2, 1), 0), ((5, 6), 1)])
def test_roll_again_follows_only_a_double_or_a_tric_trac(dice, turn):
    after = play_out(at("w15/w15 roll_again").roll(dice))
    assert (after.turn, after.dice) == (turn, ())


def test_roll_again_is_earned_as_often_as_it_happens():
    position = at("w15/w15 roll_again")
    for dice in [(1, 1), (2, 2), (1, 2), (3, 3), (1, 1)]:
        position = play_out(position.roll(dice))
        assert position.turn == 0


@pytest.mark.parametrize(
    ("line", "dice"),
    [
        pytest.param("w15/19x2,f13", (6, 6), id="no step"),
        pytest.param("19x3,24x12/w15", (6, 6), id="all but the last step"),
        pytest.param("w15/19x2,f13 enter_all_first", (1, 2), id="a tric-trac's sixes"),
        pytest.param("w15/19x2,f13 enter_all_first opposite_doubles", (1, 1), id="the opposite"),
    ],
)
def test_roll_again_is_not_earned_if_a_step_goes_unplayed(line, dice):
    assert play_out(at(f"{line} roll_again").roll(dice)).turn == 1


def test_roll_again_does_not_follow_a_win():
    end = play_out(at("19x4,f11/w15 roll_again").roll([6, 6]))
    assert (end.ending, end.winners, end.turn) == (Ending.WON, (0,), None)


def test_enter_all_first_allows_only_entering_while_a_checker_waits():
    position = at("w14,1/w15 enter_all_first").roll([2, 5])
    assert moves(position) == [(0, 2)]
    assert_forbidden(position, 1, 3, "enter_all_first")


def test_enter_all_first_loses_the_roll_if_the_entry_is_closed():
    line = "w14,1/23x2,f13"
    assert moves(at(line).roll([2, 5])) == [(1, 3)]
    assert at(f"{line} enter_all_first").roll([2, 5]).turn == 1


def test_enter_all_first_allows_no_step_backward_and_no_bearing_off_while_a_checker_waits():
    position = at("w2,5,22x12/w15 enter_all_first").roll([3, 4])
    assert moves(position) == [(0, 3)]
    assert PASS not in position.moves


def test_enter_all_first_frees_the_other_checkers_once_the_last_has_entered():
    position = play(at("w1,1x14/w15 enter_all_first").roll([2, 5]), 0, 2)
    assert moves(position) == [(1, 6), (2, 7)]


def test_enter_all_first_can_bring_a_stalemate():
    side = "w1,19x2,20x2,21x2,22x2,23x2,24x2,f2"
    assert at(f"{side}/{side}").ending is None
    end = at(f"{side}/{side} enter_all_first")
    assert (end.ending, end.winners) == (Ending.STALEMATE, ())


def test_a_skipped_turn_loses_the_roll_that_is_due():
    assert str(at("w15/w15 turn=1").skip()) == "w15/w15 turn=0"


def test_a_skipped_turn_loses_the_rest_of_the_roll():
    position = play(at("w15/w15 roll_again").roll([6, 6]), 0, 6)
    assert str(position.skip()) == "w14,6/w15 turn=1 roll_again"


def test_a_skipped_turn_loses_a_roll_that_was_earned():
    position = play_out(at("w15/w15 roll_again").roll([6, 6]))
    assert (position.turn, position.skip().turn) == (0, 1)


def test_no_turn_is_skipped_after_the_end():
    with pytest.raises(GameOver):
        at("f15/w15").skip()


def test_there_are_no_scores_so_time_cannot_end_a_game():
    assert at("w15/w15").scores == ()
    with pytest.raises(RulesError, match="points"):
        at("w15/w15").time_up()


@pytest.mark.parametrize(
    "line",
    [
        "w15/w15 turn=0 opposite_doubles roll_again enter_all_first",
        "w15/w15 turn=1 dice=2,2 opposite_doubles",
        "w13,2x2/w15 turn=0 dice=2,2 steps=5,5 opposite_doubles",
    ],
)
def test_the_one_line_form_round_trips(line):
    assert str(at(line)) == line


def test_the_one_line_form_refuses_the_steps_of_a_plain_double_under_opposite_doubles():
    with pytest.raises(RulesError, match="steps"):
        at("w13,2x2/w15 dice=2,2 steps=2,2 opposite_doubles")
