"""However a table loses the service, it says so and ends with the right board."""

import json

import pytest
from playwright.sync_api import expect

import dicehall
from dicehall import v1
from tests.harness.relay import Relay
from tests.web.tables import OFFER, button, card, expect_board, link, play, sent_acts, status

HTML = {"content-type": "text/html"}  # With no policy, so that a socket may go to the relay.
NOTE_UPDATES = """() => {
    window.updates = [];
    addEventListener("dicehall-update", (event) => updates.push(event.detail));
}"""
# Notes the seconds that the clock shows, so that a slow test misses none of them.
NOTE_CLOCK = """() => {
    const table = document.querySelector("dicehall-table").shadowRoot;
    window.shown = [];
    setInterval(() => {
        const [minutes, seconds] = table.querySelector(".clock").textContent.split(":");
        shown.push(minutes * 60 + Number(seconds));
    }, 50);
}"""


@pytest.fixture
def game(client):
    return client.create_ludo(2, preset="points")


@pytest.fixture
def page(service, game, open_page):
    page = open_page(link(service, game.seat_tokens[0]))
    expect(card(page, 0)).to_contain_text("online")
    return page


def reconnecting(page):
    return expect(page.get_by_text("Reconnecting…"))


def test_a_reload_in_mid_roll_keeps_the_roll_and_the_moves_so_far(page, game):
    button(page, "Roll").click()
    expect(status(page)).to_have_text("Your turn: move a token")
    page.reload()
    expect_board(page, game)
    expect(page.get_by_role("list", name="Latest moves")).to_contain_text("Red rolls")
    page.locator(OFFER).first.click()
    expect(card(page, 0).locator(".score")).not_to_have_text("0")


def test_a_tab_that_has_slept_does_not_trust_its_connection(relay, game, open_page):
    page = open_page(link(relay, game.seat_tokens[0]))
    expect(card(page, 0)).to_contain_text("online")
    server, relay.server = relay.server, None
    # The date jumps, and no timer fires meanwhile. A heartbeat may come first, so it naps again.
    page.evaluate("""() => {
        const now = Date.now;
        window.naps = setInterval(() => {
            const slept = Date.now() - now() + 3_600_000;
            Date.now = () => now() + slept;
        }, 100);
    }""")
    reconnecting(page).to_be_visible()
    page.evaluate("clearInterval(naps)")
    game.roll()
    relay.server = server
    reconnecting(page).to_be_hidden()
    expect_board(page, game)


def test_a_silent_service_is_noticed_and_a_roll_sent_to_it_is_played_once(start_replica, open_page):
    replica = start_replica(http=True)
    with dicehall.Client(replica.address) as client:
        game = client.create_ludo(2, preset="points")
        page = open_page(link(replica, game.seat_tokens[0]))
        expect(card(page, 0)).to_contain_text("online")
        replica.pause()
        button(page, "Roll").click()
        reconnecting(page).to_be_visible()
        replica.resume()
        reconnecting(page).to_be_hidden()
        expect(status(page)).to_have_text("Your turn: move a token")
        expect_board(page, game)
        assert game.refresh().version == 1


def test_a_roll_whose_reply_is_lost_is_repeated_as_it_was(relay, game, open_page):
    page, replies = open_page("about:blank"), []
    acts = sent_acts(page)
    page.on("websocket", lambda socket: socket.on("framereceived", lambda f: replies.append(f)))
    page.goto(link(relay, game.seat_tokens[0]))
    expect(card(page, 0)).to_contain_text("online")
    page.evaluate(NOTE_UPDATES)
    relay.mute()
    button(page, "Roll").click()
    next(update for update in game.watch() if update.version)
    server, relay.server = relay.server, None
    relay.cut()
    reconnecting(page).to_be_visible()
    relay.server = server
    reconnecting(page).to_be_hidden()
    expect_board(page, game)

    answers = [each for frame in replies for each in json.loads(frame)["replies"] if "act" in each]
    assert [each["act"] for each in answers] == [{"replayed": True}]
    assert acts == [acts[0]] * 2
    assert game.refresh().version == 1
    assert page.evaluate("updates.flatMap((each) => each.events).length") == 1


def test_eight_tables_in_one_browser_all_play_over_a_socket_each(service, client, open_page):
    page, sockets = open_page(f"{service.url}/play"), []
    page.on("websocket", lambda socket: sockets.append(socket.url))
    games = [client.create_ludo(2, preset="points") for _ in range(8)]
    page.evaluate(
        """(tokens) => document.body.replaceChildren(...tokens.map((token) => {
            const table = document.createElement("dicehall-table");
            table.setAttribute("token", token);
            return table;
        }))""",
        [game.seat_tokens[0] for game in games],
    )
    for table in page.locator("dicehall-table").all():
        button(table, "Roll").press("Enter")
    expect(status(page)).to_have_text(["Your turn: move a token"] * 8)
    assert [game.refresh().version for game in games] == [1] * 8
    address = service.url.replace("http", "ws")
    assert sorted(sockets) == sorted(f"{address}/socket?game={game.id}" for game in games)


@pytest.mark.parametrize("has_socket", [True, False], ids=["socket", "no socket"])
def test_every_update_has_the_whole_game(service, client, open_page, has_socket):
    game = client.create_ludo(
        2, preset="points", seats=[v1.Seat(), dicehall.bot("casual")], bot_delay=0
    )
    with Relay(None) as refusing:
        page = open_page("about:blank")
        if not has_socket:
            page.add_init_script(f"""window.WebSocket = class extends WebSocket {{
                constructor() {{ super("ws://{refusing.address}"); }}
            }}""")
            page.route("**/play", lambda route: route.fulfill(response=route.fetch(), headers=HTML))
        page.add_init_script(f"({NOTE_UPDATES})()")
        acts = sent_acts(page)
        page.goto(link(service, game.seat_tokens[0]))
        play({0: page}, until_version=8)
    updates = page.evaluate("updates")
    versions = [event["version"] for each in updates for event in each["events"]]
    assert versions == [*range(1, max(8, len(versions)) + 1)]
    assert {(each["game"]["id"], len(each["game"]["seats"])) for each in updates} == {(game.id, 2)}
    assert bool(acts) == has_socket


def test_a_clock_that_an_outage_restarts_shows_its_new_time(start_redis, start_replica, open_page):
    redis = start_redis()
    replica = start_replica(redis=redis, http=True)
    with dicehall.Client(replica.address) as client:
        game = client.create_ludo(2, turn_timeout=600)
        page = open_page(link(replica, game.seat_tokens[0]))
        expect(card(page, 0).get_by_role("timer")).not_to_be_empty()
        redis.client().config_set("maxmemory", 1)
        page.evaluate(NOTE_CLOCK)
        page.wait_for_function("() => shown[0] - shown.at(-1) >= 4")
        redis.client().config_set("maxmemory", 0)
        page.wait_for_function("() => shown.at(-1) - Math.min(...shown) >= 2")
        assert game.refresh().version == 0
