"""What a table shows of a Tric-Trac roll is stored, however slow, hidden or disturbed it is."""

import json
import re
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from dicehall import v1
from tests.web.boards import side, trictrac_position
from tests.web.tables import OFFER, board_state, button, link, named, status

ON_A_CLOCK = {"dice_mode": "caller", "turn_timeout": 600, "on_timeout": "skip"}
HIDE = """() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


class Line:
    """A table's socket, on which a test holds back the page's actions."""

    def __init__(self, page):
        self.page, self.held, self.holds = page, [], lambda _act: False
        self._time = None
        page.route_web_socket("**/socket?*", self._connect)

    def _connect(self, socket):
        self._socket, self._server = socket, socket.connect_to_server()
        self._server.on_message(self._pass_back)
        socket.on_message(self._pass_on)

    def _pass_on(self, message):
        act = json.loads(message)["calls"][0].get("act")
        if act and self.holds(act):
            self.held.append(message)
        else:
            self._server.send(message)

    def _pass_back(self, message):
        if self._time:
            message = re.sub(r'"serverTime": ?"[^"]*"', f'"serverTime":"{self._time}"', message)
        self._socket.send(message)

    def leave_seconds(self, game, seconds):
        """Stops the time, as the page knows it, with that much of the turn left."""
        deadline = game.refresh().state.turn_deadline.ToDatetime()
        self._time = f"{deadline - timedelta(seconds=seconds):%FT%T.%fZ}"
        self.page.evaluate("Date.now = () => 0")
        self._pass_back('{"replies": [{"tag": 1, "watchGame": {"serverTime": ""}}]}')

    def wait(self):
        while not self.held:
            self.page.wait_for_timeout(10)

    def release(self):
        self.wait()
        self.holds = lambda _act: False
        while self.held:
            self._server.send(self.held.pop(0))


@pytest.fixture
def sit(service, open_page):
    def sit_at(game):
        page = open_page("about:blank")
        line = Line(page)
        page.goto(link(service, game.seat_tokens[0]))
        return page, line

    return sit_at


def move(page):
    page.locator(OFFER).first.press("Enter")


def expect_stored(page, version):
    stored = "(version) => document.querySelector('dicehall-table').game.state.version === version"
    page.wait_for_function(stored, arg=version)


def test_on_a_slow_line_every_move_goes_in_time(client, sit):
    game = client.create_trictrac(**ON_A_CLOCK)
    game.roll(2, 2)
    page, line = sit(game)
    line.holds = lambda act: act.get("validateOnly")
    move(page)
    line.wait()
    page.evaluate("() => { const now = performance.now(); performance.now = () => now + 5000; }")
    line.release()  # After what seems five seconds.
    expect(button(page, "Undo")).to_be_enabled()
    page.evaluate("delete performance.now")

    line.holds = lambda act: act.get("validateOnly")
    move(page)
    line.wait()
    line.leave_seconds(game, 6)
    expect_stored(page, 3)  # Both moves, though the second one's preview never came.
    line.release()

    line.holds = lambda act: act.get("validateOnly")
    move(page)
    expect_stored(page, 4)
    assert line.held == []
    expect(page.locator(".toast")).to_be_empty()


def test_a_move_made_while_the_earlier_ones_are_sent_follows_them(client, sit):
    game = client.create_trictrac(**ON_A_CLOCK)
    game.roll(2, 5)
    page, line = sit(game)
    move(page)
    expect(button(page, "Undo")).to_be_enabled()
    line.holds = lambda _act: True
    page.evaluate("for (let id = setInterval(() => {}); id; id--) clearInterval(id)")
    page.evaluate(HIDE)  # No timer of a hidden page can be counted on.
    line.wait()
    move(page)
    line.release()
    expect_stored(page, 3)
    assert {event.cause for event in client.events(game.id)} == {v1.CAUSE_PLAYER}


def test_moves_on_a_clock_are_sent_when_the_table_is_taken_away(client, sit):
    game = client.create_trictrac(**ON_A_CLOCK)
    game.roll(2, 5)
    page, _ = sit(game)
    move(page)
    expect(button(page, "Undo")).to_be_enabled()
    page.locator("dicehall-table").evaluate("(table) => table.remove()")
    assert next(update for update in game.watch() if update.version > 1).version == 2


def test_a_roll_outlasts_a_change_of_seat_and_a_reload_until_enter_sends_it(client, sit):
    start = trictrac_position(side({20: 1, 23: 1}, finished=13), side({}))
    seats = named("Ada", "Grace")
    game = client.create_trictrac(dice_mode="caller", start=start, seats=seats)
    game.roll(2, 5)
    page, line = sit(game)
    move(page)
    expect(button(page, "Undo")).to_be_enabled()
    line.holds = lambda _act: True
    move(page)
    line.wait()
    client.update_seat(game.id, 1, "someone-else")
    line.release()

    for _ in range(2):
        expect(status(page)).to_contain_text("Press Send")
        state = board_state(page)
        assert state["tricTrac"]["sides"][0]["finished"] == 15
        assert "outcome" not in state
        expect(page.locator(".die[data-value='0']")).to_have_count(0)
        page.reload()
    expect(button(page, "Send")).to_be_focused()
    button(page, "Undo").click()
    page.locator("[data-action=piece]").click()
    page.locator("[data-action=destination]").click()
    expect(status(page)).to_contain_text("Press Send")
    assert game.refresh().version == 2

    line.holds = lambda _act: True
    page.keyboard.press("Enter")
    line.wait()
    client.update_seat(game.id, 1, "yet-another")
    line.release()
    expect_stored(page, 5)
    assert list(game.refresh().winners) == [0]
    assert page.evaluate("sessionStorage.length") == 0


def test_a_ludo_roll_is_asked_again_only_if_nothing_but_a_seat_has_changed(client, sit):
    game = client.create_ludo(2, preset="points")
    page, line = sit(game)
    line.holds = lambda _act: True
    button(page, "Roll").click()
    line.wait()
    client.update_seat(game.id, 1, "someone-else")
    line.release()
    expect_stored(page, 2)

    line.holds = lambda _act: True
    move(page)
    line.wait()
    now = game.refresh()
    now.act(now.legal_actions[-1])
    line.release()
    expect(page.locator(".toast")).to_contain_text("Too late")
    assert game.refresh().version == 3
