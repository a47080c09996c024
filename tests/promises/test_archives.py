"""An archive that any release made opens whole, and archiving goes on into it."""

import json
import sqlite3
from contextlib import closing

import pytest

import dicehall
from dicehall_cli.archive import schema, store
from dicehall_cli.archive.database import Database
from dicehall_server.saves.verify import verify
from tests.archive.archiver import READ_KEY, Archiver, query
from tests.promises.fixtures import ARCHIVED
from tests.promises.test_formats import assert_same


@pytest.mark.parametrize("version", range(1, schema.VERSION + 1))
def test_an_archive_opens_and_takes_more_games(version, start_replica, tmp_path):
    with closing(sqlite3.connect(tmp_path / "games.db")) as connection:
        connection.executescript((ARCHIVED / f"{version}.sql").read_text("utf-8"))
    url = f"sqlite:///{tmp_path}/games.db"
    seen = json.loads((ARCHIVED / f"{version}.seen.json").read_text("utf-8"))
    with Database(url) as database:
        database.check()
        found = list(store.find(database, store.Search(label=("room", "first"))))
        assert_same(json.loads(json.dumps(found, default=str)), seen)
        [kept] = store.find(database, store.Search(player_id="zoë"))
        assert verify(store.file_of(database, kept["uid"])).fully_checked

    replica = start_replica("--read-keys", READ_KEY)  # Its feed is not the one of the cursor.
    with dicehall.Client(replica.address) as client:
        game = client.create_trictrac().cancel()
    with Archiver(tmp_path, replica.address, url):
        with_files = {(each["uid"],) for each in seen if not each["missing"]}
        assert set(query(url, "SELECT uid FROM files")) == {*with_files, (game.uid,)}
