"""The replay page, and its element."""

import copy
import gzip
import json

import pytest
from playwright.sync_api import expect

import dicehall
from tests.conformance.recordings import save
from tests.web.pages import DESKTOP, PHONE, SIDEWAYS, serious_faults
from tests.web.saved import MARKUP, as_bytes, bots, drop, finish, people, pick, play

REPLAY = "document.querySelector('dicehall-replay')"
MIB = 2**20
NAME = "Zoë 🎲 \ufffd"  # The last is also what a browser makes of bytes that are not text.


@pytest.fixture(scope="module")
def file(service):
    """An ended game of Ludo, with at least 20 events."""
    with dicehall.Client(service.address) as client:
        seats = [*bots(3), dicehall.bot("casual", NAME)]
        game = client.create_ludo(4, preset="points", turn_limit=5, seats=seats, bot_delay=0)
        return json.loads(client.export_game(finish(game).id))


@pytest.fixture
def link(service, client, file):
    return f"{service.url}/replay#{client.get_tokens(file['id']).seat_tokens[1]}"


@pytest.fixture
def empty_page(open_page, service):
    return open_page(f"{service.url}/replay")


def expect_version(page, version):
    expect(page.get_by_role("slider")).to_have_value(str(version))
    shown = page.evaluate(f"[{REPLAY}.version, {REPLAY}.board.game.state.version]")
    assert shown == [version, version]


def press(page, name):
    page.get_by_role("button", name=name).click()


def test_the_buttons_and_the_slider_step_both_ways(open_page, link, file):
    page, last = open_page(link), len(file["events"])
    expect_version(page, 0)
    expect(page.locator("dicehall-board")).to_have_attribute("seat", "1")
    press(page, "Step forward")
    expect_version(page, 1)
    [die] = file["events"][0]["roll"]["dice"]
    expect(page.locator(".caption")).to_have_text(f"{MARKUP} rolls {die}.")
    assert page.locator("img, [data-action]").count() == 0
    press(page, "Go to the end")
    expect_version(page, last)
    expect(page.locator(".caption")).to_contain_text("All the turns have been played.")
    press(page, "Step back")
    expect_version(page, last - 1)
    page.get_by_role("slider").fill("7")
    expect_version(page, 7)
    press(page, "Go to the start")
    expect_version(page, 0)


def test_the_keys_work_without_a_click_and_on_the_slider(open_page, link, file):
    page, last = open_page(link), len(file["events"])
    expect_version(page, 0)
    keys = [("ArrowLeft", 0), ("ArrowRight", 1), ("PageUp", 11), ("ArrowLeft", 10), ("End", last)]
    for _ in range(2):
        for key, version in [*keys, ("ArrowRight", last), ("PageDown", last - 10), ("Home", 0)]:
            page.keyboard.press(key)
            expect_version(page, version)
        page.get_by_role("slider").focus()


def test_it_plays_by_itself_to_the_end(open_page, link, file):
    page = open_page(link, reduced_motion="no-preference")
    expect_version(page, 0)
    page.clock.install(time=0)
    page.clock.pause_at(60)
    page.keyboard.press("Space")
    page.clock.run_for(1000)
    press(page, "Pause")
    page.clock.run_for(5000)
    expect_version(page, 2)
    press(page, "Speed 1×")
    press(page, "Play")
    page.clock.run_for(1000)
    expect_version(page, 5)
    page.clock.run_for(450 * len(file["events"]))
    expect_version(page, len(file["events"]))
    press(page, "Play")
    expect_version(page, 0)


def test_a_script_opens_a_file_and_sets_the_version(empty_page, file):
    steps = empty_page.evaluate(
        f"""async (text) => {{
            const steps = [];
            addEventListener("dicehall-step", (event) => steps.push(event.detail.version));
            addEventListener("dicehall-error", (event) => steps.push(event.detail.message));
            await {REPLAY}.open(new Blob([text]));
            for (const version of [3, 3, 2.5, 1e9, -1]) {REPLAY}.version = version;
            await {REPLAY}.open(new Blob([]));
            return steps;
        }}""",
        json.dumps(file),
    )
    assert steps == [0, 3, 2, len(file["events"]), 0, "The file is empty."]


