import random

import pytest

from dicehall import v1
from dicehall_cli.games import kind_of
from dicehall_cli.games.canvas import Marks, Viewport
from dicehall_cli.games.notation import read_action, write_action
from dicehall_cli.render.event_log import EventLog
from dicehall_cli.render.screen import screen_with_advice


def ludo_squares(client, progress, **rules):
    tokens = [v1.LudoToken(progress=step) for step in [*progress, *[-1] * (16 - len(progress))]]
    start = v1.Position(ludo=v1.LudoState(tokens=tokens))
    game = client.create_ludo(4, start=start, **rules).proto
    rows = [line.plain for line in kind_of(game).board(game, Viewport(), Marks()).lines()]
    span = range(1, 16)
    return {(x, y): rows[y - 1][3 * x - 3 : 3 * x].strip() for x in span for y in span}


def where(squares, mark):
    return {square for square, text in squares.items() if mark in text}


def test_ludo_draws_tokens_stacks_and_shared_squares_where_they_stand(client):
    squares = ludo_squares(client, [0, 56, 56, 39, 0, 51], safe_squares=True)
    drawn = [squares[square] for square in [(7, 14), (8, 9), (14, 9), (14, 8)]]
    assert drawn == ["R1", "Rx2", "R+G", "G2"]
    assert not where(squares, "R1") - {(7, 14)}
    assert all(x > 9 and y > 9 for x, y in where(squares, "G3"))


def test_ludo_marks_the_eight_safe_squares_only_under_that_rule(client):
    starts, stars = {(7, 14), (14, 9), (9, 2), (2, 7)}, {(3, 9), (7, 3), (13, 7), (9, 13)}
    assert where(ludo_squares(client, [], safe_squares=True), "*") == starts | stars
    assert where(ludo_squares(client, []), "*") == set()


def test_trictrac_draws_each_side_under_its_own_numbers(client):
    white = v1.TricTracSide(waiting=8, points=[7] + [0] * 23)
    black = v1.TricTracSide(waiting=12, hit=1, points=[0, 2] + [0] * 22)
    start = v1.Position(tric_trac=v1.TricTracState(sides=[white, black]))
    text = screen_with_advice(client.create_trictrac(start=start).proto).plain
    rows = text.splitlines()[1:18]
    first, second = ([row[x : x + 3].strip() for row in rows] for x in (8, 11))
    assert first[9:14] + first[15:] == ["7", "○", "○", "○", "○", "1", "24"]
    assert second[:2] + second[3:6] == ["2", "23", "●", "●", "·"]
    assert "waiting 12  hit 1  finished 0" in text


@pytest.mark.parametrize("size", [(46, 17), (70, 17), (58, 27), (82, 27), (106, 37)])
def test_a_tall_stack_shows_its_count_beside_its_mark_at_every_size(client, size):
    white = v1.TricTracSide(waiting=3, points=[12] + [0] * 23)
    sides = [white, v1.TricTracSide(waiting=15, points=[0] * 24)]
    start = v1.Position(tric_trac=v1.TricTracState(sides=sides))
    game = client.create_trictrac(dice_mode="caller", start=start).roll(1, 3).proto
    kind = kind_of(game)
    entering = kind.route(game.state.legal_actions[0], game, 0)
    canvas = kind.board(game, Viewport(*size), Marks([entering]))
    assert (canvas.width, canvas.height) == size
    assert any("12◇" in line.plain for line in canvas.lines())


@pytest.mark.parametrize("kind", ["ludo", "trictrac"])
def test_every_screen_fits_and_every_listed_move_reads_back(client, kind):
    chance, seat = random.Random(7), v1.Seat(display_name="名" * 128)
    if kind == "ludo":
        game, dice = client.create_ludo(4, dice_mode="caller", seats=[seat] * 4), 4
    else:
        game, dice = client.create_trictrac(dice_mode="caller", seats=[seat] * 2), 2
    log = EventLog(game)
    while game.version < 120 and not game.finished:
        proto = game.proto
        lines = screen_with_advice(proto, log.recent).split()
        assert len(lines) <= 24
        assert max(line.cell_len for line in lines) <= 80
        if game.legal_actions[0].HasField("roll"):
            game = game.roll(*chance.choices(range(1, 7), k=dice))
        else:
            roll = kind_of(proto).dice(proto.state)
            word, _ = write_action(chance.choice(game.legal_actions), proto, roll)
            game = game.act(read_action(word.lower(), proto))
            assert write_action(game.events[0].action, proto, roll)[0] == word
        log.add(game.events)
