"""Opens the archive's database, makes its tables, and says in plain words what is wrong with it."""

import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

import sqlalchemy as sql
from sqlalchemy.exc import ArgumentError, DBAPIError

from dicehall_cli.archive import migration, schema
from dicehall_cli.errors import Failure

_TIMEOUT_S = 30
_EXAMPLES = "such as sqlite:///games.db or postgresql://USER@HOST/DATABASE"
_CONNECT_ARGUMENTS = {
    "sqlite": {"timeout": _TIMEOUT_S, "isolation_level": None},  # We begin the transactions.
    "postgresql": {
        "connect_timeout": _TIMEOUT_S,
        "tcp_user_timeout": 1000 * _TIMEOUT_S,
        "client_encoding": "utf8",  # Whatever the environment or the database would choose.
    },
}
_ENCODINGS_FOR_ANY_NAME = "UTF8", "SQL_ASCII"  # The second keeps the bytes that it is given.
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
            if self._url.drivername == "postgres":  # Hosts give out both spellings.
                self._url = self._url.set(drivername="postgresql")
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
            if self._engine.name == "postgresql":
                self._check_encoding(connection)
            if not sql.inspect(connection).has_table(schema.archive_state.name):
                # Without the check, another program's table of the same name is an error.
                schema.metadata.create_all(connection, checkfirst=False)
                salt, gap = secrets.token_hex(16), secrets.token_hex(8)
                first = {"schema_version": schema.VERSION, "salt": salt, "gap": gap}
                connection.execute(schema.archive_state.insert(), first)
        self.check()

    def check(self) -> None:
        """Refuses a missing or newer archive, and migrates an older one."""
        missing = Failure(f"There is no archive at {self.name}. `dicehall archive run` makes one.")
        if self._engine.name == "sqlite" and not Path(self._url.database or "").exists():
            raise missing
        with self.reading() as connection:
            if not sql.inspect(connection).has_table(schema.archive_state.name):
                raise missing
            version = self.version(connection)
        if version < schema.VERSION:
            with self.writing() as connection:
                if self.version(connection) < schema.VERSION:  # Another may have got there first.
                    migration.migrate(connection)

    def version(self, connection: sql.Connection) -> int:
        """Refuses one that this release does not know."""
        query = sql.select(schema.archive_state.c.schema_version)
        version: int = connection.execute(query).scalar_one()
        if version > schema.VERSION:
            problem = f"has schema version {version}, and this release knows {schema.VERSION}"
            raise Failure(f"The archive at {self.name} {problem}. Use a newer Dicehall.")
        return version

    def scrub(self) -> None:
        """Leaves no deleted text in SQLite's files. PostgreSQL gives a client no way to do that."""
        if self._engine.name != "sqlite":
            return
        with self.reading() as connection:
            # Even under `secure_delete`, a page that was split may keep copies of what it held.
            connection.exec_driver_sql("VACUUM")
            give_up_at = time.monotonic() + _TIMEOUT_S
            while connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").one().busy:
                if time.monotonic() > give_up_at:
                    problem = "still hold the name, because another program is reading them"
                    raise Failure(f"The files of {self.name} {problem}. End it, and erase again.")
                time.sleep(0.1)

    def _check_encoding(self, connection: sql.Connection) -> None:
        encoding = connection.exec_driver_sql("SHOW server_encoding").scalar_one()
        if encoding not in _ENCODINGS_FOR_ANY_NAME:
            raise Failure(
                f"The database {self.name} has the encoding {encoding}, which cannot hold every "
                "name. Use one made with `createdb --encoding UTF8 --template template0`."
            )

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
