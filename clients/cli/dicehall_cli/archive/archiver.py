"""Copies every ended game from the service to the archive, for ever.

A cursor is stored only after the games before it, and storing a game twice changes nothing. So the
archiver may be killed at any moment, and several may run at once.
"""

import logging
import threading
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime, timedelta
from itertools import islice
from typing import NoReturn

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

import dicehall
from dicehall import v1
from dicehall._status import is_transient
from dicehall_cli.archive import files, records, store
from dicehall_cli.archive.database import Database, DatabaseFailure
from dicehall_cli.archive.lag import Lag
from dicehall_cli.archive.records import Record
from dicehall_cli.render.escape import escape

log = logging.getLogger(__name__)
log.setLevel(logging.INFO)

LISTING_INTERVAL_S = 3600  # A game that is imported already ended sends no notice.
# A listing leaves out a game that cannot be read just then, so every game is listed now and again.
FULL_LISTING_INTERVAL_S = 6 * 3600
_LISTING_OVERLAP = timedelta(minutes=10)  # A game is stored a little after its `create_time`.
_BATCH = 200
_EXPORTS_AT_ONCE = 4
_RETRY_S = 2
_LONGEST_PAUSE_S = 30
_REMINDER_S = 60
_WHY_MISSING = {
    "gone": "was gone before it could be read",
    "replaced": "had lost its id to another uid before it could be read",
    "rolled_back": "no longer has this result, as after a restore",
    "unreadable": "cannot be exported until a later try",
}
_CANNOT_READ = dicehall.UnreadableGame, dicehall.Internal


