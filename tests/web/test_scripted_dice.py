"""Every page says that a game's dice are scripted. test_languages.py checks the translations."""

import json

from playwright.sync_api import expect

import dicehall
from dicehall_cli.connection.private_service import running_sandbox
from tests.web.pages import PHONE
from tests.web.saved import pick
from tests.web.tables import button, named


def test_every_page_says_so_and_the_check_does_not_pass_them(open_page):
    with (
        running_sandbox() as sandbox,
        dicehall.Client(sandbox.grpc, token=sandbox.api_key) as client,
    ):
        game = client.create_ludo(seats=named("Ann", "Bob"), dice_script=[2, 3])
        token = game.seat_tokens[0]
        page = open_page(f"{sandbox.http}/play#{token}", **PHONE)
        expect(page.locator(".bar")).to_contain_text("Scripted dice")
        button(page, "Rules").click()
        expect(page.get_by_role("dialog")).to_contain_text("The dice are scripted")
        expect(page.get_by_role("dialog")).not_to_contain_text("commitment")

        game.roll().roll().resign(1)
        for path, words in ("replay", "Scripted dice"), ("review?lang=es", "Dados prefijados"):
            page.goto(f"{sandbox.http}/{path}#{token}")
            expect(page.get_by_text(words)).to_be_visible()
        page.goto(f"{sandbox.http}/verify#{token}")
        expect(page.locator(".verdict.unchecked")).to_contain_text("These dice are scripted")
        file = json.loads(client.export_game(game.id))
        pick(page, file | {"fairness": {"commitment": "0" * 64}})
        expect(page.locator(".verdict.failed")).to_contain_text("scripted dice cannot have")
