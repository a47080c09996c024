"""Makes the README's pictures of the play page: `python -m tests.web.pictures`.

It plays against bots on a private service, so each run gives another position.
"""

import shutil
from functools import partial

from playwright.sync_api import sync_playwright

import dicehall
from dicehall_cli.connection.private_service import private_service
from tests.harness import CHECKOUT
from tests.harness.toolchains import CHROMIUM
from tests.web.tables import OFFER

SCREEN = {"width": 960, "height": 620}


def play_into_the_middle(client, game, version):
    """Returns the game with a choice of moves for seat 0, or None if it ended first."""
    for now in client.watch(game.id):
        if now.turn_seat == 0 and now.version == game.refresh().version:
            if now.version >= version and len(now.legal_actions) > 1:
                return now
            now.act(*client.suggest_actions(game.id, level="casual").suggestions[0].actions)
    return None


def main():
    with (
        private_service(http_listen="127.0.0.1:0") as service,
        dicehall.Client(service.address) as client,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=shutil.which(CHROMIUM))
        for name, create, players, version, scheme in [
            ("ludo", partial(client.create_ludo, preset="quick"), 4, 80, "light"),
            ("trictrac", client.create_trictrac, 2, 70, "dark"),
        ]:
            seats = [dicehall.v1.Seat(display_name="Ann")]
            seats += [dicehall.bot("casual")] * (players - 1)
            game = create(seats=seats, bot_delay=0, turn_timeout=30)
            while not play_into_the_middle(client, game, version):
                game = create(seats=seats, bot_delay=0, turn_timeout=30)
            page = browser.new_page(viewport=SCREEN, color_scheme=scheme, reduced_motion="reduce")
            page.goto(f"http://{service.http_address}/play#{game.seat_tokens[0]}")
            page.locator(OFFER).first.wait_for()
            page.locator(".toast:empty").wait_for(state="attached")
            page.screenshot(path=CHECKOUT / "docs" / f"browser-{name}.png")


if __name__ == "__main__":
    main()
