"""The table before a game and after it: by command, line by line, and on the full screen."""

import json
import re
import shlex
from contextlib import ExitStack

import pytest

import dicehall
from dicehall import open_seat, v1
from dicehall_cli.session.fullscreen.app import WatchApp
from dicehall_cli.session.fullscreen.play import PlayApp
from tests.cli.command import complaint, on_terminal, output, read_until
from tests.cli.sitter import sitting_at

NASTY = "[red]\x1b[2J"


@pytest.fixture
def bearer(service):
    """Gives a client that has this token."""
    with ExitStack() as stack:
        yield lambda token: stack.enter_context(
            dicehall.Client(service.address, token=token, timeout=20)
        )


@pytest.fixture
def room(client):
    seats = ["ann", open_seat(), open_seat()]
    return client.create_ludo(seats=seats, wait=300, allow_rematch=True, bot_delay=10)


def tokens_in(text):
    return [shlex.split(line)[0] for line in re.findall(r"^  dicehall join (.*)", text, re.M)]


def say(process, line):
    print(line, file=process.stdin, flush=True)


def test_a_table_is_run_one_command_at_a_time(cli, start, service, client, game_id):
    flags = "--player-id ann --open-seats 3 --wait 300 --if-missing bot --announce-seats"
    label = "--label", f"room={game_id}"
    made = output(cli("new", "ludo", "--game-id", game_id, *flags.split(), *label))
    assert [token.split(".")[2] for token in tokens_in(made)] == ["0", "i", "s"]
    assert "Waiting for players: 0 of 4 are here. Deadline: " in made
    assert "If time runs out, bots take the seats" in made
    assert made.count("open seat\n") == 3

    invitation = {"DICEHALL_TOKEN": tokens_in(made)[1]}
    sat = output(cli("sit", game_id, "--name", NASTY, env=invitation))
    assert dicehall.read_token(*tokens_in(sat))[:2] == (game_id, 1)
    reply = json.loads(output(cli("sit", game_id, "--player-id", "cy", "--json")))
    assert dicehall.read_token(reply["seatToken"]).seat == reply["seat"] == 2
    assert "(not here) ann" in sat
    assert "(2 of 4 are here)" in output(cli("list", "--status", "waiting", *label))
    assert "has not started" in complaint(cli("act", game_id, "1"))
    assert "`dicehall start`" in complaint(cli("act", game_id, "roll", "--seat", 0))
    assert "(here) ann" in output(cli("ready", game_id, env={"DICEHALL_TOKEN": tokens_in(made)[0]}))
    shown = output(cli("show", game_id))
    assert re.search(r"^0:0[0-5]:\d\d left\.$", shown, re.M)
    assert "Red to roll." in output(cli("start", game_id))

    history = output(cli("replay", game_id))
    assert re.findall(r"^ +\d (.*)", history, re.M)[:5] == [
        r"Green   taken by [red]\x1b[2J",
        "Yellow  taken by cy",
        "Red     is ready",
        "Blue    to casual bot",
        "the game starts",
    ]
    feed = start("feed", "--server", service.address, *label)
    assert r"seats: waiting  ann, [red]\x1b[2J, open seat, open seat" in feed.stdout.readline()
    assert "cy, casual bot" in read_until(feed.stdout, "seats: playing")
    assert "\x1b" not in sat + shown + history


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("new ludo --open-seats 1", "needs --wait"),
        ("new ludo --open-seats 4 --bots 1 --wait 9", "from 0 to 3"),
        ("ready any", "Say who is ready"),
        ("rematch any", "your seat's token"),
        ("signal any hello", "your seat's token"),
    ],
)
def test_what_is_missing_is_named(cli, words, cause):
    assert cause in complaint(cli(*words.split()))


def test_rematch_and_signal_take_a_seats_token(cli, start, service, client):
    game = client.create_trictrac(seats=["ann", "bo"], allow_rematch=True)
    ann = {"DICEHALL_TOKEN": game.seat_tokens[0]}
    watcher = start("watch", game.id, "--server", service.address)
    read_until(watcher.stdout, "to roll.")
    game.roll()
    read_until(watcher.stdout, "roll")  # So its watch is open.
    assert output(cli("signal", game.id, "good_game", env=ann)) == ""
    assert read_until(watcher.stdout, "says") == "○ White (ann) says good game\n"
    game.resign(0)
    assert watcher.wait(30) == 0

    asked = output(cli("rematch", game.id, env=ann))
    following = game.refresh().next_game_id
    assert dicehall.read_token(*tokens_in(asked))[:2] == (following, 1)
    assert f"rematch of {game.id}" in asked
    assert f"next game {following}" in output(cli("show", game.id))


def test_a_game_that_was_called_off_is_printed_as_such(cli, client, tmp_path):
    game = client.create_ludo(seats=["ann", "bo", open_seat()], wait=300).ready(0).start()
    file = tmp_path / "game.json"
    file.write_bytes(client.export_game(game.id))
    for words in ("replay", file), ("analyze", file), ("analyze", game.id):
        text = output(cli(*words))
        assert "it was called off" in text
        assert not re.search("Ranking|luck", text)
    verdict = cli("verify", file)
    assert "Events that follow the rules: 2" in verdict.stdout
    assert "the game has no rolls" in complaint(verdict)


