"""What a player sees and can do at a table."""

import json
from datetime import timedelta

import pytest
from google.protobuf.json_format import MessageToDict
from playwright.sync_api import expect

import dicehall
from dicehall import v1
from tests.harness.tables import ludo_after_a_round
from tests.web.pages import PHONE, SIDEWAYS, serious_faults
from tests.web.tables import (
    OFFER,
    board_state,
    button,
    card,
    expect_board,
    link,
    ludo_position,
    named,
    sent_acts,
    status,
)

STUCK = (55, 55, 55, 55)  # Where the goal needs a capture, these tokens can never move.


@pytest.fixture
def sit(service, open_page):
    return lambda game, seat=0, **screen: open_page(link(service, game.seat_tokens[seat]), **screen)


def test_a_tric_trac_roll_can_be_undone_until_it_is_sent(client, sit):
    game = client.create_trictrac(dice_mode="caller")
    game.roll(2, 5)
    page = sit(game)
    expect(button(page, "Undo")).to_be_disabled()
    rolled = board_state(page)
    for _ in range(2):
        page.locator(OFFER).first.press("Enter")
    expect(button(page, "Send")).to_be_enabled()
    assert board_state(page)["tricTrac"]["sides"][0]["waiting"] < 15

    for _ in range(2):
        button(page, "Undo").click()
    assert board_state(page) == rolled
    assert game.refresh().version == 1

    for _ in range(2):
        page.locator(OFFER).first.press("Enter")
    button(page, "Send").click()
    expect(status(page)).to_have_text("Black’s turn")
    expect(button(page, "Undo")).to_be_disabled()
    assert game.refresh().version == 3


def test_unsent_moves_go_just_before_the_clock_runs_out(client, sit):
    game = client.create_trictrac(dice_mode="caller", turn_timeout=600, on_timeout="skip")
    page = sit(game)
    game.roll(2, 5)
    expect(status(page)).to_have_text("Your turn: move a checker")
    page.locator(OFFER).first.press("Enter")
    expect(button(page, "Undo")).to_be_enabled()
    page.clock.set_fixed_time(page.evaluate("Date.now()") / 1000 + 3600)
    expect(page.get_by_role("list", name="Latest moves")).to_contain_text("White moves")
    assert game.refresh().version == 2


def test_a_double_tap_rolls_once_even_if_the_next_roll_is_already_due(client, sit):
    start = ludo_position(STUCK, (0, 0, 0, 0))
    game = client.create_ludo(2, require_kill_to_ascend=True, start=start)
    page = sit(game, **PHONE)
    page.clock.set_fixed_time(page.evaluate("Date.now()") / 1000)  # So that no tap is late.
    acts = sent_acts(page)
    page.reload()

    button(page, "Roll").tap()
    expect(page.get_by_role("list", name="Latest moves")).to_contain_text("Red rolls")
    now = game.refresh()
    while now.turn_seat == 1:
        now = now.act(now.legal_actions[0])
    expect_board(page, now)
    button(page, "Roll").tap()
    button(page, "Resign").tap()
    page.get_by_role("dialog").get_by_role("button", name="Resign").tap()
    expect(page.get_by_role("heading", name="Game over")).to_be_visible()
    assert [[*act["actions"][0]] for act in acts] == [["roll"], ["resign"]]


def test_players_see_who_comes_and_goes_and_a_spectator_only_watches(
    service, client, sit, open_page
):
    game = client.create_ludo(2, seats=named("Ada", "Grace"))
    spectator = open_page(link(service, game.spectator_token))
    expect(status(spectator)).to_have_text("Ada’s turn")
    expect(card(spectator, 1)).to_contain_text("Away")
    expect(spectator.get_by_role("button")).to_have_text(["Sound", "Rules"])
    grace = sit(game, 1)
    expect(card(spectator, 1)).to_contain_text("online")
    grace.close()
    expect(card(spectator, 1)).to_contain_text("Away")


def test_resigning_asks_first_and_the_ended_game_outlasts_a_reload(client, sit):
    game = client.create_ludo(2, seats=named("Ada", "Grace"))
    page = sit(game, 1)
    button(page, "Resign").click()
    button(page, "Keep playing").click()
    expect(page.get_by_role("dialog")).to_be_hidden()
    assert not game.refresh().finished
    button(page, "Resign").click()
    page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    expect(page.locator(".result")).to_contain_text("Ada wins by resignation.")
    page.reload()
    expect(page.locator(".result")).to_contain_text("Ada wins by resignation.")
    expect(button(page, "Resign")).to_be_hidden()


