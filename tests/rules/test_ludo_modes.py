"""One test for each sentence of docs/ludo.md on partners, short games, points and presets."""

import json

import pytest

from dicehall_rules import Ending, GameOver, RulesError
from dicehall_rules.ludo import (
    Points,
    Position,
    Rules,
    continue_game,
    create_game,
    preset,
    progress_at,
    set_up,
    square,
)
from tests.rules.test_ludo_rules import assert_forbidden, moves, play

# On one square, seat 1's progress is seat 0's plus 13, seat 2's is plus 26, and seat 3's plus 39.
at = Position.parse

YARD = "-,-,-,-"
HOME = "56,56,56,56"
CLASSIC = {
    "safe_squares": True,
    "no_blocks": True,
    "three_sixes_forfeit": True,
    "bonus_roll_on_kill": True,
    "bonus_roll_on_ascend": True,
}


def result(position):
    return position.ending, position.winners, position.winner


def test_every_mode_is_off_unless_set():
    rules = create_game(4).position.rules
    assert (rules.partners, rules.killed_to_start, rules.kill_to_enter_home) == (False,) * 3
    assert (rules.tokens_to_win, rules.start_on_board, rules.points) == (4, 0, None)
    assert (set_up(rules).scores, set_up(rules).turns_left) == ((), ())


def test_partners_never_block_each_other():
    line = f"1,2,-,-/{YARD}/31,31,-,-/{YARD} dice=4"
    assert moves(at(f"{line} partners")) == [(0, 5), (1, 6)]
    with pytest.raises(RulesError, match="no unused die with a legal move"):
        at(line)


def test_partners_never_kill_each_other():
    after = play(at(f"2,-,-,-/{YARD}/31,-,-,-/{YARD} partners").roll([3]), 0)
    assert str(after) == f"5,-,-,-/{YARD}/31,-,-,-/{YARD} turn=1 partners"


def test_partners_block_together_with_a_token_each():
    position = at(f"1,2,3,6/18,-,-,-/{YARD}/44,-,-,- partners").roll([3])
    assert moves(position) == [(0, 4), (3, 9)]
    assert_forbidden(position, 1, "land on another team's block")
    assert_forbidden(position, 2, "pass another team's block")


@pytest.mark.parametrize(("rule", "victim"), [("partners", None), ("", 4)])
def test_partners_with_a_token_each_are_a_stack_that_cannot_be_killed(rule, victim):
    position = at(f"2,-,-,-/18,-,-,-/{YARD}/44,-,-,- no_blocks {rule}").roll([3])
    assert position.find_move(0, 0).killed_token_id == victim


def test_partners_leave_a_kill_and_its_bonuses_to_the_mover():
    line = f"2,-,-,-/18,-,-,-/{YARD}/{YARD} partners bonus_roll_on_kill points=56,20,0"
    after = play(at(line).roll([3]), 0)
    assert (after.kills, after.scores, after.turn) == ((1, 0, 0, 0), (25, 0, 0, 0), 0)


@pytest.mark.parametrize(
    ("kills", "ascents", "target"), [("0,0,1,0", [(0, 56)], 51), ("0,1,0,1", [], 57)]
)
def test_partners_share_the_kill_that_a_rule_asks_for(kills, ascents, target):
    rest = f"{YARD}/{YARD}/{YARD} partners kills={kills}"
    assert moves(at(f"55,-,-,-/{rest} require_kill_to_ascend").roll([1])) == ascents
    assert moves(at(f"50,-,-,-/{rest} kill_to_enter_home").roll([1])) == [(0, target)]


def test_partners_play_on_without_a_seat_that_has_finished():
    after = play(at(f"50,56,56,56/{YARD}/{YARD}/{YARD} partners").roll([6]), 0)
    assert (result(after), after.turn, after.is_playing(0)) == ((None, (), None), 1, False)
    assert after.roll([1]).roll([1]).roll([1]).turn == 1


def test_partners_win_when_both_have_finished():
    end = play(at(f"55,56,56,56/{HOME}/{HOME}/9,-,-,- partners placed=1,2").roll([1]), 0)
    assert result(end) == (Ending.WON, (0, 2), 2)
    assert end.ranking() == (2, 0, 1, 3)


