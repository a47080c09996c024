"""Five and six players, the German and Spanish games, and what holds on every board."""

import math
from functools import cache
from itertools import combinations, pairwise, product
from random import Random

import pytest

from dicehall_rules import ImpossibleAction, RulesError, ludo

parse = ludo.Position.parse
EMPTY = "-,-,-,-"


def targets(position):
    return {move.token_id: move.target for move in position.moves}


def play(position, token_id):
    return position.move(position.find_move(token_id, len(position.dice) - 1))


def maedn(own, other=EMPTY, more=""):
    return parse(f"{own}/{other} turn=0 maedn {more}")


def parchis(*seats, more=""):
    """Of two seats, the second's progress is the first's plus or minus 34."""
    return parse(f"{'/'.join((*seats, EMPTY)[: max(2, len(seats))])} turn=0 parchis {more}")


def refused(position, token_id, reason):
    with pytest.raises(ImpossibleAction, match=reason):
        play(position, token_id)


@pytest.mark.parametrize(("players", "goal"), [(5, 69), (6, 82)])
def test_five_and_six_players_have_a_longer_ring(players, goal):
    others = "/".join([EMPTY] * (players - 1))
    position = parse(f"{goal - 3},{goal - 2},-,-/{others} turn=0").roll([3])
    assert [(move.target, move.verbs) for move in position.moves] == [(goal, ("ascend", "move"))]
    round_again = parse(f"{goal - 6},-,-,-/{others} turn=0 kill_to_enter_home")
    assert targets(round_again.roll([1])) == {0: goal + 1}
    assert round_again.roll([3]).moves[0].steps == (goal + 1, 0, 1)


def test_only_the_standard_board_has_coordinates():
    move = ludo.set_up(ludo.Rules(5)).roll([6]).moves[0]
    with pytest.raises(RulesError, match="use target and steps"):
        _ = move.to
    with pytest.raises(RulesError, match="from 2 to 4, not 5"):
        ludo.create_game(5)


def test_clockwise_turns_seats_the_teams_the_way_that_tokens_travel():
    state = ludo.create_game(4, clockwise_turns=True).get_state()
    assert [player.team for player in state.players] == ["bl", "tl", "tr", "br"]
    assert ludo.Rules(2, opposite_seats=True, clockwise_turns=True).teams == (0, 2)
    assert ludo.Rules(5, clockwise_turns=True).arms == ludo.Rules(5).arms == (0, 1, 2, 3, 4)


def test_bounce_back_counts_the_rest_backward_and_may_end_where_it_began():
    moves = parse(f"54,53,56,52/{EMPTY} turn=0 bounce_back").roll([4]).moves
    assert [move.steps for move in moves] == [(55, 56, 55, 54), (54, 55, 56, 55), (53, 54, 55, 56)]
    assert [move.verbs for move in moves] == [("move",), ("move",), ("ascend", "move")]


@pytest.mark.parametrize(
    ("rules", "problem"),
    [
        (ludo.Rules(7), "from 2 to 6, not 7"),
        (ludo.Rules(6, partners=True), "partners needs a player_count of 4"),
        (ludo.Rules(2, bounce_back=True, require_kill_to_ascend=True), "cannot be combined"),
        (ludo.Rules(2, three_tries=True), "three_tries needs the variant maedn"),
        (ludo.Rules(2, variant="pachisi"), "variant must be maedn or parchis"),
        (ludo.Rules(5, variant="maedn"), "player_count in maedn"),
        (ludo.Rules(2, variant="maedn", start_on_board=2), "start_on_board in maedn"),
        (ludo.Rules(2, variant="parchis", start_on_board=3), "start_on_board in parchis"),
        (ludo.Rules(2, variant="parchis", three_tries=True), "not three_tries"),
        (ludo.Rules(2, variant="parchis", dice_count=2), "not dice_count"),
        (ludo.Rules(2, variant="maedn", safe_squares=True), "not safe_squares"),
    ],
)
def test_rules_that_do_not_go_together_are_refused(rules, problem):
    with pytest.raises(RulesError, match=problem):
        ludo.set_up(rules)


def test_a_variant_takes_no_preset_and_one_die():
    with pytest.raises(RulesError, match="preset cannot be combined with a variant"):
        ludo.preset("classic", 4, variant="maedn")
    with pytest.raises(RulesError, match="dice must have 1 values, not 2"):
        maedn(EMPTY).roll([6, 6])


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        (f"3,3,-,-/{EMPTY} maedn", "which holds one"),
        ("23,-,-,-/3,-,-,- maedn", "which holds one"),
        (f"3,-,-,-/{EMPTY} tries=1 maedn three_tries", "a seat that cannot move"),
        (f"{EMPTY}/{EMPTY} tries=1", "tries needs three_tries"),
        (f"3,3,3,-/{EMPTY} parchis", "which holds two"),
        ("37,-,-,-/3,-,-,- parchis", "which is not safe"),
        (f"3,-,-,-/{EMPTY} dice=2,20 parchis", "used must be every die but the last"),
        (f"3,-,-,-/{EMPTY} dice=2,3 used=0 parchis", "10 or 20"),
        (f"3,-,-,-/{EMPTY} last_moved=0 parchis", "last_moved needs sixes"),
        (f"3,-,-,-/{EMPTY} sixes=3 parchis", "at most 2"),
        (f"3,-,-,-/{EMPTY} later=0", "need the variant parchis"),
        (f"3,-,-,-/{EMPTY} maedn parchis", "variant must be"),
    ],
)
def test_a_position_that_no_game_reaches_is_refused(line, problem):
    with pytest.raises(RulesError, match=problem):
        parse(line)


