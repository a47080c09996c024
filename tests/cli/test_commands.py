import json
import re
import signal

import pytest
from google.protobuf.json_format import Parse

import dicehall
from dicehall import v1
from tests.cli.command import complaint, on_terminal, output, read_until
from tests.harness import free_port


def test_new_sends_its_rules_and_its_table(cli, client, game_id):
    flags = "--players 3 --safe-squares --born-on 1 6 --dice-count 2 --bots 1 --level random"
    table = "--name Ann --name Bob --player-id a --label room=a=b --bot-delay 2"
    text = output(
        cli("new", "ludo", *flags.split(), *table.split(), "--game-id", game_id, "--json")
    )
    game = client.get_game(game_id).proto
    assert Parse(text, v1.CreateGameResponse()).game == game
    assert game.rules.ludo == v1.LudoRules(
        player_count=3, safe_squares=True, born_on=[1, 6], dice_count=2
    )
    assert [(seat.display_name, seat.player_id, seat.bot) for seat in game.seats] == [
        ("Ann", "a", 0),
        ("Bob", "", 0),
        ("", "", v1.BOT_LEVEL_RANDOM),
    ]
    assert (game.labels, game.settings.bot_delay.seconds) == ({"room": "a=b"}, 2)
    assert json.loads(text)["game"]["state"]["version"] == 0


def test_the_command_that_new_suggests_plays_once(run, cli, client):
    text = output(cli("new", "trictrac", "--all-home-to-bear-off"))
    _, *words = re.search(r"^dicehall act .*", text, re.MULTILINE)[0].split()
    assert re.match(r" +1 ○ White roll \d \d", output(run(*words)))
    assert "Nothing was played" in complaint(cli(*words))
    game = client.get_game(words[1])
    assert (game.version, game.proto.rules.tric_trac.all_home_to_bear_off) == (1, True)


def test_a_number_plays_the_move_that_show_listed(cli, ludo):
    ludo.roll(6)
    assert "3) R3+6 born" in output(cli("show", ludo.id))
    assert "R3+6 born" in output(cli("act", ludo.id, 3)).splitlines()[0]
    assert [token.progress for token in ludo.refresh().state.ludo.tokens[:4]] == [-1, -1, 0, -1]


def test_one_act_plays_a_roll_and_its_moves_with_a_die_for_each(cli, ludo):
    words = ["roll", 6, 3, 3, "R2+6", "r2+3", "R2", "--player-id", "ann", "--json"]
    reply = Parse(output(cli("act", ludo.id, *words)), v1.ActResponse())
    assert len(reply.events) == 4
    assert ludo.refresh().state.ludo.tokens[1].progress == 6


def test_validate_only_stores_nothing(cli, ludo):
    text = output(cli("act", ludo.id, "roll", 6, "R1", "--validate-only"))
    assert "R1:0" in text
    assert "nothing was stored" in text
    assert ludo.refresh().version == 0


def test_a_seat_resigns_out_of_turn(cli, ludo):
    assert "Game over (resigned): Red wins." in output(cli("act", ludo.id, "resign", "--seat", 1))


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("R1+3", "Impossible action provided"),
        ("R1+6 R2+3", "Impossible action provided"),
        ("roll 2", "Unexpected action type"),
        ("R1+5", "R1+3 or R1+6"),
        ("9", "Choose from 1 to 4"),
        ("1 1", "Only the first move can be a number"),
        ("sideways", "R1+4"),
        ("resign", "--seat or --player-id"),
        ("1 --seat 1", "turn"),
        ("1 --seat 99999999999", "seat"),
        ("1 --expected-version 0", "at version 1, not 0"),
        ("", "Say what to play"),
    ],
)
def test_a_refused_act_says_why_and_changes_nothing(cli, ludo, words, expected):
    ludo.roll(6, 3)
    assert expected in complaint(cli("act", ludo.id, *words.split()))
    assert ludo.refresh().version == 1


@pytest.mark.parametrize(
    ("words", "code", "expected"),
    [
        ("show no-such-game", 1, "dicehall new"),
        ("watch no-such-game --json", 1, "dicehall new"),
        ("show", 2, "GAME"),
        ("act a-game roll --version 3", 2, "--version"),
        ("new chess", 2, "chess"),
        ("new ludo --players 7", 2, "--players"),
        ("new ludo --bots 5", 1, "--bots"),
        ("new ludo --label room", 1, "KEY=VALUE"),
        ("new ludo --bot-delay nan", 1, "bot_delay"),
        ("new trictrac --bots 2 --name Ann", 1, "named"),
        ("health --timeout 0", 1, "--timeout"),
        ("health --token é", 1, "--token"),
    ],
)
def test_a_mistake_is_one_line(cli, words, code, expected):
    assert expected in complaint(cli(*words.split()), code)


def test_no_service_is_one_line_that_says_how_to_start_one(run):
    result = run("show", "a", "--server", f"127.0.0.1:{free_port()}", "--timeout", 0.2)
    assert "dicehall serve" in complaint(result)


