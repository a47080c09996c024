"""The elements in a studio's page: languages, frameworks and older browsers."""

import json
import re

from playwright.sync_api import expect

from tests.web.pages import PHONE
from tests.web.tables import button, card, link, named, status

CATALOGUES = {
    "es/common": {"language": "es", "board.rollSign": "TIRA", "color.red": "rojo"},
    "es/table": {"table.roll": "<b>Tirar", "play.titleOnTurn": "● Te toca · {title}"},
    "ar/common": {"language": "ar"},
    "ar/table": {"prompt.turn": "دور {name}"},
}
# What Safari 15.4 lacks. Unknown CSS stands in for the features that it cannot read.
OLD_PHONE = """
    for (const type of [Document, ShadowRoot]) delete type.prototype.adoptedStyleSheets;
    delete AbortSignal.any, delete AbortSignal.timeout, delete Element.prototype.checkVisibility;
    CSS.supports = () => false;
    const { insertRule } = CSSStyleSheet.prototype;
    CSSStyleSheet.prototype.insertRule = function (css) {
        return insertRule.call(this, css.replace(/light-dark|color-mix|container|:has|cqi/g, "x"));
    };"""


def translate(page):
    """Gives the scripts two small languages, and German, whose files fail to load."""
    asked = []

    def languages(route):
        listed = 'LANGUAGES = ["en", "es", "ar", "de"]'
        body = re.sub(r"\bLANGUAGES = \[.*\]", listed, (reply := route.fetch()).text())
        route.fulfill(response=reply, body=body)

    def catalogue(route):
        asked.append(name := route.request.url.split("/locales/")[1].removesuffix(".js"))
        if name not in CATALOGUES:
            return route.abort()
        body = f"export default {json.dumps(CATALOGUES[name])}"
        return route.fulfill(body=body, content_type="text/javascript; charset=utf-8")

    page.route("**/shared/language.js", languages)
    page.route(re.compile(r"/locales/(?!en/)\w+/"), catalogue)
    return asked


def test_each_element_speaks_its_own_language(service, client, open_page):
    game = client.create_ludo(2, preset="points", turn_limit=1, seats=named("", "Bob"))
    page = open_page("about:blank", locale="es-MX")
    asked = translate(page)
    page.goto(link(service, f"{game.seat_tokens[0]}?tgWebAppData=a&tgWebAppVersion=7"))
    expect(button(page, "<b>Tirar")).to_be_visible()
    expect(page).to_have_title("● Te toca · Ludo")
    expect(page.locator(".pill")).to_have_text("TIRA")
    assert sorted(asked) == ["es/common", "es/ludo", "es/table"]

    page.evaluate(
        """(token) => document.body.append(
            Object.assign(document.createElement("dicehall-table"), { token, lang: "ar-EG" }))""",
        game.spectator_token,
    )
    first, second = page.locator("dicehall-table").all()
    expect(status(second)).to_have_text("دور \u2066Red\u2069")
    expect(card(second, 1).locator("bdi")).to_have_text("\u2068Bob\u2069")
    expect(second.locator(".table")).to_have_css("direction", "rtl")
    expect(second.locator("dicehall-board .stage")).to_have_css("direction", "ltr")
    expect(card(first, 0)).to_contain_text("Rojo")

    messages = {"color.red": "teal", "seat.turns": {"one": "Last turn", "other": "More"}}
    first.evaluate("(table, json) => table.setAttribute('messages', json)", json.dumps(messages))
    page.evaluate("document.documentElement.lang = 'de'")
    expect(button(first, "Roll")).to_be_visible()
    expect(first.locator(".box").first).to_have_attribute("lang", "en")
    expect(first.locator(".bar")).to_contain_text("Last turn")
    expect(first.locator(".live")).to_have_accessible_name(re.compile("^Teal: tokens"))

    page.goto(f"{service.url}/play?lang=ar#{game.seat_tokens[0]}")
    expect(page.locator("html")).to_have_attribute("dir", "rtl")
    expect(page.locator("#replay")).to_have_attribute("href", re.compile(r"^replay\?lang=ar#dh1"))
    names = """async (names) => {
        const t = (await import("./web/shared/language.js")).translator();
        const places = [1, 2, 3, 4].map((ordinal) => t("seat.place", { ordinal }));
        return [...names.map(t.isolate), ...places];
    }"""
    isolated = page.evaluate(names, ["Ada", "علي", "\u2069\u202eEve"])
    assert isolated == ["Ada", "\u2068علي\u2069", "Eve", "1st", "2nd", "3rd", "4th"]


