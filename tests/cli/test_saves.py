import json

import pytest

import dicehall
from tests.cli.command import complaint, output
from tests.conformance import recordings
from tests.harness import wait_until


@pytest.fixture
def ended(client):
    game = client.create_ludo(2, born_on=range(1, 7))
    while game.version < 10:
        game = game.act(game.legal_actions[0])
    return game.resign(1)


def test_an_export_verifies_with_no_service_and_shows_its_commitment(cli, run, ended, tmp_path):
    assert output(cli("export", ended.id, tmp_path / "save")) == ""
    text = output(run("verify", tmp_path / "save"))
    assert f"Commitment: {ended.proto.fairness.commitment}" in text
    assert "Rolls that match the commitment: 5" in text
    assert "not checked" not in text


def change_a_die(events):
    events[2]["roll"]["dice"][0] = events[2]["roll"]["dice"][0] % 6 + 1
    return 3


def change_a_move(events):
    events[3]["move"] = events[1]["move"]
    return 4


@pytest.mark.parametrize("change", [change_a_die, change_a_move])
def test_one_change_fails_at_that_event(cli, run, ended, change):
    save = json.loads(output(cli("export", ended.id, "-")))
    version = change(save["events"])
    result = run("verify", "-", "--json", stdin=json.dumps(save))
    assert f"Event {version} is wrong" in complaint(result)
    assert json.loads(result.stdout)["faultVersion"] == version


def test_verify_says_which_rolls_it_could_not_check(cli, client, ludo, game_id, tmp_path):
    ludo.roll(1).roll(2)
    save = output(cli("export", ludo.id, "--format", "ludo-js"))
    (tmp_path / "save").write_text(save, encoding="utf-16")
    flags = ["--game-id", game_id, "--dice-mode", "caller"]
    assert "nothing was stored" in output(
        cli("import", tmp_path / "save", *flags, "--validate-only")
    )
    assert f"join dh1.{game_id}.1." in output(cli("import", tmp_path / "save", *flags))
    assert "roll 2 (imported)" in output(cli("show", game_id))
    client.get_game(game_id).roll(3).cancel()
    text = cli("verify", "-", stdin=output(cli("export", game_id))).stdout
    assert "imported: 2 (all in events 1 to 2)" in text
    assert "supplied them: 1 (event 3)" in text


@pytest.mark.parametrize("command", ["import", "verify"])
def test_a_bad_file_is_one_line_that_names_the_cause(cli, tmp_path, command):
    assert "No such file" in complaint(cli(command, tmp_path / "missing"))
    assert "truncated" in complaint(cli(command, "-", stdin='{"a'))
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(2**40)
    assert "too large" in complaint(cli(command, tmp_path / "huge"))


def test_a_refused_export_leaves_the_file_alone(cli, client, tmp_path):
    (tmp_path / "save").write_text("old")
    game = client.create_trictrac()
    assert "ludo" in complaint(
        cli("export", game.id, "-o", tmp_path / "save", "--format", "ludo-js")
    )
    assert (tmp_path / "save").read_text() == "old"


def whole(client):
    return client.create_ludo(2).roll().cancel()


def imported(client):
    return client.import_game(client.export_game(whole(client).id))


def played_on(client):
    game = client.import_game(client.export_game(client.create_ludo(2, born_on=[1]).roll().id))
    for _ in range(2):
        game = game.act(game.legal_actions[0])
    return game.cancel()


def from_a_set_position(client):
    save = json.loads(client.export_game(client.create_ludo(2).id))
    save["position"]["progress"][0] = 55
    return client.import_game(json.dumps(save).encode()).roll().cancel()


def with_own_dice(client):
    return client.create_ludo(2, dice_mode="caller").roll(1).cancel()


@pytest.mark.parametrize(
    ("make", "verdict"),
    [
        (whole, "DICE VERIFIED"),
        (imported, "DICE NOT CHECKED (0 of 1 rolls could be checked)"),
        (with_own_dice, "DICE NOT CHECKED (0 of 1 rolls could be checked)"),
        (lambda client: client.create_ludo(2).cancel(), "DICE NOT CHECKED (the game has no rolls)"),
        (played_on, "PARTLY CHECKED ("),
        (from_a_set_position, "PARTLY CHECKED (the game began from a set position)"),
    ],
)
def test_only_a_fully_checked_game_is_ok_and_passes_strict(run, client, make, verdict):
    game = make(client)
    save = client.export_game(game.id).decode()
    plain = run("verify", "-", stdin=save)
    assert plain.stdout.startswith(f"Game {game.id}: {verdict}")
    assert plain.returncode == verdict.startswith("DICE NOT CHECKED")
    assert "does not prove who played, what they chose or who won" in plain.stdout
    strict, passes = (
        run("verify", "-", "--strict", "--json", stdin=save),
        verdict == "DICE VERIFIED",
    )
    fields = json.loads(strict.stdout)
    assert (strict.returncode, fields["ok"], fields["fullyChecked"]) == (not passes, passes, passes)


