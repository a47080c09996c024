"""Tables that waited for their players, and rematches, in the archive."""

import json

import dicehall
from dicehall import open_seat
from dicehall_cli.archive import store
from dicehall_cli.archive.database import Database
from dicehall_server.saves.verify import verify
from tests.archive.archiver import API_KEY, on_sqlite, query
from tests.archive.test_restore import erase_again, note_erasures
from tests.archive.test_seats import LEADERBOARD, go_back_to_schema_1, open_archive
from tests.cli.command import output
from tests.harness import wait_until

SEATS = """SELECT game_id, player_id, bot, place, played, replaced_by, open
    FROM seats JOIN games USING (uid) WHERE previous_game_id IS NULL ORDER BY game_id, seat"""
REMATCHES = "SELECT game_id, previous_game_id FROM games WHERE previous_game_id IS NOT NULL"


def play_games(client, replica):
    """Returns the rematch."""

    def create(game_id, *seats, **table):
        usual = {"wait": 300, "announce_seats": True, "bot_delay": 10}
        return client.create_ludo(len(seats), game_id=game_id, seats=seats, **usual | table)

    called_off = create("a-called-off", "idle", open_seat(), wait=1)
    left = create("b-left", "ann", open_seat(), open_seat())
    client.join_game(left.id, player_id="quitter").resign(1)
    left.ready(0).resign(0).cancel()
    create("c-bots", "ann", "late", open_seat(), if_missing="bot").ready(0).start().cancel()
    forfeit = create("d-forfeit", "ann", open_seat(), if_missing="forfeit", wait=5).ready(0)
    joined = create("e-joined", "ann", open_seat(), allow_rematch=True)
    client.join_game(joined.id, player_id="cy").ready(0).resign(0)
    with dicehall.Client(replica.address, token=joined.seat_tokens[0], timeout=60) as ann:
        rematch = ann.get_game(joined.id).rematch()
    wait_until(lambda: called_off.refresh().finished and forfeit.refresh().finished)
    return client.cancel_game(rematch.id)


def test_only_those_who_came_are_counted(client, replica, url, start_archiver):
    archiver = start_archiver()
    rematch = play_games(client, replica)
    wait_until(lambda: query(url, "SELECT count(*) FROM files") == [(6,)])
    archiver.stop()
    rows = [
        ("a-called-off", "idle", None, None, False, None, False),
        ("a-called-off", None, None, None, False, None, True),
        ("b-left", "ann", None, None, False, None, False),
        *[("b-left", None, None, None, False, None, True)] * 2,
        ("c-bots", "ann", None, None, True, None, False),
        *[("c-bots", None, "casual", None, False, "service", False)] * 2,
        ("d-forfeit", "ann", None, 1, True, None, False),
        ("d-forfeit", None, None, None, False, None, True),
        ("e-joined", "ann", None, 2, True, None, False),
        ("e-joined", "cy", None, 1, True, None, False),
    ]
    assert query(url, SEATS) == rows
    assert query(url, LEADERBOARD) == [("ann", 1), ("cy", 1)]
    assert query(url, REMATCHES) == [(rematch.id, "e-joined")]

    go_back_to_schema_1(url)
    open_archive(url)
    assert query(url, SEATS) == rows
    assert query(url, REMATCHES) == [(rematch.id, "e-joined")]


@on_sqlite
def test_they_are_found_opened_and_erased(client, replica, url, start_archiver, run):
    rematch = play_games(client, replica)
    start_archiver().stop()
    env = {"DICEHALL_ARCHIVE": url, "DICEHALL_SERVER": replica.address, "DICEHALL_TOKEN": API_KEY}
    listed = output(run("archive", "find", env=env))
    assert "no_show  idle, open seat" in listed
    assert "cy, ann  rematch of e-joined" in listed

    file = output(run("archive", "get", rematch.uid, env=env))
    assert (
        client.import_game(file.encode(), validate_only=True).proto.previous_game_id == "e-joined"
    )
    found = output(run("archive", "find", "--player-id", "cy", "--json", env=env)).splitlines()
    assert {json.loads(line)["game_id"] for line in found} == {"e-joined", rematch.id}

    for player_id, games in ("cy", 2), ("quitter", 1):
        assert f"archive: {games}" in output(run("erase-player", player_id, env=env))
    with Database(url) as database:
        for game in store.find(database, store.Search()):
            file = store.file_of(database, game["uid"])
            assert file == client.export_game(game["game_id"])
            assert verify(file).ok
            assert b'"cy"' not in file
            assert b"quitter" not in file


@on_sqlite
def test_players_who_joined_are_erased_again(client, replica, url, run):
    table = {"seats": ["bo", open_seat()], "wait": 300, "announce_seats": True}
    gone, waiting = (client.create_trictrac(**table) for _ in range(2))
    client.join_game(gone.id, player_id="erased-notice").resign(1).cancel().delete()
    client.join_game(waiting.id, player_id="erased-waiting")
    assert "erased-notice" in str(next(client.feed()).notices)
    note_erasures(url, "erased-notice", "erased-waiting")

    assert output(erase_again(run, replica, url)).endswith("Players erased again: 2\n")
    assert "erased-" not in f"{client.export_game(waiting.id)} {next(client.feed()).notices}"
    assert waiting.refresh().waiting
