"""A running `dicehall archive run`, and plain SQL on what it stores."""

import pytest
import sqlalchemy

from tests.harness import wait_until
from tests.harness.forked import start_forked
from tests.harness.process import ServerProcess

API_KEY, READ_KEY = "api-key", "read-key"
on_sqlite = pytest.mark.parametrize("url", ["sqlite"], indirect=True)
with_postgres = pytest.mark.xdist_group("postgres")  # So only one test process makes a server.


class Archiver(ServerProcess):
    def __init__(self, directory, address, url, wait=True, flags=()):
        super().__init__(directory)
        self._flags = ["--archive", url, "--server", address, "--token", READ_KEY, *flags]
        self.start(wait)

    def start(self, wait=True):
        """With `wait`, until it has caught up."""
        words = ["archive", "run", *self._flags]
        self._launch(words, lambda: not wait or self.has_said("caught up"), start=start_forked)


def query(url, text, **values):
    engine = sqlalchemy.create_engine(url, poolclass=sqlalchemy.NullPool)
    with engine.begin() as connection:
        result = connection.execute(sqlalchemy.text(text), values)
        return list(map(tuple, result)) if result.returns_rows else None


def wait_for_games(url, count, timeout=60):
    wait_until(lambda: query(url, "SELECT count(*) FROM games") >= [(count,)], timeout)
