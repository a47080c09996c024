"""Five and six seats, the German and Spanish games, and `DescribeBoard`."""

import json

import pytest

from dicehall import v1
from dicehall_server.saves.verify import verify
from tests.server.api import (
    CALLER,
    RESIGN,
    TRIC_TRAC,
    Api,
    clock,
    ludo,
    ludo_start,
    move,
    refused,
    roll,
    seconds,
)
from tests.server.saves.files import cancel, content_of, imported

MAEDN = {"variant": v1.LUDO_VARIANT_MAEDN}
PARCHIS = {"variant": v1.LUDO_VARIANT_PARCHIS}
BOARDS = {
    "five": ludo(5, start_on_board=2, bounce_back=True),
    "six": ludo(6, preset=v1.LUDO_PRESET_QUICK),
    "maedn": ludo(3, **MAEDN, start_on_board=1, three_tries=True),
    "parchis": ludo(6, **PARCHIS, start_on_board=2),
}
every_board = pytest.mark.parametrize("rules", BOARDS.values(), ids=list(BOARDS))


def set_up(api, variant, *seats, turn=0, **settings):
    """A game with the caller's dice, from the progress of each seat's tokens on the board."""
    progress = [at for seat in seats for at in (*seat, -1, -1, -1, -1)[:4]]
    start = ludo_start(*progress, turn=turn)
    return api.create(ludo(len(seats), **variant), settings=CALLER | settings, start=start)


def progress_of(game):
    return [token.progress for token in game.state.ludo.tokens]


def dice_of(game):
    return [(die.value, die.used) for die in game.state.ludo.dice]


def targets(game):
    moves = (action.ludo_move for action in game.state.legal_actions)
    return {each.token_id: each.to_progress for each in moves}


def copies(api, game):
    """The game itself, an import of its export, and an import of its position alone."""
    file = json.loads(content_of(api, game))
    bare = file | {"events": [], "update_time": file["create_time"]}
    return game, imported(api, file), imported(api, bare)


@every_board
def test_a_game_has_its_past_versions_and_is_imported_and_verified(api, rules):
    versions = [api.create(rules)]
    for _ in range(20):
        versions.append(api.play(versions[-1], 1))
    game = versions[-1]
    for past in versions[::5]:
        assert api.get(game, version=past.state.version).state == past.state
    assert api.create(game.rules).rules == game.rules

    copy = imported(api, content_of(api, game), settings={"bot_delay": seconds(2)})
    assert (copy.rules, copy.state) == (game.rules, game.state)
    assert copy.settings.bot_delay.seconds == 2
    assert [e.action for e in api.events(copy)] == [e.action for e in api.events(game)]
    for each in game, api.play(copy, 3):
        assert verify(content_of(api, cancel(api, each))).fault is None


@every_board
def test_only_the_standard_board_has_teams_coordinates_and_a_ludo_js_form(api, rules):
    game = api.act(api.create(rules, settings=CALLER), roll(1)).game
    board, played = game.state.ludo, game.state.legal_actions[0].ludo_move
    assert not any(each.team for each in (*board.players, *board.tokens))
    assert not any(token.HasField("coord") for token in board.tokens)
    assert (played.to_progress, played.HasField("to"), played.path) == (1, False, [])
    with refused("INVALID_REQUEST", "any board but the standard one"):
        content_of(api, game, format=v1.EXPORT_FORMAT_LUDO_JS)


@pytest.mark.parametrize("rule", ["clockwise_turns", "bounce_back"])
def test_a_ludo_js_export_is_refused_for_a_rule_that_it_lacks(api, rule):
    with refused("INVALID_REQUEST", rule):
        content_of(api, api.create(ludo(**{rule: True})), format=v1.EXPORT_FORMAT_LUDO_JS)


@pytest.mark.parametrize(
    ("rules", "naming"),
    [
        (ludo(7), "from 2 to 6"),
        (ludo(5, **MAEDN), "player_count in maedn"),
        (ludo(variant=9), "variant 9 is not a known value"),
        (ludo(**MAEDN, preset=v1.LUDO_PRESET_QUICK), "cannot be combined with a variant"),
        (ludo(**PARCHIS, born_on=[6]), "takes no born_on"),
        (ludo(**PARCHIS, safe_squares=True), "not safe_squares"),
        (ludo(three_tries=True), "needs the variant maedn"),
    ],
)
@pytest.mark.parametrize("call", ["CreateGame", "DescribeBoard"])
def test_rules_that_no_board_has_are_refused(api, call, rules, naming):
    with refused("INVALID_REQUEST", naming):
        api.call(call, rules=rules)


