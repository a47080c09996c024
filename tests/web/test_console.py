"""The console, as someone in support uses it."""

import json
import re
import time

import pytest
from playwright.sync_api import expect

from dicehall import v1
from tests.harness import wait_until
from tests.harness.receiver import Receiver
from tests.server.api import BOT, CALLER, RESIGN, TRIC_TRAC, Api, clock, ludo, roll, seconds
from tests.web.pages import DESKTOP, PHONE, serious_faults
from tests.web.saved import MARKUP
from tests.web.tables import button

API_KEY, READ_KEY = "api-key-of-the-back-end", "read-key-of-support"
KEYS = "--api-keys", API_KEY, "--read-keys", READ_KEY
# All that a page's tools could copy, shadow roots included.
ALL_KEPT = """() => {
    const all = (root) => [...root.querySelectorAll("*")].flatMap((each) =>
        [each.cloneNode().outerHTML, each.value, each.shadowRoot && all(each.shadowRoot)]);
    const { cookie, body: { textContent } } = document;
    return JSON.stringify(
        [all(document), textContent, cookie, localStorage, sessionStorage, history.state]);
}"""


@pytest.fixture
def api(start_replica):
    return Api(start_replica(*KEYS, http=True), API_KEY)


def enter(page, key):
    page.get_by_label("Key", exact=True).fill(key)
    page.keyboard.press("Enter")


def search(page, **fields):
    for label, value in fields.items():
        page.get_by_role("search").get_by_label(label).fill(value)
    button(page, "Search").click()


def rows(page, table):
    return page.get_by_role("table", name=table).locator("tbody tr")


def hide_outages(page):
    """A stall of a busy machine is recorded as one, which would add a row to a timeline."""
    page.route("**/ListOutages", lambda route: route.fulfill(json={}))


def expect_games(page, *games):
    expect(rows(page, "Games").locator("a.id")).to_have_text([game.id for game in games])


def game_that_ann_loses(api):
    """After an outage, Ann times out while away and Bob while watching. Then she loses her seat."""
    seats = [{"player_id": "p-ann", "display_name": "Ann"}, {"player_id": "p-bob"}]
    settings = clock(0.1, on_timeout=v1.ON_TIMEOUT_SKIP, max_timeouts=2, replace_with=BOT["bot"])
    settings |= {"wait": {"timeout": seconds(600)}, "bot_delay": seconds(10)}
    made = api.call("CreateGame", rules=ludo(), seats=seats, settings=settings)
    game = made.game
    api.replica.pause()
    time.sleep(2.5)
    api.replica.resume()
    wait_until(lambda: api.call("ListOutages", game_id=game.id).outages)

    watch = api.using(made.seat_tokens[1]).watch(game, presence=True)
    next(update for update in watch if update.presence.online_seats)
    for seat in (0, 1):
        api.act(game, {"ready": {}}, seat=seat)
    next(update for update in watch if any(seat.bot for seat in update.game.seats))
    watch.cancel()
    api.call("UpdateSeat", game_id=game.id, seat=0, value={"bot": v1.BOT_LEVEL_RANDOM})
    return game


def test_a_players_id_and_a_read_key_tell_why_a_turn_was_lost(api, open_page):
    game = game_that_ann_loses(api)
    api.create(seats=[{"player_id": "p-cy"}, {}])
    page, sent = open_page("about:blank", **DESKTOP), []
    page.on("request", lambda request: sent.append(f"{request.url} {request.post_data}"))
    page.on("framenavigated", lambda frame: sent.append(frame.url))
    page.goto(f"{api.replica.url}/console")
    enter(page, READ_KEY)
    search(page, player="p-ann")
    expect_games(page, game)
    expect(rows(page, "Games")).to_contain_text("p-ann no longer has a seat")
    page.get_by_role("link", name=game.id).click()

    summary = page.locator("section", has_text="What happened to p-ann").get_by_role("listitem")
    expect(summary).to_contain_text(
        [
            "Their clock ran out 2 times.",
            "They were offline at 2 timeouts.",
            "a timeout gave their seat to a bot.",
            "their seat was handed to a bot.",
            "The game went through",
        ]
    )
    marked = rows(page, "Timeline")
    expect(marked.first).to_contain_text(re.compile(r"Outage.*for [\d.]+ seconds"))
    expect(marked).to_contain_text(
        [
            re.compile(r"TimeoutOfflineAnn runs out of time and loses the turn\.Ann had not roll"),
            re.compile(r"TimeoutOnlinep-bob runs out of time and loses the turn.*was online"),
            re.compile(r"TimeoutOfflineHandoverAnn .* a bot takes over.*from p-ann to a stand-in"),
            re.compile(r"Handover.*A bot now plays red.*with an API key"),
        ]
    )
    lost = next(event for event in api.events(game) if event.HasField("skip"))
    first = marked.filter(has_text="Timeout").first
    expect(first.locator("time")).to_have_attribute("datetime", lost.time.ToJsonString())
    expect(page.locator(".caption")).not_to_be_empty()
    first.get_by_role("button").click()
    expect(page.locator("dicehall-replay")).to_have_js_property("version", lost.version)
    assert serious_faults(page) == []

    button(page, "Cancel the game").click()
    button(page, "Yes, cancel it").click()
    expect(page.get_by_text("A read key may not cancel a game")).to_be_visible()
    assert not api.get(game).state.HasField("outcome")
    assert READ_KEY not in page.evaluate(ALL_KEPT)

    page.go_back()
    expect_games(page, game)
    search(page, player=f" {READ_KEY}")
    expect(page.get_by_text("That was your key")).to_be_visible()
    assert page.url.endswith("/console#/games?player=p-ann")
    assert READ_KEY not in f"{sent} {page.evaluate(ALL_KEPT)} {api.replica.log()}"
    page.reload()
    expect(page.get_by_role("heading", name="Enter a key")).to_be_visible()


