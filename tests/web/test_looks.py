"""How a table looks, sounds and ends, and what a page can restyle."""

import re

import pytest
from playwright.sync_api import expect

import dicehall
from tests.harness import CHECKOUT
from tests.web.boards import GOAL, centre, ludo_position, piece
from tests.web.pages import PHONE, SIDEWAYS, serious_faults
from tests.web.tables import OFFER, button, card, link, named, status

SHORT = PHONE | {"viewport": {"width": 360, "height": 560}}
LONG_NAME = "Grace Brewster Murray Hopper"
# Notes when each oscillator is to start, in milliseconds from now, and each vibration.
LISTEN = """
    window.notes = [], window.buzzes = [];
    navigator.vibrate = (pattern) => buzzes.push(pattern);
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (time) {
        notes.push(Math.round((time - this.context.currentTime) * 1000));
        start.call(this, time);
    };"""
LOUDEST = """async (names) => {
    const { play } = await import("./web/table/synth.js?offline");
    return Promise.all(names.map(async (name) => {
        const audio = new OfflineAudioContext(1, 16000, 8000);
        play(audio, name, 0, 0);
        return Math.max(...(await audio.startRendering()).getChannelData(0));
    }));
}"""
PARTS = """(table) => {
    const board = table.shadowRoot.querySelector("dicehall-board");
    const parts = (root) => [...root.querySelectorAll("[part]")].flatMap(({ part }) => [...part]);
    const exported = board.getAttribute("exportparts").split(",");
    const ofBoard = parts(board.shadowRoot).filter((part) => exported.includes(part));
    return [...parts(table.shadowRoot), ...ofBoard];
}"""


@pytest.fixture
def sit(service, open_page):
    return lambda game, seat=0, **screen: open_page(link(service, game.seat_tokens[seat]), **screen)


def test_players_sit_by_their_yards_round_the_largest_board(service, client, open_page):
    page = open_page("about:blank", **SHORT)
    cards = page.locator(".seat")
    for screen, players, variant, seat, language in [
        (SHORT, 6, None, 2, "en"),
        (SHORT, 4, "parchis", 1, "ar"),
        (SIDEWAYS, 4, None, 3, "ar"),
        (SHORT, 4, None, 0, "en"),
    ]:
        seats = named(*[f"{LONG_NAME} {variant} {seat}"] * players)
        start = ludo_position(*[[]] * players)
        game = client.create_ludo(players, variant=variant, seats=seats, start=start)
        page.set_viewport_size(screen["viewport"])
        page.goto(link(service, game.seat_tokens[seat]))
        table = page.locator("dicehall-table")
        table.evaluate("(table, language) => { table.messages = { language } }", language)
        expect(cards.first).to_contain_text(seats[0].display_name)
        expect(cards.first).to_have_css("direction", "rtl" if language == "ar" else "ltr")
        board = page.locator("dicehall-board .stage")
        expect(board).to_have_css("width", re.compile(r"^34\d"))
        middle = centre(board)
        for each in range(players):
            expect(cards.nth(each)).to_be_in_viewport(ratio=1)
            yard = [centre(piece(page, each * 4 + token)) for token in (0, 3)]
            for axis, at in enumerate(centre(cards.nth(each))):
                toward_yard = (yard[0][axis] + yard[1][axis]) / 2 - middle[axis]
                assert round(toward_yard / 20) * round((at - middle[axis]) / 20) >= 0

    game.roll()
    line = page.get_by_role("list", name="Latest moves").get_by_role("listitem")
    expect(line).to_have_count(1)
    expect(page.locator(".log")).to_be_hidden()
    button(page, "Latest moves").tap()
    expect(line).to_be_visible()


