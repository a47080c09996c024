import re
import sqlite3
import urllib.request
from contextlib import closing

from dicehall_cli.archive import lag
from tests.archive.archiver import Archiver, on_sqlite, wait_for_games
from tests.harness import free_port, wait_until


@on_sqlite
def test_the_lag_grows_while_the_database_is_stuck(client, replica, url, tmp_path):
    address = f"127.0.0.1:{free_port()}"

    def lag_s():
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(f"http://{address}/metrics") as page:
            return float(re.search(rf"^{lag.METRIC} (.+)", page.read().decode(), re.M)[1])

    with Archiver(tmp_path, replica.address, url, flags=["--metrics-listen", address]):
        wait_until(lambda: lag_s() == 0)
        with closing(sqlite3.connect(tmp_path / "games.db", timeout=60)) as other:
            other.execute("BEGIN IMMEDIATE")
            client.create_trictrac().cancel()
            wait_until(lambda: lag_s() > 1)
        wait_for_games(url, 1)
        wait_until(lambda: lag_s() == 0)


def test_the_lag_grows_while_the_service_is_silent(monkeypatch):
    monkeypatch.setattr(lag.time, "monotonic", lambda: now)
    now = 100
    measured = lag.Lag()
    measured.caught_up()
    now = 110
    assert measured.seconds() == 0
    now = 160
    assert measured.seconds() == 60
    measured.fell_behind()
    now = 170
    assert measured.seconds() == 70


@on_sqlite
def test_a_bad_address_is_named(run, url):
    result = run("archive", "run", "--archive", url, "--metrics-listen", "9465")
    assert result.returncode == 1
    assert "--metrics-listen takes HOST:PORT" in result.stderr
