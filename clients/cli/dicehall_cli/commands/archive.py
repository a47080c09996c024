"""`dicehall archive run`, `find`, `get` and `erase-again`, and `dicehall erase-player`."""

import signal
import sys
from contextlib import ExitStack, nullcontext
from datetime import UTC, datetime
from json import dumps
from typing import Annotated, Literal

from cyclopts import App, Parameter

from dicehall.v1 import ErasePlayerResponse
from dicehall_cli.archive import store
from dicehall_cli.archive.archiver import Archiver, newest_create_time
from dicehall_cli.archive.database import Database
from dicehall_cli.archive.records import Row
from dicehall_cli.archive.restore import Restore
from dicehall_cli.commands.files import STANDARD_STREAM, OutputFile, write_save
from dicehall_cli.commands.flags import JsonFlag, Limit, NotEmpty, TimeFlag, read_labels
from dicehall_cli.connection.remote import DEFAULT_REMOTE, Remote, connect
from dicehall_cli.errors import Failure
from dicehall_cli.render.escape import escape
from dicehall_cli.render.output import print_json
from dicehall_cli.render.text import OPEN_SEAT, labels_text
from dicehall_server.telemetry import logs

_TIMEOUT_S = 20  # The longest games take several seconds to export or to erase.
_ARCHIVE = Parameter(
    env_var="DICEHALL_ARCHIVE",
    help="The archive's URL, such as sqlite:///games.db or postgresql://USER@HOST/DATABASE.",
)
ArchiveUrl = Annotated[str, _ARCHIVE]

app = App(name="archive", version_flags=[])


@app.command
def run(
    *,
    archive: ArchiveUrl,
    log_format: Annotated[
        Literal["text", "json"], Parameter(env_var="DICEHALL_LOG_FORMAT")
    ] = "text",
    metrics_listen: NotEmpty = None,
    remote: Remote = DEFAULT_REMOTE,
) -> None:
    """Store every game that has ended, and each one that ends, until SIGTERM or Ctrl-C.

    Args:
        log_format: How the log is written, on standard error.
        metrics_listen: A HOST:PORT on which Prometheus can read /metrics.
    """
    logs.configure(log_format)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # A container's first process ignores it.
    with Database(archive) as database, connect(remote, default_timeout=_TIMEOUT_S) as client:
        archiver = Archiver(client, database)
        with archiver.lag.served_at(metrics_listen) if metrics_listen else nullcontext():
            archiver.run()


@app.command
def find(
    *,
    archive: ArchiveUrl,
    player_id: NotEmpty = None,
    label: NotEmpty = None,
    game_id: NotEmpty = None,
    ended_after: TimeFlag = None,
    ended_before: TimeFlag = None,
    limit: Limit = None,
    json: Annotated[bool, Parameter(help="Print each game's rows as a line of JSON.")] = False,
) -> None:
    """Search the archive, newest first.

    Args:
        player_id: Only games in which this player held a seat, even one that they lost or left.
        label: Only games with this label, as KEY=VALUE.
        game_id: Only games that had this id.
        ended_after: Only games that ended then or later, such as 2030-01-31 or 2030-01-31T18:00.
        ended_before: Only games that ended earlier. A time with no zone is in UTC.
    """
    pair = next(iter(read_labels((label,)).items())) if label else None
    search = store.Search(player_id, pair, game_id, ended_after, ended_before, limit)
    with Database(archive) as database:
        database.check()
        for game in store.find(database, search):
            print(dumps(game, default=datetime.isoformat) if json else _line(game))


@app.command
def get(uid: str, /, output: OutputFile = STANDARD_STREAM, *, archive: ArchiveUrl) -> None:
    """Print a game's file, for `verify`, `replay` or the browser's pages.

    Args:
        uid: The game's uid, from `find`.
    """
    with Database(archive) as database:
        database.check()
        write_save(output, store.file_of(database, uid))


@app.command
def erase_again(
    *, archive: ArchiveUrl, including_later: bool = False, remote: Remote = DEFAULT_REMOTE
) -> None:
    """After a restore, erase from the service every player whom the archive knows as erased.

    Args:
        including_later: Also erase a player who has joined games since, which are blanked too.
    """
    with Database(archive) as database:
        database.check()
        erasures = store.all_erasures(database)
    with connect(remote, default_timeout=_TIMEOUT_S) as client:
        restore = Restore(client, lambda line: print(escape(line), flush=True))
        restore.erase_again(erasures, including_later=including_later)
    print(f"Players erased again: {restore.erased}")
    if restore.problems:
        raise Failure(
            "Some erasures may still be undone. See to the lines above, and run it again."
        )


def erase_player(
    player_id: str,
    /,
    *,
    archive: Annotated[NotEmpty, _ARCHIVE] = None,
    remote: Remote = DEFAULT_REMOTE,
    json: JsonFlag = False,
) -> None:
    """
    Args:
        player_id: The id to blank, with the name that went with it. This cannot be undone.
    """
    with ExitStack() as stack:
        database = stack.enter_context(Database(archive)) if archive else None
        if database:
            database.check()
        client = stack.enter_context(connect(remote, default_timeout=_TIMEOUT_S))
        count = client.erase_player(player_id)
        if json:
            print_json(ErasePlayerResponse(erased_games=count))
        else:
            print(f"Games changed in the service: {count}", flush=True)
        if database:
            now = datetime.now(UTC)  # The service's clock may be ahead of this one.
            count = store.erase(database, player_id, max(now, newest_create_time(client) or now))
            if not json:
                print(f"Games changed in the archive: {count}")


def _line(game: Row) -> str:
    names = [_name(seat) + (" (won)" if seat["won"] else "") for seat in game["seats"]]
    columns = [
        game["uid"],
        f"{game['ended_at']:%Y-%m-%d %H:%M:%S} UTC",
        game["game_id"],
        game["kind"],
        game["end_reason"],
        ", ".join(names),
        labels_text(game["labels"]),
        f"rematch of {game['previous_game_id']}" if game["previous_game_id"] else "",
        f"(file {game['missing']})" if game["missing"] else "",
    ]
    return escape("  ".join(filter(None, columns)))


def _name(seat: Row) -> str:
    if seat["open"]:
        return OPEN_SEAT
    return str(seat["display_name"] or seat["player_id"] or f"seat {seat['seat']}")
