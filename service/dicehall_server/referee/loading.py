"""Reads a game from the store. Every call starts here: nothing is kept between calls."""

from typing import NamedTuple

from msgspec.structs import replace

from dicehall_server.errors import Reason, Refusal
from dicehall_server.games import codec, history
from dicehall_server.games.model import Event, Game, Origin
from dicehall_server.referee import access
from dicehall_server.referee.access import Caller
from dicehall_server.referee.hall import Hall
from dicehall_server.storage.redis.games import Snapshot

EVERY_EVENT = 2 * history.MAX_EVENTS


class Loaded(NamedTuple):
    game: Game
    snapshot: Snapshot

    @property
    def now_ms(self) -> int:
        return self.snapshot.now_ms

    def origin(self) -> Origin:
        return codec.decode_origin(self.game.table, self.snapshot.origin)

    def events(self, after: int, count: int) -> list[Event]:
        """The events that were loaded with these arguments."""
        if after > self.game.version:
            raise version_ahead(self.game, after)
        last = min(after + count, self.game.version)
        return codec.decode_events(self.snapshot.events, range(after + 1, last + 1))


def decode(snapshot: Snapshot) -> Game | None:
    if not (snapshot.revision or snapshot.format or snapshot.record):
        return None
    game = codec.decode_game(snapshot.format, snapshot.record)
    if not snapshot.revision:  # A commit would take it for a new game, and drop its events.
        raise codec.Unreadable("its revision is missing")
    return game


async def load(
    hall: Hall,
    caller: Caller,
    game_id: str,
    after: int = 0,
    count: int = 0,
    *,
    origin: bool = False,
) -> Loaded:
    snapshot = await hall.games.load(game_id, after, count, origin=origin)
    game = decode(snapshot)
    access.verify(caller, game)
    if game is None:
        raise not_found(game_id)
    return Loaded(game, snapshot)


async def load_past(
    hall: Hall, caller: Caller, game_id: str, version: int
) -> tuple[Loaded, list[Event]]:
    """The game as it stood at that version, and the events that led there."""
    loaded = await load(hall, caller, game_id, 0, version, origin=True)
    if version > loaded.game.version:
        raise version_ahead(loaded.game, version)

    def replay() -> tuple[Loaded, list[Event]]:
        events = loaded.events(0, version)
        game = history.replay(history.opening(loaded.game.table, loaded.origin()), events)
        return Loaded(replace(game, tickets=loaded.game.tickets), loaded.snapshot), events

    return await hall.off_loop(replay)


def check_uid(game: Game, uid: str) -> None:
    """A uid that is given and differs counts as a missing game."""
    if uid and uid != game.table.uid:
        raise not_found(game.table.id)


def not_found(game_id: str) -> Refusal:
    return Refusal(Reason.GAME_NOT_FOUND, f"there is no game {game_id}: check the id")


def version_ahead(game: Game, version: int) -> Refusal:
    return Refusal(
        Reason.VERSION_AHEAD,
        f"the game has no version {version}, as it is at {game.version}: read it afresh",
        current_version=str(game.version),
    )
