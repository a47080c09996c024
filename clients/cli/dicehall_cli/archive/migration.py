"""Brings an archive from schema 1 to schema 2, within the caller's transaction."""

import logging
from collections.abc import Sequence
from itertools import groupby

import sqlalchemy as sql
from sqlalchemy.schema import CreateColumn

from dicehall_cli.archive import files, records, schema
from dicehall_cli.archive.records import Row
from dicehall_cli.archive.schema import games, seats
from dicehall_server.domain import attendance, model

log = logging.getLogger(__name__)

_PAGE = 200


def migrate(connection: sql.Connection) -> None:
    for column in seats.c.played, seats.c.replaced_by, seats.c.open, games.c.previous_game_id:
        definition = CreateColumn(column).compile(connection)
        connection.exec_driver_sql(f"ALTER TABLE {column.table.name} ADD COLUMN {definition}")
    schema.games_by_missing.create(connection)
    after: str | None = ""
    while after is not None:
        after = mend_page(connection, after)
    connection.execute(schema.archive_state.update().values(schema_version=2))


def mend_page(connection: sql.Connection, after: str) -> str | None:
    """Mends some games whose seats lack `played`. Returns the last uid, or None at the end."""
    lacking = sql.select(seats.c.uid).where(seats.c.played.is_(None), seats.c.uid > after)
    uids = connection.scalars(lacking.distinct().order_by(seats.c.uid).limit(_PAGE)).all()
    if not uids:
        return None
    query = sql.select(games, schema.files.c.xz).outerjoin(schema.files)
    found = connection.execute(query.where(games.c.uid.in_(uids))).mappings()
    by_uid = {game["uid"]: dict(game) for game in found}
    query = seats.select().where(seats.c.uid.in_(uids)).order_by(*seats.primary_key)
    rows = [dict(row) for row in connection.execute(query).mappings()]
    for uid, of_game in groupby(rows, lambda row: row["uid"]):
        _name_end_reason(connection, by_uid[uid])
        _mend_game(connection, by_uid[uid], list(of_game))
    is_it = (seats.c.uid == sql.bindparam("of")) & (seats.c.seat == sql.bindparam("number"))
    changes = [
        {"of": row["uid"], "number": row["seat"]}
        | {name: row[name] for name in ("place", "played", "replaced_by", "open")}
        for row in rows
    ]
    connection.execute(seats.update().where(is_it), changes)
    return str(uids[-1])


def _name_end_reason(connection: sql.Connection, game: Row) -> None:
    """A reason that the archiver did not know was kept as a number, which no file matched."""
    if game["end_reason"].isdigit():
        game["end_reason"] = records.end_reason(int(game["end_reason"]))
        missing = "unreadable" if game["missing"] == "rolled_back" else game["missing"]
        named = games.update().values(end_reason=game["end_reason"], missing=missing)
        connection.execute(named.where(games.c.uid == game["uid"]))


def _mend_game(connection: sql.Connection, game: Row, rows: Sequence[Row]) -> None:
    if game["xz"] and (previous := _fill_from_file(game, rows)):
        linked = games.update().values(previous_game_id=previous)
        connection.execute(linked.where(games.c.uid == game["uid"]))
    ranking = sorted(range(len(rows)), key=lambda number: rows[number]["place"] or len(rows))
    for row, place in zip(rows, records.places(game, rows, ranking), strict=True):
        row["place"] = place


def _fill_from_file(game: Row, rows: Sequence[Row]) -> str | None:
    """Completes the seats' rows, and returns the game's `previous_game_id`."""
    try:
        file = files.summarize(files.decompress(game["xz"]))
        played = _played(file)
    except (*files.UNREADABLE, KeyError):
        log.warning("the file of uid %s cannot be read, so who played is unknown", game["uid"])
        return None
    for row, seat in zip(rows, file.seats, strict=True):
        row.update(played=row["seat"] in played, replaced_by=seat.replaced_by, open=seat.open)
    return file.previous_game_id


def _played(file: files.Summary) -> tuple[int, ...]:
    """By the service's own rule, which needs to know only who acted and who was seated."""
    holders = list(map(_seat, file.start_seats))
    so_far: model.Attendance = ()
    is_waiting = "wait" in file.settings
    for each in file.events:
        is_waiting = is_waiting and each.start is None
        if each.seat is None:
            continue
        new = _seat(each.seat_change) if each.seat_change else None
        payload: model.EventPayload = model.SeatChange(new) if new else model.Skip()
        if is_waiting and each.resign is not None:
            payload = model.Withdraw()
            new = model.Seat(open=True) if holders[each.seat].joined else None
        cause = model.Cause[each.cause.upper()]
        event = model.Event(each.version, 0, cause, each.seat, payload, None, None, each.imported)
        so_far = attendance.after(so_far, event, holders[each.seat])
        if new and not each.imported:
            holders[each.seat] = new
    return so_far[-1][1] if so_far else ()


def _seat(seat: files.Seat) -> model.Seat:
    return model.Seat(
        seat.player_id,
        bot=model.BotLevel[seat.bot.upper()] if seat.bot else None,
        replaced_by=model.Cause[seat.replaced_by.upper()] if seat.replaced_by else None,
        open=seat.open,
        joined=seat.joined,
    )
