"""Reads a game's past. That work grows with the game, so it runs off the event loop."""

from collections.abc import Callable
from typing import TypeVar

from msgspec.structs import replace

from dicehall_server.domain import events
from dicehall_server.domain.model import Event, Game, Origin
from dicehall_server.domain.tokens import Caller
from dicehall_server.engine.services import Services
from dicehall_server.storage.repository import EVERY_EVENT, Loaded, check_version

T = TypeVar("T")


async def load_past(
    services: Services, caller: Caller, game_id: str, version: int
) -> tuple[Loaded, list[Event]]:
    """Returns the game as it stood at that version, and the events that led there."""
    loaded = await services.load(caller, game_id, 0, version, origin=True)
    latest = loaded.game
    check_version(latest, version)

    def replay() -> tuple[Loaded, list[Event]]:
        history = loaded.events(0, version)
        game = events.replay(events.opening(latest.table, loaded.origin()), history)
        return loaded._replace(found=replace(game, seat_secrets=latest.seat_secrets)), history

    return await services.in_thread(replay)


async def with_whole_game(
    services: Services,
    caller: Caller,
    game_id: str,
    job: Callable[[Game, Origin, list[Event]], T],
) -> T:
    """Runs a job on a game, its origin and all of its events."""
    loaded = await services.load(caller, game_id, 0, EVERY_EVENT, origin=True)
    game = loaded.game
    return await services.in_thread(
        lambda: job(game, loaded.origin(), loaded.events(0, EVERY_EVENT))
    )
