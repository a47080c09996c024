"""The Ludo modes, the traditional Tric-Trac rules and the table settings, on the command line."""

import pytest

import dicehall
from dicehall import v1
from dicehall_cli.render.screen import screen
from dicehall_cli.render.text import outcome_text
from dicehall_cli.session.fullscreen.draft import DraftMove
from dicehall_cli.session.fullscreen.play import PlayApp
from dicehall_cli.session.fullscreen.replay import ReplayApp
from tests.cli.command import complaint, output, read_until
from tests.cli.sitter import sitting_at
from tests.harness.tables import ludo_after_a_round


def ludo_at(client, progress, players=2, **options):
    steps = [*progress, *[-1] * (4 * players - len(progress))]
    start = v1.Position(ludo=v1.LudoState(tokens=[v1.LudoToken(progress=step) for step in steps]))
    return client.create_ludo(players, start=start, dice_mode="caller", **options)


def red_progress(game):
    return [token.progress for token in game.refresh().state.ludo.tokens[:4]]


@pytest.fixture
def lost_seat(client):
    """Red's seat went to a bot, which has rolled. Two slow bots now play."""
    game = ludo_after_a_round(
        client,
        ["ann", dicehall.bot("random")],
        turn_timeout=0.1,
        on_timeout="forfeit",
        replace_with="random",
        allow_return=True,
        bot_delay=1,
    )
    for update in game.watch():
        if any(event.seat == 0 and event.cause == v1.CAUSE_BOT for event in update.events):
            return game
    raise AssertionError("The bot never rolled.")


def test_new_takes_every_ludo_rule(cli, client, game_id):
    flags = "--preset classic --partners --tokens-to-win 2 --start-on-board 1 --killed-to-start"
    output(cli("new", "ludo", "--game-id", game_id, "--kill-to-enter-home", *flags.split()))
    twin = client.create_ludo(
        4,
        preset="master",
        partners=True,
        tokens_to_win=2,
        start_on_board=1,
        killed_to_start=True,
    )
    assert client.get_game(game_id).proto.rules == twin.proto.rules


def test_a_bonus_of_zero_stands_and_implies_points(cli, client, game_id):
    flags = "--preset classic --goal-bonus 0"
    output(cli("new", "ludo", "--game-id", game_id, *flags.split()))
    rules = client.get_game(game_id).proto.rules.ludo
    assert rules.points == v1.LudoPoints(goal_bonus=0)


def test_new_shows_lives_and_the_bank_and_import_takes_settings(cli, client, game_id):
    rules = "--opposite-doubles --roll-again --enter-all-first"
    clock = "--turn-timeout 900 --on-timeout skip --count-whole-game --bank 120"
    text = output(cli("new", "trictrac", "--game-id", game_id, *f"{rules} {clock}".split()))
    assert text.count("(3 lives, bank 2:00)") == 2
    game = client.get_game(game_id).proto
    assert game.rules.tric_trac == v1.TricTracRules(
        opposite_doubles=True, roll_again=True, enter_all_first=True
    )
    assert game.settings.clock.on_timeout == v1.ON_TIMEOUT_SKIP
    saved = client.export_game(game_id).decode()
    output(cli("import", "-", "--game-id", f"{game_id}-kept", stdin=saved))
    output(cli("import", "-", "--game-id", f"{game_id}-auto", "--auto-move", stdin=saved))
    assert client.get_game(f"{game_id}-kept").proto.settings == game.settings
    assert client.get_game(f"{game_id}-auto").proto.settings.auto_move


@pytest.mark.parametrize(
    ("flags", "named"),
    [("--partners --players 2", "partners"), ("--bank 5", "turn_timeout")],
)
def test_flags_that_do_not_go_together_are_one_line(cli, flags, named):
    assert named in complaint(cli("new", "ludo", *flags.split()))


def test_a_timed_points_game_for_pairs_is_played_replayed_and_verified(cli, client, game_id):
    rules = "--preset points --partners --turn-limit 3 --kill-bonus 20"
    table = f"--auto-move --time-limit 3600 --turn-timeout 900 --game-id {game_id}"
    text = output(cli("play", "ludo", *f"{rules} {table}".split(), stdin="1\n" * 200))
    game = client.get_game(game_id)
    for words in "3 turns left for Red", "Game: ", "  Ends ", "(forced)", "Game over (turn limit)":
        assert words in text
    red, green, yellow, blue = game.scores
    replayed = output(cli("replay", game_id))
    assert f"Red+Yellow {red + yellow} v Green+Blue {green + blue}" in replayed
    assert f"Red {red} pts" in replayed
    assert "newer release" not in replayed
    assert ": DICE VERIFIED" in output(
        cli("verify", "-", stdin=client.export_game(game_id).decode())
    )


def test_both_partners_are_named_as_winners(client):
    game = client.create_ludo(4, partners=True).resign(1)
    assert "Game over (resigned): Red and Yellow win." in screen(game.proto).plain
    assert outcome_text(game.outcome) == "seats 0 and 2 won (resigned)"