@pytest.mark.parametrize(("seat", "winners"), [(0, (1, 3)), (1, (0, 2)), (2, (1, 3)), (3, (0, 2))])
def test_partners_lose_when_either_leaves(seat, winners):
    end = set_up(Rules(4, partners=True)).leave(seat)
    assert (end.ending, end.winners) == (Ending.LEFT, winners)
    assert end.ranking() == (*winners, (seat + 2) % 4, seat)


def test_partners_lose_when_one_leaves_even_if_the_other_has_finished():
    end = at(f"{HOME}/{YARD}/40,-,-,-/3,-,-,- partners turn=1").leave(2)
    assert (result(end), end.ranking()) == ((Ending.LEFT, (1, 3), 3), (3, 1, 0, 2))


def test_partners_draw_a_stalemate_without_points():
    stuck = "55,55,55,55"
    line = f"54,55,55,55/{stuck}/{stuck}/55,55,55,56 partners require_kill_to_ascend"
    assert result(play(at(line).roll([1]), 0)) == (Ending.STALEMATE, (), None)


@pytest.mark.parametrize(
    ("line", "ranking"),
    [
        pytest.param("30,-,-,-/15,-,-,-/1,-,-,-/18,-,-,-", (3, 1, 0, 2), id="greater sum"),
        pytest.param("1,-,-,-/6,-,-,-/7,-,-,-/2,-,-,-", (2, 0, 1, 3), id="seat 0's on a tie"),
        pytest.param(f"2,-,-,-/0,0,0,0/{YARD}/{YARD}", (1, 3, 0, 2), id="the yard is -1"),
        pytest.param(f"2,-,-,-/0,0,0,0/{YARD}/{YARD} points=56,0,0", (0, 2, 1, 3), id="scores"),
        pytest.param(
            f"{HOME}/55,55,55,55/{YARD}/51,-,-,- turn=1", (1, 3, 0, 2), id="one finish is no win"
        ),
        pytest.param(
            "51,51,51,51/9,-,-,-/56,-,-,-/9,-,-,- tokens_to_win=1",
            (2, 0, 1, 3),
            id="a finisher leads its pair",
        ),
        pytest.param(
            "56,-,-,-/55,55,55,55/56,-,-,-/55,55,55,55 tokens_to_win=1",
            (0, 2, 1, 3),
            id="a win outranks the sums",
        ),
    ],
)
def test_partners_are_ranked_as_pairs(line, ranking):
    assert at(f"{line} partners").ranking() == ranking


@pytest.mark.parametrize(
    ("count", "tokens"),
    [(1, "55,3,3,3"), (2, "55,56,3,3"), (3, "55,56,56,3"), (4, "55,56,56,56"), (0, "55,56,56,56")],
)
def test_tokens_to_win_finishes_a_seat_once_that_many_have_ascended(count, tokens):
    end = play(at(f"{tokens}/{YARD} tokens_to_win={count}").roll([1]), 0)
    assert result(end) == (Ending.WON, (0,), 0)
    assert str(end).startswith(tokens.replace("55", "56"))


@pytest.mark.parametrize(("count", "tokens"), [(2, "55,3,3,3"), (0, "55,56,56,3")])
def test_tokens_to_win_is_not_met_by_one_fewer(count, tokens):
    after = play(at(f"{tokens}/{YARD} tokens_to_win={count}").roll([1]), 0)
    assert (after.ending, after.placed) == (None, ())


@pytest.mark.parametrize("rule", ["partners", "play_for_places"])
def test_tokens_to_win_clears_a_finishers_tokens_and_roll_if_the_game_goes_on(rule):
    line = f"55,3,52,-/{YARD}/{YARD}/{YARD} tokens_to_win=1 bonus_roll_on_ascend {rule}"
    after = play(at(line).roll([1, 6]), 0)
    assert (after.progress[:4], after.placed) == ((56, -1, -1, -1), (0,))
    assert (after.turn, after.dice, after.moves) == (1, (), ())


@pytest.mark.parametrize(
    ("count", "tokens"), list(enumerate([YARD, "0,-,-,-", "0,0,-,-", "0,0,0,-", "0,0,0,0"]))
)
def test_start_on_board_begins_with_each_seats_first_tokens_on_its_start(count, tokens):
    assert str(set_up(Rules(3, start_on_board=count))).split()[0] == "/".join([tokens] * 3)


