"""However a table loses the service, it says so and ends with the right board."""

import pytest
from playwright.sync_api import expect

import dicehall
from tests.web.tables import OFFER, button, card, expect_board, link, status

# Headless Chromium shows every tab, so this tells a page what a real browser would.
SET_HIDDEN = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""
# Notes the seconds that the clock shows, so that a slow test misses none of them.
NOTE_CLOCK = """() => {
    const table = document.querySelector("dicehall-table").shadowRoot;
    window.shown = [];
    setInterval(() => {
        const [minutes, seconds] = table.querySelector(".clock").textContent.split(":");
        shown.push(minutes * 60 + Number(seconds));
    }, 50);
}"""


@pytest.fixture
def game(client):
    return client.create_ludo(2, preset="points")


@pytest.fixture
def page(service, game, open_page):
    page = open_page(link(service, game.seat_tokens[0]))
    expect(card(page, 0)).to_contain_text("online")
    return page


def reconnecting(page):
    return expect(page.get_by_text("Reconnecting…"))


def test_a_reload_in_mid_roll_keeps_the_roll_and_the_moves_so_far(page, game):
    button(page, "Roll").click()
    expect(status(page)).to_have_text("Your turn: move a token")
    page.reload()
    expect_board(page, game)
    expect(page.get_by_role("list", name="Latest moves")).to_contain_text("Red rolls")
    page.locator(OFFER).first.click()
    expect(card(page, 0).locator(".score")).not_to_have_text("0 points")


def test_a_tab_that_has_slept_does_not_trust_its_connection(page, game):
    page.route("**/WatchGame", lambda route: route.abort())
    # The date jumps, and no timer fires meanwhile. A heartbeat may come first, so it naps again.
    page.evaluate("""() => {
        const now = Date.now;
        window.naps = setInterval(() => {
            const slept = Date.now() - now() + 3_600_000;
            Date.now = () => now() + slept;
        }, 100);
    }""")
    reconnecting(page).to_be_visible()
    page.evaluate("clearInterval(naps)")
    game.roll()
    page.unroute("**/WatchGame")
    reconnecting(page).to_be_hidden()
    expect_board(page, game)


def test_a_silent_service_is_noticed_and_a_roll_sent_to_it_is_played_once(start_replica, open_page):
    replica = start_replica(http=True)
    with dicehall.Client(replica.address) as client:
        game = client.create_ludo(2, preset="points")
        page = open_page(link(replica, game.seat_tokens[0]))
        expect(card(page, 0)).to_contain_text("online")
        replica.pause()
        button(page, "Roll").click()
        reconnecting(page).to_be_visible()
        replica.resume()
        reconnecting(page).to_be_hidden()
        expect(status(page)).to_have_text("Your turn: move a token")
        expect_board(page, game)
        assert game.refresh().version == 1


def test_a_roll_whose_reply_is_lost_is_repeated_as_it_was(page, game):
    sent = []

    def lose_reply(route):
        sent.append(route.request.post_data)
        route.fetch()
        route.abort()

    page.route("**/Act", lose_reply)
    button(page, "Roll").click()
    reconnecting(page).to_be_visible()
    with page.expect_response("**/Act") as answered:
        page.unroute_all(behavior="wait")
    reconnecting(page).to_be_hidden()
    assert answered.value.json()["replayed"]
    assert set(sent) == {answered.value.request.post_data}
    assert game.refresh().version == 1


def test_more_hidden_tabs_than_connections_leave_room_for_a_roll(service, page, game):
    tabs = []
    for _ in range(6):
        tabs.append(tab := page.context.new_page())
        tab.goto(link(service, game.seat_tokens[1]))
        expect(status(tab)).to_have_text("Red’s turn")
        tab.evaluate(SET_HIDDEN, True)
    button(page, "Roll").click()
    expect(status(page)).to_have_text("Your turn: move a token")
    tabs[-1].evaluate(SET_HIDDEN, False)
    expect_board(tabs[-1], game)


def test_a_clock_that_an_outage_restarts_shows_its_new_time(start_redis, start_replica, open_page):
    redis = start_redis()
    replica = start_replica(redis=redis, http=True)
    with dicehall.Client(replica.address) as client:
        game = client.create_ludo(2, turn_timeout=600)
        page = open_page(link(replica, game.seat_tokens[0]))
        expect(card(page, 0).get_by_role("timer")).not_to_be_empty()
        redis.client().config_set("maxmemory", 1)
        page.evaluate(NOTE_CLOCK)
        page.wait_for_function("() => shown[0] - shown.at(-1) >= 4")
        redis.client().config_set("maxmemory", 0)
        page.wait_for_function("() => shown.at(-1) - Math.min(...shown) >= 2")
        assert game.refresh().version == 0