def test_a_variant_refuses_two_dice_an_impossible_start_and_a_move_by_its_rule(api):
    game = set_up(api, PARCHIS, [1, 3, 3], [])
    with refused("INVALID_REQUEST", "must supply 1"):
        api.act(game, roll(4, 4))
    with refused("IMPOSSIBLE_ACTION", "may not pass a barrier"):
        api.act(game, roll(4), move(0))
    with refused("INVALID_REQUEST", "which holds one"):
        set_up(api, MAEDN, [3, 3], [])


def test_a_move_that_bounces_says_so_when_it_is_read_back(api):
    game = set_up(api, {"bounce_back": True}, [54], [])
    api.act(game, roll(4), move(0))
    played = api.events(game)[-1].action.ludo_move
    assert (played.bounces, played.to_progress, len(played.path)) == (True, 54, 4)
    assert played.verbs == [v1.LUDO_VERB_MOVE]


def test_a_maedn_token_ascends_as_it_enters_the_goal_and_can_still_advance(api):
    game = set_up(api, MAEDN, [39], [])
    token = api.act(game, roll(1), move(0)).game.state.ludo.tokens[0]
    assert (token.progress, token.ascend, token.active) == (40, True, True)
    api.act(game, roll(1))
    api.act(game, roll(3), move(0))
    moves = [e.action.ludo_move for e in api.events(game) if e.action.HasField("ludo_move")]
    assert [each.verbs for each in moves] == [
        [v1.LUDO_VERB_ASCEND, v1.LUDO_VERB_MOVE],
        [v1.LUDO_VERB_MOVE],
    ]


def test_auto_move_plays_a_whole_chain_of_bonuses(api):
    game = set_up(api, PARCHIS, [1], [37, 57], auto_move=True)
    reply = api.act(game, roll(2))
    moves = [event.action.ludo_move for event in reply.events[1:]]
    assert [(each.die_index, each.to_progress) for each in moves] == [(0, 3), (1, 23), (2, 43)]
    assert [v1.LUDO_VERB_KILL in each.verbs for each in moves] == [True, True, False]
    assert (reply.game.state.turn_seat, reply.game.state.ludo.players[0].kills) == (1, 2)
    assert verify(content_of(api, cancel(api, game))).fault is None


def with_a_bonus_due(api):
    game = set_up(api, PARCHIS, [18, 30], [4], [60, 60])
    game = api.act(game, roll(3), move(0)).game
    assert (dice_of(game), targets(game)) == ([(3, True), (20, False)], {1: 50})
    return game


def test_a_bonus_outlasts_an_export_and_another_seats_leaving_but_not_its_own(api):
    for game in copies(api, with_a_bonus_due(api)):
        assert targets(api.act(game, RESIGN, seat=2).game) == {0: 41, 1: 50}
    after = api.act(with_a_bonus_due(api), RESIGN, seat=0).game
    assert (after.state.turn_seat, dice_of(after)) == (1, [])


@pytest.mark.parametrize(("on_timeout", "lands_on"), [("SKIP", 30), ("AUTO_PLAY", 50)])
def test_a_timeout_loses_a_bonus_or_plays_it(api, on_timeout, lands_on):
    due = with_a_bonus_due(api)
    settings = clock(0.1, on_timeout=f"ON_TIMEOUT_{on_timeout}")
    game = imported(api, content_of(api, due), settings=settings)
    watch = api.watch(game)
    next(each for each in watch if each.game.state.version > due.state.version)
    watch.cancel()
    after = api.get(cancel(api, game), version=due.state.version + 1)
    assert (after.state.turn_seat, dice_of(after), progress_of(after)[1]) == (1, [], lands_on)


def test_which_enemy_came_later_to_a_start_square_outlasts_an_export(api):
    given = api.act(set_up(api, PARCHIS, [], [51], [34]), roll(5), move(0))
    assert given.events[-1].action.ludo_move.killed_token_id == 8

    game = set_up(api, PARCHIS, [], [50], [34, 1], turn=1)
    api.act(game, roll(1), move(4))
    api.act(game, roll(1), move(9))
    for each in copies(api, game):
        born = api.act(each, roll(5), move(0)).events[-1].action.ludo_move
        assert born.verbs == [v1.LUDO_VERB_BORN, v1.LUDO_VERB_KILL, v1.LUDO_VERB_MOVE]
        assert born.killed_token_id == 4


