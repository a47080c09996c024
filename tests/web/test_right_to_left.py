"""Arabic reads from the right, while the board, the charts and each number keep their own order."""

import re

from playwright.sync_api import expect

import dicehall
from tests.web.boards import ludo_position
from tests.web.pages import PHONE
from tests.web.tables import named

LATIN, ARABIC = "Bob 2!", "ليلى"
# Waits for a line that shows all the texts, and gives the x of each. Lines are redrawn at any time.
PLACES = """([selector, texts]) => {
    const root = document.querySelector("dicehall-table, dicehall-review")?.shadowRoot;
    const line = [...root?.querySelectorAll(selector) ?? []].find(
        (each) => each.offsetWidth && texts.every((text) => each.textContent.includes(text)));
    return line && texts.map((text) => {
        const range = new Range(), at = line.textContent.indexOf(text);
        range.setStart(line.firstChild, at);
        range.setEnd(line.firstChild, at + text.length);
        return range.getBoundingClientRect().x;
    });
}"""
# Whether each seat's card is on the left of the screen, and whether a token in its yard is.
SIDES = """({ shadowRoot: root }) => {
    const isLeft = (element) => element.getBoundingClientRect().x < innerWidth / 3;
    const board = root.querySelector("dicehall-board").shadowRoot;
    const tokens = [3, 7, 11, 15].map((id) => board.querySelector(`[data-piece="${id}"]`));
    return [[...root.querySelectorAll(".seat")].map(isLeft), tokens.map(isLeft)];
}"""


def expect_from_the_left(page, selector, *texts):
    places = page.wait_for_function(PLACES, arg=[selector, texts]).json_value()
    assert places == sorted(set(places)), texts


def test_arabic_turns_the_sentences_round_and_nothing_else(service, client, open_page):
    game = client.create_ludo(
        4,
        preset="points",
        partners=True,
        dice_mode="caller",
        turn_timeout=3000,
        on_timeout="skip",
        seats=named(LATIN, ARABIC, "Ann", "Eve"),
        start=ludo_position([30, 2], [7], [], []),
    )
    game.roll(3)
    token = game.seat_tokens[0]
    # An Egyptian browser would write other digits than those on the board.
    page = open_page(f"{service.url}/play#{token}", locale="ar-EG", **PHONE)
    expect_from_the_left(page, ".standing span", "الخصوم", "7", "32", "فريقك")
    expect(page.locator(".clock").first).to_have_text(re.compile("^[45][0-9]:[0-9]{2}$"))
    page.locator(".fold").tap()
    expect_from_the_left(page, ".log li", ".", "3", "رمية", "Bob", "2", "!")

    table = page.locator("dicehall-table")
    cards, yards = table.evaluate(SIDES)
    assert cards == yards == [True, False, False, True]

    game.refresh().act(dicehall.ludo_move(1))
    table.evaluate("(table) => { table.lang = 'en' }")
    expect_from_the_left(page, ".status", ARABIC, "s turn")
    assert table.evaluate(SIDES) == [cards, yards]
    game.refresh().roll(1).resign(1)

    page.goto(f"{service.url}/review#{token}")
    expect(page.locator(".verdict")).to_contain_text("فاز فريقك")
    expect(page.locator(".chart")).to_have_css("direction", "ltr")
    luck = re.search("([+\u2212])([0-9])", page.locator("tbody").inner_text())
    expect_from_the_left(page, "td", *luck.groups())
    expect(page.locator(".seats")).to_have_css("direction", "ltr")

    game = client.create_ludo(2)
    commitment = game.cancel().proto.fairness.commitment
    page.goto(f"{service.url}/verify#{game.spectator_token}")
    expect(page.locator("dl")).to_have_css("direction", "rtl")
    expect(page.get_by_text(commitment)).to_have_css("direction", "ltr")