def test_an_api_key_cancels_after_asking_and_the_ended_game_is_checked(api, open_page):
    seats = [{"player_id": MARKUP, "display_name": MARKUP}, {}]
    made = api.call("CreateGame", rules=ludo(), seats=seats, labels={MARKUP[:8]: MARKUP})
    game = api.play(made.game, 12)
    page = open_page(f"{api.replica.url}/console#/games/{game.id}", color_scheme="dark", **PHONE)
    hide_outages(page)
    for wrong in ("a-guess", "ключ", made.spectator_token):
        enter(page, wrong)
        expect(page.get_by_role("alert")).to_contain_text("not a read key or an API key")
    expect(page.locator("form, [type=password]")).to_have_count(0)
    enter(page, f" {API_KEY} ")

    button(page, "Cancel the game").click()
    button(page, "Let it go on").click()
    expect(rows(page, "Timeline")).to_have_count(12)
    assert api.get(game) == game
    button(page, "Cancel the game").click()
    button(page, "Yes, cancel it").click()
    expect(page.locator("dl")).to_contain_text("The game was cancelled. Nobody wins.")
    assert api.get(game).state.outcome.reason == v1.END_REASON_CANCELLED
    expect(button(page, "Cancel the game")).to_have_count(0)

    for part in (page.locator("dl"), rows(page, "Seats").first, rows(page, "Timeline").first):
        expect(part).to_contain_text(MARKUP)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]
    button(page, "Rules").click()
    expect(page.get_by_text("There is no clock.")).to_be_visible()
    button(page, "Review").click()
    expect(page.locator("dicehall-review .verdict")).to_contain_text("cancelled")
    button(page, "Dice check").click()
    expect(page.locator("dicehall-verify [part~=verdict]")).to_be_visible()
    assert page.url.endswith("?tab=verify")
    assert API_KEY not in page.evaluate(ALL_KEPT)

    for link in (page.locator("dl .label"), rows(page, "Seats").get_by_role("link")):
        link.click()
        expect_games(page, game)
        expect(page.locator("main img")).to_have_count(0)
        page.go_back()
    button(page, "Forget the key").click()
    expect(page.locator("main")).not_to_contain_text(game.id)


def test_the_first_screen_shows_what_is_late_and_sends_a_notice_again(start_replica, open_page):
    with Receiver(lambda attempt: (503, {"retry-after": "3600"})) as receiver:
        replica = start_replica(*KEYS, *receiver.flags, "--no-timers", http=True)
        api = Api(replica, API_KEY)
        stalled = api.create(seats=[BOT, {}], settings={"bot_delay": seconds(0)})
        api.create(settings={"wait": {"timeout": seconds(600)}})
        ended = api.act(api.create(), RESIGN, seat=0).game
        wait_until(lambda: api.call("GetWebhookStatus").failures)
        page = open_page(f"{replica.url}/console", color_scheme="dark", **DESKTOP)
        wait_until(lambda: api.call("GetOverview").overdue.ToMilliseconds() > 3000)
        enter(page, READ_KEY)
        tiles = page.locator(".tile p")
        expect(tiles).to_contain_text(["1", "1", "seconds late", "seconds late"])
        expect_games(page, stalled)
        expect(rows(page, "Failing notices")).to_contain_text(re.compile(f"{ended.id}.*HTTP 503"))
        assert serious_faults(page) == []
        button(page, "Send again").click()
        expect(page.get_by_text("A read key may not send notices again")).to_be_visible()

        receiver.answer = lambda attempt: 204
        button(page, "Forget the key").click()
        enter(page, API_KEY)
        button(page, "Send again").click()
        assert receiver.wait_for(1)[0].game_id == ended.id
        wait_until(lambda: not api.call("GetWebhookStatus").lag.ToMilliseconds())
        button(page, "Refresh").click()
        expect(tiles.last).to_have_text("Nothing is late")