def test_rivals_with_the_top_score_share_the_win(client):
    game = client.create_ludo(2, preset="points", turn_limit=1, dice_mode="caller", auto_move=True)
    assert "Last turn for Red" in screen(game.proto).plain
    game = game.roll(3).roll(3)
    assert "Game over (turn limit): Red and Yellow share the win." in screen(game.proto).plain
    assert outcome_text(game.outcome) == "seats 0 and 1 shared the win (turn limit), scores 3 3"


def test_watch_tells_of_skipped_turns_and_of_time_running_out(cli, client):
    game = ludo_after_a_round(
        client,
        rules={"points": True},
        turn_timeout=0.1,
        on_timeout="skip",
        max_timeouts=0,
        time_limit=3,
    )
    text = output(cli("watch", game.id, "--after-version", 0))
    for words in "loses the turn (timeout)", "stopped: time up", "Game over (time up)":
        assert words in text


def test_the_square_before_the_start_is_not_shown_as_past_the_goal(client):
    game = ludo_at(client, [50], kill_to_enter_home=True, auto_move=True).roll(1)
    assert red_progress(game)[0] == 57
    assert "R1:lap" in screen(game.proto).plain


def test_a_birth_and_a_lap_to_the_same_square_are_a_real_choice(client):
    game = ludo_at(client, [46], kill_to_enter_home=True).roll(6)
    draft = DraftMove(game)
    assert len({choice.route.target for choice in draft.choices}) == 1
    assert not draft.is_forced


@pytest.mark.parametrize(
    ("line", "progress"),
    [
        ("roll 3 6", [3, -1]),
        ("roll 3 6 R1+6 born R1+3", [3, -1]),
        ("roll 3 6 R2+6 R2", [-1, 3]),
        ("roll 6 6 R2+6", [-1, 0]),
    ],
)
def test_auto_move_neither_doubles_nor_loses_a_typed_move(cli, client, line, progress):
    game = ludo_at(client, [], auto_move=True)
    output(cli("act", game.id, line))
    assert red_progress(game)[:2] == progress


def test_a_typed_line_may_hold_a_forced_trictrac_move(cli, client):
    game = client.create_trictrac(dice_mode="caller", auto_move=True)
    output(cli("act", game.id, "roll 3 5 in/3 in/5"))
    assert game.refresh().state.tric_trac.sides[0].points[:5] == [0, 0, 1, 0, 1]


async def test_a_draft_with_a_forced_move_is_taken_back_or_stored_once(client):
    game = ludo_at(client, [], auto_move=True).roll(6, 6, 3)
    async with sitting_at(PlayApp(client, game)) as sitter:
        await sitter.press("2")
        await sitter.press("u")
        assert game.refresh().version == game.version
        while sitter.app.game.version == game.version:
            await sitter.press("enter")
    moves = [event.action.ludo_move.die_index for event in list(client.events(game.id))[1:]]
    assert sorted(moves) == [0, 1, 2]


async def test_the_full_screen_tells_of_a_forced_move_and_explains_the_table(client):
    clock = {"turn_timeout": 900, "on_timeout": "skip", "time_limit": 3600}
    game = client.create_ludo(
        4, preset="points", partners=True, dice_mode="caller", auto_move=True, **clock
    )
    async with sitting_at(PlayApp(client, game), size=(80, 50)) as sitter:
        await sitter.press("4", "enter")
        for words in "played for you: R1+4", "Red+Yellow 4 v Green+Blue 0", "Game: ":
            await sitter.sees(words)
        await sitter.press("r")
        for words in "plus 56 for each", "ends after 1:00:00", "you lose the turn":
            await sitter.sees(words)
    assert game.refresh().version == 2
    async with sitting_at(ReplayApp(client, game, 0.01)) as sitter:
        await sitter.sees("R1+4 (forced)")


def took_seat_back(client, game):
    events = client.events(game.id)
    return any(e.HasField("seat_change") and e.cause == v1.CAUSE_PLAYER for e in events)


def test_act_takes_a_seat_back(cli, client, lost_seat):
    assert "--seat" in complaint(cli("act", lost_seat.id, "back"))
    assert "takes the seat back" in output(cli("act", lost_seat.id, "back", "--seat", 0))


def test_join_says_how_to_take_a_seat_back_and_does(start, service, client, lost_seat):
    process = start("join", lost_seat.seat_tokens[0], "--server", service.address)
    read_until(process.stdout, "Type back")
    print("back\nquit", file=process.stdin, flush=True)
    process.wait(60)
    assert took_seat_back(client, lost_seat)


def test_the_shared_prompt_takes_a_seat_back(cli, client, lost_seat):
    assert "Type back" in output(cli("resume", lost_seat.id, stdin="back\n"))
    assert took_seat_back(client, lost_seat)


async def test_a_key_takes_a_seat_back(client, lost_seat):
    async with sitting_at(PlayApp(client, lost_seat, seat=0)) as sitter:
        await sitter.sees("take seat back")
        await sitter.press("b")
    assert took_seat_back(client, lost_seat)
