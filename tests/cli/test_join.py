import re
import shlex
from concurrent.futures import ThreadPoolExecutor

import pytest

from dicehall import v1
from tests.cli.command import SHORT_LUDO, complaint, on_terminal, output, read_until
from tests.harness import wait_until


def test_two_processes_play_each_other_from_the_lines_that_new_prints(cli, run, client, game_id):
    text = output(cli("new", "ludo", "--players", 2, *SHORT_LUDO, "--game-id", game_id))
    lines = [shlex.split(line) for line in re.findall(r"^  dicehall (join .*)", text, re.MULTILINE)]
    assert len(lines) == 3
    with ThreadPoolExecutor() as pool:
        *players, spectator = pool.map(lambda words: output(run(*words, stdin="1\n" * 3000)), lines)
    game = client.get_game(game_id)
    for seen in [*players, spectator]:
        assert f"Game over: {['Red', 'Green'][game.winner]} wins." in seen
    for seen in players:
        told = [int(n) for n in re.findall(r"^ *(\d+) (?:Red|Green) ", seen, re.MULTILINE)]
        assert told == list(range(told[0], game.version + 1))
        assert "not played" not in seen


def test_new_sets_the_clock_and_invites_no_bot(cli, client, game_id):
    flags = "--turn-timeout 90 --on-timeout auto-play --max-timeouts 0 --replace-with random"
    more = "--start-delay 7 --idle-timeout 0 --announce-turns --bots 1"
    text = output(cli("new", "trictrac", "--game-id", game_id, *flags.split(), *more.split()))
    twin = client.create_trictrac(
        turn_timeout=90,
        max_timeouts=0,
        replace_with="random",
        start_delay=7,
        idle_timeout=0,
        announce_turns=True,
    )
    assert client.get_game(game_id).proto.settings == twin.proto.settings
    assert re.findall(rf"join dh1\.{game_id}\.(.)", text) == ["0", "s"]
    assert "Deadline: " in text


def test_a_clock_runs_out_while_the_prompt_waits(start, service, client):
    game = client.create_ludo(2, wait=600, turn_timeout=3, on_timeout="forfeit")
    process = start("join", game.seat_tokens[0], "--server", service.address)
    wait_until(lambda: game.refresh().seats[0].ready, 60)
    read_until(process.stdout, "You are ")
    game.ready(1)  # The clock starts only now, however long the command took to start.
    assert "left." in read_until(process.stdout, "Your move.")
    rest = process.stdout.read()
    assert "resign (timeout)" in rest
    assert "Your time ran out." in rest
    assert re.search(r"Game over \(timed out\): .* wins\.", rest)
    assert (process.wait(30), process.stderr.read()) == (0, "")


def test_a_replaced_token_ends_the_prompt_and_says_what_to_do(start, service, client):
    game = client.create_trictrac()
    process = start("join", game.seat_tokens[0], "--server", service.address)
    read_until(process.stdout, "Your move.")
    client.update_seat(game.id, 0, "cy")
    assert process.wait(30) == 1
    assert "ask for a new one" in process.stderr.read()


def test_a_plain_terminal_refuses_a_move_out_of_turn_but_takes_a_resignation(service, client):
    game = client.create_trictrac()
    words = ["join", game.seat_tokens[1], "--server", service.address]
    code, written = on_terminal(*words, "--plain", script=[("Waiting.", "roll\nresign\n")])
    assert code == 0
    assert re.search(r"not your move.*resigned", written, re.DOTALL)
    assert "\x1b[?1049h" not in written
    assert (game.refresh().version, game.refresh().winner) == (1, 0)


def test_leaving_the_full_screen_says_how_to_come_back(service, client):
    words = ["join", client.create_trictrac().seat_tokens[1], "--server", service.address]
    code, written = on_terminal(*words, script=[("You are ", "q")])
    assert code == 0
    assert "the same `dicehall join`" in written.partition("\x1b[?1049l")[2]


def test_json_goes_with_a_token_from_the_environment(cli, client):
    game = client.create_trictrac()
    result = cli("join", "--json", env={"DICEHALL_TOKEN": game.seat_tokens[0]}, stdin="resign\n")
    assert '"END_REASON_RESIGNED"' in result.stdout.splitlines()[-1]
    assert game.refresh().outcome.reason == v1.END_REASON_RESIGNED


@pytest.mark.parametrize("token", ["my-secret", "dh1.game.0.my-secret"])
def test_a_bad_token_is_one_line_that_does_not_repeat_it(cli, token):
    line = complaint(cli("join", token))
    assert "token" in line
    assert "my-secret" not in line
