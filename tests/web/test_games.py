"""Each game keeps to its own folder, and only the registry and words name one."""

import re

from playwright.sync_api import expect

from tests.harness import CHECKOUT
from tests.web.tables import link

SCRIPTS = CHECKOUT / "clients/web/dicehall_web"
GAMES = SCRIPTS / "games"


def test_only_the_registry_and_a_games_own_folder_name_it():
    folders = [path for path in GAMES.iterdir() if path.is_dir()]
    assert len(folders) >= 2
    files = [path for path in SCRIPTS.rglob("*.*") if path.suffix in (".js", ".html", ".css")]
    files = [path for path in files if SCRIPTS / "locales" not in path.parents]
    registry = {GAMES / "index.js", GAMES / "all.js"}
    for folder in folders:
        name = re.compile("[-_ ]?".join(folder.name), re.IGNORECASE)  # Also Tric-Trac, tric_trac.
        naming = {file for file in files if name.search(file.read_text("utf-8"))}
        assert {file for file in naming if folder not in file.parents} == registry


def test_a_table_says_that_it_does_not_know_a_newer_game(service, client, open_page):
    def without_ludo(route):
        route.fulfill(
            response=(reply := route.fetch()), body=reply.text().replace("ludo: ", "old: ")
        )

    page = open_page("about:blank")
    page.route("**/games/index.js", without_ludo)
    page.goto(link(service, client.create_ludo(2).seat_tokens[0]))
    expect(page.get_by_role("alert")).to_contain_text("too old to know that kind of game")
