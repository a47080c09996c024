"""The start page, which makes a game in one tap."""

import re

import pytest
from playwright.sync_api import expect

import dicehall
from dicehall import v1
from tests.web.pages import PHONE, serious_faults
from tests.web.saved import MARKUP
from tests.web.tables import button, status

SMALL_PHONE = PHONE | {"viewport": {"width": 360, "height": 560}}
# The request for each game, mode and size, with every switch on.
EVERY_REQUEST = """async () => {
    const { loadOffers, requestFor, settle, sizeName } = await import("/web/start/choices.js");
    const offers = await loadOffers([]);
    return offers.flatMap(({ title, modes, sizes, switches = {} }) =>
        modes.flatMap(({ label }) => sizes.map((size, at) => {
            const picks = { game: title, mode: label, size: sizeName(size), clock: "none" };
            for (const name in switches) picks[name] = "on";
            const company = ["bots", "friends", "device"][at % 3];
            return JSON.stringify(requestFor(settle(offers, picks), picks, company));
        })));
}"""


@pytest.fixture
def page(service, open_page):
    return open_page(service.url, **SMALL_PHONE)


def radio(page, name):
    return page.get_by_role("radio", name=name, exact=True)


def tables(page):
    return page.get_by_role("navigation", name="Your tables").get_by_role("link")


def sit_down(page, client, label):
    button(page, label).tap()
    expect(status(page)).not_to_be_empty()
    token = page.url.partition("#")[2].partition(",")[0]
    return client.get_game(dicehall.read_token(token).game_id)


def test_one_tap_plays_bots_and_the_table_is_listed_until_it_ends(page, client):
    for label in ("Play against bots", "Invite friends", "Take turns on this device"):
        expect(button(page, label)).to_be_in_viewport(ratio=1)
    lost = []
    page.route("**/CreateGame", lambda it: (lost.append(it.fetch().json()), it.abort()), times=1)
    button(page, "Play against bots").tap()
    expect(page.get_by_role("alert")).to_contain_text("The service does not answer")
    game = sit_down(page, client, "Play against bots")
    assert game.id == lost[0]["game"]["id"]
    assert [seat.bot for seat in game.seats] == [0] + [v1.BOT_LEVEL_CASUAL] * 3
    assert game.proto.rules.ludo.clockwise_turns
    assert not game.proto.settings.HasField("clock")

    page.route("**/GetGame", lambda route: route.abort(), times=1)
    page.go_back()
    expect(tables(page)).to_contain_text(["The service does not answer"])
    page.reload()
    expect(tables(page)).to_have_text(["LudoYour turn"])
    page.get_by_text("More options").tap()
    assert serious_faults(page) == []
    tables(page).tap()
    game.resign(0)
    expect(page.get_by_role("link", name="New game")).to_be_visible()
    expect(page.get_by_role("link", name="Check the dice")).to_be_hidden()
    game.cancel()
    expect(page.get_by_role("link", name="Check the dice")).to_be_visible()
    page.get_by_role("link", name="New game").tap()
    page.wait_for_function("() => localStorage['dicehall-tables'] === '[]'")
    expect(tables(page)).to_have_count(0)


