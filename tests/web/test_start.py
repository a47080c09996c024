"""The start page, which sets up a game."""

import pytest
from playwright.sync_api import expect

import dicehall
from dicehall import v1
from tests.web.pages import PHONE, serious_faults
from tests.web.saved import MARKUP
from tests.web.tables import button, card, status


@pytest.fixture
def page(service, open_page):
    return open_page(service.url, **PHONE)


def choose(page, name):
    page.get_by_role("radio", name=name).check()


def create(page, client):
    button(page, "Create the game").click()
    expect(page.get_by_role("heading", name="Your table is ready")).to_be_visible()
    token = page.get_by_label("Link for Spectators", exact=True).input_value().partition("#")[2]
    return client.get_game(dicehall.read_token(token).game_id).proto


def test_it_makes_the_table_asked_for_and_a_link_for_each_person(page, client):
    choose(page, "Quick")
    choose(page, "2 v 2")
    page.get_by_label("Player 1’s name").fill(MARKUP)
    page.get_by_label("Player 2 is").select_option("Expert bot")
    page.get_by_label("Player 3 is").select_option("Named player")
    page.get_by_label("Time for each roll").select_option("2 minutes")
    assert serious_faults(page) == []

    game = create(page, client)
    assert (game.rules.ludo.partners, game.rules.ludo.tokens_to_win) == (True, 1)
    assert [seat.bot for seat in game.seats] == [0, v1.BOT_LEVEL_EXPERT, 0, v1.BOT_LEVEL_CASUAL]
    assert game.settings.clock.turn_timeout.seconds == 120
    page.reload()
    expect(page.locator("#links bdi")).to_have_text(
        [MARKUP, "Green", "Yellow", "Blue", "Spectators"]
    )
    expect(page.get_by_role("link")).to_have_text(["Play", "Play", "Watch"])
    assert serious_faults(page) == []

    with page.context.expect_page() as opened:
        page.get_by_role("link", name="Play as Yellow").click()
    expect(card(opened.value, 2)).to_contain_text("You")
    expect(status(opened.value)).to_have_text(f"Waiting for {MARKUP}")


def test_friends_share_one_invitation_to_a_table_that_a_closed_tab_cannot_freeze(page, client):
    for seat in (2, 3):
        page.get_by_label(f"Player {seat} is").select_option("Invited friend")
    game = create(page, client)
    assert [seat.open for seat in game.seats] == [False, True, True, False]
    assert game.state.status == v1.GAME_STATUS_WAITING
    assert game.settings.allow_rematch
    assert game.settings.clock.replace_with == v1.BOT_LEVEL_CASUAL
    invitation = page.get_by_label("Link for Invited friends", exact=True).input_value()
    assert invitation.endswith(f"/play#{client.get_tokens(game.id).invite_token}")

    with page.context.expect_page() as opened:
        page.get_by_role("link", name="Play as Red").click()
    opened.value.evaluate("navigator.share = async ({ url }) => { window.shared = url; }; 0")
    button(opened.value, "Share the invitation").tap()
    assert opened.value.evaluate("shared") == invitation


def test_every_mode_makes_a_different_game(page, client):
    rules = set()
    for kind in ("Ludo", "Tric-Trac"):
        choose(page, kind)
        for mode in page.locator("#modes input").all():
            mode.check()
            rules.add(create(page, client).rules.SerializeToString())
            button(page, "Set up another game").click()
            expect(button(page, "Create the game")).to_be_visible()
    assert len(rules) == 9


def test_a_mode_offers_only_its_own_sizes_and_switches(page, client):
    choose(page, "Six")
    page.get_by_label("Bounce back from the goal").check()
    choose(page, "Quick")
    rules = create(page, client).rules.ludo
    assert (rules.player_count, rules.bounce_back, rules.tokens_to_win) == (6, True, 1)

    button(page, "Set up another game").click()
    choose(page, "Mensch ärgere dich nicht")
    expect(page.locator("#sizes label")).to_have_text(["Two", "Three", "Four"])
    page.get_by_label("Three tries for a 6").check()
    rules = create(page, client).rules.ludo
    assert (rules.variant, rules.player_count) == (v1.LUDO_VARIANT_MAEDN, 4)
    assert (rules.three_tries, rules.bounce_back) == (True, False)


def test_a_second_try_after_a_lost_reply_makes_no_second_game(page, client):
    replies = []

    def lose_reply(route):
        replies.append(route.fetch().json())
        route.abort()

    page.route("**/CreateGame", lose_reply, times=1)
    button(page, "Create the game").click()
    expect(page.get_by_role("alert")).to_contain_text("The service does not answer")
    assert create(page, client).id == replies[0]["game"]["id"]


def test_the_check_of_accessibility_can_fail(page):
    button(page, "Create the game").evaluate("(button) => button.replaceChildren()")
    assert [name for name, _ in serious_faults(page)] == ["button-name"]
