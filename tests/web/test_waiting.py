"""A table before its game and after it: invitations, the wait, emotes and playing again."""

import json
import re
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

import dicehall
from dicehall import v1
from tests.harness.relay import Relay
from tests.web.pages import DESKTOP, PHONE, SIDEWAYS, serious_faults
from tests.web.saved import MARKUP, drop
from tests.web.tables import button, card, expect_result, link, named, play, sent_acts, status

START = "Start, with bots in the empty seats"


@pytest.fixture
def visit(service, open_page):
    return lambda token, **screen: open_page(link(service, token), **screen)


def room(client, open_seats, **settings):
    seats = [*named("Ada"), *[dicehall.open_seat()] * open_seats]
    return client.create_ludo(len(seats), seats=seats, wait=600, **settings)


def join(page, name):
    page.get_by_label("Your name").fill(name)
    page.keyboard.press("Enter")


def expect_seat(page, seat):
    expect(card(page, seat)).to_contain_text("You")


def names(game):
    return [seat.display_name for seat in game.refresh().seats]


def test_three_browsers_go_from_one_link_through_a_game_to_a_second(service, client, open_page):
    seats = [dicehall.open_seat()] * 3
    game = client.create_ludo(
        3, preset="points", turn_limit=1, seats=seats, wait=600, allow_rematch=True
    )
    invitation = link(service, game.invite_token)
    pages = dict(enumerate(open_page(invitation, **each) for each in (DESKTOP, PHONE, SIDEWAYS)))
    assert serious_faults(pages[1]) == []
    for seat, name in enumerate([MARKUP, "Grace", "Linus"]):
        join(pages[seat], name)
        expect_seat(pages[seat], seat)
    play(pages)
    for seat, page in pages.items():
        assert expect_result(page, game, seat).outcome.reason == v1.END_REASON_TURN_LIMIT

    button(pages[0], "Play again").press("Enter")
    expect(status(pages[0])).to_have_text("Waiting for Grace and Linus")
    expect(button(pages[0], "Roll")).to_be_focused()
    button(pages[1], "Play again").tap()
    pages[2].reload()
    both = re.compile(f"({re.escape(MARKUP)}|Grace) and .* want to play again")
    expect(pages[2].locator(".result")).to_contain_text(both)
    expect(pages[2].locator("img")).to_have_count(0)
    expect(button(pages[2], "Play again")).to_be_in_viewport(ratio=1)
    button(pages[2], "Play again").tap()

    second = client.get_game(game.refresh().proto.next_game_id)
    assert names(second) == ["Grace", "Linus", MARKUP]
    pages[1].reload()
    pages = {(seat - 1) % 3: page for seat, page in pages.items()}
    for seat, page in pages.items():
        expect_seat(page, seat)
        assert page.url == invitation
    button(pages[0], "Roll").tap()
    expect(pages[2].get_by_role("list", name="Latest moves")).to_contain_text("Grace rolls")


def test_the_host_shares_the_link_and_starts_with_bots(service, client, visit):
    game = room(client, 2)
    host = visit(f"{game.seat_tokens[0]}&{game.invite_token}", permissions=["clipboard-read"])
    expect(status(host)).to_have_text("Waiting for 2 more players")
    expect(host.locator(".lobby")).to_contain_text(re.compile(r"missing in \d+:\d\d, the game"))
    button(host, "Share the invitation").click()
    expect(host.locator(".lobby")).to_contain_text("Copied")
    assert host.evaluate("navigator.clipboard.readText()") == link(service, game.invite_token)
    assert serious_faults(host) == []

    guest, late = visit(game.invite_token), visit(game.invite_token)
    join(guest, "Grace")
    expect(card(host, 1)).to_contain_text(re.compile("Grace.*Ready"))
    expect(button(guest, "Share the invitation")).to_be_visible()
    expect(button(guest, START)).to_be_hidden()
    button(host, START).press("Enter")
    expect(status(host)).to_have_text("Your turn: roll")
    expect(button(host, "Roll")).to_be_focused()
    expect(card(guest, 2)).to_contain_text("Bot")

    expect(late.get_by_label("Your name")).to_be_hidden()
    late.reload()
    expect(late.get_by_text("There is no free seat, so you are watching.")).to_be_visible()
    expect(status(late)).to_have_text("Ada’s turn")


def test_the_pages_that_read_a_game_take_one_that_waited(service, client, open_page):
    game = room(client, 1, preset="points")
    client.join_game(game.id, display_name="Gone")
    game.refresh().resign(1)
    client.join_game(game.id, display_name="Grace")
    game.ready(0).roll().cancel()

    page = open_page(f"{service.url}/replay#{game.invite_token}")
    steps = [
        "Gone joins",
        "Gone leaves",
        "Grace joins",
        "Ada is ready",
        "game starts",
        "Ada rolls",
    ]
    for words in steps:
        button(page, "Step forward").click()
        expect(page.locator(".caption")).to_contain_text(words)
    page.goto(f"{service.url}/review#{game.invite_token}")
    expect(page.get_by_role("table")).to_contain_text("Grace")
    expect(page.locator(".caption")).to_contain_text("game starts")
    page.goto(f"{service.url}/verify#{game.invite_token}")
    expect(page.get_by_text("Every roll matches the seed")).to_be_visible()

    file = json.loads(client.export_game(game.id))
    drop(page.get_by_role("main"), file | {"events": file["events"][:4]})
    expect(page.get_by_text("The events stop before the end of the game.")).to_be_visible()


