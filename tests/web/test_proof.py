"""A player's own proof and saved file, between an embedded table, the elements and the pages."""

import json

import pytest
from playwright.sync_api import expect

import dicehall
from tests.web.pages import PHONE
from tests.web.saved import EXPORTED, pick, play
from tests.web.tables import button, link, named, status

STUDIO = """<!doctype html><meta charset="utf-8">
<script>
  const heard = [];
  for (const type of ["open", "check", "analysis", "error"]) {
    addEventListener(`dicehall-${type}`,
      ({ target }) => heard.push(`${target.localName} ${type}`));
  }
  const add = (name, properties) => {
    document.body.append(Object.assign(document.createElement(`dicehall-${name}`), properties));
    import(`./web/${name}.js`);
  };
</script><body>"""


def save(page):
    with page.expect_download() as download:
        button(page, "Save the game").click()
    return download.value.path().read_bytes()


def go(page, name):
    page.get_by_role("link", name=name).click()


def test_an_embedded_players_proof_travels_with_them(start_replica, site, tmp_path, open_page):
    keys = {"DICEHALL_READ_KEYS": "reader"}
    replica = start_replica("--api-keys", "key", "--cors-origins", site, http=True, env=keys)
    (tmp_path / "index.html").write_text(STUDIO)
    page = open_page(site)
    with dicehall.Client(replica.address, token="key") as client:
        game = client.create_ludo(2, preset="points", seats=named("Ada", "Grace"))
        token = game.seat_tokens[0]
        page.evaluate("(given) => add('table', given)", {"address": replica.url, "token": token})
        button(page, "Roll").click()
        expect(status(page)).to_have_text("Your turn: move a token")
        button(page, "Rules").click()
        expect(page.get_by_role("dialog")).to_contain_text(game.proto.fairness.commitment)
        page.keyboard.press("Escape")
        game.refresh().resign(1)
        file = save(page)
        assert client.import_game(file).finished  # The proof does not spoil the file.
    proof = page.locator("dicehall-table").evaluate("(table) => table.proof")

    # A console on the same site, with a read key.
    page.reload()
    for name in ("replay", "review", "verify"):
        given = {"address": replica.url, "token": "reader", "gameId": game.id}
        page.evaluate("([name, given]) => add(name, given)", [name, given])
    expect(page.locator("dicehall-review .verdict")).to_contain_text("Ada won by resignation.")
    expect(page.locator(".passed")).to_contain_text("straight from the service. Ada wins")
    expect(page.get_by_text("This browser saw that commitment before roll 1")).to_be_visible()
    expect(page.get_by_role("slider")).to_have_count(2)
    assert "reader" not in page.content() + page.url
    assert sorted(each.removeprefix("dicehall-") for each in page.evaluate("heard")) == [
        *("replay open", "review analysis", "review open", "verify check", "verify open")
    ]
    verify = page.locator("dicehall-verify")
    verify.evaluate("(verify) => { verify.messages = { 'verify.passed': 'Fair' } }")
    expect(verify.get_by_role("heading", name="Fair")).to_be_visible()

    # Someone turns the resignation round, everywhere in the file.
    forged = json.loads(file)
    forged["events"][-1]["seat"], forged["position"]["left"] = 0, [0]
    tokens = forged["position"]["progress"]
    tokens[:4], tokens[4:] = [-1] * 4, forged["start_position"]["progress"][4:]
    forged["outcome"] |= {"ranking": [1, 0], "winner_seat": 1, "winner_seats": [1]}
    open_file = "(verify, text) => verify.open(new Blob([text]))"
    verify.evaluate(open_file, file.decode())
    expect(page.locator(".passed")).to_contain_text("the one that this browser saw at the table")
    verify.evaluate(open_file, file.decode().replace('"Ada"', '"Eve"'))
    expect(page.locator(".dice-only")).to_be_visible()
    verify.evaluate(open_file, json.dumps(forged))
    expect(page.locator(".failed")).to_contain_text("winner is not the one that this browser saw")

    # The service's own pages are another origin, and remember nothing.
    from_proof = page.get_by_text("The player’s proof has that commitment from before roll 1")
    page.goto(f"{replica.url}/verify#{token}&{proof}")
    expect(from_proof).to_be_visible()
    assert save(page) == file
    pick(page, forged)
    expect(page.locator(".dice-only")).to_contain_text("does not confirm who won")
    pick(page, file)
    expect(from_proof).to_be_visible()
    go(page, "Replay")
    assert save(page) == file
    go(page, "Luck or play?")
    expect(page.get_by_role("alert")).to_contain_text("a file gives you no right")
    go(page, "Check the dice")
    expect(from_proof).to_be_visible()
    pick(page, json.loads(file) | {"proof": f"{proof}0"})
    expect(page.locator(".failed")).to_contain_text("lacks the entropy that the player’s proof")


def test_only_a_commitment_seen_while_the_seed_was_secret_counts(service, client, open_page):
    game = client.create_ludo(2, preset="points", seats=named("Ada", "Grace"))
    play(game, 4)
    page = open_page(link(service, game.spectator_token), **PHONE)
    expect(page.locator("dicehall-board")).to_be_visible()
    play(game.refresh(), 2).cancel()
    go(page, "Check the dice")
    expect(page.get_by_text("So the seed was fixed from roll 3 on.")).to_be_visible()

    page.evaluate("localStorage.clear()")
    page.go_back()
    page.reload()
    go(page, "Check the dice")
    expect(page.get_by_text("This browser has no record of the commitment")).to_be_visible()
    expect(page.get_by_text("saw that commitment")).to_have_count(0)

    # A service with no keys reviews a file's game, and takes the file of one that it lacks.
    file = json.loads(save(page))
    pick(page, file)
    page.wait_for_url("**#file")
    go(page, "Luck or play?")
    expect(page.locator(".verdict")).to_contain_text("The game was cancelled.")
    pick(page, file | {"id": "elsewhere"})
    button(page, "Send the file to the service").click()
    expect(page.locator(".chart")).to_be_visible()
    assert json.loads(save(page))["id"] not in (game.id, "elsewhere")


@pytest.mark.parametrize("path", [each for each in EXPORTED if each.stem == "with-proof"])
def test_a_proof_that_any_release_saved_is_still_read(path, service, open_page):
    page = open_page(f"{service.url}/verify")
    pick(page, path.read_bytes())
    expect(page.get_by_text("proof has that commitment from before roll 1")).to_be_visible()
    file = json.loads(path.read_bytes())
    pick(page, file | {"proof": f"{file['proof']}0"})
    expect(page.locator(".failed")).to_contain_text("lacks the entropy that the player’s proof")