def test_a_page_restyles_the_parts_and_gives_faces_and_names(service, client, sit):
    seats = [*named("", ""), dicehall.bot("casual"), dicehall.bot("casual", "Hal")]
    page = sit(game := client.create_ludo(4, preset="points", seats=seats))
    expect(page.locator(".seat .name")).to_have_text(["Red", "Green", "Bolt", "Hal"])
    assert [page.locator(f".avatar .{kind}").count() for kind in ("person", "robot")] == [2, 2]
    table = page.locator("dicehall-table")
    table.evaluate(
        """(table) => {
            const sheet = new CSSStyleSheet();
            sheet.replaceSync("::part(piece red), ::part(seat on-turn) { opacity: 0.5 }");
            document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
            const picture = { slot: "avatar-1", src: "web/pages/icon.svg" };
            table.append(Object.assign(new Image(), picture));
            table.messages = { "color.red": "teal", "bot.2": "Rusty" };
        }"""
    )
    expect(page.locator(".seat .name")).to_have_text(["Teal", "Green", "Rusty", "Hal"])
    for restyled in (page.locator(".piece.red").first, card(page, 0)):
        expect(restyled).to_have_css("opacity", "0.5")
    avatar = card(page, 1).locator(".avatar")
    assert centre(page.locator("img")) == pytest.approx(centre(avatar), abs=1)
    expect(avatar.locator(".person")).to_be_hidden()
    game.roll()
    page.clock.set_fixed_time(page.evaluate("Date.now()") / 1000)  # So that no emote fades.
    button(page, "Hello").click()
    expect(page.locator(".bubble")).to_be_visible()
    parts = set(table.evaluate(PARTS))
    button(page, "Rules").click()
    expect(page.get_by_role("dialog")).to_be_visible()
    spoken = table.aria_snapshot()
    assert "Teal rolls" in spoken
    assert not re.search(r"(?i)\bred\b", spoken)
    expect(page.locator(".table button:not([part], [data-action])")).to_have_count(0)

    game.cancel()
    expect(page.locator(".save")).to_be_attached()
    parts |= set(table.evaluate(PARTS))
    page.goto(link(service, client.create_trictrac(wait=600).seat_tokens[0]))
    expect(page.locator(".lobby")).to_be_visible()
    parts |= set(table.evaluate(PARTS))
    manual = (CHECKOUT / "docs/embedding.md").read_text("utf-8")
    rows = re.findall(r"(?m)^\| the (?:table|seats|board) \|.*", manual)
    colors = {"red", "green", "yellow", "blue", "white", "black"}
    assert set(re.findall(r"`([\w-]+)`", "".join(rows))) == parts - colors


def test_a_win_is_celebrated_and_its_result_fits_a_phone(service, client, sit):
    seats = named(*[LONG_NAME] * 6)
    game = client.create_ludo(6, preset="points", seats=seats, allow_rematch=True)
    page = sit(game, **SHORT, reduced_motion="no-preference")
    for seat in range(1, 6):
        game.refresh().resign(seat)
    expect(page.locator(".confetti")).to_be_attached()
    page.emulate_media(reduced_motion="reduce")
    page.reload()
    expect(page.get_by_role("heading", name="You win!")).to_be_visible()
    assert page.locator(".confetti").count() == 0
    expect(page.locator(".place")).to_have_text(list("123456"))

    page.clock.set_fixed_time(page.evaluate("Date.now()") / 1000)  # So that no wish lapses.
    for token in game.seat_tokens[1:]:
        with dicehall.Client(service.address, token=token) as other:
            other.get_game(game.id).send_signal("rematch")
    expect(page.locator(".again")).to_contain_text("want to play again")
    for screen in (SHORT, SIDEWAYS):
        page.set_viewport_size(screen["viewport"])
        for part in (".result h2", ".result ol", ".again button", "nav"):
            expect(page.locator(part)).to_be_in_viewport(ratio=1)
    assert serious_faults(page) == []


def test_a_partner_who_finished_first_and_lost_wears_no_gold(client, sit):
    start = ludo_position([3], [GOAL] * 4, [5], [7])
    game = client.create_ludo(4, partners=True, points=dicehall.v1.LudoPoints(), start=start)
    page = sit(game, 1, color_scheme="dark")
    expect(card(page, 1)).to_contain_text("Finished")
    expect(page.locator(".medal .tick")).to_have_count(1)
    expect(page.locator(".gold")).to_have_count(0)
    scores = game.resign(3).scores
    teams = page.locator(".team > :first-child")
    totals = [f"1Rivals{scores[0] + scores[2]}", f"2Your team{scores[1] + scores[3]}"]
    expect(teams).to_have_text(totals)
    expect(card(page, 1)).to_contain_text("2nd")
    expect(page.locator(".medal")).to_have_text(["1", "2", "1"])
    expect(page.locator(".medal.gold")).to_have_count(2)
    assert serious_faults(page) == []