def test_start_on_board_gives_way_to_a_board_that_is_given():
    assert set_up(Rules(2, start_on_board=4), progress=[-1] * 8).progress == (-1,) * 8


def test_killed_to_start_sends_the_victim_to_its_start_square():
    after = play(at("2,-,-,-/18,-,-,- safe_squares killed_to_start").roll([3]), 0)
    assert (after.progress[4], after.kills) == (0, (1, 0))
    assert moves(after.roll([2])) == [(4, 2)]


@pytest.mark.parametrize(("die", "target"), [(1, 50), (2, 57), (3, 0), (6, 3)])
def test_kill_to_enter_home_sends_a_seat_with_no_kill_round_again(die, target):
    assert moves(at(f"49,56,56,56/{YARD} kill_to_enter_home").roll([die])) == [(0, target)]


def test_kill_to_enter_home_opens_the_column_to_a_seat_with_a_kill():
    assert moves(at(f"49,-,-,-/{YARD} kill_to_enter_home kills=1,0").roll([3])) == [(0, 52)]


def test_kill_to_enter_home_needs_the_kill_before_the_move():
    position = at("49,50,-,-/12,-,-,- kill_to_enter_home").roll([2, 1])
    move = position.find_move(0, 0)
    assert (move.target, move.killed_token_id) == (57, 4)
    assert position.find_move(1, 1).target == 57
    assert position.move(move).find_move(1, 1).target == 51


def test_progress_57_is_the_ring_square_between_50_and_the_start():
    assert [square(team, 57) for team in range(4)] == [(7, 15), (15, 9), (9, 1), (1, 7)]
    assert progress_at(0, (7, 15)) == 57
    move = at(f"49,-,-,-/{YARD} kill_to_enter_home").roll([4]).find_move(0, 0)
    assert (move.path, move.verbs) == (((8, 15), (7, 15), (7, 14), (7, 13)), ("move",))


def test_progress_57_needs_kill_to_enter_home():
    with pytest.raises(RulesError, match="progress"):
        at(f"57,-,-,-/{YARD}")


def test_a_token_on_57_is_active_and_can_be_killed():
    game = create_game(2, kill_to_enter_home=True, start_on_board=1)
    for dice in [[6]] * 8 + [[3]]:
        game = game.update(game.roll_dice(dice))
        game = game.update(game.get_possible_actions(0)[0])
    token = game.get_state().tokens[0]
    assert (token.coord, token.active, token.ascend) == ((7, 15), True, False)
    position = at("57,-,-,-/9,-,-,- kill_to_enter_home turn=1").roll([3])
    assert position.find_move(4, 0).killed_token_id == 0


def test_a_block_on_57_stops_a_token_that_goes_round():
    assert_forbidden(at("49,1,-,-/12,12,-,- kill_to_enter_home").roll([4]), 0, "pass another")


@pytest.mark.parametrize("kills", ["0,0", "1,0"])
def test_a_token_on_57_goes_on_to_0_with_or_without_a_kill(kills):
    position = at(f"57,-,-,-/{YARD} kill_to_enter_home kills={kills}")
    assert [moves(position.roll([die])) for die in (1, 5)] == [[(0, 0)], [(0, 4)]]


@pytest.mark.parametrize(
    ("board", "ranking"),
    [("57,-,-,-/1,-,-,-", (1, 0)), ("57,-,-,-/0,-,-,-", (0, 1)), ("0,-,-,-/57,-,-,-", (0, 1))],
)
def test_a_token_on_57_counts_as_0_in_the_ranking(board, ranking):
    assert at(f"{board} kill_to_enter_home").ranking() == ranking


def test_points_scores_progress_and_a_bonus_for_each_ascent_and_kill():
    position = at("-,10,56,56/0,3,-,- kills=1,3 points=100,7,0")
    assert position.scores == (10 + 2 * 56 + 2 * 100 + 7, 3 + 3 * 7)


def test_points_gives_56_for_an_ascent_and_nothing_for_a_kill_unless_set():
    position = set_up(Rules(2, points=Points()), progress=[56] + [-1] * 7, kills=[2, 2])
    assert position.scores == (112, 0)
    assert at(f"56,-,-,-/{YARD} points=0,0,0").scores == (56, 0)


