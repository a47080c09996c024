"""`dicehall archive find` and `get`, and `dicehall erase-player`."""

import json
import re
import sqlite3
import time
from contextlib import closing
from datetime import UTC, datetime

import pytest

from dicehall import v1
from dicehall_cli.archive import store
from dicehall_cli.archive.database import _CONNECT_ARGUMENTS, Database
from dicehall_cli.errors import Failure
from tests.archive.archiver import API_KEY, on_sqlite, query, wait_for_games
from tests.cli.command import complaint, output

ANN = v1.Seat(player_id="ann-4711", display_name="Ann Ämbler")


@pytest.fixture
def archive(run, url):
    return lambda *words: run("archive", *words, "--archive", url)


def test_find_searches_by_player_label_and_date(client, start_archiver, archive):
    games = []
    for seats, league in [
        (["ann", "ann"], "gold"),
        (["ann", "bo"], "tin"),
        (["bo\x1b", "cy"], "gold"),
    ]:
        time.sleep(0.002)
        games.append(client.create_trictrac(seats=seats, labels={"league": league}).resign(0))
    start_archiver()

    def found(*flags):
        lines = output(archive("find", "--json", *flags)).splitlines()
        return [[game.uid for game in games].index(json.loads(line)["uid"]) for line in lines]

    middle = games[1].proto.update_time.ToDatetime(UTC).isoformat()
    assert found("--player-id", "ann") == [1, 0]
    assert found("--label", "league=gold", "--limit", 1) == [2]
    assert found("--player-id", "ann", "--label", "league=gold", "--ended-before", middle) == [0]
    assert found("--ended-after", middle) == [2, 1]
    assert found("--game-id", games[1].id, "--player-id", "bo") == [1]
    line = output(archive("find")).splitlines()[0]
    assert line.startswith(games[2].uid)
    assert 2 in found("--ended-after", line.split("  ")[1])
    assert line.endswith("tric_trac  resigned  bo\\x1b, cy (won)  league=gold")


def test_find_finds_a_lost_seat_once_and_not_after_an_erasure(
    client, replica, start_archiver, archive, url, run
):
    lost, held = (client.create_trictrac(seats=["ann", "bo"]) for _ in range(2))
    client.update_seat(lost.id, 0, "cy").cancel()
    time.sleep(0.002)
    held.cancel()
    start_archiver()

    def found(*flags):
        lines = output(archive("find", "--player-id", "ann", *flags)).splitlines()
        return [line.split()[0] for line in lines]

    assert found() == [held.uid, lost.uid]
    assert found("--game-id", lost.id) == [lost.uid]
    service = "--server", replica.address, "--token", API_KEY
    output(run("erase-player", "ann", "--archive", url, *service))
    assert found() == []


def test_get_prints_the_file_for_verify_and_replay(client, start_archiver, archive, run):
    game = client.create_ludo(2).roll().resign(0)
    export = client.export_game(game.id).decode()
    start_archiver()
    game.delete()
    assert output(archive("get", game.uid)) == export
    assert "Rolls that match the commitment: 1" in output(run("verify", "-", stdin=export))
    assert "resign" in output(run("replay", "-", stdin=export))
    assert "no game with uid nonsense" in complaint(archive("get", "nonsense"))


def test_erasing_reaches_stored_games_and_those_that_come_later(
    replica, client, url, start_archiver, archive, run
):
    def games_with_ann():
        left = client.create_trictrac(seats=[ANN, "bo"])
        return client.create_trictrac(seats=[ANN, "bo"]).resign(0), client.update_seat(
            left.id, 0, "cy"
        ).cancel()

    stored = games_with_ann()
    start_archiver().stop()
    for late in games_with_ann():
        late.delete()  # Only its notice is left, and that still has the name.

    flags = "--archive", url, "--server", replica.address, "--token", API_KEY
    said = output(run("erase-player", ANN.player_id, *flags))
    assert said == "Games changed in the service: 2\nGames changed in the archive: 2\n"
    start_archiver()
    for table in ("games", "seats", "former_players", "erasures"):
        rows = str(query(url, f"SELECT * FROM {table}"))
        assert ANN.player_id not in rows
        assert ANN.display_name not in rows
    assert query(url, "SELECT count(*) FROM seats WHERE player_id = 'bo'") == [(4,)]
    for game in stored:
        assert output(archive("get", game.uid)) == client.export_game(game.id).decode()

    time.sleep(0.002)
    again = client.create_trictrac(seats=[ANN, "bo"]).resign(0)  # She has come back.
    wait_for_games(url, 5)
    assert query(url, "SELECT uid FROM seats WHERE player_id = 'ann-4711'") == [(again.uid,)]


