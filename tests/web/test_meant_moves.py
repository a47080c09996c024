"""A pointer plays the move that was meant, or else nothing, and the board says why."""

import pytest
from playwright.sync_api import expect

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
from tests.web.pages import PHONE


@pytest.fixture
def page(open_page, service):
    page = open_board(open_page("about:blank", **PHONE), service.url)
    page.clock.pause_at(60)  # So that no note fades before it is read.
    return page


def tap(page, at):
    page.touchscreen.tap(*at)
    page.clock.run_for(300)  # So that no two taps make a double one.


def chosen(page):
    """Each as a checker's two points, or as a token."""
    return page.evaluate("""chosen.splice(0).map(({ action: { tricTracMove: move, ludoMove } }) =>
        move ? [move.fromPoint ?? 0, move.toPoint] : ludoMove.tokenId ?? 0)""")


def point(page, number, height=0):
    """Where that many checkers up on one of the near points would lie."""
    x, y = centre(page.locator(".label").get_by_text(str(number), exact=True))
    return x, y - (30 + 38 * height) * page.get_by_role("group").bounding_box()["width"] / 540


def note(page):
    return expect(page.locator(".note"))


def tric_trac(client, page, white, dice, black=None, **rules):
    start = trictrac_position(white, black or side({}))
    draw(page, client.create_trictrac(dice_mode="caller", start=start, **rules).roll(*dice), seat=0)
    expect(targets(page).first).to_be_attached()


def test_a_checker_goes_where_it_is_sent(page, client):
    white = side({8: 1, 10: 1}, finished=13)
    tric_trac(client, page, white, (2, 6))
    tap(page, point(page, 10, height=1))  # The dot above the checker.
    assert chosen(page) == [[8, 10]]

    for second in (point(page, 10), point(page, 10, height=2)):
        tric_trac(client, page, white, (2, 6))
        tap(page, point(page, 8))
        assert chosen(page) == []
        tap(page, second)
        assert chosen(page) == [[8, 10]]

    tric_trac(client, page, side({3: 1, 8: 1}, finished=13), (3, 5))
    for number in (3, 8):  # The 5 would take the one to the other.
        tap(page, point(page, number))
    assert chosen(page) == []
    tap(page, point(page, 11))
    assert chosen(page) == [[8, 11]]

    tric_trac(client, page, side({4: 1, 10: 1}, finished=13), (3, 4))
    tap(page, point(page, 7))
    note(page).to_contain_text("Two pieces can go there")
    assert chosen(page) == []


def test_a_checker_that_cannot_go_there_stays_and_is_explained(page, client):
    tric_trac(client, page, side({7: 1, 8: 1}, finished=13), (2, 3), black=side({15: 2}))
    tap(page, point(page, 8))
    note(page).to_have_text("The 2 leads to point 10, which your opponent holds.")
    drag_mouse(page, point(page, 8), point(page, 9))  # It ends on its neighbour's dot.
    note(page).to_contain_text("leads to point 10")
    for drag in (drag_mouse, drag_finger):
        drag(page, point(page, 7), point(page, 10))
        note(page).to_contain_text("The 2 must be played now")
    assert chosen(page) == []

    finished = {"finished": 12}
    for white, rules, reason in [
        (side({3: 1, 4: 1}, hit=1, **finished), {}, "was hit must enter first"),
        (side({5: 2}), {}, "until all your checkers have entered"),
        (side({1: 2}), {"enter_all_first": True}, "until all your checkers have entered"),
        (side({20: 2, 3: 1}, **finished), {}, "with exactly 5"),
        (side({17: 2, 3: 1}, **finished), {}, "The last quarter is closed"),
        (side({23: 2, 3: 1}, **finished), {"all_home_to_bear_off": True}, "reach the last quarter"),
    ]:
        tric_trac(client, page, white, (2, 5), **rules)
        furthest = white.hit + white.waiting + sum(white.points) - 1
        tap(page, centre(piece(page, furthest)))
        note(page).to_contain_text(reason)
    assert chosen(page) == []


def test_a_token_goes_where_it_is_sent_or_stays_and_is_explained(page, client):
    def ludo(red, *dice, **rules):
        game = client.create_ludo(2, dice_mode="caller", start=ludo_position(red, [30]), **rules)
        draw(page, game := game.roll(*dice), seat=0)
        expect(targets(page).first).to_be_attached()
        return game

    game = ludo([0], 2, 2)
    tap(page, square(page, 7, 14))
    assert chosen(page) == [0]
    show(page, game.act(game.legal_actions[0]))
    page.clock.run_for(300)
    tap(page, square(page, 7, 12))  # The destination of the move that the first tap played.
    note(page).to_contain_text("Tap it again")
    assert chosen(page) == []
    tap(page, square(page, 7, 12))
    assert chosen(page) == [0]

    ludo([0, 1], 2)
    drag_mouse(page, square(page, 7, 14), square(page, 7, 11))  # One square too far.
    note(page).to_have_text("With 2, this token can go only to a marked square.")
    assert chosen(page) == []
    ludo([0, 1], 2)
    tap(page, square(page, 7, 12))  # The first token's dot, beside the second token.
    assert chosen(page) == [0]

    for red, rules, reason in [
        ([54, 53], {}, "would go past the goal"),
        ([56, 53], {}, "has reached the goal"),
        ([53, 52], {"require_kill_to_ascend": True}, "padlock"),
        ([-1, 0], {}, "cannot leave the yard with 3"),
    ]:
        ludo(red, 3, **rules)
        tap(page, centre(piece(page, 0)))
        note(page).to_contain_text(reason)
    assert chosen(page) == []
