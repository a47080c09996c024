"""Games in and out of Redis. Below this module they are opaque bytes."""

import asyncio
from typing import NamedTuple

from msgspec.structs import replace

from dicehall_server.domain import clock, notices
from dicehall_server.domain.events import Change
from dicehall_server.domain.limits import MAX_EVENTS
from dicehall_server.domain.model import Event, Game, Origin
from dicehall_server.errors import Damaged, Reason, Refusal
from dicehall_server.storage import attendance, indexes, schema, timeouts
from dicehall_server.storage.redis.errors import StoreError
from dicehall_server.storage.redis.games import Commit, Games, Snapshot
from dicehall_server.storage.redis.outages import OutageRecord

EVERY_EVENT = 2 * MAX_EVENTS  # The last write of a game may take it a little past the limit.
_MOST_READS = 3  # Readers who race to store a moved deadline all store much the same one.
_MIGRATED_AT_ONCE = 100  # Events, after which other calls get a turn.


class Loaded(NamedTuple):
    """What Redis held for one game id at one instant."""

    game_id: str
    found: Game | None
    snapshot: Snapshot

    @property
    def game(self) -> Game:
        if self.found is None:
            raise not_found(self.game_id)
        return self.found

    @property
    def now_ms(self) -> int:
        return self.snapshot.now_ms

    def indexes(self) -> frozenset[str]:
        """The names of all that list the game."""
        return indexes.of(self.game) | self.snapshot.former_indexes

    def origin(self) -> Origin:
        snapshot = self.snapshot
        return schema.decode_origin(snapshot.format, self.game.table.kind, snapshot.origin)

    def events(self, after: int, count: int) -> list[Event]:
        """Decodes the events that were loaded with these same arguments."""
        game, snapshot = self.game, self.snapshot
        check_version(game, after)
        versions = range(after + 1, min(after + count, game.version) + 1)
        events = schema.decode_events(snapshot.format, game.table.kind, snapshot.events, versions)
        return timeouts.with_presence(events, snapshot.online)


class Repository:
    def __init__(self, games: Games, outages: OutageRecord, keep_notices_ms: int) -> None:
        self._games = games
        self._outages = outages
        self._keep_notices_ms = keep_notices_ms

    async def load(
        self,
        game_id: str,
        after: int = 0,
        count: int = 0,
        *,
        origin: bool = False,
        fingerprint: bytes = b"",
    ) -> Loaded:
        """Reads a game, with up to `count` of its events after that version, in one round trip.

        If an outage has moved a deadline, that is stored first. So once a deadline has been shown,
        no replica can go by an earlier one.
        """
        for _ in range(_MOST_READS):
            snapshot = await self._games.load(
                game_id, after, count, origin=origin, fingerprint=fingerprint
            )
            if not (snapshot.revision or snapshot.format or snapshot.record):
                return Loaded(game_id, None, snapshot)
            stored = await self._decode(snapshot)
            loaded = Loaded(game_id, await self._allow_for_outages(stored, snapshot), snapshot)
            if loaded.found is stored:
                break
            try:
                revision = await self.commit(loaded, Change(loaded.game, loaded.now_ms))
            except (StoreError, Damaged):  # Then nobody can store a timeout either.
                break
            if revision:
                return loaded._replace(snapshot=snapshot._replace(revision=revision))
        return loaded

    async def _decode(self, snapshot: Snapshot) -> Game:
        game = schema.decode_game(snapshot.format, snapshot.record)
        if not snapshot.revision:  # A commit would take it for a new game, and drop its events.
            raise Damaged("its revision is missing")
        version, noted = attendance.decode(snapshot.attendance)
        if version != game.version:
            noted = await attendance.rebuild(
                self._games, game, snapshot.revision, snapshot.attendance
            )
        return replace(game, attendance=noted)

    async def _allow_for_outages(self, game: Game, snapshot: Snapshot) -> Game:
        if game.is_finished:
            return game
        game = clock.rewind(game, snapshot.now_ms)
        game_id, settled_ms = game.table.id, clock.settled_ms(game)
        due_ms = None if snapshot.alive else clock.due_ms(game)
        if latest := await self._outages.latest(game_id, snapshot, settled_ms, due_ms):
            for outage in (*await self._outages.older(game_id, snapshot, settled_ms), *latest):
                game = clock.forgive(game, *outage)
        return game

    async def commit(self, loaded: Loaded, change: Change) -> bytes | None:
        """Stores the game, its events, its timer, its notices and its index entries, all or none.

        Returns the new revision, or None if anyone has written the game since it was loaded.
        """
        before, game = change.before, change.game
        encoded = schema.encode_change(change)
        commit = Commit(
            format=schema.FORMAT,
            record=encoded.record,
            attendance=attendance.encode(game),
            older_receipt=change.older_receipt,
            old_version=before.version if before and not change.origin else None,
            events=encoded.events,
            due_ms=clock.due_ms(game),
            on_a_clock=clock.deadline_ms(game) is not None if game.table.settings.clock else None,
            origin=encoded.origin,
            notices=[
                schema.encode_notice(each, self._keep_notices_ms) for each in notices.of(change)
            ],
        )
        if before is None:
            commit = commit._replace(uid=game.table.uid)
        if (
            change.origin
            or not before
            or game.stage is not before.stage
            or game.seats is not before.seats
        ):
            commit = _with_indexes(commit, change, loaded.snapshot.former_indexes)
        if change.has_timeout:
            commit = commit._replace(online=await timeouts.note_presence(self._games, change))
        if commit.old_version is not None and loaded.snapshot.format != schema.FORMAT:
            return await self._migrate(loaded, commit)
        return await self._games.commit(loaded.game_id, loaded.snapshot, commit)

    async def _migrate(self, loaded: Loaded, commit: Commit) -> bytes | None:
        """Commits to a game in an older format, and rewrites all of its past with that."""
        old = await self._games.load(loaded.game_id, 0, EVERY_EVENT, origin=True)
        if old.revision != loaded.snapshot.revision:
            return None
        if len(old.events) != commit.old_version:
            raise Damaged("some of its events are missing")
        kind, events = loaded.game.table.kind, []
        for count, stored in enumerate(old.events, start=1):
            events.append(schema.migrate_event(old.format, kind, stored))
            if count % _MIGRATED_AT_ONCE == 0:
                await asyncio.sleep(0)
        origin = schema.migrate_origin(old.format, kind, old.origin)
        whole = commit._replace(old_version=None, origin=origin, events=[*events, *commit.events])
        return await self._games.commit(loaded.game_id, loaded.snapshot, whole)


def _with_indexes(commit: Commit, change: Change, former: frozenset[str]) -> Commit:
    old = indexes.of(change.before) if change.before else frozenset()
    new = indexes.of(change.game)
    if (now_former := indexes.of_former_players(change, former)) != former:
        old, new = old | (former - now_former), new | (now_former - former)
        commit = commit._replace(former=now_former)
    return commit._replace(old_indexes=old, indexes=new)


def check_uid(game: Game, uid: str) -> None:
    """If a uid is given and the game has another, the game that was meant is gone."""
    if uid and uid != game.table.uid:
        raise not_found(game.table.id)


def check_version(game: Game, version: int) -> None:
    if version > game.version:
        raise Refusal(
            Reason.VERSION_AHEAD,
            f"the game has no version {version}, as it is at {game.version}: read it afresh",
            current_version=str(game.version),
        )


def not_found(game_id: str) -> Refusal:
    return Refusal(Reason.GAME_NOT_FOUND, f"there is no game {game_id}: check the id")