def test_two_friends_play_parchis_twice(service, client, open_page):
    host = open_page(f"{service.url}/?lang=en", locale="es-ES", **SMALL_PHONE)
    expect(host.get_by_role("radio").first).to_have_accessible_name("Parchís")
    radio(host, "2").check()
    host.get_by_label("Your name").fill(MARKUP)
    game = sit_down(host, client, "Invite a friend")
    assert game.proto.rules.ludo.variant == v1.LUDO_VARIANT_PARCHIS
    assert game.proto.settings.clock.replace_with == v1.BOT_LEVEL_CASUAL
    host.evaluate("navigator.share = async ({ url }) => { window.shared = url; }; 0")
    button(host, "Share the invitation").tap()
    assert host.evaluate("shared").endswith(f"/play#{client.get_tokens(game.id).invite_token}")

    guest = open_page(host.evaluate("shared"), **SMALL_PHONE)
    guest.get_by_label("Your name").fill("Bea")
    button(guest, "Join").tap()
    expect(status(guest)).to_have_text(f"{MARKUP}’s turn")
    guest.goto(service.url)
    expect(tables(guest)).to_have_text([f"Parchís with {MARKUP}{MARKUP}’s turn"])

    game.resign(1)
    host.get_by_role("link", name="New game").tap()
    again = sit_down(host, client, "Invite a friend")
    assert (again.proto.rules, again.seats[0].display_name) == (game.proto.rules, MARKUP)
    client.delete_game(game.id)
    guest.goto(f"{service.url}/play#{client.get_tokens(again.id).invite_token}")
    button(guest, "Join").tap()
    expect(status(host)).to_contain_text("Your turn")
    expect(status(guest)).to_have_text(f"{MARKUP}’s turn")  # So it has heard of its seat.
    assert again.refresh().seats[1].display_name == "Bea"
    guest.goto(service.url)
    expect(tables(guest)).to_have_count(1)


def test_people_on_one_device_play_a_timed_game_with_the_options_they_chose(page, client):
    for name in ("Timed", "5 minutes", "2 v 2"):
        radio(page, name).check()
    page.get_by_text("More options").tap()
    page.get_by_role("combobox", name="Bots").select_option("Expert")
    page.get_by_label("Time for each roll").select_option("2 minutes")
    page.get_by_label("Bounce back from the goal").check()
    button(page, "Take turns on this device").tap()
    page.get_by_label("Player 1’s name").fill("Ann")
    page.get_by_label("Player 3’s name").fill("Cy")
    page.get_by_label("Player 2 is a bot").check()
    assert serious_faults(page) == []

    page.reload()
    button(page, "Take turns on this device").tap()
    game = sit_down(page, client, "Start the game").proto
    expect(status(page)).to_have_text("Ann’s turn: roll")
    seats = [(seat.display_name, seat.bot) for seat in game.seats]
    assert seats == [("Ann", 0), ("", v1.BOT_LEVEL_EXPERT), ("Cy", 0), ("", 0)]
    assert (game.rules.ludo.partners, game.rules.ludo.bounce_back) == (True, True)
    settings = game.settings
    assert (settings.time_limit.seconds, settings.clock.turn_timeout.seconds) == (300, 120)
    assert page.url.count(",") == 2


def test_the_service_takes_every_game_that_is_offered(service, page):
    rules = set()
    for request in page.evaluate(EVERY_REQUEST):
        reply = page.request.post(
            f"{service.url}/dicehall.v1.GameService/CreateGame",
            data=request,
            headers={"content-type": "application/json"},
        )
        assert reply.ok, (request, reply.text())
        rules.add(str(reply.json()["game"]["rules"]))
    assert len(rules) == 6 * 6 + 5 + 3 + 2


def test_a_dutch_browser_is_offered_its_own_game_first(service, open_page):
    page = open_page(service.url, locale="nl-BE")
    expect(page.get_by_role("radio").first).to_have_accessible_name("Mens erger je niet")


def test_a_chosen_language_is_kept(service, page):
    def offer_german(route):
        script = re.sub(r"\bLANGUAGES = \[.*?\]", 'LANGUAGES = ["en", "de"]', route.fetch().text())
        route.fulfill(body=script, content_type="text/javascript")

    words = 'export default { language: "de", "start.yourName": "Dein Name" };'
    page.route("**/shared/language.js", offer_german)
    page.route("**/locales/de/*", lambda it: it.fulfill(body=words, content_type="text/javascript"))
    page.reload()
    page.get_by_label("Language").select_option("Deutsch")
    expect(page.get_by_label("Dein Name")).to_be_visible()
    page.goto(service.url)
    expect(page.get_by_label("Dein Name")).to_be_visible()
    expect(radio(page, "Mensch ärgere dich nicht")).to_be_checked()


def test_the_check_of_accessibility_can_fail(page):
    button(page, "Play against bots").evaluate("(button) => button.replaceChildren()")
    assert [name for name, _ in serious_faults(page)] == ["button-name"]
