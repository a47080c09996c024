"""An element that cannot fetch its game says why, tells its page, and can try again."""

from playwright.sync_api import expect

import dicehall
from tests.web.tables import button, named

ELEMENTS = ("table", "replay", "review", "verify")
PAGE = """<!doctype html><meta charset="utf-8">
<script>
  const errors = {};
  addEventListener("dicehall-error", ({ target, detail }) => {
    (errors[target.localName] ??= []).push(detail.reason);
  });
</script>"""
ELEMENT = """<script type="module" src="{scripts}/web/{name}.js"></script>
<dicehall-{name} address="{address}" token="{token}"></dicehall-{name}>"""


def test_a_dead_service_and_an_unlisted_origin_are_told_apart(
    service, start_replica, relay, site, tmp_path, open_page
):
    listing = start_replica("--cors-origins", site, prefix=service.prefix, http=True)
    with dicehall.Client(listing.address) as client:
        game = client.create_ludo(2, seats=named("Ada", "Grace"))
        game.roll().resign(0)
    facts = {"scripts": service.url, "address": relay.url, "token": game.spectator_token}
    text = PAGE + "".join(ELEMENT.format(name=name, **facts) for name in ELEMENTS)
    (tmp_path / "index.html").write_text(text)
    server, relay.server = relay.server, None
    page = open_page(site)
    elements = [page.locator(f"dicehall-{name}[token]").first for name in ELEMENTS]

    def try_again():
        for element in elements:  # The table may have got through by itself.
            button(element, "Try again").evaluate_all("(all) => all[0]?.click()")

    for element in elements:
        expect(element.get_by_role("alert")).to_contain_text("The service does not answer.")
        expect(button(element, "Try again")).to_be_visible()
    assert list(page.evaluate("errors").values()) == [["UNREACHABLE"]] * len(ELEMENTS)

    relay.server = server
    try_again()
    for element in elements:
        expect(element.get_by_role("alert")).to_contain_text("This site is not allowed")
    assert {each[-1] for each in page.evaluate("errors").values()} == {"ORIGIN_NOT_LISTED"}

    server.port = int(listing.url.rpartition(":")[2])
    relay.cut()
    try_again()
    for element in elements:
        expect(element).to_contain_text("Grace")
        expect(button(element, "Try again")).to_be_hidden()
