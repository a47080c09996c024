"""Playing on <dicehall-board> by tap, drag and keyboard."""

import re

import pytest
from google.protobuf.json_format import ParseDict
from playwright.sync_api import expect

from dicehall import v1
from tests.web.boards import (
    centre,
    drag_finger,
    drag_mouse,
    draw,
    ludo_position,
    open_board,
    piece,
    show,
    side,
    square,
    targets,
    trictrac_position,
)
from tests.web.pages import DESKTOP, PHONE


@pytest.fixture
def phone(open_page, service):
    return open_board(open_page("about:blank", **PHONE), service.url)


@pytest.fixture
def desktop(open_page, service):
    return open_board(open_page("about:blank", **DESKTOP), service.url)


@pytest.fixture
def ludo(client):
    """Red has tokens on (7, 14) and (7, 13), and green has one on (7, 10)."""
    return client.create_ludo(2, dice_mode="caller", start=ludo_position([0, 1], [17]))


def chosen(page):
    return page.evaluate("chosen.splice(0)")


def play(page, game):
    """Sends the one action that the board has emitted, and shows the reply."""
    [choice] = chosen(page)
    assert choice["version"] == game.version
    game = game.act(ParseDict(choice["action"], v1.Action()))
    show(page, game)
    return game


def progress(game):
    return [token.progress for token in game.state.ludo.tokens]


def last_move(game):
    move = game.events[-1].action.tric_trac_move
    return move.from_point, move.to_point


def test_a_tap_on_the_dice_rolls(phone, client):
    game = client.create_ludo(2)
    draw(phone, game, seat=0)
    phone.touchscreen.tap(*centre(phone.locator(".die")))
    [value] = play(phone, game).events[0].action.roll.dice
    expect(phone.get_by_role("log")).to_contain_text(f"Red rolls {value}")


@pytest.mark.parametrize(("token", "after"), [(0, [2, 1]), (1, [0, 3])])
def test_a_tap_moves_the_nearer_of_two_neighbours(phone, ludo, token, after):
    game = ludo.roll(2)
    draw(phone, game, seat=0)
    x, y = centre(piece(phone, token))
    phone.touchscreen.tap(x + 15, y)
    assert progress(play(phone, game))[:2] == after


def test_a_token_with_a_choice_of_dice_asks_which(phone, ludo):
    game = ludo.roll(2, 4, 4)
    draw(phone, game, seat=0)
    phone.touchscreen.tap(*centre(piece(phone, 0)))
    expect(targets(phone, "destination")).to_have_count(2)
    assert chosen(phone) == []
    phone.touchscreen.tap(*square(phone, 7, 10))
    assert progress(play(phone, game))[:5] == [4, 1, -1, -1, -1]


def test_a_double_click_plays_once_even_if_the_answer_comes_between(desktop, ludo):
    game = ludo.roll(1, 1)
    draw(desktop, game, seat=0)
    desktop.clock.pause_at(60)
    desktop.mouse.click(*centre(piece(desktop, 0)))
    play(desktop, game)
    desktop.mouse.down(click_count=2)
    desktop.mouse.up(click_count=2)
    assert chosen(desktop) == []


def test_an_action_with_no_answer_is_offered_again(desktop, ludo):
    draw(desktop, ludo.roll(2), seat=0)
    desktop.clock.pause_at(60)
    drag_mouse(desktop, square(desktop, 7, 13), square(desktop, 7, 11))
    expect(targets(desktop)).to_have_count(0)
    desktop.clock.run_for(1500)
    expect(targets(desktop)).to_have_count(2)
    assert centre(piece(desktop, 1)) == pytest.approx(square(desktop, 7, 13), abs=5)