def test_a_no_show_verifies_replays_and_imports(run, client):
    game = client.create_ludo(2, turn_timeout=0.1, max_timeouts=2)
    wait_until(lambda: game.refresh().finished)
    save = client.export_game(game.id)
    assert "DICE VERIFIED" in output(run("verify", "-", stdin=save.decode()))
    assert "stopped: no show" in output(run("replay", "-", stdin=save.decode()))
    assert client.import_game(save).outcome == game.refresh().outcome


def test_a_flag_changes_only_what_it_names_and_may_be_false(cli, client, game_id):
    rules = "--preset", "classic", "--no-blocks=false", "--label", "room=7"
    output(cli("new", "ludo", *rules, "--turn-timeout", 600, "--auto-move", "--game-id", game_id))
    flags = "--max-timeouts", 5, "--auto-move=false", "--label", "a=b", "--json"
    reply = output(cli("import", "-", *flags, stdin=client.export_game(game_id).decode()))
    game = client.get_game(json.loads(reply)["game"]["id"]).proto
    assert (game.rules.ludo.no_blocks, game.rules.ludo.safe_squares) == (False, True)
    assert (game.settings.clock.turn_timeout.seconds, game.settings.clock.max_timeouts) == (600, 5)
    assert (game.settings.auto_move, dict(game.labels)) == (False, {"room": "7", "a": "b"})


def test_a_commitment_must_be_the_files(run, client, ended):
    def verify(game, commitment):
        return run(
            "verify", "-", "--commitment", commitment, stdin=client.export_game(game.id).decode()
        )

    commitment = ended.proto.fairness.commitment
    assert "the commitment that you gave" in output(verify(ended, commitment.upper()))
    assert "not the one given" in complaint(verify(whole(client), commitment))
    assert "no commitment" in complaint(verify(with_own_dice(client), commitment))
    assert "64 hexadecimal" in complaint(verify(ended, ""), 2)


@pytest.mark.parametrize("flag", ["--json", "--validate-only"])
def test_import_says_that_it_dropped_a_history(cli, flag):
    save = json.dumps(recordings.save("before-kills-existed"))
    warning = complaint(cli("import", "-", flag, stdin=save), 0)
    assert "history is dropped" in warning
    assert 'no "kills"' in warning


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_replays_with_no_service_as_its_game_does(cli, run, client, tmp_path, encoding):
    game = client.create_ludo(2, preset="points", seats=["ann", "bob"], turn_timeout=60, bank=60)
    for _ in range(12):
        game = game.act(game.legal_actions[0])
    game = client.update_seat(game.id, 0, "cy").resign(1)
    file = tmp_path / "game.json"
    file.write_text(client.export_game(game.id).decode(), encoding=encoding)
    for flags in ([], ["--json"], ["--after-version", 5]):
        assert output(run("replay", file, *flags)) == output(cli("replay", game.id, *flags))
    assert "versions 0 to 14, not 15" in complaint(run("replay", file, "--after-version", 15))


def test_a_ludo_js_file_replays_and_one_with_a_false_history_does_not(run, client):
    game = client.create_ludo(2, dice_mode="caller").roll(6).act(dicehall.ludo_move(0))
    state = client.export_game(game.id, format="ludo_js").decode()
    assert "R1+6" in output(run("replay", "-", stdin=state))
    false = client.export_game(game.id).decode().replace('"dice":[6]', '"dice":[5]')
    assert "event 2 cannot be replayed" in complaint(run("replay", "-", stdin=false))


def test_list_takes_a_span_of_creation_times(cli, client, game_id):
    game = client.create_trictrac(labels={"run": game_id})
    mine = "list", "--label", f"run={game_id}"
    assert game.id in output(cli(*mine, "--created-after", "2001-02-03"))
    assert output(cli(*mine, "--created-before", "2001-02-03T04:05+01:00")) == ""
    assert "such as 2030-01-31" in complaint(cli(*mine, "--created-after", "monday"), 2)