def test_the_analysis_leaves_out_a_seat_that_never_came(cli, client):
    game = client.create_ludo(seats=["ann", "bo", "late"], wait=300, if_missing="forfeit")
    game.ready(0).ready(1).start().roll().resign(0)
    assert re.findall(r"^\w+ \((\w+)\) ", output(cli("analyze", game.id)), re.M) == ["ann", "bo"]


def test_two_people_go_from_an_invitation_to_a_second_game(start, service, client, room):
    server = "--server", service.address
    host = start("join", room.seat_tokens[0], *server)
    read_until(host.stdout, "Type start to begin now")
    guest = start("join", room.invite_token, "--name", "Bob", *server)
    assert "left." in read_until(guest.stdout, "You are Green. Waiting.")
    read_until(host.stdout, "2 of 3 are here")
    say(guest, "start")
    read_until(guest.stdout, "only the first person")
    say(guest, "say good luck")
    assert read_until(host.stdout, "says") == "Green (Bob) says good luck\n"
    say(host, "start")
    read_until(guest.stdout, "the game starts")

    room.cancel()
    read_until(host.stdout, "Type again to play again")
    say(host, "again")
    read_until(guest.stdout, "Another player wants to play again")
    say(guest, "again")
    read_until(guest.stdout, "You are Red. Your move.")
    say(guest, "roll\nquit")
    assert guest.wait(30) == 0
    following = client.get_game(room.refresh().next_game_id)
    assert [seat.display_name or seat.player_id for seat in following.seats] == ["Bob", "", "ann"]
    assert any(event.action.HasField("roll") for event in client.events(following.id))
    told = map(dicehall.read_token, tokens_in(guest.stderr.read()))
    assert [claim[:2] for claim in told] == [(room.id, 1), (following.id, 0)]


def test_a_guest_who_resigns_frees_the_seat_and_a_late_one_watches(cli, start, service, room):
    left = cli("join", room.invite_token, stdin="resign\n")
    assert left.returncode == 0
    assert [seat.open for seat in room.refresh().seats] == [False, True, True]
    room.ready(0).start()
    late = start("join", room.invite_token, "--server", service.address)
    assert "you are watching" in late.stderr.readline()
    read_until(late.stdout, "Red to roll")


def test_resume_says_that_the_people_at_the_keyboard_are_ready(cli, client):
    game = client.create_trictrac(wait=300)
    assert "White to roll" in output(cli("resume", game.id, stdin="quit\n"))


def test_a_terminal_asks_for_a_name_and_follows_a_rematch(service, client):
    game = client.create_trictrac(seats=[open_seat(), dicehall.bot()], wait=300, allow_rematch=True)
    script = [("Your name: ", "Zoë\n"), ("Your move", "x"), ("Resign for", "y")]
    script += [("Press a", "a"), ("\x1b[?1049h", ""), ("version", "q")]
    code, written = on_terminal(
        "join", game.invite_token, "--server", service.address, script=script
    )
    following = client.get_game(game.refresh().next_game_id)
    assert (code, following.seats[1].display_name) == (0, "Zoë")
    assert f"dicehall join dh1.{following.id}.1." in written.rpartition("\x1b[?1049l")[2]


async def test_the_host_fills_a_table_starts_it_and_plays_again(client, bearer, room):
    ann = bearer(room.seat_tokens[0])
    ann.get_game(room.id).ready()
    async with sitting_at(PlayApp(ann, ann.get_game(room.id), seat=0)) as sitter:
        await sitter.sees("left  Waiting for players: 1 of 3 is here. You are Red.")
        await sitter.sees("it is called off.")
        guest = bearer(client.join_game(room.id, display_name=NASTY).seat_token)
        await sitter.sees(r"(here) [red]\x1b[2J")
        guest.send_signal(room.id, "hello")
        await sitter.sees("says hello")
        await sitter.press("e")
        await sitter.sees("Say to the table")
        await sitter.press("5")
        await sitter.sees("says good game")
        await sitter.click("start with bots")
        await sitter.sees("Your move.")
        room.cancel()
        await sitter.sees("Press a to play again.")
        following = guest.rematch(room.id)
        await sitter.sees("Another player wants a rematch.")
        sitter.app.action_play_again()
        await sitter.until(lambda: sitter.app.session.next_token)
    assert dicehall.read_token(sitter.app.session.next_token)[:2] == (following.id, 2)
    assert client.get_game(following.id).state.status == v1.GAME_STATUS_ACTIVE


async def test_a_guest_cannot_start_and_leaves_the_screen_with_the_seat(client, bearer, room):
    guest = bearer(client.join_game(room.ready(0).id).seat_token)
    app = PlayApp(guest, guest.get_game(room.id), seat=1)
    async with sitting_at(app) as sitter:
        await sitter.sees("give up seat")
        assert "start with bots" not in sitter.text
        await sitter.press("s", "x")
        await sitter.sees("Give up your seat as Green?")
        app.screen.dismiss(True)
        await sitter.until(lambda: app.session.has_withdrawn)
    assert app.return_value is None
    assert room.refresh().seats[1].open


async def test_a_spectator_sees_a_table_called_off(client):
    game = client.create_trictrac(seats=["ann", "bo"], wait=300).ready(0)
    async with sitting_at(WatchApp(client, game.refresh())) as sitter:
        await sitter.sees("(not here) bo")
        game.start()
        await sitter.sees("it was called off, as not everyone came")
