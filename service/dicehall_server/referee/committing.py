"""Stores a change, with all that follows from it: due time, notices and index entries."""

from collections.abc import Sequence

from dicehall_server.games import codec, due, indexes, notices
from dicehall_server.games.history import Change
from dicehall_server.games.model import Game
from dicehall_server.referee.hall import Hall
from dicehall_server.storage.redis.errors import StoreUnavailable
from dicehall_server.storage.redis.games import Commit, Snapshot
from dicehall_server.telemetry.observer import Meter

_MAX_LOST_REPLIES = 2


class Attempts:
    """Commits for one call. After a lost race or a lost reply alike, the caller loads again."""

    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        self.lost_replies = 0

    async def commit_due_step(
        self, loaded: Snapshot, game: Game, searched: Sequence[object] = ()
    ) -> bool:
        """Plays the bot or fires the clock that the game is waiting for."""
        due_ms = due.due_ms(game)
        assert due_ms is not None
        if won := await self.commit(loaded, due.step(game, loaded.now_ms, searched)):
            self._hall.meter.due_work_ran(loaded.now_ms - due_ms)
        return won

    async def commit(self, loaded: Snapshot, change: Change) -> bool:
        game_id, commit = change.game.table.id, _commit_for(change)
        channel, won = self._hall.keys.of(game_id).game(game_id), False
        try:
            won = await self._hall.games.commit(game_id, loaded, commit)
        except StoreUnavailable:
            self.lost_replies += 1
            if self.lost_replies > _MAX_LOST_REPLIES:
                raise
            return False
        finally:  # Even a commit that failed or was cancelled may have been stored.
            self._hall.rooms.wake(channel, change if won else None)
        if won:
            self._hall.alarms.set(game_id, commit.due_ms, change.now_ms)
            _count(self._hall.meter, change)
        else:
            self._hall.meter.write_conflicted()
        return won


def _count(meter: Meter, change: Change) -> None:
    before, game = change.before, change.game
    if before is None:
        meter.game_started(game.table.kind)
    if game.ended and not (before and before.ended):
        meter.game_ended(game.table.kind, game.ended.name)


def _commit_for(change: Change) -> Commit:
    before, game = change.before, change.game
    commit = Commit(
        format=codec.FORMAT,
        record=codec.encode_game(game),
        old_version=before.version if before else 0,
        events=codec.encode_events(change.events),
        due_ms=due.due_ms(game),
        notices=codec.encode_notices(notices.of(change)),
    )
    if change.origin:
        origin = codec.encode_origin(game.table, change.origin)
        return commit._replace(uid=game.table.uid, origin=origin, indexes=indexes.of(game))
    if before and (game.ended or game.seats is not before.seats):
        return commit._replace(old_indexes=indexes.of(before), indexes=indexes.of(game))
    return commit