class Archiver:
    def __init__(self, client: dicehall.Client, database: Database) -> None:
        self.lag = Lag()
        self._client = client
        self._database = database
        self._threads = ThreadPoolExecutor(_EXPORTS_AT_ONCE)
        self._warned_at: float | None = None  # Set while the service or the database is failing.
        self._is_feed_stuck = False
        self._is_open = threading.Event()  # The archive exists, in today's schema.
        self._stopped = threading.Event()

    def run(self) -> NoReturn:
        threading.Thread(target=self._go_back_for_the_rest, daemon=True).start()
        try:
            while True:
                self._follow_until_failure()
                self.lag.fell_behind()
                time.sleep(_RETRY_S)
        finally:
            self._stopped.set()
            self._threads.shutdown(wait=False, cancel_futures=True)

    def _follow_until_failure(self) -> None:
        try:
            self._database.create_if_new()
            self._is_open.set()
            self._follow_feed()
        except DatabaseFailure as failure:
            self._warn(str(failure))
        except dicehall.DicehallError as error:
            self._is_feed_stuck = isinstance(error, _CANNOT_READ)
            if not (self._is_feed_stuck or is_transient(error)):
                raise
            self._warn(f"The service failed: {error.message.rstrip('.')}.")

    def _follow_feed(self) -> None:
        cursor, list_at = store.progress(self._database).feed_cursor, 0.0
        try:
            with closing(self._client.feed(cursor)) as batches:
                for count, batch in enumerate(batches):
                    self.lag.fell_behind(batch.notices)
                    self._store(each for each in batch.notices if each.HasField("result"))
                    if batch.cursor != cursor:
                        store.save_cursor(self._database, cursor := batch.cursor)
                    # This follows a stored cursor, so that no game ends between list and feed.
                    if time.monotonic() >= list_at:
                        self._catch_up()
                        list_at = time.monotonic() + LISTING_INTERVAL_S
                    # A feed that is stuck at a notice may still send its first, empty batch.
                    if count or batch.notices or not self._is_feed_stuck:
                        self.lag.caught_up()
                    if self._warned_at is not None:
                        log.info("archiving goes on")
                        self._warned_at, self._is_feed_stuck = None, False
        except (dicehall.CursorExpired, dicehall.InvalidRequest) as error:
            if cursor is None:
                raise
            log.warning("notices were missed, so every game is listed: %s", escape(error.message))
            store.note_gap(self._database)

    def _catch_up(self) -> None:
        _, listed_until, gap = store.progress(self._database)
        since = listed_until - _LISTING_OVERLAP if listed_until and not gap else None
        until = newest_create_time(self._client) or listed_until
        games = self._client.list_games(status="finished", created_after=since, page_size=_BATCH)
        with _progress_bar() as bar:
            notices = (records.notice_of(game.proto) for game in bar.track(games))
            added = self._store(notices)
        store.note_listed(self._database, until, gap)
        log.info("caught up with the listing, which added %d games, and following the feed", added)

    def _go_back_for_the_rest(self) -> None:
        """Runs beside the feed, so that the games that could not be read hold up no others."""
        pause, listed_at, is_mended = _RETRY_S, time.monotonic(), False
        while not self._stopped.wait(pause):
            if not self._is_open.is_set():
                continue
            try:
                pause = min(2 * pause, _LONGEST_PAUSE_S) if self._retry() else _RETRY_S
                interval = _REMINDER_S if self._is_feed_stuck else FULL_LISTING_INTERVAL_S
                is_listing_due = time.monotonic() >= listed_at + interval
                if is_listing_due or not is_mended:  # An archiver may never run for that long.
                    store.mend(self._database)
                    is_mended = True
                if is_listing_due:
                    games = self._client.list_games(status="finished", page_size=_BATCH)
                    self._store(records.notice_of(game.proto) for game in games)
                    listed_at = time.monotonic()
            except Exception as error:  # Nothing else would start this thread again.
                log.error("unread games must wait: %s", escape(str(error)))
                pause = _LONGEST_PAUSE_S

    def _retry(self) -> int:
        """Returns how many games are still unreadable."""
        left = 0
        for record in store.unreadable(self._database):
            try:
                self._read(record)
            except dicehall.DicehallError as error:  # It may be this game's alone.
                log.warning("game %s must wait: %s", record.game["game_id"], escape(error.message))
            if record.game["missing"] == "unreadable":
                left += 1
            elif store.settle(self._database, record):
                _log_if_missing(record)
        return left

    def _store(self, results: Iterable[v1.Notice]) -> int:
        count = 0
        for batch in _batches(iter(results)):
            known = store.known(self._database, [notice.uid for notice in batch])
            new = (records.of_result(notice) for notice in batch if notice.uid not in known)
            read = list(self._threads.map(self._read, new))
            for record in store.add(self._database, read) if read else ():
                count += 1
                _log_if_missing(record)
        return count

    def _read(self, record: Record) -> Record:
        game_id = record.game["game_id"]
        try:
            game = self._client.get_game(game_id).proto  # A file does not say who played.
            records.add_file(record, game, self._client.export_game(game_id))
        except dicehall.GameNotFound:
            record.game["missing"] = "gone"
        except (*_CANNOT_READ, *files.UNREADABLE, dicehall.InvalidRequest):  # Or too big.
            record.game["missing"] = "unreadable"
        return record

    def _warn(self, problem: str) -> None:
        if self._warned_at is None or time.monotonic() > self._warned_at + _REMINDER_S:
            log.error("%s Archiving waits, and will go on from where it was.", escape(problem))
            self._warned_at = time.monotonic()


def newest_create_time(client: dicehall.Client) -> datetime | None:
    """A time by the service's clock that no existing game was created after."""
    with closing(client.list_games(page_size=1)) as games:
        newest = next(games, None)
    return newest.proto.create_time.ToDatetime(UTC) if newest else None


def _log_if_missing(record: Record) -> None:
    if why := _WHY_MISSING.get(record.game["missing"]):
        names = record.game["game_id"], record.game["uid"]
        log.warning("game %s (uid %s) %s, so only its result is kept", *names, why)


def _batches(notices: Iterator[v1.Notice]) -> Iterator[list[v1.Notice]]:
    while batch := list(islice(notices, _BATCH)):
        yield batch


def _progress_bar() -> Progress:
    """The listing has no total, so the bar counts."""
    console = Console(stderr=True)
    columns = "Catching up", BarColumn(), TextColumn("{task.completed:,.0f} games")
    return Progress(
        *columns,
        TimeElapsedColumn(),
        console=console,
        transient=True,
        disable=not console.is_terminal,
    )