def test_maedn_a_square_holds_one_token_and_tokens_jump():
    position = maedn("10,13,39,41", "2,-,-,-").roll([3])
    assert targets(position) == {1: 16, 2: 42}
    refused(position, 0, "a square holds one token")
    refused(position, 3, "may not overshoot")


def test_maedn_landing_on_an_enemy_kills_it_even_at_birth():
    after = play(maedn(EMPTY, "20,-,-,-").roll([6]), 0)
    assert (after.progress[0], after.progress[4], after.kills) == (0, -1, (1, 0))


def test_maedn_the_start_square_is_cleared_first_and_then_a_6_brings_a_token_out():
    refused(maedn("0,9,-,-").roll([2]), 1, "start square must move first")
    refused(maedn("1,9,-,-").roll([6]), 1, "a 6 must bring a token out")
    refused(maedn("1,9,-,-").roll([5]), 2, "only on a 6")
    assert targets(maedn("0,6,20,-").roll([6])) == {1: 12, 2: 26}
    assert len(maedn("0,9,20,30").roll([2]).moves) == 4


def test_maedn_a_6_earns_another_roll_without_limit():
    position = maedn("38,41,42,43")
    for _ in range(5):
        position = position.roll([6])
    assert (position.turn, position.moves) == (0, ())


def test_maedn_a_token_ascends_once_and_four_in_the_goal_finish():
    moves = maedn("39,41,43,10").roll([1]).moves
    assert [move.verbs for move in moves] == [("ascend", "move"), ("move",), ("move",)]
    assert play(maedn("39,41,42,43").roll([1]), 0).winner == 0


@pytest.mark.parametrize(("own", "rolls"), [(EMPTY, 3), ("43,42,-,-", 3), ("43,41,-,-", 1)])
def test_maedn_three_tries_are_for_a_seat_that_no_die_could_move(own, rolls):
    position = maedn(own, more="three_tries")
    for _ in range(rolls):
        assert position.turn == 0
        position = position.roll([5])
    assert (position.turn, position.tries) == (1, 0)


def test_parchis_a_square_holds_two_tokens_and_the_goal_is_reached_exactly():
    position = parchis("4,7,69,20", "41,-,-,-").roll([3])
    refused(position, 0, "holds two tokens at most")
    refused(position, 2, "may not overshoot")


def test_parchis_a_barrier_stops_everyone_but_a_mixed_pair_does_not():
    refused(parchis("1,3,3,-").roll([4]), 0, "may not pass a barrier")
    refused(parchis("1,9,-,-", "37,37,-,-").roll([4]), 0, "may not pass a barrier")
    refused(parchis("63,65,65,-").roll([4]), 0, "may not pass a barrier")
    assert targets(parchis("5,7,-,-", "41,-,-,-").roll([4]))[0] == 9


def test_parchis_a_lone_enemy_is_killed_except_on_a_safe_square():
    moves = parchis("4,2,-,-", "41,39,-,-").roll([3]).moves
    assert [move.verbs for move in moves] == [("move",), ("kill", "move")]


def test_parchis_a_5_must_bring_a_token_out_unless_a_barrier_holds_the_start():
    refused(parchis("9,-,-,-").roll([5]), 0, "a 5 must bring a token out")
    refused(parchis("9,-,-,-").roll([6]), 1, "only on a 5")
    refused(parchis("0,0,-,-").roll([5]), 2, "barrier stands on its start square")
    refused(parchis("9,-,-,-", "34,34,-,-").roll([5]), 1, "barrier stands on its start square")


def test_parchis_a_birth_kills_only_on_a_full_start_square():
    assert parchis(EMPTY, "34,-,-,-").roll([5]).moves[0].verbs == ("born", "move")
    assert parchis("0,-,-,-", "34,-,-,-").roll([5]).moves[0].verbs == ("born", "kill", "move")


def test_parchis_of_two_enemies_on_the_start_square_the_later_is_killed():
    assert parchis(EMPTY, "51,-,-,-", "34,-,-,-").roll([5]).moves[0].killed_token_id == 8
    arrived = play(parchis(EMPTY, "50,-,-,-", "34,-,-,-").skip().roll([1]), 4).skip()
    assert parse(str(arrived)).roll([5]).moves[0].killed_token_id == 4
    gone = play(arrived.skip().skip().roll([1]), 8)
    assert gone.later == ()