def test_a_join_whose_reply_is_lost_takes_one_seat_even_through_a_reload(client, visit):
    game = room(client, 2)
    page = visit(game.invite_token)

    def lose_reply(route):
        route.fetch()
        route.abort()

    page.route("**/JoinGame", lose_reply)
    join(page, "Grace")
    expect(page.get_by_text("Reconnecting…")).to_be_visible()
    page.goto("about:blank")
    page.unroute_all(behavior="ignoreErrors")
    page.go_back()
    expect_seat(page, 1)
    assert names(game) == ["Ada", "Grace", ""]

    button(page, "Leave").click()
    expect(card(page, 1)).to_contain_text("Open seat")
    join(page, "Hopper")
    expect_seat(page, 1)
    assert names(game) == ["Ada", "Hopper", ""]


def test_a_guest_whose_browser_stores_nothing_keeps_the_seat_in_the_address(client, visit):
    page = visit(room(client, 2).invite_token)
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
    join(page, "Grace")
    expect_seat(page, 1)
    page.reload()
    expect_seat(page, 1)


def test_a_named_player_is_ready_once_seen_but_not_after_leaving(service, client, open_page):
    game = client.create_ludo(2, seats=named("Ada", "Grace"), wait=600)
    page = open_page("about:blank")
    page.add_init_script("Object.defineProperty(document, 'hidden', {get: () => !window.shown})")
    page.clock.install()
    acts = sent_acts(page)
    page.goto(link(service, game.seat_tokens[0]))
    expect(card(page, 0)).to_contain_text("Not here yet")
    page.clock.run_for(1000)
    assert acts == []

    page.evaluate("shown = true")
    expect(card(page, 0)).to_contain_text("Ready")
    button(page, "Leave").click()
    expect(page.get_by_role("list", name="Latest moves")).to_contain_text("Ada leaves the table.")
    page.reload()
    page.evaluate("shown = true")
    expect(card(page, 0)).to_contain_text("Left")
    page.clock.run_for(1000)
    assert [[*act["actions"][0]] for act in acts] == [["ready"], ["resign"]]
    button(page, "I am ready").click()
    expect(status(page)).to_have_text("Waiting for Grace")


def test_emotes_show_at_their_seat_and_can_be_muted(service, client, visit):
    game = client.create_ludo(3, seats=named(MARKUP, "Grace", "Linus"))
    ada, grace = visit(game.seat_tokens[0], **DESKTOP), visit(game.seat_tokens[1], **PHONE)
    for page in (ada, grace):
        expect(card(page, 1)).to_contain_text("online")
        page.clock.set_fixed_time(page.evaluate("Date.now()") / 1000)  # So that no emote fades.
    with dicehall.Client(service.address, token=game.seat_tokens[2]) as linus:
        linus.get_game(game.id).send_signal("constructor")
    button(ada, "Well played").click()
    expect(card(grace, 0).locator(".bubble")).to_contain_text("Well played")
    expect(grace.locator(".table > [aria-live]")).to_have_text(f"{MARKUP}: Well played")
    expect(grace.locator(".bubble")).to_have_count(1)

    button(ada, "Mute emotes").click()
    ada.reload()
    expect(button(ada, "Mute emotes")).to_have_attribute("aria-pressed", "true")
    button(grace, "Emotes").tap()
    assert serious_faults(grace) == []
    button(grace, "Oops").tap()
    expect(card(grace, 1).locator(".bubble")).to_contain_text("Oops")
    game.cancel()  # The page hears of this after the emote.
    expect(ada.locator(".result")).to_be_visible()
    expect(ada.locator(".table > [aria-live]")).to_be_empty()


def test_an_ended_table_hears_of_a_rematch_after_it_reconnects(service, client, open_page, visit):
    game = client.create_ludo(2, seats=named("Ada", "Grace"), allow_rematch=True)
    game.cancel()
    with Relay(SimpleNamespace(port=urlsplit(service.url).port)) as relay:
        grace = open_page(f"http://{relay.address}/play#{game.seat_tokens[1]}")
        expect(button(grace, "Play again")).to_be_visible()
        server, relay.server = relay.server, None
        relay.cut()
        ada = visit(game.seat_tokens[0])
        ada.evaluate("addEventListener('dicehall-token', (event) => window.moved = event.detail)")
        button(ada, "Play again").click()
        expect(status(ada)).to_have_text("Waiting for Grace")
        relay.server = server
        expect(grace.locator(".result")).to_contain_text("Ada wants to play again.")

    second = client.get_game(game.refresh().proto.next_game_id)
    token = client.get_tokens(second.id).seat_tokens[1]
    assert ada.evaluate("moved") == {"token": token}
    assert ada.url == link(service, token)


def test_a_player_too_late_for_a_rematch_offers_another(client, visit):
    game = client.create_ludo(2, seats=named("Ada", "Grace"), allow_rematch=True)
    game.cancel()
    ada, grace = (visit(token) for token in game.seat_tokens)
    button(ada, "Play again").click()
    expect(status(ada)).to_have_text("Waiting for Grace")
    client.get_game(game.refresh().proto.next_game_id).start()
    expect(ada.locator(".result")).to_contain_text("A player never came.")

    button(grace, "Play again").click()
    expect(ada.locator(".result")).to_contain_text("Grace wants to play again.")
    button(ada, "Play again").click()
    expect(status(grace)).to_have_text("Ada’s turn")
