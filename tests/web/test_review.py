"""The review of an ended game."""

import re

import pytest
from playwright.sync_api import expect

import dicehall
from tests.web.pages import DESKTOP, PHONE, serious_faults
from tests.web.saved import MARKUP
from tests.web.tables import link, ludo_position, named


@pytest.fixture
def game(client):
    """Red rolls the 3 that kills, and moves another token."""
    start = ludo_position([30, 2, 56, 56], [46, 56, 56, 56])
    return client.create_ludo(2, start=start, dice_mode="caller", seats=named(MARKUP, "Grace"))


@pytest.mark.parametrize(("screen", "scheme"), [(PHONE, "light"), (DESKTOP, "dark")])
def test_the_end_leads_to_a_review_that_shows_the_better_move(
    service, client, game, open_page, screen, scheme
):
    game.roll(3).act(dicehall.ludo_move(1)).roll(1).act(dicehall.ludo_move(4)).resign(0)
    *_, last = client.analyze_game(game.id)
    assert last.summary[0].error > 0.04
    page = open_page(link(service, game.seat_tokens[0]), color_scheme=scheme, **screen)
    page.get_by_role("link", name="Luck or play?").click()

    expect(page.locator(".verdict")).to_have_text(
        re.compile(r"^You resigned\. .* You played worse than Grace\. .* until the resignation\.$")
    )
    expect(page.locator(".chart .chance")).to_have_count(2)
    expect(page.locator(".chart .turning")).to_have_count(page.locator("ol button").count())
    expect(page.get_by_role("slider")).to_be_visible()
    page.get_by_role("button", name=re.compile("missed a better move")).click()
    expect(page.locator(".hint")).to_have_count(1)
    expect(page.locator(".advice")).to_contain_text("move token 1 by 3 squares, capturing Grace")
    expect(page.locator(".advice")).to_contain_text(MARKUP)
    expect(page.locator("img")).to_have_count(0)
    assert serious_faults(page) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    page.get_by_role("button", name="Step forward").click()
    expect(page.locator(".hint")).to_have_count(0)


def test_it_says_why_there_is_nothing_to_review(service, game, open_page):
    page = open_page(f"{service.url}/review#{game.spectator_token}")
    expect(page.get_by_role("alert")).to_contain_text("still going on")
    game.cancel()
    page.reload()
    expect(page.locator(".verdict")).to_contain_text("Nobody wins. There were too few rolls")
    page.goto(f"{service.url}/review#nonsense")
    expect(page.get_by_role("alert")).to_contain_text("incomplete")