def test_parchis_a_kill_earns_20_and_the_goal_10_and_each_may_earn_another():
    position = play(parchis("1,51,-,-", "38,-,-,-").roll([3]), 0)
    assert (position.dice, targets(position)) == ((3, 20), {0: 24, 1: 71})
    position = play(position, 1)
    assert (position.dice, position.used) == ((3, 20, 10), (True, True, False))
    assert position.forced_move[:2] == (2, 0)
    assert play(position, 0).turn == 1


def test_parchis_a_bonus_that_no_token_can_play_is_lost():
    assert play(parchis("70,65,-,-").roll([1]), 0).turn == 1


def test_parchis_a_bonus_outlasts_another_seats_leaving_but_not_a_skipped_turn():
    due = play(parchis("18,30,-,-", "4,-,-,-", "60,60,-,-").roll([3]), 0)
    assert targets(due) == {1: 50}  # The third seat's barrier stands at 26.
    assert targets(due.leave(2)) == {0: 41, 1: 50}
    assert (due.skip().turn, due.skip().dice, due.leave(0).turn) == (1, (), 1)


def test_parchis_a_6_moves_7_with_an_empty_yard_and_must_open_a_barrier():
    assert targets(parchis("1,20,30,-").roll([6]))[0] == 7
    assert targets(parchis("1,20,30,71").roll([6]))[0] == 8
    refused(parchis("1,1,30,-").roll([6]), 2, "must open one of the seat's barriers")
    assert targets(parchis("68,68,30,-").roll([6])) == {2: 36}


@pytest.mark.parametrize(("own", "after"), [("1,-,-,-", -1), ("53,-,-,-", 65), ("70,-,-,-", 70)])
def test_parchis_a_third_6_sends_back_the_last_token_moved_if_it_is_on_the_ring(own, after):
    position = parchis(own)
    for _ in range(2):
        position = position.roll([6])
        position = parse(str(play(position, 0) if position.moves else position))
    position = position.roll([6])
    assert (position.progress[0], position.turn, position.kills) == (after, 1, (0, 0))


def test_parchis_a_seat_that_finishes_loses_the_rest_of_its_roll():
    after = play(parchis("64,71,71,71", EMPTY, EMPTY, more="play_for_places").roll([6]), 0)
    assert (after.placed, after.turn, after.dice) == ((0,), 1, ())


EVERY_BOARD = [
    *(ludo.Rules(count, variant="maedn", three_tries=count > 2) for count in (2, 3, 4)),
    ludo.Rules(3, variant="maedn", start_on_board=1, play_for_places=True),
    *(ludo.Rules(count, variant="parchis", start_on_board=count % 3) for count in (2, 4, 5, 6)),
    ludo.Rules(3, variant="parchis", play_for_places=True),
    ludo.Rules(5, dice_count=3, bounce_back=True, start_on_board=2, tokens_to_win=2),
    ludo.preset("quick", 6, play_for_places=True),
    ludo.preset("points", 5, points=ludo.Points(turn_limit=30)),
]


@cache
def played(rules):
    rng = Random(repr(rules))
    positions = [position := ludo.set_up(rules)]
    while position.turn is not None:
        if position.moves:
            position = position.move(rng.choice(position.moves))
        else:
            position = position.roll(rng.choices(range(1, 7), k=rules.dice_count))
        positions.append(position)
    return positions


def assert_round_trips(position):
    fields = position._asdict()
    del fields["moves"], fields["ending"]
    assert ludo.restore(**fields) == ludo.set_up(**fields) == parse(str(position)) == position


@pytest.mark.parametrize("rules", EVERY_BOARD)
def test_every_position_can_be_written_down_skipped_and_left(rules):
    rng = Random(1)
    for position in rng.sample(played(rules)[:-1], 60):
        assert_round_trips(position)
        assert_round_trips(position.skip())
        seat = rng.choice([s for s in range(rules.player_count) if position.is_playing(s)])
        after = position.leave(seat)
        assert parse(str(after)) == after


@pytest.mark.parametrize("rules", EVERY_BOARD)
def test_every_move_is_either_listed_or_refused_with_a_reason(rules):
    for position in [each for each in played(rules) if each.moves][::3]:
        listed = {(move.token_id, move.die_index) for move in position.moves}
        own = range(4 * position.turn, 4 * position.turn + 4)
        for choice in set(product(own, range(len(position.dice)))) - listed:
            with pytest.raises(ImpossibleAction):
                position.find_move(*choice)


@pytest.mark.parametrize("board", sorted({rules.board for rules in EVERY_BOARD}))
def test_a_layouts_routes_are_unbroken_and_nothing_overlaps(board):
    layout = ludo.layout_of(board)
    points = [square[:2] for square in layout.squares]
    assert min(math.dist(*pair) for pair in combinations(points, 2)) > 0.6
    assert max(abs(each) for point in points for each in point) <= layout.size / 2 - 0.5
    for arm in layout.arms:
        assert len(arm.route) == board.goal + 1
        gaps = [math.dist(points[a], points[b]) for a, b in pairwise(arm.route)]
        assert max(gaps) < 1.5 * layout.square_width
        assert min(math.dist(arm.yard, point) for point in points) > layout.yard_radius
