"""`dicehall archive run` stores every ended game once, whatever fails."""

import random
import resource
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import islice

import psutil
import pytest

import dicehall
from dicehall import v1
from dicehall_cli.archive import archiver as archiving
from dicehall_cli.archive import records, store
from dicehall_cli.archive.database import Database
from dicehall_server.storage.redis.keys import Keys
from tests.archive.archiver import Archiver, on_sqlite, query, wait_for_games, with_postgres
from tests.cli.command import complaint, output
from tests.harness import wait_until


def end_a_game(client, **table):
    return client.create_trictrac(**table).resign(0)


def uids(url, table="games"):
    return sorted(uid for (uid,) in query(url, f"SELECT uid FROM {table}"))


@contextmanager
def archiving_in_a_thread(client, url):
    """For a test that changes the archiver's intervals. It closes the client."""

    def run():
        with Database(url) as database, pytest.raises(dicehall.DicehallError, match="closed"):
            archiving.Archiver(client, database).run()

    with Database(url) as database:
        database.create_if_new()
    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    wait_until(lambda: query(url, "SELECT gap FROM archive_state") == [(None,)])
    yield
    client.close()
    thread.join(30)


def test_two_archivers_killed_at_random_store_each_game_once(client, url, start_archiver):
    rng, made = random.Random(5), []
    archivers = [start_archiver(wait=False) for _ in range(2)]
    with ThreadPoolExecutor(4) as pool:
        for _ in range(4):
            victim = rng.choice(archivers)
            wait_until(lambda victim=victim: victim.has_said("caught up"), 60)
            games = pool.map(lambda _: end_a_game(client, labels={"run": "1"}), range(30))
            made += [game.uid for game in islice(games, rng.randint(5, 25))]  # So it dies at work.
            victim.kill()
            victim.start(wait=False)
            made += [game.uid for game in games]
    wait_for_games(url, 120)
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


def make_newer(replica, redis_server, game):
    """Returns a function that makes the game readable again."""
    redis, key = redis_server.client(), Keys(replica.prefix).of(game.id).game(game.id)
    usual = redis.hget(key, "format")
    redis.hset(key, "format", 99)
    return lambda: redis.hset(key, "format", usual)


def test_an_unreadable_game_is_tried_again_while_it_exists(
    replica, redis_server, client, url, start_archiver
):
    late, lost = (end_a_game(client, seats=["ann", "bo"], labels={"k": "v"}) for _ in "ab")
    export = client.export_game(late.id)
    mends = [make_newer(replica, redis_server, game) for game in (late, lost)]
    other = end_a_game(client)
    archiver = start_archiver()
    assert uids(url, "files") == [other.uid]
    assert query(url, "SELECT count(*) FROM games WHERE missing = 'unreadable'") == [(2,)]
    archiver.stop()
    for mend in mends:
        mend()
    lost.delete()
    with Database(url) as database:
        archiver.start()
        wanted = {(late.uid, None), (lost.uid, "gone"), (other.uid, None)}
        wait_until(lambda: set(query(url, "SELECT uid, missing FROM games")) == wanted, 60)
        assert store.file_of(database, late.uid) == export
        [found] = store.find(database, store.Search(game_id=late.id, label=("k", "v")))
    assert [(seat["place"], seat["played"]) for seat in found["seats"]] == [(2, True), (1, False)]


@on_sqlite
def test_a_game_that_a_listing_left_out_is_found_later(
    replica, redis_server, client, url, monkeypatch
):
    monkeypatch.setattr(archiving, "FULL_LISTING_INTERVAL_S", 0)
    imported = client.import_game(client.export_game(end_a_game(client).id))  # It has no notice.
    mend = make_newer(replica, redis_server, imported)
    with archiving_in_a_thread(client, url):
        assert imported.uid not in uids(url)
        mend()
        wait_until(lambda: imported.uid in uids(url, "files"), 60)


@on_sqlite
def test_a_newer_notice_holds_up_no_other_game(replica, redis_server, client, url, monkeypatch):
    monkeypatch.setattr(archiving, "_REMINDER_S", 0)
    with archiving_in_a_thread(client, url):
        redis_server.client().xadd(Keys(replica.prefix).of("behind").feed, {99: b"newer"})
        game = end_a_game(client, game_id="behind")
        wait_until(lambda: uids(url, "files") == [game.uid], 60)


def test_the_first_result_stands_and_takes_no_file_of_another(client, url):
    game = end_a_game(client)
    first, second = records.notice_of(game.proto), records.notice_of(game.proto)
    first.result.outcome.ranking.reverse()
    first.result.outcome.winner_seats[:] = [0]
    first_record, second_record = map(records.of_result, (first, second))
    for record in first_record, second_record:
        records.add_file(record, game.proto, client.export_game(game.id))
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
    with archiving_in_a_thread(client, url):
        imported = client.import_game(content)
        end_a_game(client)
        wait_for_games(url, 3)
        assert imported.uid in uids(url, "files")


@with_postgres
@pytest.mark.parametrize("encoding", ["UTF8", "SQL_ASCII"])
def test_any_name_is_stored_whatever_the_encodings(
    replica, client, postgres, encoding, tmp_path, monkeypatch, run
):
    end_a_game(client, seats=["zoë 🎲", "bo"])
    url = postgres.new_database(encoding).replace("postgresql:", "postgres:")
    monkeypatch.setenv("PGCLIENTENCODING", "LATIN1")
    with Archiver(tmp_path, replica.address, url):
        found = run("archive", "find", "--archive", url, "--player-id", "zoë 🎲")
    assert "zoë 🎲, bo (won)" in output(found)


@with_postgres
def test_a_database_that_cannot_hold_every_name_is_refused(postgres, run):
    refused = run("archive", "run", "--archive", postgres.new_database("LATIN1"))
    assert "has the encoding LATIN1" in complaint(refused)


@with_postgres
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