@pytest.mark.parametrize(("screen", "drag"), [("desktop", drag_mouse), ("phone", drag_finger)])
def test_a_drag_plays_only_when_dropped_on_a_destination(request, ludo, screen, drag):
    page, game = request.getfixturevalue(screen), ludo.roll(2, 3)
    draw(page, game, seat=0)
    start, end = square(page, 7, 13), square(page, 7, 10)
    drag(page, start, square(page, 12, 8))
    assert chosen(page) == []
    assert centre(piece(page, 1)) == pytest.approx(start, abs=5)

    drag(page, start, end)
    page.evaluate("board.toggleAttribute('readonly')")  # As a table does until it has an answer.
    assert centre(piece(page, 1)) == pytest.approx(end, abs=5)
    assert progress(play(page, game))[:5] == [0, 4, -1, -1, -1]


def test_a_checker_is_borne_off_by_a_tap_and_dragged_back(phone, client):
    start = trictrac_position(side({9: 14, 22: 1}), side({}))
    game = client.create_trictrac(dice_mode="caller", start=start).roll(3, 4)
    draw(phone, game, seat=0)
    phone.get_by_role("button", name="off the board from point 22").tap()
    targets(phone, "destination").tap()
    game = play(phone, game)
    assert last_move(game) == (22, 25)

    x, y = centre(phone.get_by_role("button", name="from point 9"))
    drag_finger(phone, (x, y), (centre(phone.get_by_text("5", exact=True))[0], y))
    assert last_move(play(phone, game)) == (9, 5)


def test_a_retreat_takes_two_taps_and_can_be_passed(phone, client):
    start = trictrac_position(side({8: 15}), side({14: 2}))
    game = client.create_trictrac(dice_mode="caller", start=start).roll(3, 4)
    draw(phone, game, seat=0)
    targets(phone, "piece").tap()
    expect(targets(phone, "destination")).to_have_count(1)
    assert chosen(phone) == []
    targets(phone, "pass").tap()
    assert play(phone, game).turn_seat == 1


def test_the_keyboard_chooses_cancels_and_plays(desktop, ludo):
    game = ludo.roll(2, 3)
    draw(desktop, game, seat=0)
    for key in ["Tab", "ArrowRight", "Enter"]:
        desktop.keyboard.press(key)
    expect(targets(desktop, "destination").first).to_be_focused()
    desktop.keyboard.press("Escape")
    expect(targets(desktop, "destination")).to_have_count(0)
    expect(desktop.get_by_role("button", name="token 2")).to_be_focused()
    desktop.keyboard.press("Space")
    desktop.keyboard.press("ArrowDown")
    expect(targets(desktop, "destination").nth(1)).to_be_focused()
    expect(targets(desktop, "destination").nth(1)).to_have_accessible_name(re.compile("by 2"))
    desktop.keyboard.press("Enter")
    assert progress(play(desktop, game))[:2] == [0, 3]


@pytest.mark.parametrize(
    "create",
    [
        lambda client: client.create_ludo(4, preset="points", partners=True, turn_limit=2),
        lambda client: client.create_ludo(3, preset="points", dice_count=3, turn_limit=1),
        lambda client: client.create_trictrac(
            start=trictrac_position(*[side({19: 1, 20: 1}, finished=13)] * 2)
        ),
    ],
    ids=["partners", "three dice", "tric-trac"],
)
def test_enter_alone_plays_a_game_to_its_end(desktop, client, create):
    game = create(client)
    draw(desktop, game)
    desktop.keyboard.press("Tab")
    while not game.finished:
        desktop.keyboard.press("Enter")
        if not desktop.evaluate("chosen.length"):
            desktop.keyboard.press("Enter")
        game = play(desktop, game)
    expect(targets(desktop)).to_have_count(0)
    expect(desktop.get_by_role("log")).to_contain_text(" win")


def test_only_the_seat_on_turn_is_offered_anything(desktop, ludo):
    draw(desktop, ludo.roll(2), seat=1)
    desktop.mouse.click(*centre(piece(desktop, 0)))
    desktop.evaluate("board.toggleAttribute('readonly'), board.setAttribute('seat', 0)")
    desktop.mouse.click(*centre(piece(desktop, 0)))
    assert chosen(desktop) == []
    desktop.evaluate("board.toggleAttribute('readonly')")
    expect(targets(desktop, "piece")).to_have_count(2)
