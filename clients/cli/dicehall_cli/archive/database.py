"""Opens the archive's database, makes its tables, and says in plain words what is wrong with it."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

import sqlalchemy as sql
from sqlalchemy.exc import ArgumentError, DBAPIError

from dicehall_cli.archive import schema
from dicehall_cli.errors import Failure

_TIMEOUT_S = 30
_EXAMPLES = "such as sqlite:///games.db or postgresql://USER@HOST/DATABASE"
_CONNECT_ARGUMENTS = {
    "sqlite": {"timeout": _TIMEOUT_S, "isolation_level": None},  # We begin the transactions.
    "postgresql": {"connect_timeout": _TIMEOUT_S, "tcp_user_timeout": 1000 * _TIMEOUT_S},
}
# Writers take turns, so that a game is stored once, and cannot slip past an erasure.
_START_WRITING = {
    "sqlite": [
        "PRAGMA journal_mode = WAL",  # An analyst's query then holds up no write.
        "PRAGMA secure_delete = ON",
        "BEGIN IMMEDIATE",
    ],
    "postgresql": [
        f"SET LOCAL statement_timeout = '{_TIMEOUT_S}s'",
        f"SET LOCAL idle_in_transaction_session_timeout = '{_TIMEOUT_S}s'",
        "SELECT pg_advisory_xact_lock(hashtext('dicehall archive'))",
    ],
}


class DatabaseFailure(Failure):
    """The database is down, full or refusing. Nothing of the transaction was stored."""


class Database:
    def __init__(self, url: str) -> None:
        """Makes no connection yet."""
        try:
            self._url = sql.make_url(url)
            arguments = _CONNECT_ARGUMENTS[self._url.get_backend_name()]
            self._engine = sql.create_engine(
                self._url, connect_args=arguments, hide_parameters=True
            )
        except (ArgumentError, KeyError, ValueError):
            raise Failure(f"--archive takes a URL {_EXAMPLES}.") from None
        except ImportError:
            raise Failure("PostgreSQL needs an extra: install dicehall[postgresql].") from None
        if self._url.database in (None, "", ":memory:"):
            raise Failure(f"--archive must name a database, {_EXAMPLES}.")
        self.name = self._url.set(query={}).render_as_string(hide_password=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._engine.dispose()

    def create_if_new(self) -> None:
        with self.writing() as connection:
            if not sql.inspect(connection).has_table(schema.archive_state.name):
                # Without the check, another program's table of the same name is an error.
                schema.metadata.create_all(connection, checkfirst=False)
                salt, gap = secrets.token_hex(16), secrets.token_hex(8)
                first = {"schema_version": schema.VERSION, "salt": salt, "gap": gap}
                connection.execute(schema.archive_state.insert(), first)
        self.check()

    def check(self) -> None:
        missing = Failure(f"There is no archive at {self.name}. `dicehall archive run` makes one.")
        if self._engine.name == "sqlite" and not Path(self._url.database or "").exists():
            raise missing
        with self.reading() as connection:
            if not sql.inspect(connection).has_table(schema.archive_state.name):
                raise missing
            version = connection.scalar(sql.select(schema.archive_state.c.schema_version))
        if version != schema.VERSION:
            problem = f"has schema version {version}, and this release knows {schema.VERSION}"
            raise Failure(f"The archive at {self.name} {problem}. Use a newer Dicehall.")

    @contextmanager
    def reading(self) -> Iterator[sql.Connection]:
        try:
            with self._engine.connect() as connection:
                yield connection
        except DBAPIError as error:
            cause: Any = error.orig
            first_line = str(cause).partition("\n")[0].rstrip(".")  # The rest may quote a row.
            raise DatabaseFailure(f"The database {self.name} failed: {first_line}.") from None

    @contextmanager
    def writing(self) -> Iterator[sql.Connection]:
        with self.reading() as connection, connection.begin():
            for statement in _START_WRITING[self._engine.name]:
                connection.exec_driver_sql(statement)
            yield connection