def test_points_ranks_by_score_instead_of_progress():
    line = "20,-,-,-/5,-,-,- kills=0,1"
    assert (at(line).ranking(), at(f"{line} points=56,16,0").ranking()) == ((0, 1), (1, 0))


def test_points_still_gives_a_finisher_its_place_whatever_the_scores():
    end = play(at(f"55,56,56,56/{YARD} kills=0,1 points=56,1000,0").roll([1]), 0)
    assert (end.scores, end.ranking()) == ((448, 1000), (0, 1))
    assert result(end) == (Ending.WON, (0,), 0)


def test_turn_limit_ends_the_game_when_the_turn_would_pass_to_a_seat_with_none_left():
    position = set_up(Rules(2, start_on_board=1, points=Points(turn_limit=2)))
    for token_id, turns_left in [(0, (2, 2)), (4, (1, 2)), (0, (1, 1)), (4, (0, 1))]:
        assert (position.ending, position.turns_left) == (None, turns_left)
        position = play(position.roll([2 if token_id else 1]), token_id)
    assert result(position) == (Ending.TURN_LIMIT, (1,), 1)
    assert (position.turn, position.scores) == (None, (2, 4))


def test_turn_limit_counts_all_of_a_seats_rolls_in_a_row_as_one_turn():
    position = play(at("2,-,-,-/18,-,-,- bonus_roll_on_kill points=56,0,1").roll([3]), 0)
    position = play(position.roll([6]), 0)
    assert (position.turn, position.turns) == (0, (0, 0))
    position = play(position.roll([1]), 0)
    assert (position.turn, position.turns) == (1, (1, 0))


def test_turn_limit_counts_a_turn_that_is_skipped():
    position = at("2,-,-,-/1,-,-,- points=56,0,1").skip()
    assert (position.turn, position.turns) == (1, (1, 0))
    assert result(position.skip()) == (Ending.TURN_LIMIT, (0,), 0)


def test_turn_limit_of_0_is_no_limit():
    position = set_up(Rules(2, points=Points(turn_limit=0)))
    for _ in range(2002):
        position = position.skip()
    assert (position.ending, position.turn, position.turns_left) == (None, 0, ())


def by_turns(line):
    """End a game at its turn limit."""
    position = at(f"{line} points=56,10,1")
    while position.turn is not None:
        position = position.skip()
    assert position.ending is Ending.TURN_LIMIT
    return position


def by_time(line):
    position = at(f"{line} points=56,10,0").time_up()
    assert position.ending is Ending.TIME_UP
    return position


at_each_limit = pytest.mark.parametrize("end", [by_turns, by_time])


@at_each_limit
def test_at_a_limit_the_top_score_wins(end):
    position = end("9,-,-,-/1,-,-,-/2,-,-,- kills=0,1,0")
    assert (position.winners, position.winner, position.ranking()) == ((1,), 1, (1, 0, 2))


@at_each_limit
def test_at_a_limit_every_seat_with_the_top_score_wins(end):
    position = end("4,-,-,-/1,-,-,-/1,3,-,-")
    assert (position.winners, position.winner) == ((0, 2), None)


@at_each_limit
def test_at_a_limit_a_seat_that_left_cannot_win(end):
    position = end("4,-,-,-/56,-,-,-/1,-,-,- left=1")
    assert (position.scores, position.winners) == ((4, 112, 1), (0,))


@at_each_limit
def test_at_a_limit_first_place_wins_whatever_the_scores(end):
    position = end(f"4,-,-,-/{HOME}/{HOME}/{YARD} play_for_places placed=2,1 kills=99,0,0,0")
    assert (position.winners, position.ranking()) == ((2,), (2, 1, 0, 3))


@at_each_limit
def test_at_a_limit_both_seats_of_the_pair_with_the_top_sum_win(end):
    position = end("30,-,-,-/15,-,-,-/1,-,-,-/18,-,-,- partners")
    assert (position.winners, position.winner) == ((1, 3), 3)


@at_each_limit
def test_at_a_limit_both_pairs_win_on_equal_sums(end):
    position = end("1,-,-,-/6,-,-,-/7,-,-,-/2,-,-,- partners")
    assert (position.winners, position.winner) == ((0, 1, 2, 3), None)


