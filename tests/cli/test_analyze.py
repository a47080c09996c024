import json

import dicehall
from dicehall import v1
from tests.cli.command import complaint, on_terminal, output
from tests.server.api import ludo_start


def missed_kill(client):
    start = v1.Position(**ludo_start(30, 2, 56, 56, 46, 56, 56, 56))
    game = client.create_ludo(2, start=start, dice_mode="caller", seats=["ann\x1b", "[b]o"])
    return game.roll(3).act(dicehall.ludo_move(1))


def test_a_game_and_its_file_get_the_same_report(cli, run, client, tmp_path):
    game = missed_kill(client).cancel()
    (tmp_path / "game.json").write_bytes(client.export_game(game.id))
    report = output(cli("analyze", game.id))
    assert report == output(run("analyze", tmp_path / "game.json"))
    assert "Red (ann\\x1b)" in report
    assert "Green ([b]o)" in report
    assert "1 Red rolled 3: " in report
    assert "1 Red played R2+3, where R1+3 was best: " in report
    whole = json.loads(output(cli("analyze", game.id, "--json")))
    assert (len(whole["rolls"]), whole["summary"][0]["blunders"]) == (1, 1)
    assert "Analyzing" in on_terminal("analyze", tmp_path / "game.json")[1]


def test_an_active_game_is_refused(cli, run, client):
    game = missed_kill(client)
    assert "has ended" in complaint(cli("analyze", game.id))
    assert "has ended" in complaint(run("analyze", "-", stdin=client.export_game(game.id).decode()))