def test_with_no_keys_it_opens_at_once_and_finds_games_by_every_filter(start_replica, open_page):
    api = Api(start_replica(http=True))
    games = [api.create(TRIC_TRAC, labels={"cup": str(n % 2)}) for n in range(27)][::-1]
    api.call("CancelGame", game_id=games[1].id)
    page = open_page(f"{api.replica.url}/console", timezone_id="Asia/Kolkata", locale="es")
    expect(page.locator(".tile p")).to_have_text(["26", "0", "On time", "Nothing is late"])

    def shorten(route):
        """A page of one game, an empty one, and then whole ones."""
        request = route.request.post_data_json
        sizes.append(request["pageSize"])
        if len(sizes) == 2:
            return route.fulfill(json={"nextPageToken": request["pageToken"]})
        short = {"pageSize": 1} if len(sizes) == 1 else {}
        return route.continue_(post_data=json.dumps(request | short))

    sizes = []
    expect_games(page, games[0], *games[2:26])
    page.route("**/ListGames", shorten)
    search(page)
    expect(page.get_by_role("heading", name="Search")).to_be_visible()
    expect_games(page, *games[:25])
    assert sizes == [25, 24, 24]
    button(page, "Show more").click()
    expect_games(page, *games)
    page.unroute("**/ListGames")

    search(page, label="cup=1")
    expect_games(page, *games[1::2])
    page.get_by_label("Status").select_option("Finished")
    search(page, **{"from": "2020-01-01T05:30"})
    expect_games(page, games[1])
    assert page.url.endswith("?label=cup%3D1&status=finished&from=2020-01-01T00%3A00%3A00.000Z")
    search(page, before="2021-01-01T00:00")
    expect(page.get_by_text("No game matches.")).to_be_visible()
    page.go_back()
    expect(page.get_by_label("Created before")).to_have_value("")
    expect(page.get_by_label("Created from")).to_have_value("2020-01-01T05:30")
    search(page, label="cup")
    expect(page.get_by_text("That did not work: label")).to_be_visible()
    search(page, game="nowhere")
    expect(page.get_by_text("No game has that id.")).to_be_visible()


def test_a_long_timeline_has_pages_and_marks_a_turn_that_a_rule_took(service, open_page):
    api = Api(service)
    game = api.create(ludo(born_on=[1]), settings=CALLER)
    for _ in range(64):  # Only a 1 brings a token out, so each 6 just earns another roll.
        api.act(game, *[roll(6)] * 16)
    page = open_page("about:blank")
    hide_outages(page)
    page.goto(f"{service.url}/console#/games/{game.id}")
    expect(rows(page, "Timeline")).to_have_count(100)
    for name, place in [("Later", "101 to 200"), ("Last", "1,001 to 1,024")]:
        page.locator(".pager").get_by_role("button", name=name).click()
        expect(page.get_by_text(f"{place} of 1,024")).to_be_visible()
    expect(rows(page, "Timeline").last).to_contain_text("1024")

    rules = ludo(born_on=[1], three_sixes_forfeit=True)
    game = api.create(rules, settings=CALLER, seats=[{"player_id": "p-six"}, {}])
    api.act(game, *[roll(6)] * 3)
    page.goto(f"{service.url}/console#/games/{game.id}?player=p-six")
    expect(rows(page, "Timeline")).to_have_text([re.compile("Rule.*p-six rolls 6.*turn")])
    expect(page.get_by_text("Their clock never ran out.")).to_be_visible()
    expect(page.get_by_text("A rule took their turn once.")).to_be_visible()


def test_a_roll_that_the_clock_plays_is_one_timeout(service, open_page):
    api = Api(service)
    settings = clock(0.1, max_timeouts=2) | {"bot_delay": seconds(0)}
    game = api.create(TRIC_TRAC, settings=settings, seats=[{"player_id": "p-away"}, BOT])
    api.ending(game)
    assert sum(event.cause == v1.CAUSE_TIMEOUT for event in api.events(game)) > 2
    page = open_page(f"{service.url}/console#/games/{game.id}?player=p-away")
    expect(page.get_by_text("Their clock ran out 2 times.")).to_be_visible()
    expect(rows(page, "Timeline").filter(has_text="Timeout")).to_have_count(2)


def test_partners_share_a_place_as_they_do_at_the_table(service, client, open_page):
    game = client.create_ludo(4, partners=True)
    game.resign(0)
    page = open_page(f"{service.url}/console#/games/{game.id}")
    expect(rows(page, "Seats")).to_contain_text(["2nd", "Winner", "2nd", "Winner"])
