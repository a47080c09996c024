"""`dicehall archive run` stores every ended game once, whatever fails."""

import random
import resource
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

import dicehall
from dicehall import v1
from dicehall_cli.archive import archiver as archiving
from dicehall_cli.archive import records, store
from dicehall_cli.archive.database import Database
from tests.archive.archiver import on_sqlite, query, wait_for_games
from tests.harness import wait_until


def end_a_game(client, **table):
    return client.create_trictrac(**table).resign(0)


def uids(url, table="games"):
    return sorted(uid for (uid,) in query(url, f"SELECT uid FROM {table}"))


@pytest.mark.timeout(300)
def test_two_archivers_killed_at_random_store_each_game_once(client, url, start_archiver):
    rng, made = random.Random(5), []
    archivers = [start_archiver(wait=False) for _ in range(2)]
    with ThreadPoolExecutor(4) as pool:
        for _ in range(4):
            games = pool.map(lambda _: end_a_game(client, labels={"run": "1"}), range(250))
            victim = rng.choice(archivers)
            wait_until(lambda victim=victim: victim.has_said("caught up"), 60)
            time.sleep(rng.uniform(0, 0.5))
            victim.kill()
            victim.start(wait=False)
            made += [game.uid for game in games]
    wait_for_games(url, 1000)
    assert uids(url) == uids(url, "files") == uids(url, "labels") == sorted(made)
    assert uids(url, "seats") == sorted(made * 2)


def test_the_rows_say_what_happened(client, url, start_archiver):
    start_archiver()
    seats = [v1.Seat(player_id="a\0'; --", display_name="Änn\0"), dicehall.bot("random")]
    game = client.create_ludo(
        2,
        preset="points",
        turn_limit=2,
        seats=seats,
        bot_delay=0,
        labels={"k\0": "v", "k\ufffd": "v"},
    )
    for game in game.watch():  # noqa: B020
        if game.turn_seat == 0:
            game.act(game.legal_actions[0])
    wait_for_games(url, 1)
    columns = "uid, game_id, kind, events, end_reason, winner_seat, missing"
    row = game.uid, game.id, "ludo", game.version, "turn_limit", game.winner, None
    assert query(url, f"SELECT {columns} FROM games") == [row]
    assert query(url, "SELECT CAST(rules -> 'points' ->> 'turn_limit' AS integer) FROM games") == [
        (2,)
    ]
    assert query(
        url, "SELECT seat, player_id, display_name, bot, won, score FROM seats ORDER BY seat"
    ) == [
        (0, "a\ufffd'; --", "Änn\ufffd", None, 0 in game.winners, game.scores[0]),
        (1, None, None, "random", 1 in game.winners, game.scores[1]),
    ]
    assert query(url, "SELECT key, value FROM labels") == [("k\ufffd", "v")]


@on_sqlite
def test_a_game_that_is_gone_or_replaced_keeps_its_result(client, url, start_archiver):
    gone, replaced = end_a_game(client, seats=["ann", "bo"]), end_a_game(client, game_id="final")
    gone.delete()
    replaced.delete()
    later = end_a_game(client, game_id="final")
    log = start_archiver().log()
    assert set(query(url, "SELECT uid, missing, winner_seat FROM games")) == {
        (gone.uid, "gone", 1),
        (replaced.uid, "replaced", 1),
        (later.uid, None, 1),
    }
    assert query(url, "SELECT uid FROM seats WHERE player_id = 'bo' AND won") == [(gone.uid,)]
    assert f"(uid {gone.uid}) was gone" in log
    assert f"(uid {replaced.uid}) had lost its id" in log


def test_the_first_result_stands_and_takes_no_file_of_another(client, url):
    game = end_a_game(client)
    first, second = records.notice_of(game.proto), records.notice_of(game.proto)
    first.result.outcome.ranking.reverse()
    first_record, second_record = (
        records.with_file(notice, client.export_game(game.id)) for notice in (first, second)
    )
    with Database(url) as database:
        database.create_if_new()
        assert store.add(database, [first_record, second_record]) == [first_record]
        assert store.add(database, [second_record]) == []
    assert query(url, "SELECT missing FROM games") == [("rolled_back",)]


@on_sqlite
@pytest.mark.parametrize("replica", [("--keep-notices", "1s")], indirect=True)
def test_it_lists_every_game_after_its_cursor_has_expired(client, url, start_archiver):
    archiver = start_archiver()
    assert archiver.stop() == 0
    [(cursor,)] = query(url, "SELECT feed_cursor FROM archive_state")
    # Otherwise the usual listing of recent games would find it.
    query(url, "UPDATE archive_state SET listed_until = '2999-01-01 00:00:00.000000'")
    game = end_a_game(client)

    def has_expired():
        try:
            next(client.feed(cursor))
        except dicehall.CursorExpired:
            return True

    wait_until(has_expired, 60)
    archiver.start()
    assert uids(url, "files") == [game.uid]
    assert "notices were missed" in archiver.log()


@on_sqlite
def test_it_lists_again_for_games_imported_already_ended(client, url, monkeypatch):
    monkeypatch.setattr(archiving, "LISTING_INTERVAL_S", 0)
    content = client.export_game(end_a_game(client).id)

    def run():
        with Database(url) as database, pytest.raises(dicehall.DicehallError, match="closed"):
            archiving.Archiver(client, database).run()

    with Database(url) as database:
        database.create_if_new()
    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    wait_until(lambda: query(url, "SELECT gap FROM archive_state") == [(None,)])
    imported = client.import_game(content)
    end_a_game(client)
    wait_for_games(url, 3)
    assert imported.uid in uids(url, "files")
    client.close()
    thread.join(30)


@pytest.mark.parametrize("url", ["postgresql"], indirect=True)
def test_a_database_that_is_down_is_named_and_loses_nothing(client, url, postgres, start_archiver):
    archiver = start_archiver()
    postgres.crash()
    game = end_a_game(client)
    wait_until(lambda: archiver.has_said(f"The database {url} failed"))
    postgres.start()
    wait_for_games(url, 1)
    assert uids(url, "files") == [game.uid]


@on_sqlite
def test_a_database_that_is_full_is_named_and_loses_nothing(client, url, start_archiver):
    archiver = start_archiver()
    process = psutil.Process(archiver.pid)
    usual = process.rlimit(resource.RLIMIT_FSIZE)
    process.rlimit(resource.RLIMIT_FSIZE, (4096, usual[1]))  # Room for the log alone.
    games = [end_a_game(client) for _ in range(20)]
    wait_until(lambda: archiver.has_said(f"The database {url} failed"))
    process.rlimit(resource.RLIMIT_FSIZE, usual)
    wait_for_games(url, 20)
    assert uids(url, "files") == sorted(game.uid for game in games)
    wait_until(lambda: archiver.has_said("archiving goes on"))


@on_sqlite
def test_it_waits_out_a_restart_of_the_service(replica, client, url, start_archiver):
    start_archiver()
    replica.kill()
    replica.start()
    game = end_a_game(client)
    wait_for_games(url, 1)
    assert uids(url, "files") == [game.uid]
