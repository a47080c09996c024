"""What is written to the archive and read from it. Each function is one transaction."""

import hashlib
import hmac
import secrets
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

import sqlalchemy as sql

from dicehall_cli.archive import files, migration, schema
from dicehall_cli.archive.database import Database
from dicehall_cli.archive.records import Record, Row
from dicehall_cli.archive.schema import (
    archive_state,
    erasures,
    former_players,
    games,
    labels,
    seats,
)
from dicehall_cli.errors import Failure

_PAGE = 200
_IS_UNREADABLE = games.c.missing == "unreadable"


class Progress(NamedTuple):
    feed_cursor: str | None
    listed_until: datetime | None
    gap: str | None


def progress(database: Database) -> Progress:
    with database.reading() as connection:
        return Progress(*connection.execute(sql.select(*archive_state.c[Progress._fields])).one())


def save_cursor(database: Database, cursor: str) -> None:
    with database.writing() as connection:
        connection.execute(archive_state.update().values(feed_cursor=cursor))


def note_gap(database: Database) -> None:
    """Notices were missed, so every game has to be listed again."""
    with database.writing() as connection:
        gap = secrets.token_hex(8)
        connection.execute(archive_state.update().values(feed_cursor=None, gap=gap))


def note_listed(database: Database, until: datetime | None, gap: str | None) -> None:
    """`gap` is the one that was open when the listing began. A later one stays open."""
    with database.writing() as connection:
        is_same = archive_state.c.gap.is_not_distinct_from(gap)
        connection.execute(
            archive_state.update().where(is_same).values(listed_until=until, gap=None)
        )


def known(database: Database, uids: Collection[str]) -> set[str]:
    with database.reading() as connection:
        return _known(connection, uids)


def add(database: Database, records: Sequence[Record]) -> list[Record]:
    """Returns those that were new. A uid's first result stands."""
    with database.writing() as connection:
        database.version(connection)  # A newer archiver may have migrated it meanwhile.
        seen, new = _known(connection, [record.game["uid"] for record in records]), []
        for record in records:
            if record.game["uid"] not in seen:
                seen.add(record.game["uid"])
                new.append(record)
        _insert(connection, new)
    return new


def unreadable(database: Database) -> Iterator[Record]:
    """The results that still wait for their files. No transaction stays open between them."""
    with database.reading() as connection:
        uids = connection.scalars(sql.select(games.c.uid).where(_IS_UNREADABLE)).all()
    for uid in uids:
        with database.reading() as connection:
            found, *rows = (_of(connection, table, [uid]) for table in (games, seats, labels))
        yield from (Record(game, rows[0], rows[1]) for game in found)


def settle(database: Database, record: Record) -> bool:
    """Stores an unreadable game's file, or why it has none. False if another archiver has."""
    uid = record.game["uid"]
    with database.writing() as connection:
        database.version(connection)
        change = games.update().where(games.c.uid == uid, _IS_UNREADABLE)
        if not connection.execute(change.values(missing=record.game["missing"])).rowcount:
            return False
        if record.xz:
            for table in seats, labels, games:
                connection.execute(table.delete().where(table.c.uid == uid))
            _insert(connection, [record])
    return True


def mend(database: Database) -> None:
    """Completes the rows of an archiver that was still running when the schema was migrated."""
    after: str | None = ""
    while after is not None:
        with database.writing() as connection:
            database.version(connection)
            after = migration.mend_page(connection, after)


def erase(database: Database, player_id: str, at: datetime) -> int:
    """Returns how many games were changed. One begun before `at` that comes later is erased too."""
    with database.writing() as connection:
        digest = _digest(_salt(connection), player_id)
        connection.execute(erasures.delete().where(erasures.c.digest == digest))
        connection.execute(erasures.insert().values(digest=digest, erased_at=at))
    count = 0
    while erased := _erase_some(database, player_id):
        count += erased
    database.scrub()
    return count


@dataclass(frozen=True)
class Erasures:
    salt: str
    times: dict[str, datetime]  # By digest.

    def time_of(self, player_id: str) -> datetime | None:
        return self.times.get(_digest(self.salt, player_id))


def all_erasures(database: Database) -> Erasures:
    with database.reading() as connection:
        rows = connection.execute(erasures.select()).all()
        return Erasures(_salt(connection), {row.digest: row.erased_at for row in rows})


def file_of(database: Database, uid: str) -> bytes:
    query = sql.select(games.c.missing, schema.files.c.xz).outerjoin(schema.files)
    with database.reading() as connection:
        row = connection.execute(query.where(games.c.uid == uid)).first() if uid.isalnum() else None
    if row is None:
        raise Failure(
            f"The archive has no game with uid {uid}. `dicehall archive find` gives uids."
        )
    if row.xz is None:
        raise Failure(f"The archive has only that game's result, as its file was {row.missing}.")
    return files.decompress(row.xz)


_Conditions = dict[sql.FromClause, sql.ColumnElement[bool]]


