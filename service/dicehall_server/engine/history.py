"""Reads a game's past. That work grows with the game, so it takes a turn in the history pool."""

from collections.abc import Callable
from typing import TypeVar

from msgspec.structs import replace

from dicehall_server.domain import events
from dicehall_server.domain.model import Event, Game, Origin
from dicehall_server.domain.tokens import Caller
from dicehall_server.engine.services import Services
from dicehall_server.storage.repository import EVERY_EVENT, Loaded, check_version

T = TypeVar("T")


async def with_events(
    services: Services,
    caller: Caller,
    game_id: str,
    after: int,
    count: int,
    job: Callable[[Loaded], T],
) -> T:
    """Runs a job on a game that is loaded with its origin and that run of its events."""
    if caller.token:  # It may have been replaced since it was let in.
        await services.load(caller, game_id)
    async with services.history.turn(caller, game_id):
        loaded = await services.load(caller, game_id, after, count, origin=True)
        return await services.history.in_thread(lambda: job(loaded))


async def load_past(
    services: Services, caller: Caller, game_id: str, version: int
) -> tuple[Loaded, list[Event]]:
    """Returns the game as it stood at that version, and the events that led there."""
    return await with_events(
        services, caller, game_id, 0, version, lambda loaded: replay(loaded, version)
    )


def replay(loaded: Loaded, version: int) -> tuple[Loaded, list[Event]]:
    """Winds back a game that was loaded with its origin and its events up to that version."""
    latest = loaded.game
    check_version(latest, version)
    history = loaded.events(0, version)
    game = events.replay(events.opening(latest.table, loaded.origin()), history)
    past = replace(game, seat_secrets=latest.seat_secrets, attendance=latest.attendance)
    if version == latest.version:  # It is set after the last event.
        past = replace(past, next_game_id=latest.next_game_id)
    return loaded._replace(found=past), history


async def with_whole_game(
    services: Services,
    caller: Caller,
    game_id: str,
    job: Callable[[Game, Origin, list[Event]], T],
) -> T:
    """Runs a job on a game, its origin and all of its events."""

    def decode_and_run(loaded: Loaded) -> T:
        return job(loaded.game, loaded.origin(), loaded.events(0, EVERY_EVENT))

    return await with_events(services, caller, game_id, 0, EVERY_EVENT, decode_and_run)