def test_version_is_the_games_in_show_and_the_programs_elsewhere(cli, ludo):
    ludo.act(dicehall.roll(6), dicehall.ludo_move(0))
    text = output(cli("show", ludo.id, "--version", 1))
    assert "version 1" in text
    assert "R1:yard" in text
    assert re.fullmatch(r"\d+\.\d+\.\d+\n", output(cli("--version")))


def test_names_stay_text(cli, client):
    names = ["[red]:smile:[/]", "\x1b[2J\n\u202e\x9b"]
    game = client.create_ludo(2, seats=[v1.Seat(display_name=name) for name in names])
    text = output(cli("show", game.id))
    assert names[0] in text
    assert r"\x1b[2J\n\u202e\x9b" in text
    assert output(cli("show", game.id, "--json")).isascii()


@pytest.mark.parametrize("kind", ["ludo", "trictrac"])
def test_an_ascii_output_gets_the_same_board_in_ascii(cli, game_id, kind):
    rich = output(cli("new", kind, "--game-id", game_id, "--name", "Zoë"))
    plain = output(cli("show", game_id, env={"PYTHONIOENCODING": "ascii"}, encoding="ascii"))
    board = rich.partition("\n\n")[0]
    assert list(map(len, plain.splitlines())) == list(map(len, board.splitlines()))
    assert "?" not in plain.replace("Zo?", "")


def test_watch_names_the_dice_of_a_roll_that_began_before_it(start, service, ludo):
    game = ludo.roll(6, 3)
    process = start("watch", game.id, "--server", service.address)
    read_until(process.stdout, "Red to play 6 3")
    game.act(dicehall.ludo_move(0, 0), dicehall.ludo_move(0, 1)).resign(1)
    lines = process.stdout.read().splitlines()
    assert [line.split() for line in lines[:3]] == [
        ["2", "Red", "R1+6", "born"],
        ["3", "Red", "R1+3"],
        ["4", "Green", "resign"],
    ]
    assert process.wait() == 0


def test_watch_and_replay_print_every_event_once(cli, client):
    game = client.create_ludo(2, seats=[dicehall.bot()] * 2, bot_delay=0, tokens_to_win=1)
    updates = output(cli("watch", game.id, "--after-version", 0, "--json")).splitlines()
    events = list(client.events(game.id))
    assert [e for line in updates for e in Parse(line, v1.WatchGameResponse()).events] == events
    replayed = output(cli("replay", game.id, "--json")).splitlines()
    assert [Parse(line, v1.GameEvent()) for line in replayed] == events
    told = re.findall(r"^ *(\d+) (?:Red|Green) ", output(cli("replay", game.id)), re.MULTILINE)
    assert told == [str(event.version) for event in events]


@pytest.mark.parametrize("words", ["replay --delay 0", "watch --after-version 0"])
def test_a_terminal_gets_the_full_screen_in_colour(service, ludo, words):
    ludo.roll(6).resign(0)
    command, *flags = words.split()
    script = [("Game over", "q")]
    code, written = on_terminal(
        command, ludo.id, *flags, "--server", service.address, script=script
    )
    assert code == 0
    assert re.search(r"\x1b\[\?1049h.*8;5;160.*Game over.*\x1b\[\?1049l", written, re.DOTALL)


def test_only_a_full_screen_loads_textual(cli, ludo):
    imports = cli("watch", ludo.resign(0).id, env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert "dicehall_cli.render.event_log" in imports
    assert "textual" not in imports


def test_hint_ranks_the_moves_and_its_command_plays_the_best(cli, client):
    game = client.create_trictrac(dice_mode="caller").roll(3, 3)
    best = client.suggest_actions(game.id).suggestions[0]
    _status, first, *_, command = output(cli("hint", game.id)).splitlines()
    assert first.split()[0] == f"{best.win_probability:.1%}"
    output(cli(*command.split()[1:]))
    assert [event.action for event in client.events(game.id, after_version=1)] == best.actions


def test_hint_asks_the_level_named_and_prints_json(cli, client, ludo):
    ludo.roll(6, 3)
    reply = Parse(
        output(cli("hint", ludo.id, "--level", "casual", "--json")), v1.SuggestActionsResponse()
    )
    assert reply == client.suggest_actions(ludo.id, level="casual")


def test_ctrl_c_ends_a_watch_quietly(start, service, ludo):
    process = start("watch", ludo.id, "--server", service.address, forked=False)
    read_until(process.stdout, "to roll")
    process.send_signal(signal.SIGINT)
    assert (process.wait(30), process.stderr.read()) == (130, "")


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_a_closed_pipe_ends_a_watch_quietly(start, service, ludo, flags):
    process = start("watch", ludo.id, "--server", service.address, *flags, forked=False)
    process.stdout.readline()
    process.stdout.close()
    ludo.roll(6)
    assert (process.wait(30), process.stderr.read()) == (141, "")