def test_a_player_takes_the_seat_back_from_a_bot(client, sit):
    clock = {"turn_timeout": 1, "max_timeouts": 1, "replace_with": "casual", "allow_return": True}
    seats = [*named("Ada"), dicehall.bot("casual", "Grace")]
    game = ludo_after_a_round(client, seats, bot_delay=0.2, **clock)
    page = sit(game)
    expect(card(page, 0)).to_contain_text("Bot stands in")
    button(page, "Take my seat back").click()
    expect(page.get_by_role("list", name="Latest moves")).to_contain_text("Ada takes the seat back")


def test_a_timeout_costs_a_life(client, sit):
    clock = {"turn_timeout": 0.1, "on_timeout": "skip", "count_whole_game": True}
    seats = [*named("Ada"), dicehall.bot("casual", "Grace")]
    # The game waits for the page, which could take longer to load than the bot does to roll.
    page = sit(client.create_ludo(2, seats=seats, max_timeouts=5, bot_delay=10, wait=600, **clock))
    expect(card(page, 0).get_by_role("img")).to_have_accessible_name("4 of 5 lives left")


def test_a_clock_follows_the_services_time_and_a_deadline_that_moves(service, client, open_page):
    game = client.create_ludo(2, turn_timeout=3600, bank=120)
    page = open_page("about:blank")
    page.clock.set_fixed_time(0)
    now = game.proto.create_time.ToDatetime()

    def message(seconds_left):
        reply = v1.WatchGameResponse(game=game.proto, server_time=now)
        reply.game.state.turn_deadline.FromDatetime(now + timedelta(seconds=seconds_left))
        return json.dumps({"replies": [{"tag": 1, "watchGame": MessageToDict(reply)}]})

    sockets = []

    def answer(socket):
        sockets.append(socket)
        socket.on_message(lambda _: socket.send(message(100)))

    page.route_web_socket("**/socket?*", answer)
    page.goto(link(service, game.seat_tokens[0]))
    expect(card(page, 0).get_by_role("timer")).to_have_text("1:40")
    expect(card(page, 0)).to_contain_text("Bank 1:40")
    sockets[0].send(message(150))
    expect(card(page, 0).get_by_role("timer")).to_have_text("0:30")
    expect(card(page, 0)).to_contain_text("Bank 2:00")


@pytest.mark.parametrize("screen", [PHONE, SIDEWAYS], ids=["upright", "sideways"])
def test_the_fullest_table_fits_a_phone_and_has_its_rules(client, sit, screen):
    clock = {"turn_timeout": 300, "count_whole_game": True, "time_limit": 900}
    seats = named(*["Grace Brewster Murray Hopper"] * 4)
    game = client.create_ludo(preset="points", partners=True, turn_limit=9, seats=seats, **clock)
    page = sit(game, **screen)
    expect(page.locator(".standing")).to_contain_text("Your team 0 – 0 RivalsEnds in")
    for part in (button(page, "Rules"), button(page, "Roll"), page.locator("dicehall-board")):
        expect(part).to_be_in_viewport(ratio=1)
    button(page, "Rules").tap()
    for rule in ("are partners", "Everyone has 9 turns", "3 timeouts in the whole game"):
        expect(page.get_by_role("dialog")).to_contain_text(rule)
    assert serious_faults(page) == []


def test_a_link_that_does_not_work_says_why(service, client, sit):
    game, removed = client.create_ludo(2), client.create_ludo(2)
    removed.cancel().delete()
    page = sit(game)
    expect(button(page, "Roll")).to_be_enabled()
    replaced = client.update_seat(game.id, 0, "someone-else")
    expect(page.get_by_role("alert")).to_contain_text("This link has been replaced")
    for token, words in [
        ("nonsense", "This is not a link to a game"),
        (game.seat_tokens[0], "It was replaced"),
        (removed.seat_tokens[0], "its game is gone"),
    ]:
        page.goto(link(service, token))
        expect(page.get_by_role("alert")).to_contain_text(words)
    assert serious_faults(page) == []
    page.goto(link(service, replaced.seat_token))
    expect(button(page, "Roll")).to_be_enabled()
