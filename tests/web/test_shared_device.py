"""Several people who take turns on one device."""

from playwright.sync_api import expect

import dicehall
from tests.harness.tables import ludo_after_a_round
from tests.web.pages import PHONE
from tests.web.tables import button, card, link, named, play, status

# Counts each time that the table or its board is taken down, as for "Joining…" or to turn it.
WATCH_FOR_REDRAWS = """(board) => {
    window.redraws = 0;
    const observer = new MutationObserver(() => window.redraws++);
    observer.observe(board, { attributeFilter: ["seat"] });
    observer.observe(board.getRootNode().host.box, { childList: true });
}"""
# Asks for the second seat back while it is on turn. The service never gets the request.
ASK_FOR_SECOND_SEAT = """() => {
    const table = document.querySelector("dicehall-table");
    const main = table.shadowRoot?.querySelector(".primary");
    if (table.seat !== 1 || main?.textContent !== "Take my seat back") return false;
    window.fetch = () => new Promise(() => {});
    main.click();
    return true;
}"""


def test_one_table_plays_each_of_its_seats_through_a_reload_and_a_rematch(
    service, client, open_page
):
    game = client.create_trictrac(seats=named("Ann", "Bob"), wait=600, allow_rematch=True)
    page = open_page(link(service, ",".join(game.seat_tokens)), **PHONE)
    expect(status(page)).to_have_text("Ann’s turn: roll")
    page.locator("dicehall-board").evaluate(WATCH_FOR_REDRAWS)
    while game.refresh().turn_seat == 0:
        play({0: page}, until_version=game.refresh().version + 1)
    expect(status(page)).to_have_text("Bob’s turn: roll")
    assert page.evaluate("redraws") == 0

    page.reload()
    version = game.refresh().version
    page.route("**/Act", lambda route: (route.fetch(), route.abort()), times=1)
    button(page, "Roll").tap()
    expect(status(page)).to_contain_text("Bob – ")
    button(page, "Resign").tap()
    page.get_by_role("dialog", name="Bob, do you resign?").get_by_text("Resign", exact=True).tap()
    expect(status(page)).to_contain_text("Ann wins")
    assert game.refresh().version == version + 2

    button(page, "Play again").tap()
    expect(status(page)).to_have_text("Bob’s turn: roll")
    tokens = [dicehall.read_token(each) for each in page.url.partition("#")[2].split(",")]
    again = game.refresh().next_game_id
    assert [(token.game_id, token.seat) for token in tokens] == [(again, 1), (again, 0)]

    for stranger in (game.seat_tokens[1], client.get_tokens(again).spectator_token):
        page.goto(f"{page.url.partition(',')[0]},{stranger}")
        expect(page.get_by_role("alert")).to_contain_text("This is not a link to a game")


def test_a_second_tap_does_not_roll_for_the_next_player(service, client, open_page):
    game = client.create_ludo(seats=named("Ann", "Bob"), auto_move=True)
    page = open_page("about:blank", reduced_motion="no-preference", **PHONE)
    page.clock.install(time=0)
    page.clock.pause_at(3600)  # So Ann's die never lands.
    page.goto(link(service, ",".join(game.seat_tokens)))
    expect(status(page)).to_have_text("Ann’s turn: roll")
    while game.turn_seat == 0:
        game = (
            game.roll()
            if game.legal_actions[0].HasField("roll")
            else game.act(game.legal_actions[0])
        )
    expect(page.locator("dicehall-table")).to_have_js_property("seat", 1)
    page.evaluate("window.calls = 0; window.fetch = () => new Promise(() => window.calls++); 0")
    button(page, "Roll").dispatch_event("click")
    assert page.evaluate("calls") == 0

    page.clock.resume()
    expect(status(page)).to_have_text("Bob’s turn: roll")
    button(page, "Roll").dispatch_event("click")
    assert page.evaluate("calls") == 1


def test_each_seat_is_seen_and_heard_by_a_player_elsewhere(service, client, open_page):
    seats = [*named("Ann", "Bob", "Cy"), dicehall.open_seat()]
    game = client.create_ludo(4, seats=seats, wait=600)
    phone = open_page(link(service, ",".join(game.seat_tokens[:2])))
    remote = open_page(link(service, game.seat_tokens[2]))
    for seat in (0, 1):
        expect(card(remote, seat)).to_contain_text("online")
        expect(card(remote, seat)).to_contain_text("Ready")

    button(phone, "Well played").click()
    expect(remote.locator(".table > [aria-live]")).to_have_text("Bob: Well played")
    expect(card(phone, 1)).to_contain_text("Ready")
    expect(card(phone, 2)).to_contain_text("Ready")
    button(phone, "Leave").click()
    expect(card(remote, 1)).to_contain_text("Left")
    button(phone, "I am ready").click()
    button(phone, "Start, with bots in the empty seats").click()
    expect(status(remote)).to_have_text("Ann’s turn")

    phone.locator("dicehall-table").evaluate("(table) => table.remove()")
    for seat in (0, 1):
        expect(card(remote, seat)).to_contain_text("Away")


def test_the_others_play_on_while_one_waits_to_take_a_seat_back(service, client, open_page):
    clock = {"turn_timeout": 1, "max_timeouts": 1, "replace_with": "casual", "allow_return": True}
    game = ludo_after_a_round(client, named("Ann", "Bob"), bot_delay=0.3, **clock)
    page = open_page(link(service, ",".join(game.seat_tokens)))
    page.wait_for_function(ASK_FOR_SECOND_SEAT)
    for words in ("You will be back", "A bot plays for you"):
        page.wait_for_function(
            "([status, words]) => status.textContent.includes(words)",
            arg=[status(page).element_handle(), words],
        )
    game.cancel()