def test_properties_may_come_before_the_scripts_which_may_come_twice(service, client, open_page):
    game = client.create_ludo(2, preset="points")
    game.roll()
    page = open_page(f"{service.url}/verify")
    page.evaluate(
        """async (token) => {
            const add = (name, display, properties) => {
                const box = document.body.appendChild(document.createElement("div"));
                Object.assign(box.style, { display, placeContent: "center" });
                return Object.assign(box.appendChild(document.createElement(name)), properties);
            };
            window.errors = [];
            addEventListener("dicehall-error", (event) => errors.push(event.detail));
            document.body.style.setProperty("--dicehall-background", "#010203");
            const messages = { "table.rules": "Help" };
            window.table = add("dicehall-table", "flex", { token: "", messages });
            window.replay = add("dicehall-replay", "grid", { token, version: 1 });
            for (const name of ["board", "replay", "table"]) await import(`./web/${name}.js?ver=1`);
        }""",
        game.spectator_token,
    )
    table = page.locator("dicehall-table")
    expect(page.get_by_role("slider")).to_have_value("1")
    expect(table).to_contain_text("Joining the game…")
    page.evaluate("(token) => { table.token = token }", game.seat_tokens[0])
    expect(button(table, "Help")).to_be_visible()
    assert page.evaluate("[table.token, table.hasAttribute('token')]") == [
        game.seat_tokens[0],
        False,
    ]
    expect(table).to_have_css("background-color", "rgb(1, 2, 3)")
    assert min(page.evaluate("[table.offsetWidth, replay.offsetWidth]")) > 600
    assert page.evaluate("errors") == []


def test_an_old_phone_plays_and_an_older_one_is_told(service, client, open_page):
    game = client.create_ludo(2, preset="points")
    page = open_page("about:blank", color_scheme="dark", **PHONE)
    page.add_init_script(OLD_PHONE)
    page.goto(link(service, game.seat_tokens[0]))
    button(page, "Roll").tap()
    expect(status(page)).to_have_text("Your turn: move a token")
    expect(page.locator(".square").first).to_have_css("fill", "rgb(236, 238, 242)")
    assert 320 < page.locator("dicehall-board .stage").bounding_box()["width"] <= 360

    page.add_init_script("""delete window.structuredClone;
        addEventListener("dicehall-error", (event) => { window.reason = event.detail.reason; });""")
    for modules in ("run", "cannot be read"):
        if modules != "run":
            page.route("**/pages/play.js", lambda route: route.abort())
        page.reload()
        expect(page.get_by_role("alert")).to_contain_text("This browser is too old")
        assert page.evaluate("reason") == "OLD_BROWSER"
        with page.expect_event("load"):
            button(page, "Try again").click()


def test_a_game_goes_on_without_the_parts_that_fail_to_load(service, client, open_page):
    game = client.create_ludo(2, preset="points")
    page = open_page("about:blank")
    page.route(re.compile(r"/(rules|result)\.js|/trictrac/"), lambda route: route.abort())
    page.goto(link(service, game.seat_tokens[0]))
    button(page, "Rules").click()
    expect(page.locator(".toast")).to_contain_text("did not load")
    game.cancel()
    expect(page.locator(".result")).to_contain_text("The game was cancelled.")
    expect(page.locator(".result")).to_contain_text("did not load")  # So it has no "Play again".
    page.goto(link(service, client.create_trictrac().seat_tokens[0]))
    expect(page.get_by_role("alert")).to_contain_text("did not load")