@on_sqlite
def test_no_file_holds_an_erased_name_while_the_archiver_runs(
    replica, client, url, start_archiver, run, tmp_path
):
    def traces():
        held = b"".join(path.read_bytes() for path in tmp_path.glob("games.db*"))
        return [text for text in (ANN.player_id, ANN.display_name) if text.encode() in held]

    start_archiver()
    for number in range(60):
        client.create_trictrac(seats=[ANN, f"rival-{number}"]).resign(0)
    wait_for_games(url, 60)
    assert len(traces()) == 2
    flags = "--archive", url, "--server", replica.address, "--token", API_KEY
    output(run("erase-player", ANN.player_id, *flags))
    assert traces() == []
    client.create_trictrac().resign(0)
    wait_for_games(url, 61)


@on_sqlite
def test_an_erasure_fails_if_a_reader_keeps_the_old_pages(url, tmp_path, monkeypatch):
    monkeypatch.setattr("dicehall_cli.archive.database._TIMEOUT_S", 0)
    monkeypatch.setitem(_CONNECT_ARGUMENTS["sqlite"], "timeout", 0)
    with Database(url) as database, closing(sqlite3.connect(tmp_path / "games.db")) as reader:
        database.create_if_new()
        reader.execute("BEGIN").execute("SELECT * FROM seats")
        with pytest.raises(Failure, match="still hold the name"):
            store.erase(database, "ann", datetime.now(UTC))


@on_sqlite
def test_a_missing_or_newer_archive_is_refused(start_archiver, archive, url, tmp_path):
    assert "There is no archive at" in complaint(archive("find"))
    assert not (tmp_path / "games.db").exists()
    start_archiver().stop()
    query(url, "UPDATE archive_state SET schema_version = 99")
    assert "has schema version 99" in complaint(archive("run"))


@pytest.mark.parametrize("bad", ["games.db", "mysql://u:secret@db/games", "sqlite://"])
def test_a_bad_url_is_refused_without_being_shown(run, bad):
    line = complaint(run("archive", "run", "--archive", bad))
    assert "such as sqlite:///games.db" in line
    assert "secret" not in line


@on_sqlite
@pytest.mark.parametrize(
    "search",
    [
        store.Search(player_id="ann", label=("league", "gold")),
        store.Search(label=("league", "gold"), ended_after=datetime.now(UTC)),
        store.Search(ended_before=datetime.now(UTC)),
    ],
)
def test_a_search_neither_scans_nor_sorts(url, search):
    with Database(url) as database:
        database.create_if_new()
    text = search.query().compile(compile_kwargs={"literal_binds": True})
    steps = query(url, f"EXPLAIN QUERY PLAN {text}".replace(":", "\\:"))
    # A player's few lost seats are sorted, and merged with a page of the others.
    (parent,) = {parent for _, parent, _, step in steps if "ix_seats_player" in step} or {0}
    plan = [step for _, its_parent, _, step in steps if its_parent == parent]
    assert not [step for *_, step in steps if re.match("SCAN (?!anon_)", step)]
    assert plan[0].startswith("SEARCH")
    assert not [step for step in plan if "SCAN" in step or "ORDER BY" in step]


def test_a_variant_for_six_is_stored_counted_and_imported(client, start_archiver, archive, url):
    game = client.create_ludo(variant="parchis", seats=list("abcdef"), dice_mode="caller").roll(5)
    game = game.act(game.legal_actions[0])
    for seat in range(5):
        game = game.resign(seat)
    client.create_ludo(2).resign(0)
    start_archiver()
    counts = "SELECT rules ->> 'variant', count(*) FROM games GROUP BY 1"
    assert set(query(url, counts)) == {("LUDO_VARIANT_PARCHIS", 1), (None, 1)}
    found = json.loads(output(archive("find", "--json", "--player-id", "f")))
    assert [seat["place"] for seat in found["seats"]] == [6, 5, 4, 3, 2, 1]
    copy = client.import_game(output(archive("get", game.uid)).encode(), game_id="copy")
    assert (copy.proto.rules, copy.state.ludo) == (game.proto.rules, game.state.ludo)
