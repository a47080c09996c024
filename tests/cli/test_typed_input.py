"""What people paste back, and what scripts pass by mistake."""

import random
import re

import pytest
from cyclopts import CycloptsError

from dicehall_cli.errors import Failure
from dicehall_cli.games.notation import read_action, split_phrases
from dicehall_cli.main import make_app
from dicehall_cli.render.screen import screen
from tests.cli.command import complaint, output


@pytest.mark.parametrize(
    ("kind", "rules", "remarks"),
    [
        ("ludo", {"born_on": range(1, 7)}, {"born", "born,", "kills", "ascends"}),
        ("trictrac", {}, {"hits"}),
    ],
)
def test_every_listed_move_reads_back_as_that_move(client, kind, rules, remarks):
    chance, seen = random.Random(1), set()
    game = getattr(client, f"create_{kind}")(dice_mode="caller", **rules)
    while not remarks <= seen:
        if game.legal_actions[0].HasField("roll"):
            game = game.roll(chance.randint(1, 6), chance.randint(1, 6))
            continue
        listing = screen(game.proto, with_moves=True).plain.removeprefix(screen(game.proto).plain)
        listed = re.split(r"\s+(?=\d+\))", listing.strip())
        assert len(listed) == len(game.legal_actions)
        for text in listed:
            _, notation, *words = text.split()
            seen.update(words)
            for typed in (text, " ".join([notation, *words])):
                (phrase,) = split_phrases(typed)
                assert read_action(phrase, game.proto) == read_action(notation.lower(), game.proto)
        game = game.act(chance.choice(game.legal_actions))


def test_a_kill_is_played_as_listed_and_refused_with_another_victim(cli, ludo):
    output(cli("act", ludo.id, "roll 6 1 R1+6 born R1+1 roll 1 R1"))
    output(cli("act", ludo.id, "roll 6 6 6 6 G1 G1 G1 G1 roll 1 G1"))
    ludo.refresh().roll(4)
    assert "R1+4 kills G1" in output(cli("show", ludo.id))
    assert "listed as 'R1+4 kills G1'" in complaint(cli("act", ludo.id, "R1+4", "kills", "G2"))
    assert "G1:yard" in output(cli("act", ludo.id, "R1+4", "kills", "G1"))


@pytest.mark.parametrize(
    "words",
    [
        "list --player-id",
        "list --label",
        "feed --label",
        "feed --cursor",
        "feed --cursor-file",
        "cancel a-game --uid",
        "delete a-game --uid",
        "act a-game roll --player-id",
        "new ludo --game-id",
        "import - --game-id",
    ],
)
def test_an_empty_filter_or_id_is_refused(cli, words):
    line = complaint(cli(*words.split(), ""), 2)
    assert words.split()[-1] in line
    assert "empty" in line


def test_an_empty_cursor_file_is_never_passed_over_in_silence(cli, start, service, tmp_path):
    (tmp_path / "cursor").write_text("\n")
    words = ["feed", "--json", "--cursor-file", tmp_path / "cursor", "--server", service.address]
    assert "is empty" in complaint(cli(*words))
    consumer = start(*words, "--from-now")
    assert "is empty" in consumer.stderr.readline()
    assert "cursor" in consumer.stdout.readline()


@pytest.mark.parametrize("seconds", ["999999999999", "inf", "nan"])
def test_a_timeout_past_the_limit_is_refused(cli, seconds):
    assert "--timeout" in complaint(cli("health", "--timeout", seconds))


def test_the_longest_timeout_works(cli, ludo):
    assert ludo.id in output(cli("export", ludo.id, "--timeout", 10**9))


_CLOCKS = "--turn-timeout --max-timeouts --start-delay --idle-timeout --bot-delay"


@pytest.mark.parametrize(
    ("words", "flags"),
    [
        ("new ludo", f"--players --dice-count --born-on --bots {_CLOCKS}"),
        ("import FILE", _CLOCKS),
        ("show GAME", "--version --timeout"),
        ("act GAME roll", "--seat --expected-version"),
        ("watch GAME", "--after-version"),
        ("watch GAME --json", "--after-version"),
        ("replay GAME", "--after-version --delay"),
        ("replay GAME --json", "--after-version"),
        ("list", "--limit"),
        ("arena ludo --level casual", "--games --workers"),
    ],
)
def test_a_number_past_all_sense_is_refused(
    service, client, ludo, tmp_path, monkeypatch, words, flags
):
    monkeypatch.setenv("DICEHALL_SERVER", service.address)
    (tmp_path / "save").write_bytes(client.export_game(ludo.cancel().id))
    names = {"GAME": ludo.id, "FILE": str(tmp_path / "save")}
    command = [names.get(word, word) for word in words.split()]
    for flag in flags.split():
        for number in ("999999999999", "-999999999999", "9" * 30, "1e300", "1e999", "inf", "nan"):
            with pytest.raises((Failure, CycloptsError)):
                make_app()([*command, f"{flag}={number}"], print_error=False, exit_on_error=False)
