"""The restore steps of docs/operating.md erase again whoever had been erased."""

import re
import shlex
import time
from datetime import UTC, datetime

import dicehall
from dicehall_cli.archive import store
from dicehall_cli.archive.database import Database
from tests.archive.archiver import API_KEY, on_sqlite
from tests.cli.command import complaint, output
from tests.deploy.test_operating import PAGE, run_commands_under

STEP = re.search(r"^ *dicehall (archive erase-again .*)", PAGE, re.M)[1]


def erase_again(run, replica, url, *flags):
    words = shlex.split(STEP.replace("$ARCHIVE", url))
    return run(*words, *flags, env={"DICEHALL_SERVER": replica.address, "DICEHALL_TOKEN": API_KEY})


def note_erasures(url, *player_ids):
    with Database(url) as database:
        database.create_if_new()
        for player_id in player_ids:
            store.erase(database, player_id, datetime.now(UTC))
    time.sleep(0.002)


@on_sqlite
def test_the_restore_steps_erase_players_again(start_redis, start_replica, url, run, tmp_path):
    redis = start_redis("--repl-diskless-sync-delay", 0)
    replica = start_replica("--api-keys", API_KEY, redis=redis)
    erased = [f"erased-{how}" for how in ("seated", "former", "notice", "playing")]
    with dicehall.Client(replica.address, token=API_KEY, timeout=60) as client:
        seated, former, gone, playing = (client.create_trictrac(seats=[p, "bo"]) for p in erased)
        seated.resign(0)
        client.update_seat(former.id, 0, "cy")
        gone.resign(0).delete()
        client.erase_player("returned")
        note_erasures(url, "returned")
        returned = client.create_trictrac(seats=["returned", "bo"]).resign(0)
        run_commands_under("Back up", tmp_path, HOST="127.0.0.1", PORT=redis.port)
        playing.cancel()
        for player_id in erased:
            client.erase_player(player_id)
        note_erasures(url, *erased)

        replica.stop()
        redis.stop()
        run_commands_under("Restore", tmp_path, DATA=redis.directory)
        redis.start()
        replica.start()

        def everything():
            exports = [client.export_game(game.id) for game in client.list_games()]
            return f"{exports} {next(client.feed()).notices}"

        assert all(player_id in everything() for player_id in erased)
        said = output(erase_again(run, replica, url))
        assert said.endswith("Players erased again: 4\n")
        assert f"Seat 0 of game {playing.id} was an erased player's" in said
        assert "erased-" not in everything() + said
        assert playing.refresh().outcome is None
        assert [seat.player_id for seat in returned.refresh().seats] == ["returned", "bo"]


@on_sqlite
def test_games_from_after_an_erasure_are_blanked_only_when_asked(replica, client, url, run):
    earlier = client.create_trictrac(seats=["ann", "bo"]).resign(0)
    joined = client.create_trictrac(seats=["cy", "bo"])
    note_erasures(url, "ann")
    client.update_seat(joined.id, 0, "ann").resign(0)

    refused = erase_again(run, replica, url)
    assert "may still be undone" in complaint(refused)
    assert f"after their erasure: {joined.id}." in refused.stdout
    assert joined.refresh().seats[0].player_id == "ann"
    assert f"blanked too: {joined.id}." in output(
        erase_again(run, replica, url, "--including-later")
    )
    assert earlier.refresh().seats[0].player_id == joined.refresh().seats[0].player_id == ""
