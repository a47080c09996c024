"""The manual's page, on a site of its own, with the scripts from the service."""

import re

from playwright.sync_api import expect

import dicehall
from tests.harness import CHECKOUT
from tests.web.tables import button, status


def test_the_manuals_page_shows_a_board_to_play_on(start_replica, site, tmp_path, open_page):
    replica = start_replica("--api-keys", "key", "--cors-origins", site, http=True)
    with dicehall.Client(replica.address, token="key") as client:
        token = client.create_ludo(2, preset="points").seat_tokens[0]
    manual = (CHECKOUT / "docs/embedding.md").read_text("utf-8")
    [text] = re.findall(r"(?s)```html\n(<!doctype.*?)```", manual)
    text = text.replace("http://127.0.0.1:8080", replica.url).replace("TOKEN", token)
    (tmp_path / "index.html").write_text(text)

    page = open_page(site)
    button(page, "Roll").click()

    expect(status(page)).to_have_text("Your turn: move a token")
    assert page.locator("dicehall-board").bounding_box()["height"] > 400