@at_each_limit
@pytest.mark.parametrize(("kills", "winners"), [(44, (1, 3)), (45, (0, 2))])
def test_at_a_limit_a_finished_partners_score_of_448_counts(end, kills, winners):
    assert end(f"{YARD}/{HOME}/{YARD}/{YARD} partners kills={kills},0,0,0").winners == winners


@pytest.mark.parametrize(
    ("rest", "winners"),
    [
        ("55,55,55,55", (0, 1)),
        ("55,55,55,56", (1,)),
        (f"55,55,55,56/{HOME} play_for_places", (2,)),
        ("55,55,55,56/55,55,55,55/55,55,55,55 partners", (1, 3)),
    ],
)
def test_a_stalemate_under_points_is_decided_like_a_limit(rest, winners):
    end = play(at(f"54,55,55,55/{rest} require_kill_to_ascend points=56,0,0").roll([1]), 0)
    assert (end.ending, end.winners) == (Ending.STALEMATE, winners)


@pytest.mark.parametrize(
    ("line", "ending"),
    [
        (f"{YARD}/55,56,56,56", Ending.WON),
        ("55,55,55,55/54,55,55,55 require_kill_to_ascend", Ending.STALEMATE),
    ],
)
def test_a_win_or_a_stalemate_on_the_last_move_outranks_the_turn_limit(line, ending):
    assert play(at(f"{line} points=56,0,1 turns=1,0 turn=1").roll([1]), 4).ending is ending


def test_time_up_ends_a_game_in_the_middle_of_a_roll():
    end = at("2,-,-,-/3,-,-,- points=56,0,0").roll([5]).time_up()
    assert (result(end), end.turn, end.moves) == ((Ending.TIME_UP, (1,), 1), None, ())
    with pytest.raises(GameOver):
        end.time_up()


def test_time_up_needs_points():
    with pytest.raises(RulesError, match="points"):
        set_up(Rules(2)).time_up()


@pytest.mark.parametrize(
    ("rules", "first", "second"),
    [
        (Rules(2, partners=True), "partners", "player_count"),
        (Rules(3, partners=True), "partners", "player_count"),
        (Rules(4, partners=True, play_for_places=True), "partners", "play_for_places"),
        (Rules(4, killed_to_start=True), "killed_to_start", "safe_squares"),
        (Rules(4, points=Points(), kill_to_enter_home=True), "points", "kill_to_enter_home"),
        (Rules(4, points=Points(), tokens_to_win=3), "points", "tokens_to_win"),
    ],
)
def test_a_refused_combination_names_both_fields(rules, first, second):
    with pytest.raises(RulesError, match=f"{first} .*{second}"):
        set_up(rules)


@pytest.mark.parametrize("name", Points._fields)
def test_a_bonus_or_turn_limit_is_from_0_to_1000(name):
    for value in (0, 1000):
        points = Points(**{name: value})
        assert set_up(Rules(2, points=points)).rules.points == points
    for value in (-1, 1001):
        with pytest.raises(RulesError, match=rf"points\.{name}"):
            set_up(Rules(2, points=Points(**{name: value})))


@pytest.mark.parametrize("name", ["tokens_to_win", "start_on_board"])
@pytest.mark.parametrize("value", [-1, 5])
def test_a_count_of_tokens_is_from_0_to_4(name, value):
    with pytest.raises(RulesError, match=name):
        set_up(Rules(2, **{name: value}))


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize(
    ("name", "more"),
    [
        ("classic", {}),
        ("master", {"kill_to_enter_home": True}),
        ("quick", {"kill_to_enter_home": True, "tokens_to_win": 1, "start_on_board": 2}),
        ("points", {"start_on_board": 4, "killed_to_start": True, "points": Points(56, 0, 0)}),
    ],
)
def test_a_preset_only_fills_in_other_rules(name, more, players):
    expected = Rules(players, **CLASSIC, opposite_seats=players == 2, **more)
    assert preset(name, players) == expected
    assert create_game(players, preset=name).position == set_up(expected)


def test_a_switch_that_the_caller_gives_stands_over_the_presets():
    assert preset("classic", 4, partners=True, no_blocks=None) == Rules(4, **CLASSIC, partners=True)
    for off in ({"no_blocks": False}, {"opposite_seats": False}):
        wanted = preset("classic", 2)._replace(**off)
        assert preset("classic", 2, **off) == wanted != preset("classic", 2)
        assert create_game(2, preset="classic", **off).position.rules == wanted
    assert create_game(2, preset="points", points=False).position.rules.points is None


