"""What the play page loads and gives away, and which other pages may hold a table."""

from playwright.sync_api import expect

import dicehall
from tests.web.saved import MARKUP
from tests.web.tables import OFFER, button, card, link, named, status

MOST_BYTES = 80_000
EMBEDDING = """<!doctype html>
<meta charset="utf-8">
<script type="module" src="web/table.js"></script>
<dicehall-table address="{address}" token="{token}"><p slot="after">Go back</p></dicehall-table>
<script>
  const heard = new Set();
  for (const type of ["update", "end"])
    addEventListener(`dicehall-${{type}}`, () => heard.add(type));
</script>"""


def test_a_name_with_markup_stays_text(service, client, open_page):
    game = client.create_ludo(2, preset="points", seats=named(MARKUP, "Grace"))
    page = open_page(link(service, game.seat_tokens[1]))
    expect(status(page)).to_have_text(f"{MARKUP}’s turn")
    game.roll().resign(1)
    for part in (card(page, 0), page.locator(".log"), page.locator(".result")):
        expect(part).to_contain_text(MARKUP)
    expect(page.locator("img")).to_have_count(0)


def test_the_play_page_is_small_up_to_the_end_of_a_first_turn(service, client, open_page):
    page = open_page(link(service, client.create_ludo(2, preset="points").seat_tokens[0]))
    button(page, "Roll").click()
    expect(status(page)).to_have_text("Your turn: move a token")
    page.locator(OFFER).first.press("Enter")
    expect(page.locator(".log")).to_contain_text("Red moves")
    sizes = page.evaluate(
        """Object.fromEntries(performance.getEntries()
            .filter((entry) => entry.initiatorType && entry.initiatorType !== "fetch")
            .map((entry) => [new URL(entry.name).pathname, entry.encodedBodySize]))"""
    )
    assert min(sizes[path] for path in ("/play", "/web/table.js", "/web/games/ludo/art.js")) > 0
    later = ("/saved.js", "/setup.js", "/rules.js", "/lobby.js", "/result.js", "trictrac")
    assert [path for path in sizes if any(part in path for part in later)] == []
    print(f"/play loads {sum(sizes.values())} bytes in {len(sizes)} files")
    assert sum(sizes.values()) < MOST_BYTES


def test_the_pages_call_only_their_service_and_keep_the_token_out_of_urls(start_replica, open_page):
    replica = start_replica("--log-calls", http=True)
    with dicehall.Client(replica.address) as client:
        game = client.create_ludo(2, preset="points")
        token = game.seat_tokens[0]
        page, requests = open_page("about:blank"), []
        page.on("request", lambda request: requests.append(request))
        sockets = []
        page.on("websocket", lambda socket: sockets.append(socket.url))
        page.goto(link(replica, token))
        button(page, "Roll").click()
        expect(status(page)).to_have_text("Your turn: move a token")
        game.cancel()
    for name, call in [("Replay", "**/dicehall.v1.*/*"), ("Check the dice", "**/ExportGame")]:
        with page.expect_response(call):
            page.get_by_role("link", name=name).click()
        page.go_back()
    expect(page.locator(".result")).to_contain_text("The game was cancelled.")

    secret = token.rpartition(".")[2]
    assert any(each.headers.get("authorization") == f"Bearer {token}" for each in requests)
    assert set(sockets) == {f"{replica.url.replace('http', 'ws')}/socket?game={game.id}"}
    for request in requests:
        headers = {**request.headers, "authorization": ""}
        assert request.url.startswith(f"{replica.url}/")
        assert not headers.get("referer")
        assert secret not in f"{request.url.partition('#')[0]} {headers} {request.post_data_buffer}"
    assert secret not in page.evaluate(
        "JSON.stringify([localStorage, sessionStorage, document.title])"
    )
    replica.stop()
    assert "Act" in replica.log()
    assert secret not in replica.log()


def test_a_page_on_another_origin_works_only_when_it_is_listed(
    service, start_replica, site, tmp_path, open_page
):
    listing = start_replica("--cors-origins", site, prefix=service.prefix, http=True)
    with dicehall.Client(listing.address) as client:
        game = client.create_ludo(2, preset="points")
        text = EMBEDDING.format(address=service.url, token=game.seat_tokens[0])
        (tmp_path / "index.html").write_text(text)
        page = open_page(site)
        expect(page.get_by_role("alert")).to_contain_text("This site is not allowed")
        assert page.evaluate("[...heard]") == []

        table = page.locator("dicehall-table")
        table.evaluate("(table, url) => table.setAttribute('address', url)", listing.url)
        button(page, "Roll").click()
        expect(status(page)).to_have_text("Your turn: move a token")
        expect(page.get_by_text("Go back")).to_be_hidden()
        game.cancel()
    expect(page.get_by_text("Go back")).to_be_visible()
    assert page.evaluate("[...heard]") == ["update", "end"]
