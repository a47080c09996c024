from dataclasses import replace

import pytest
import redis

import dicehall
from dicehall import v1
from dicehall_cli.games import KINDS
from dicehall_cli.games.canvas import Route
from dicehall_cli.session.fullscreen.app import WatchApp
from dicehall_cli.session.fullscreen.draft import DraftMove
from dicehall_cli.session.fullscreen.play import PlayApp
from dicehall_cli.session.fullscreen.replay import ReplayApp
from dicehall_cli.session.fullscreen.widgets import Board
from tests.cli.sitter import sitting_at
from tests.harness.relay import Relay


@pytest.fixture
def trictrac(client):
    """White has rolled 3 and 5, and can only enter with the 3."""
    return client.create_trictrac(dice_mode="caller", bot_delay=0).roll(3, 5)


@pytest.fixture
def double(client):
    """White has entered with the first of four 1s, and may enter again or move on."""
    game = client.create_trictrac(dice_mode="caller", bot_delay=0).roll(1, 1)
    return game.act(game.legal_actions[0])


def white_points(game):
    points = game.refresh().state.tric_trac.sides[0].points
    return {point: count for point, count in enumerate(points, start=1) if count}


# Each side still has a piece to bring in, and so has every sort of move to make.
LAST_TOKENS = [v1.LudoToken(progress=step) for step in [-1, 50, 56, 56] * 2]
LAST_CHECKERS = [v1.TricTracSide(waiting=1, finished=13, points=[0] * 15 + [1] + [0] * 8)] * 2


@pytest.mark.parametrize("kind", ["ludo", "trictrac"])
async def test_a_game_is_played_to_its_end_through_the_screen(client, kind):
    table = {"seats": ["ann", dicehall.bot("random")], "bot_delay": 0}
    if kind == "ludo":
        start = v1.Position(ludo=v1.LudoState(tokens=LAST_TOKENS))
        game = client.create_ludo(2, start=start, **table)
    else:
        start = v1.Position(tric_trac=v1.TricTracState(sides=LAST_CHECKERS))
        game = client.create_trictrac(start=start, **table)
    async with sitting_at(PlayApp(client, game)) as sitter:
        while await sitter.has_the_move():
            await sitter.press("right", "enter")
        await sitter.sees("Game over")
        told = [entry.event for entry in sitter.app.session.log.entries]
    assert game.refresh().outcome.reason in (v1.END_REASON_WON, v1.END_REASON_STALEMATE)
    assert told == list(client.events(game.id))


async def test_moves_are_taken_back_freely_and_stored_only_when_confirmed(client, double):
    async with sitting_at(PlayApp(client, double)) as sitter:
        await sitter.press("2", "u", "1", "right", "enter", "1")
        await sitter.sees("Enter confirms")
        await sitter.press("u")
        await sitter.sees("Steps left: 1 ")
        await sitter.press("3")
        assert double.refresh().version == double.version
        await sitter.press("enter")
        await sitter.sees("Black to roll")
    assert white_points(double) == {1: 1, 3: 1}


async def test_a_finished_roll_is_confirmed_before_the_clock_runs_out(client, monkeypatch):
    monkeypatch.setattr("dicehall_cli.session.fullscreen.play._LAST_MOMENT_S", 7200)
    game = client.create_ludo(2, dice_mode="caller", turn_timeout=3600, on_timeout="forfeit")
    game = game.roll(6).act(dicehall.ludo_move(0)).roll(6, 6)
    async with sitting_at(PlayApp(client, game)) as sitter:
        await sitter.press("1", "2")
        await sitter.until(lambda: sitter.app.game.version == game.version + 2)
    assert [token.progress for token in game.refresh().state.ludo.tokens[:2]] == [6, 0]


async def test_typed_dice_can_be_corrected_and_forced_moves_play_themselves(client):
    game = client.create_ludo(2, dice_mode="caller", bot_delay=0)
    async with sitting_at(PlayApp(client, game)) as sitter:
        await sitter.press("enter", "9", "5", "backspace", "2", "enter")
        await sitter.sees("No move with 2.")
        await sitter.press("6", "3", "enter")
        await sitter.sees("roll 6 3: G1+6 born G1+3")
    assert game.refresh().state.ludo.tokens[4].progress == 3