def test_a_preset_lets_a_given_number_stand():
    rules = preset("quick", 4, tokens_to_win=4, start_on_board=0)
    assert (rules.tokens_to_win, rules.start_on_board) == (4, 0)
    assert preset("points", 4, points=Points(0, 5, 20)).points == (0, 5, 20)


def test_a_preset_takes_tokens_to_win_of_0_as_unset():
    assert preset("quick", 4, tokens_to_win=0).tokens_to_win == 1


def test_a_preset_is_refused_if_it_is_unknown_or_makes_a_refused_combination():
    with pytest.raises(RulesError, match="classic, master, quick, points"):
        preset("blitz", 4)
    with pytest.raises(RulesError, match=r"points .*kill_to_enter_home"):
        preset("master", 4, points=Points())


def test_a_skipped_turn_loses_the_roll_that_is_due():
    assert str(at(f"2,-,-,-/{YARD}").skip()) == f"2,-,-,-/{YARD} turn=1"


def test_a_skipped_turn_loses_the_rest_of_the_roll_and_any_roll_that_it_earned():
    position = play(at("2,-,-,-/18,-,-,- bonus_roll_on_kill").roll([3, 6]), 0)
    assert (position.bonus, position.sixes) == (True, 1)
    assert str(position.skip()) == f"5,-,-,-/{YARD} turn=1 kills=1,0 bonus_roll_on_kill"


def test_a_skipped_turn_passes_to_the_next_seat_that_is_playing():
    assert at(f"{YARD}/{HOME}/{YARD}/{YARD} play_for_places left=2").skip().turn == 3


def test_no_turn_is_skipped_after_the_end():
    with pytest.raises(GameOver):
        at(f"{HOME}/{YARD}").skip()


@pytest.mark.parametrize(
    ("line", "ending"),
    [
        (f"{YARD}/{HOME}/{YARD}/{YARD} turn=2 placed=1 partners", None),
        (f"{YARD}/{YARD}/{YARD}/{YARD} left=1 partners", Ending.LEFT),
        ("57,0,-,-/0,0,-,- turn=0 tokens_to_win=1 start_on_board=2 kill_to_enter_home", None),
        ("0,0,0,0/0,0,0,0 turn=0 dice=3 safe_squares killed_to_start", None),
        (f"3,-,-,-/{YARD} turn=1 turns=4,3 points=50,10,20", None),
        (f"3,-,-,-/{YARD} turns=2,2 points=56,0,2", Ending.TURN_LIMIT),
        (f"3,-,-,-/{YARD} turns=1,2 out_of_turns points=56,0,2", Ending.TURN_LIMIT),
        (f"3,-,-,-/{YARD} turns=2,1 time_up points=56,0,2", Ending.TIME_UP),
        (f"3,-,-,-/{YARD} time_up points=56,0,0", Ending.TIME_UP),
    ],
)
def test_the_one_line_form_round_trips(line, ending):
    assert (str(at(line)), at(line).ending) == (line, ending)


@pytest.mark.parametrize(
    ("words", "named"),
    [
        ("time_up", "time_up needs"),
        ("out_of_turns points=56,0,2", "out_of_turns needs"),
        ("time_up out_of_turns points=56,0,2", "cannot both"),
        ("turns=1,0 points=56,0,0", "turns needs"),
        ("turns=3,0 points=56,0,2", "turns"),
        ("points=56", "points"),
    ],
)
def test_the_one_line_form_refuses_words_that_do_not_fit(words, named):
    with pytest.raises(RulesError, match=named):
        at(f"{YARD}/{YARD} {words}")


def test_a_save_keeps_the_points_and_the_turns_taken():
    game = create_game(2, points=Points(50, 10, 1))
    game = game.update(game.roll_dice([1]))
    resumed = continue_game(json.loads(json.dumps(game.get_state().to_json())))
    assert (resumed.position.rules.points, resumed.position.turns) == ((50, 10, 1), (1, 0))
    assert resumed.update(resumed.roll_dice([1])).position.ending is Ending.TURN_LIMIT
