"""Sitting at a table on the /play page, and playing there as a person does."""

import json
import re

from playwright.sync_api import expect

from dicehall import v1

OFFER = "[data-action]"
# Resolves with what the player can do on a board at this version or later.
_NEXT_STEP = """(version) => {
    const table = document.querySelector("dicehall-table");
    const state = table.game?.state;
    if (!state || (state.version ?? 0) < version) return false;
    const find = (selector) => table.shadowRoot.querySelector(selector);
    const offer = find("dicehall-board").shadowRoot.querySelector("[data-action]");
    const main = find(".primary[aria-disabled=false]")?.textContent;
    const step = state.outcome ? "over" : main === "Send" ? "send" : offer?.dataset.action;
    return (step || state.turnSeat !== table.seat)
        && { step, version: state.version ?? 0, turn: state.turnSeat, ludo: !!state.ludo };
}"""


def link(replica, token):
    return f"{replica.url}/play#{token}"


def sent_acts(page):
    """A list that gains each `Act` on the sockets that the page opens from now on."""
    acts = []

    def note(frame):
        acts.extend(call["act"] for call in json.loads(frame)["calls"] if "act" in call)

    page.on("websocket", lambda socket: socket.on("framesent", note))
    return acts


def named(*names):
    return [v1.Seat(display_name=name) for name in names]


def ludo_position(*progress):
    """Each seat's four tokens, by how far they have come."""
    tokens = [v1.LudoToken(progress=each) for seat in progress for each in seat]
    return v1.Position(ludo=v1.LudoState(tokens=tokens))


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def card(page, seat):
    return page.get_by_role("list", name="Players").get_by_role("listitem").nth(seat)


def status(page):
    return page.locator(".status")


def board_state(page):
    return page.locator("dicehall-board").evaluate("board => board.game.state")


def expect_board(page, game):
    """Waits until the page draws the game as it is now."""
    version = game.refresh().version
    page.wait_for_function(
        "([board, version]) => (board.game.state.version ?? 0) === version",
        arg=[page.locator("dicehall-board").element_handle(), version],
    )


def expect_result(page, game, seat):
    ended = game.refresh()
    assert ended.finished
    expect_board(page, ended)
    heading = re.compile("wins?!") if seat in ended.winners else "Game over"
    expect(page.get_by_role("heading", name=heading)).to_be_visible()
    ranking = [ended.seats[each].display_name for each in ended.outcome.ranking]
    expect(page.get_by_role("list", name="Ranking").locator("bdi")).to_have_text(ranking)
    return ended


def play(pages, until_version=20_000, press=lambda target: target.press("Enter")):
    """Takes the first offer on whichever page is on turn. `pages` is by seat."""
    page, version = next(iter(pages.values())), 0
    while True:
        now = page.wait_for_function(_NEXT_STEP, arg=version).json_value()
        step, version = now["step"], now["version"]
        if step == "over" or version >= until_version:
            return
        if step == "send":
            button(page, "Send").press("Enter")
            version += 1
        elif step:
            press(page.locator(OFFER).first)
            version += step == "roll" or now["ludo"]  # A Tric-Trac move waits to be sent.
        elif now["turn"] in pages:
            page = pages[now["turn"]]
        else:
            version += 1