def test_a_dropped_file_takes_the_place_of_a_links_game(open_page, link, client):
    page = open_page(link)
    check = page.get_by_role("link", name="Check the dice")
    expect(check).to_have_js_property("href", link.replace("/replay#", "/verify#"))
    game = play(client.create_trictrac(seats=people(2)), 5)
    drop(page.locator("dicehall-board"), client.export_game(game.id))
    expect(page.get_by_role("slider")).to_have_attribute("max", "5")
    page.keyboard.press("End")
    expect(page.locator(".caption")).to_contain_text("The game was still going on.")
    expect(check).to_have_js_property("hash", "#file")


def test_a_file_reads_the_same_however_it_was_saved(empty_page, file):
    text = json.dumps(file, indent=2, ensure_ascii=False).replace("\n", "\r\n")
    contents = [f"\ufeff{text}".encode(each) for each in ("utf-8", "utf-16-le", "utf-16-be")]
    games = []
    for content in [as_bytes(file), text.encode(), *contents, *map(gzip.compress, contents)]:
        pick(empty_page, content)
        expect_version(empty_page, 0)
        empty_page.keyboard.press("End")
        games.append(empty_page.evaluate(f"{REPLAY}.board.game"))
    assert games[0]["seats"][3]["displayName"] == NAME
    assert games[0]["state"]["outcome"]
    assert all(game == games[0] for game in games)


def test_a_bad_file_gets_a_clear_error(empty_page, file, tmp_path):
    damaged = copy.deepcopy(file)
    damaged["events"][0]["roll"]["dice"] = [7]
    text = as_bytes(file).decode()
    for content, message in [
        (text.encode("cp1252", "replace"), "not text in UTF-8 or UTF-16 with a BOM"),
        (b" \r\n", "The file is empty."),
        (as_bytes(file)[:-9], "not JSON, or is cut short"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not text"),
        (b"null", "JSON, but not a Dicehall game"),
        (gzip.compress(as_bytes(file))[:-30], "gzip data is damaged"),
        (gzip.compress(b" " * (32 * MIB + 1), 1), "unzips to more than 32 MiB"),
        (text.encode("utf-16-le"), "not text"),
        (save("roll-due"), "This is a ludo.js state"),
        (file | {"format_version": 3}, "from a newer Dicehall"),
        (text.encode("utf-32"), "not text"),
        (file | {"game": "chess"}, "game must be ludo or tric_trac"),
        (file | {"events": [0] * 20_018}, "events must be a list of 0 to 20017"),
        (damaged, "events[0].roll.dice[0] must be a whole number from 1 to 6"),
    ]:
        pick(empty_page, content)
        expect(empty_page.get_by_role("alert")).to_contain_text(message)
    (tmp_path / "big.json").write_bytes(b" " * (32 * MIB + 1))
    empty_page.locator("header input").set_input_files(tmp_path / "big.json")
    expect(empty_page.get_by_role("alert")).to_contain_text("The file is more than 32 MiB")
    assert serious_faults(empty_page) == []
    pick(empty_page, file)
    expect_version(empty_page, 0)


def test_an_illegal_move_is_shown_as_the_file_has_it(empty_page, file):
    cheated = copy.deepcopy(file)
    move = cheated["events"][1]["move"]
    move["to_progress"] = 40
    pick(empty_page, cheated)
    empty_page.get_by_role("slider").fill("2")
    tokens = empty_page.evaluate(f"{REPLAY}.board.game.state.ludo.tokens")
    assert tokens[move["token_id"]]["progress"] == 40


def test_a_bad_link_says_so_and_a_new_one_is_followed(open_page, link):
    page = open_page(f"{link}x")
    expect(page.get_by_role("alert")).to_contain_text("This link does not work")
    page.evaluate("location.hash = 'dh1.cut'")
    expect(page.get_by_role("alert")).to_contain_text("This link is incomplete")
    page.evaluate("(link) => { location.href = link }", link)
    expect_version(page, 0)


@pytest.mark.parametrize(
    ("screen", "scheme"), [(PHONE, "light"), (SIDEWAYS, "dark"), (DESKTOP, "light")]
)
def test_it_fits_the_screen_and_is_accessible(open_page, link, screen, scheme):
    page = open_page(link, color_scheme=scheme, **screen)
    press(page, "Go to the end")
    for part in [page.locator("dicehall-board"), *page.get_by_role("button").all()]:
        expect(part).to_be_in_viewport(ratio=0.99)
        box = part.bounding_box()
        assert min(box["width"], box["height"]) >= 44
    expect(page.locator(".caption b")).to_be_in_viewport()
    assert serious_faults(page) == []
