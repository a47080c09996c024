"""The table's words keep step with its board, and explain Tric-Trac as it is played."""

import re

from playwright.sync_api import expect

from dicehall import trictrac_move
from tests.web.boards import GOAL, ludo_position, side, targets, trictrac_position
from tests.web.pages import PHONE
from tests.web.tables import board_state, button, card, expect_board, link, named, status

# Whatever a player could read or hear, apart from the dice and the pieces.
TOLD = """(table) => {
    const all = (root, selector) => [...root.querySelectorAll(selector)].map((e) => e.textContent);
    const root = table.shadowRoot;
    return {
        title: document.title,
        words: all(root, ".status, .log li, .score, .seat[aria-current] .name"),
        spoken: all(root.querySelector("dicehall-board").shadowRoot, "[role=log] p"),
        buttons: all(root, "button[aria-disabled=false]"),
        ended: [window.ended, all(root, ".result:not([hidden])").length],
    };
}"""


def hold_time(page):
    """A longer leap would make the page take its watch for dead, and it could not reconnect."""
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 10)


def test_nothing_is_told_before_the_die_or_the_token_lands(service, client, open_page):
    start = ludo_position([GOAL, GOAL, GOAL, GOAL - 2], [GOAL, GOAL, GOAL, GOAL - 3])
    game = client.create_ludo(
        preset="points", seats=named("Ada", "Bob"), start=start, dice_mode="caller", auto_move=True
    )
    page = open_page(link(service, game.seat_tokens[1]), reduced_motion="no-preference")
    expect(status(page)).to_have_text("Ada’s turn")
    page.evaluate("addEventListener('dicehall-end', () => { window.ended = true })")
    hold_time(page)
    table, lines = page.locator("dicehall-table"), page.locator(".log li")

    before = table.evaluate(TOLD)
    expect_board(page, game.roll(5))
    page.clock.run_for(400)
    assert table.evaluate(TOLD) == before
    page.clock.run_for(100)
    expect(lines).to_have_text(["Ada rolls 5 and cannot move."])
    expect(card(page, 1)).to_have_attribute("aria-current", "true")
    expect(page).to_have_title("● Your turn · Ludo · Dicehall")
    page.clock.run_for(1000)

    before = table.evaluate(TOLD)
    assert before["spoken"] == ["Ada rolls 5 and cannot move."]
    expect_board(page, game.refresh().roll(3))  # Its only move comes with it, and wins.
    page.clock.run_for(400)
    assert table.evaluate(TOLD) == before
    page.clock.run_for(100)
    expect(lines.first).to_have_text("Bob rolls 3.")
    expect(status(page)).to_have_text("Your turn")
    assert table.evaluate(TOLD)["ended"] == [None, 0]
    expect(card(page, 1).locator(".score")).to_have_text("389")
    page.clock.run_for(1000)
    expect(status(page)).to_have_text("Bob wins.")
    expect(card(page, 1).locator(".score")).to_have_text("448")
    assert page.evaluate("window.ended")


def test_a_press_does_not_wait_for_the_words(service, client, open_page):
    game = client.create_ludo(2, preset="quick")
    page = open_page(link(service, game.seat_tokens[1]), reduced_motion="no-preference")
    expect(status(page)).to_have_text("Red’s turn")
    expect(page.locator(".bar")).to_contain_text("Quick")
    hold_time(page)
    while game.turn_seat == 0:
        game = game.act(game.legal_actions[0])
    expect_board(page, game)
    button(page, "Roll").press("Enter")
    expect(status(page)).to_have_text("Red’s turn")
    assert next(each for each in game.watch() if each.version > game.version)


def test_a_third_6_is_explained_where_a_phone_shows_it(service, client, open_page):
    start = ludo_position([GOAL, GOAL, GOAL, GOAL - 1], [])
    game = client.create_ludo(2, preset="classic", start=start, dice_mode="caller")
    page = open_page(link(service, game.seat_tokens[0]), **PHONE)
    expect(status(page)).to_have_text("Waiting for your dice")
    game.roll(6).roll(6).roll(6)
    expect(page.locator(".toast")).to_have_text("A third 6 in a row ends the turn.")
    again = "Red rolls 6 and cannot move. The 6 earns another roll."
    third = "Red rolls 6. A third 6 in a row ends the turn."
    expect(page.locator(".log li")).to_have_text([third, again, again])


def test_trictrac_explains_each_rule_as_it_applies(service, client, open_page):
    def sit(black, *dice):
        """White's pair on 15 closes black's point 10."""
        white = side({15: 2}, finished=13)
        start = trictrac_position(white, side(black, finished=15 - sum(black.values())), 1)
        game = client.create_trictrac(start=start, dice_mode="caller", roll_again=True)
        game.roll(*dice)
        page.goto(link(service, game.seat_tokens[1]))
        return game

    def play(count):
        for _ in range(count):
            before = board_state(page)["version"]
            targets(page, "piece").first.press("Enter")
            page.wait_for_function(
                "([board, version]) => board.game.state.version > version",
                arg=[page.locator("dicehall-board").element_handle(), before],
            )

    page = open_page("about:blank", **PHONE)
    tip = page.locator(".tip")
    game = sit({3: 1}, 5, 2)
    expect(tip).to_have_text("The smaller die comes first: play the 2, then the 5.")
    expect(tip).to_be_in_viewport(ratio=1)
    expect(page.locator(".quarter")).to_have_text(
        ["1st quarter", "2nd quarter", "3rd quarter", "4th quarter"]
    )
    play(1)
    expect(tip).to_have_text("You had no move for the 5, so it is lost.")
    button(page, "Send").click()
    expect(status(page)).to_have_text("White’s turn")
    game.refresh().roll(1, 3).act(trictrac_move(15, 16))
    expect(page.locator(".log li").first).to_have_text("White moves a checker from point 10 to 9.")
    expect(page.locator(".live")).to_have_accessible_name(
        re.compile("White: 1 on point 10, 1 on point 9")
    )
    expect(tip).to_have_text("You had no move for the 5, so it is lost.")
    for token, points in [(game.seat_tokens[1], "10 to 9"), (game.spectator_token, "15 to 16")]:
        page.goto("about:blank")
        page.goto(f"{service.url}/replay#{token}")
        page.locator("dicehall-replay").evaluate("(replay) => { replay.version = 4 }")
        expect(page.locator(".caption")).to_contain_text(f"from point {points}.")

    sit({11: 1}, 2, 1)
    expect(tip).to_have_text("1 and 2 is a tric-trac! Play 1, 1, 2, 2, 5, 5, 6, 6.")
    sit({11: 1}, 4, 3)
    expect(tip).to_have_text("With 3 and 4 you may also go backward. Now play the 3.")
    sit({7: 1}, 4, 3)
    expect(tip).to_have_text("The 3 can only go backward. Play it, or pass and end your turn.")
    sit({11: 1}, 1, 1)
    expect(tip).to_have_text("A double: play the 1 four times.")
    play(4)
    button(page, "Send").click()
    expect(tip).to_have_text("You played the whole roll, which earns you another.")