def test_moves_that_a_board_does_not_draw_are_still_a_choice(monkeypatch, double):
    monkeypatch.setitem(KINDS, "tric_trac", replace(KINDS["tric_trac"], route=lambda *_: Route()))
    assert not DraftMove(double).is_forced


async def test_a_refused_roll_says_why_and_can_be_put_right(client):
    async with sitting_at(PlayApp(client, client.create_trictrac(dice_mode="caller"))) as sitter:
        await sitter.press("3", "enter")
        await sitter.sees(" dice")
        assert sitter.app.game.version == 0
        await sitter.press("5", "enter")
        await sitter.sees("roll 3 5")


@pytest.mark.parametrize("size", [(80, 24), (100, 38), (120, 40), (160, 55)])
async def test_the_mouse_moves_a_ludo_token_at_any_size_without_colour(client, monkeypatch, size):
    monkeypatch.setenv("NO_COLOR", "1")
    tokens = [v1.LudoToken(progress=step) for step in [0, 11, -1, -1, 16, -1, -1, -1]]
    start = v1.Position(ludo=v1.LudoState(tokens=tokens))
    game = client.create_ludo(2, dice_mode="caller", start=start).roll(3)
    async with sitting_at(PlayApp(client, game), size) as sitter:
        for mark in ("▶R1", "•", "[1]", "▹R2", "[2]", "q  leave"):
            await sitter.sees(mark)
        board = sitter.app.query_one(Board)
        assert board.region.height > size[1] // 2
        assert board.parent.region.contains_region(board.region)
        await sitter.click("▹R2")
    assert [token.progress for token in game.refresh().state.ludo.tokens[:2]] == [0, 14]


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
async def test_a_checker_that_can_go_two_ways_waits_for_a_second_click(client, size):
    white = v1.TricTracSide(points=[0] * 9 + [15] + [0] * 14)
    sides = [white, v1.TricTracSide(waiting=15, points=[0] * 24)]
    start = v1.Position(tric_trac=v1.TricTracState(sides=sides))
    game = client.create_trictrac(dice_mode="caller", start=start).roll(3, 4)
    async with sitting_at(PlayApp(client, game), size) as sitter:
        await sitter.click_place(10)
        await sitter.sees("Now click where")
        await sitter.click_place(7)
        await sitter.click("7/11")
        await sitter.click("confirm  ")
    assert white_points(game) == {10: 14, 11: 1}


async def test_enter_follows_the_best_hint_to_the_end_of_the_roll(client, double):
    best = client.suggest_actions(double.id).suggestions[0]
    async with sitting_at(PlayApp(client, double)) as sitter:
        await sitter.press("h")
        await sitter.sees(f"{best.win_probability:.1%}")
        while sitter.app.game.turn_seat == 0:
            await sitter.press("enter")
    events = client.events(double.id, after_version=double.version)
    assert [event.action for event in events] == best.actions


async def test_a_seat_plays_only_its_own_turn_and_is_told_why_it_has_no_hints(service, client):
    game = client.create_trictrac(dice_mode="caller", turn_timeout=3600, on_timeout="forfeit")
    with dicehall.Client(service.address, token=game.seat_tokens[0]) as seated:
        async with sitting_at(PlayApp(seated, seated.get_game(game.id), seat=0)) as sitter:
            await sitter.sees("owner rolls")
            await sitter.sees(" left")
            await sitter.press("3", "5", "enter")
            game.roll(3, 5)
            await sitter.sees("Your move.")
            await sitter.press("h")
            await sitter.sees("hints need the table's API key")


async def test_resigning_takes_a_yes(client, trictrac):
    async with sitting_at(PlayApp(client, trictrac)) as sitter:
        await sitter.press("x")
        await sitter.sees("Resign for ○ White?")
        await sitter.press("enter", "n")
        await sitter.until(lambda: "Resign for" not in sitter.text)
        assert trictrac.refresh().version == trictrac.version
        await sitter.press("x")
        await sitter.click("yes")
        await sitter.sees("Game over (resigned): ● Black wins.")