def test_the_token_that_a_third_6_sends_back_outlasts_an_export(api):
    game = set_up(api, PARCHIS, [1, 20], [])
    api.act(game, roll(6), move(1), roll(6), move(0))
    for each in copies(api, game):
        after = api.act(each, roll(6)).game
        assert (progress_of(after)[:2], after.state.turn_seat) == ([-1, 26], 1)


def test_the_tries_that_are_used_outlast_an_export(api):
    game = set_up(api, MAEDN | {"three_tries": True}, [], [])
    assert api.act(game, roll(1), roll(2)).game.state.turn_seat == 0
    for each in copies(api, game):
        assert api.act(each, roll(3)).game.state.turn_seat == 1


def test_six_guests_fill_a_table_leave_it_in_turn_and_play_again(api):
    settings = {"wait": {"timeout": seconds(600)}, "allow_rematch": True}
    made = api.call(
        "CreateGame", rules=BOARDS["parchis"], seats=[{"open": True}] * 6, settings=settings
    )
    guest, game_id = api.using(made.invite_token), made.game.id
    joined = [guest.call("JoinGame", game_id=game_id, display_name=name) for name in "abcdef"]
    assert joined[-1].game.state.status == v1.GAME_STATUS_ACTIVE
    players = [api.using(each.seat_token) for each in joined]
    for player in players[:5]:
        ended = player.call("Act", game_id=game_id, actions=[RESIGN]).game
    assert ended.state.outcome.ranking == [5, 4, 3, 2, 1, 0]
    again = [player.call("Rematch", game_id=game_id) for player in players]
    assert [each.seat for each in again] == [5, 0, 1, 2, 3, 4]
    game = again[-1].game
    assert (game.rules, game.state.status) == (made.game.rules, v1.GAME_STATUS_ACTIVE)


@pytest.mark.parametrize(
    ("rules", "ring", "goal", "safe", "seat_arms"),
    [
        (ludo(4), 52, 56, 0, [0, 3, 2, 1]),
        (BOARDS["five"], 65, 69, 0, range(5)),
        (BOARDS["six"], 78, 82, 12, range(6)),
        (ludo(2, **MAEDN), 40, 43, 0, [0, 2]),
        (ludo(4, **PARCHIS), 68, 71, 12, range(4)),
    ],
)
def test_a_board_is_described_alike_on_both_ports(api, rules, ring, goal, safe, seat_arms):
    board = api.call("DescribeBoard", rules=rules).ludo
    assert Api(api.replica, protocol="json").call("DescribeBoard", rules=rules).ludo == board
    assert (board.goal, board.seat_arms) == (goal, list(seat_arms))
    assert {at for arm in board.arms for at in arm.route[: board.last_on_ring + 1]} == {
        *range(ring)
    }
    assert sum(square.safe for square in board.squares) == safe
    goes_round = "preset" in rules["ludo"]
    assert board.arms[0].route[goal + 1 :] == ([ring - 1] if goes_round else [])


def test_the_described_standard_board_is_that_of_the_coordinates(api):
    board = api.call("DescribeBoard", rules=ludo(4)).ludo
    progress = [3, 20, 45, 53] * 4
    for token in api.create(ludo(4), start=ludo_start(*progress)).state.ludo.tokens:
        route = board.arms[board.seat_arms[token.id // 4]].route
        center = board.squares[route[token.progress]].center
        assert (center.x + 8, center.y + 8) == (token.coord.x, token.coord.y)


def test_parchis_has_the_numbers_that_are_printed_on_its_board(api):
    board = api.call("DescribeBoard", rules=ludo(4, **PARCHIS)).ludo
    assert [board.squares[arm.route[0]].number for arm in board.arms] == [5, 22, 39, 56]
    safe = sorted(square.number for square in board.squares if square.safe)
    assert safe == [5, 12, 17, 22, 29, 34, 39, 46, 51, 56, 63, 68]


def test_only_ludo_has_boards_to_describe(api):
    with refused("INVALID_REQUEST", "must be Ludo's"):
        api.call("DescribeBoard", rules=TRIC_TRAC)