def test_the_focus_follows_the_turn_to_the_result_of_a_player_who_resigns(client, sit):
    seats = [*named("Ada"), *[dicehall.bot("casual")] * 2]
    game = client.create_ludo(3, preset="points", seats=seats, bot_delay=10)
    page = sit(game)
    expect(button(page, "Roll")).to_be_enabled()
    button(page, "Roll").press("Enter")
    expect(page.locator("[data-action=piece]").first).to_be_focused()
    page.keyboard.press("Enter")
    focused = page.locator("dicehall-board :focus")
    expect(focused).not_to_have_attribute("data-action", "piece")
    expect(focused).to_have_css("outline-style", "solid")

    button(page, "Resign").press("Enter")
    page.get_by_role("dialog").get_by_role("button", name="Resign").press("Enter")
    expect(page.locator(".result")).to_contain_text("You resignedYou finish 3rd")
    expect(page.locator(".result")).to_be_focused()
    expect(page.get_by_role("link", name="New game")).to_be_visible()
    expect(page.get_by_role("link", name="Check the dice")).to_be_hidden()
    assert not game.refresh().finished
    button(page, "Show the board").click()
    expect(page.locator(".result")).to_be_hidden()
    game.cancel()
    expect(page.get_by_role("heading", name="Game over")).to_be_visible()
    expect(page.get_by_role("link", name="Check the dice")).to_be_visible()


def test_a_padlock_is_explained_at_first_and_when_it_is_tapped(client, sit):
    start = ludo_position([3], [])
    page = sit(client.create_ludo(2, preset="quick", start=start), **PHONE)
    toast = page.locator(".toast")
    expect(toast).to_contain_text("The padlock opens with a capture")
    page.clock.set_fixed_time(page.evaluate("Date.now()") / 1000 + 60)
    expect(toast).to_be_empty()
    page.locator(".lock").last.tap()
    expect(toast).to_contain_text("The padlock opens with a capture")


def wake_sound(page):
    def is_heard():
        status(page).click()
        button(page, "Sound").dblclick()  # Turning it on makes a sound, once its script has come.
        return page.evaluate("notes.splice(0).length")

    assert any(is_heard() for _ in range(100))


def test_a_shared_phone_chimes_when_the_turn_passes_with_no_animation(service, client, open_page):
    game = client.create_ludo(2, dice_mode="caller")
    page = open_page("about:blank", reduced_motion="reduce")
    page.add_init_script(LISTEN)
    page.goto(link(service, ",".join(game.seat_tokens)))
    wake_sound(page)
    page.evaluate("buzzes = []")
    game.roll(1)
    expect(status(page)).to_contain_text("Green")
    assert page.evaluate("buzzes") == [[0, 0, 25]]


def test_sound_keeps_time_with_the_board_until_it_is_muted(service, client, open_page):
    clock = {"turn_timeout": 600, "on_timeout": "skip"}
    game = client.create_ludo(2, dice_mode="caller", start=ludo_position([1], [17, 2]), **clock)
    page = open_page("about:blank", reduced_motion="no-preference")
    page.add_init_script(LISTEN)
    page.goto(link(service, game.seat_tokens[0]))
    names = ["dice", "step", "kill", "turn", "hurry", "win", "end"]
    assert all(0.02 < peak < 1 for peak in page.evaluate(LOUDEST, names))
    page.evaluate("notes = [], buzzes = []")
    wake_sound(page)
    game.roll(3)
    expect(page.locator(".capture")).to_be_visible()
    assert page.evaluate("notes.splice(0).length") > 4
    page.locator(OFFER).click()
    page.wait_for_function("() => buzzes.length")
    notes, [[_, kill, _]] = page.evaluate("[notes, buzzes.splice(0)]")
    assert kill == 345  # When the token lands, after three hops.
    assert len(notes) == 9

    expect(status(page)).to_have_text("Green’s turn")
    now = game.refresh().roll(1)
    now.act(now.legal_actions[0])
    page.wait_for_function("() => buzzes.splice(0).some((pattern) => pattern[2] === 25)")
    deadline = game.refresh().proto.state.turn_deadline.ToSeconds()
    page.clock.set_fixed_time(deadline - 3)
    page.wait_for_function("() => buzzes.splice(0).some((pattern) => pattern[2] === 15)")

    button(page, "Sound").click()
    page.reload()
    expect(button(page, "Sound")).to_have_attribute("aria-pressed", "false")
    status(page).click()
    game.refresh().roll(2).resign(1)
    expect(page.get_by_role("heading", name="You win!")).to_be_visible()
    assert page.evaluate("[notes, buzzes]") == [[], []]
