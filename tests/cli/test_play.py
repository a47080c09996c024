import re
import signal

import pytest
import redis

from dicehall import v1
from dicehall_server.runtime.local_redis import local_redis
from dicehall_server.storage.redis.keys import Keys
from tests.cli.command import SHORT_LUDO, complaint, on_terminal, output, read_until


def test_the_demo_plays_both_games_whatever_the_serve_variables_say(run, tmp_path):
    variables = {"DICEHALL_REDIS_URL": "nonsense", "DICEHALL_LISTEN": "x", "TMPDIR": str(tmp_path)}
    text = output(run("demo", env=variables))
    assert re.search(
        r"Ludo.*Game over: \w+ wins.*Tric-Trac.*Game over: . \w+ wins", text, re.DOTALL
    )
    assert "\x1b" not in text
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(("sent", "code"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_a_private_service_ends_with_its_command(start, kept_games, sent, code):
    process = start("play", "ludo")
    read_until(process.stdout, "help, quit")
    process.send_signal(sent)
    assert process.wait(30) == code
    assert process.stderr.read() == ""  # The service shares this pipe, so it too has ended.
    assert len(list(kept_games.iterdir())) == 1


def test_a_pipe_plays_a_whole_game_against_a_bot(cli, client, game_id):
    words = ["play", "ludo", "--players", 2, *SHORT_LUDO, "--game-id", game_id]
    text = output(cli(*words, stdin="1\n" * 3000))
    game = client.get_game(game_id)
    assert f"Game over: {['Red', 'Green'][game.winner]} wins." in text
    told = re.findall(r"^ *(\d+) (?:Red|Green) ", text, re.MULTILINE)
    assert told == [str(version) for version in range(1, game.version + 1)]


def test_people_share_a_keyboard_and_a_mistake_asks_again(cli, client, game_id):
    lines = ["roll 5 3", "in/5", "what", "help", "IN/3", "", "roll 1 1", "in/1 in/1 1/2 1-2"]
    words = ["play", "trictrac", "--dice-mode", "caller", "--game-id", game_id]
    text = output(cli(*words, stdin="\n".join(lines)))
    assert "Impossible action provided" in text
    assert "'what' is not a move" in text
    assert f"dicehall resume {game_id} --server " in text
    white, black = client.get_game(game_id).state.tric_trac.sides
    assert (white.points[:5], black.points[:5]) == ([0, 0, 1, 0, 1], [0, 2, 0, 0, 0])


def test_play_stops_when_its_last_person_resigns(cli):
    assert "Red (resigned)" in output(cli("play", "ludo", "--bot-delay", 10, stdin="resign\n"))


def test_a_number_typed_after_the_game_changed_is_not_played(start, service, client, game_id):
    flags = ["--bots", 0, "--game-id", game_id, "--server", service.address]
    process = start("play", "trictrac", *flags)
    read_until(process.stdout, "help, quit")
    client.get_game(game_id).roll()
    with process.stdin:
        print("1", file=process.stdin)
    assert "that was not played" in process.stdout.read()
    assert client.get_game(game_id).version == 1


@pytest.mark.parametrize(("key", "expected_code"), [("q", 0), ("\x03", 130)])
def test_play_gives_a_terminal_back_and_says_how_to_go_on(service, key, expected_code):
    words = ["play", "ludo", "--server", service.address]
    code, written = on_terminal(*words, script=[("Your move.", key)])
    assert code == expected_code
    assert re.search(r"\x1b\[\?1049h.*\x1b\[\?1049l.*to roll.*dicehall resume", written, re.DOTALL)


def test_a_private_game_outlives_a_kill_and_goes_when_it_ends(start, run, kept_games):
    process = start("play", "trictrac", "--dice-mode", "caller", "--game-id", "friday")
    print("roll 5 3\nin/3", file=process.stdin, flush=True)
    read_until(process.stdout, "White to play 5")
    process.kill()
    assert process.stderr.read() == ""  # The service shares this pipe, so it too has ended.
    assert "dicehall resume friday" in complaint(run("play", "ludo", "--game-id", "friday"))
    assert "The latest are: friday" in complaint(run("resume", "monday"))
    text = output(run("resume", stdin="hint\nresign\n"))
    assert re.search(r"White to play 5.*Best first: [\d.]+% .*Black wins", text, re.DOTALL)
    assert list(kept_games.iterdir()) == []


def test_resume_keeps_a_game_that_a_newer_release_stored(run, kept_games):
    output(run("play", "ludo", "--game-id", "friday"))
    with local_redis(kept_games / "friday") as url, redis.Redis.from_url(url) as store:
        store.hset(Keys("dicehall").of("friday").game("friday"), "format", 99)
    result = run("resume")
    assert (result.returncode, "format 99" in result.stderr) == (1, True)
    assert (kept_games / "friday").is_dir()


def test_a_private_service_that_cannot_start_says_whose_flag_it_names(run, kept_games):
    with local_redis(kept_games / "friday"):
        line = complaint(run("resume"))
    assert re.search(r"another dicehall is using .*--data-dir. That flag is for `dicehall se", line)
    assert (kept_games / "friday").is_dir()


def test_resume_clears_away_a_folder_whose_game_never_began(run, kept_games):
    (kept_games / "friday").mkdir(parents=True)
    assert "no game friday" in complaint(run("resume"))
    assert list(kept_games.iterdir()) == []


def test_a_game_on_a_service_is_resumed_by_its_id(cli, ludo):
    assert "dicehall list" in complaint(cli("resume"))
    output(cli("resume", ludo.id, stdin="roll 6\nr2\n"))
    assert ludo.refresh().state.ludo.tokens[1].progress == 0


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("resume", "No game is kept"),
        ("play ludo --game-id ../up", "--game-id takes"),
        ("play ludo --bots 9", "--bots must be"),
    ],
)
def test_a_game_that_cannot_begin_leaves_no_folder(run, kept_games, words, expected):
    assert expected in complaint(run(*words.split()))
    assert list(kept_games.parent.glob("*/*")) == []


def test_expert_is_a_level_wherever_a_bot_is_chosen(cli, client, game_id):
    flags = "--bots 1 --level expert --turn-timeout 90 --replace-with expert"
    output(cli("new", "trictrac", "--game-id", game_id, *flags.split()))
    game = client.get_game(game_id).proto
    assert game.seats[1].bot == game.settings.clock.replace_with == v1.BOT_LEVEL_EXPERT