@dataclass(frozen=True)
class Search:
    player_id: str | None = None
    label: tuple[str, str] | None = None
    game_id: str | None = None
    ended_after: datetime | None = None
    ended_before: datetime | None = None
    limit: int | None = None

    def query(self) -> sql.Select[str, datetime]:
        """The uids, newest first. A player may have held a seat at the end, or have lost one."""
        if not self.player_id:
            return self._newest({})
        lost = sql.select(games.c.uid, games.c.ended_at, former_players.c.player_id)
        tables = seats, lost.join(former_players).subquery()
        pages = [self._newest({each: each.c.player_id == self.player_id}) for each in tables]
        both = sql.union(*(page.subquery().select() for page in pages)).subquery()
        return (
            sql.select(both.c.uid, both.c.ended_at)
            .order_by(both.c.ended_at.desc())
            .limit(self.limit)
        )

    def _newest(self, by_player: _Conditions) -> sql.Select[str, datetime]:
        """It starts from the table whose index rules out the most."""
        wanted: _Conditions = {}
        if self.game_id:
            wanted[games] = games.c.game_id == sql.literal(self.game_id, schema.UserText)
        wanted |= by_player
        if self.label:
            wanted[labels] = (labels.c.key == self.label[0]) & (labels.c.value == self.label[1])
        first = next(iter(wanted), games)
        query = sql.select(first.c.uid, first.c.ended_at)
        for table, condition in wanted.items():
            is_met = sql.exists().where(table.c.uid == first.c.uid, condition)
            query = query.where(condition if table is first else is_met)
        if self.ended_after:
            query = query.where(first.c.ended_at >= self.ended_after)
        if self.ended_before:
            query = query.where(first.c.ended_at < self.ended_before)
        if first is seats:  # A player may hold several seats.
            query = query.distinct()
        return query.order_by(first.c.ended_at.desc()).limit(self.limit)


def find(database: Database, search: Search) -> Iterator[Row]:
    """Each game's row, with its "seats" and "labels"."""
    with database.reading() as connection:
        query = search.query().execution_options(yield_per=_PAGE)
        for uids in connection.scalars(query).partitions():
            found: dict[str, Row] = {
                row["uid"]: row | {"seats": [], "labels": {}}
                for row in _of(connection, games, uids)
            }
            for seat in _of(connection, seats, uids):
                del seat["ended_at"]
                found[seat.pop("uid")]["seats"].append(seat)
            for label in _of(connection, labels, uids):
                found[label["uid"]]["labels"][label["key"]] = label["value"]
            yield from (found[uid] for uid in uids)


def _of(connection: sql.Connection, table: sql.Table, uids: Sequence[str]) -> list[Row]:
    query = table.select().where(table.c.uid.in_(uids)).order_by(*table.primary_key)
    return [dict(row) for row in connection.execute(query).mappings()]


def _known(connection: sql.Connection, uids: Collection[str]) -> set[str]:
    return set(connection.scalars(sql.select(games.c.uid).where(games.c.uid.in_(uids))))


def _insert(connection: sql.Connection, records: Sequence[Record]) -> None:
    _apply_erasures(connection, records)
    for table, rows in _rows(records).items():
        if rows:
            connection.execute(table.insert(), rows)


def _rows(records: Sequence[Record]) -> dict[sql.Table, list[Row]]:
    return {
        games: [record.game for record in records],
        seats: [seat for record in records for seat in record.seats],
        labels: _distinct([label for record in records for label in record.labels], "key"),
        former_players: _distinct(
            [
                {"uid": record.game["uid"], "player_id": player_id}
                for record in records
                for player_id in record.former_players
            ],
            "player_id",
        ),
        schema.files: [{"uid": each.game["uid"], "xz": each.xz} for each in records if each.xz],
    }


def _distinct(rows: list[Row], key: str) -> list[Row]:
    """Two keys of one game can become the same when their NULs are replaced."""
    return list({(row["uid"], schema.storable(row[key])): row for row in rows}.values())


def _apply_erasures(connection: sql.Connection, records: Sequence[Record]) -> None:
    salt = _salt(connection)
    players = {_digest(salt, each): each for record in records for each in record.player_ids()}
    query = erasures.select().where(erasures.c.digest.in_(players))
    erased_at = {players[row.digest]: row.erased_at for row in connection.execute(query)}
    for record in records:
        began = record.game["created_at"] or record.game["ended_at"]
        erased = {
            each for each in record.player_ids() & erased_at.keys() if began <= erased_at[each]
        }
        if erased:
            record.erase(erased)


def _erase_some(database: Database, player_id: str) -> int:
    """A page of games at a time, so that the archiver is not kept waiting."""
    tables = seats, former_players
    sat_in = sql.union(*(sql.select(t.c.uid).where(t.c.player_id == player_id) for t in tables))
    with database.writing() as connection:
        uids = connection.scalars(sat_in.limit(_PAGE)).all()
        for file in _of(connection, schema.files, uids):
            blanked = schema.files.update().values(
                xz=files.without_players(file["xz"], {player_id})
            )
            connection.execute(blanked.where(schema.files.c.uid == file["uid"]))
        blank = seats.update().values(player_id=None, display_name=None)
        for table, change in (seats, blank), (former_players, former_players.delete()):
            connection.execute(change.where(table.c.player_id == player_id, table.c.uid.in_(uids)))
    return len(uids)


def _salt(connection: sql.Connection) -> str:
    return str(connection.scalar(sql.select(archive_state.c.salt)))


def _digest(salt: str, player_id: str) -> str:
    return hmac.new(salt.encode(), player_id.encode(), hashlib.sha256).hexdigest()
