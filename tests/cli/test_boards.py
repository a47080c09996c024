"""Ludo's other boards, on the command line."""

import random

import pytest

from dicehall import v1
from dicehall_cli.games import kind_of
from dicehall_cli.games.canvas import Marks, Viewport
from dicehall_cli.games.ludo.squares import plan_of, printed_number
from dicehall_cli.games.ludo.teams import arm_of, board_of
from dicehall_cli.games.notation import read_action, split_phrases, write_action, write_actions
from dicehall_cli.render.event_log import EventLog
from dicehall_cli.render.screen import screen, screen_with_advice
from dicehall_cli.session.fullscreen.play import PlayApp
from dicehall_cli.session.moves import send_moves
from tests.cli.command import output
from tests.cli.sitter import sitting_at
from tests.cli.test_modes import ludo_at, red_progress

BOARDS = [
    {"players": 2, "variant": "maedn", "three_tries": True},
    {"players": 4, "variant": "parchis", "start_on_board": 2},
    {"players": 5, "preset": "quick"},
    {"players": 6, "variant": "parchis"},
    {"players": 3, "clockwise_turns": True, "bounce_back": True},
]


@pytest.mark.parametrize("rules", BOARDS, ids=str)
def test_every_square_has_a_place_of_its_own_and_the_number_that_the_service_gives(client, rules):
    game = client.create_ludo(**rules).proto
    board, described = board_of(game), client.describe_board(game.rules)
    assert [arm_of(game.state, seat) for seat in range(len(game.seats))] == described.seat_arms
    numbers = [printed_number(board, 0, at) or 0 for at in range(board.goal + 1)]
    assert numbers == [described.squares[i].number for i in described.arms[0].route][: len(numbers)]
    squares = {square for route in plan_of(board).routes for square in route}
    assert len(squares) == len(described.squares)
    for room in (45, 17), (60, 20), (140, 60):
        canvas = kind_of(game).board(game, Viewport(*room), Marks())
        assert canvas.width <= room[0]
        assert canvas.height <= room[1]
        cells = ((x, y) for x in range(canvas.width) for y in range(canvas.height))
        assert squares <= {canvas.place_at(*cell) for cell in cells}


@pytest.mark.parametrize("rules", BOARDS, ids=str)
def test_every_screen_fits_and_every_listed_move_reads_back(client, rules):
    chance, game = random.Random(7), client.create_ludo(dice_mode="caller", **rules)
    log = EventLog(game)
    while game.version < 80 and not game.finished:
        proto, kind = game.proto, kind_of(game.proto)
        lines = screen_with_advice(proto, log.recent).split()
        assert len(lines) <= 24
        assert max(line.cell_len for line in lines) <= 80
        if game.legal_actions[0].HasField("roll"):
            game = game.roll(chance.choice([1, 2, 3, 4, 5, 5, 6, 6]))
            log.add(game.events)
            continue
        move = chance.choice(game.legal_actions)
        listed = " ".join(write_action(move, proto, kind.dice(proto.state))).strip()
        (phrase,) = split_phrases(listed)
        game = game.act(read_action(phrase, proto))
        assert listed in log.add(game.events)[0].plain
        assert log.entries[-1].route == kind.route(move, proto, proto.state.turn_seat)


PARCHIS = {"variant": "parchis"}
ENEMY_ON_13 = [10, -1, -1, -1, 47]


@pytest.mark.parametrize(
    ("rules", "progress", "typed", "told"),
    [
        ({"bounce_back": True}, [54], "roll 5 R1", "R1+5 bounces"),
        ({"variant": "maedn", "three_tries": True}, [], "roll 2", "roll 2 tries again"),
        (PARCHIS, [1, 2, 3, 4], "roll 6 Y4", "Y4+6 moves 7, to 16"),
        (PARCHIS, [4], "roll 6 Y1", "Y1+6 to 15"),
        (PARCHIS, [4], "roll 6 Y1 roll 6 Y1 roll 6", "roll 6 third 6, Y1 goes back"),
        (PARCHIS, [55], "roll 6 Y1 roll 6 Y1 roll 6", "roll 6 third 6\n"),
        (PARCHIS, ENEMY_ON_13, "roll 3 Y1+3", "Y1+3 to 18, kills R1, earns 20\n"),
        (PARCHIS, ENEMY_ON_13, "roll 3 Y1+3 Y1+20", "Y1+20 to 38"),
        (PARCHIS | {"auto_move": True}, ENEMY_ON_13, "roll 3 Y1+3 Y1+20", "Y1+20 to 38"),
        (PARCHIS, [70], "roll 1 Y1", "Y1+1 ascends, earns 10, which no token can play"),
        (PARCHIS, [70, 71, 71, 71], "roll 1 Y1", "Y1+1 ascends\n"),
    ],
)
def test_the_log_says_what_each_rule_did(client, rules, progress, typed, told):
    game = ludo_at(client, progress, **rules)
    send_moves(client, game, split_phrases(typed))
    lines = EventLog(game).add(client.events(game.id))
    assert told in "".join(f"{line.plain}\n" for line in lines)


def test_a_way_to_play_a_roll_names_the_bonus_that_it_earns(client):
    game = ludo_at(client, ENEMY_ON_13, **PARCHIS).roll(3)
    after = game.act(game.legal_actions[0])
    moves = [game.legal_actions[0], after.legal_actions[0]]
    assert write_actions(moves, game.proto) == ["Y1+3", "Y1+20"]


def test_parchis_shows_barriers_and_the_numbers_of_squares(client):
    text = screen(ludo_at(client, [1, 1, 65, 71], **PARCHIS).proto).plain
    for words in "Parchís", "Y=Y", "*68", "Y1:6    Y2:6    Y3:h2   Y4:goal":
        assert words in text


def test_a_game_of_parchis_is_replayed_and_analyzed(cli, client):
    game = ludo_at(client, [50, 71, 71, 71, 50, 71, 71, 71], **PARCHIS).roll(2)
    game = game.act(game.legal_actions[0]).roll(6)
    game.act(game.legal_actions[0]).resign(0)
    assert "R1+6 moves 7, to 28" in output(cli("replay", game.id))
    game = ludo_at(client, [45, 71, 71, 71, 50, 71, 71, 71], **PARCHIS)
    send_moves(client, game, split_phrases("roll 6 Y1 roll 6 Y1 roll 6")).resign(0)
    assert "Yellow rolled 6 (third 6, Y1 goes back)" in output(cli("analyze", game.id))


def test_new_takes_the_flags_of_the_other_boards(cli, client, game_id):
    output(cli("new", "ludo", "--game-id", game_id, "--variant", "maedn", "--three-tries"))
    rules = client.get_game(game_id).proto.rules.ludo
    assert (rules.variant, rules.three_tries) == (v1.LUDO_VARIANT_MAEDN, True)


@pytest.mark.parametrize("players", [4, 6])
async def test_a_bonus_is_played_on_the_full_screen(client, players):
    enemy = (13 - 2 * 17) % (17 * players)  # The third seat's progress on the first's 13.
    game = ludo_at(client, [10, 20, *[-1] * 6, enemy], players, bot_delay=0, **PARCHIS).roll(3)
    async with sitting_at(PlayApp(client, game)) as sitter:
        await sitter.press("1")
        await sitter.sees("Yellow to play 20 (rolled 3).")
        await sitter.click_place(plan_of(board_of(game.proto)).routes[0][40])
        await sitter.press("enter")
        await sitter.sees("Blue to roll")
        await sitter.press("r")
        await sitter.sees("anticlockwise")
    assert red_progress(game)[:2] == [13, 40]