async def test_the_rules_name_this_tables_house_rules(client):
    game = client.create_ludo(2, born_on=[1, 6], bonus_roll_on_kill=True)
    async with sitting_at(PlayApp(client, game), (100, 50)) as sitter:
        await sitter.press("r")
        await sitter.sees("It takes a 1 or 6")
        await sitter.sees("A kill earns another roll.")
        assert "Reaching the goal earns" not in sitter.text
        await sitter.press("enter")
        await sitter.sees("Red to roll")
    assert game.refresh().version == 0


async def test_names_stay_text(client):
    names = ["[red]x[/] [@click=app.quit]", "\x1b[2J\u202e[/oops]"]
    game = client.create_ludo(2, seats=[v1.Seat(display_name=name) for name in names])
    async with sitting_at(WatchApp(client, game), (100, 24)) as sitter:
        await sitter.sees(names[0])
        await sitter.sees(r"\x1b[2J\u202e[/oops]")


async def test_moves_in_hand_go_back_when_the_game_changes_elsewhere(client, double):
    async with sitting_at(PlayApp(client, double)) as sitter:
        await sitter.press("2")
        double.act(dicehall.trictrac_move(0, 1))
        await sitter.sees("your moves were taken back")
        await sitter.sees("roll 1 1: in/1 in/1")


async def test_a_move_whose_reply_was_lost_in_a_restart_is_played_once(start_replica):
    replica = start_replica()
    with (
        Relay(replica) as relay,
        dicehall.Client(replica.address) as direct,
        dicehall.Client(relay.address, timeout=1) as client,
    ):
        game = direct.create_ludo(2, dice_mode="caller")
        async with sitting_at(PlayApp(client, client.get_game(game.id))) as sitter:
            await sitter.press("2")
            relay.server = None
            relay.mute()
            await sitter.tap("enter")
            await sitter.until(lambda: game.refresh().version == 1)
            replica.kill()
            await sitter.sees("Reconnecting")
            await sitter.tap("enter")
            replica.start()
            relay.server = replica
            relay.cut()
            await sitter.sees("No move with 2.")
            await sitter.until(lambda: "Reconnecting" not in sitter.text)
        assert game.refresh().version == 1


async def test_the_screen_goes_back_with_a_store_that_lost_its_last_events(
    service, redis_server, ludo
):
    with (
        Relay(service) as relay,
        redis.Redis.from_url(redis_server.url) as store,
        dicehall.Client(relay.address) as client,
    ):
        earlier = {key: store.dump(key) for key in store.scan_iter(f"*{ludo.id}*")}
        async with sitting_at(PlayApp(client, client.get_game(ludo.id))) as sitter:
            await sitter.press("2", "enter")
            await sitter.sees("Green to roll")
            store.delete(*store.scan_iter(f"*{ludo.id}*"))
            for key, value in earlier.items():
                store.restore(key, 0, value)
            relay.cut()
            await sitter.sees("Red to roll")
            assert "roll 2" not in sitter.text


async def test_a_replaced_token_ends_the_screen_with_the_services_error(service, client):
    game = client.create_trictrac()
    with dicehall.Client(service.address, token=game.seat_tokens[0]) as seated:
        app = PlayApp(seated, seated.get_game(game.id), seat=0)
        async with sitting_at(app) as sitter:
            client.update_seat(game.id, 0, "cy")
            await sitter.until(lambda: app.return_value)
    assert isinstance(app.return_value, dicehall.BadCredentials)


async def test_a_replay_steps_both_ways(client, ludo):
    ludo.roll(6).act(dicehall.ludo_move(0)).roll(4).act(dicehall.ludo_move(0)).resign(1)
    async with sitting_at(ReplayApp(client, ludo, delay_s=0)) as sitter:
        await sitter.sees("Game over")
        for key, version, progress in [
            ("left", 4, "4"),
            ("up", 3, "0"),
            ("up", 1, "yard"),
            ("right", 2, "0"),
            ("home", 0, "yard"),
            ("down", 1, "yard"),
            ("end", 5, "4"),
        ]:
            await sitter.press(key)
            await sitter.sees(f" {version} of 5")
            assert f"R1:{progress} " in sitter.text
            assert ("R1+4" in sitter.text) == (version >= 4)
