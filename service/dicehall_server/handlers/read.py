"""The calls that read: `GetGame`, `ListEvents`, `GetTokens`, `ExportGame` and `ListGames`."""

import asyncio
import logging

from dicehall import v1
from dicehall_server.convert import cursors
from dicehall_server.convert.enums import STAGES, enum_from_proto
from dicehall_server.convert.from_proto import (
    label_from_proto,
    page_size_from_proto,
    version_from_proto,
)
from dicehall_server.convert.times import time_from_proto, time_to_proto
from dicehall_server.convert.to_proto import events_to_proto, game_to_proto
from dicehall_server.domain import limits, tokens
from dicehall_server.domain.model import Event, Game, Origin
from dicehall_server.domain.tokens import Caller
from dicehall_server.engine import history
from dicehall_server.engine.history_pool import FEW_EVENTS
from dicehall_server.engine.services import Services
from dicehall_server.errors import Unreadable, invalid
from dicehall_server.saves import ludo_js, packing, to_file
from dicehall_server.storage import indexes
from dicehall_server.storage.redis.listing import Place
from dicehall_server.storage.repository import Loaded

log = logging.getLogger(__name__)

_MAX_EVENTS_PAGE = 1000
_MAX_GAMES_PAGE = 200
_MAX_PAGE_BYTES = 4_000_000  # Leaves room in a message for the game that crosses it.
_IS_LUDO_JS: dict[int, bool] = {
    v1.EXPORT_FORMAT_DICEHALL_JSON: False,
    v1.EXPORT_FORMAT_LUDO_JS: True,
}


async def get_game(
    services: Services, caller: Caller, request: v1.GetGameRequest
) -> v1.GetGameResponse:
    game_id = limits.identifier("game_id", request.game_id)
    version = version_from_proto(request, "version")
    if version is None:
        loaded = await services.load(caller, game_id)
    else:
        loaded, _ = await history.load_past(services, caller, game_id, version)
    response = v1.GetGameResponse()
    game_to_proto(loaded.game, response.game, labels=caller.has_key)
    time_to_proto(loaded.now_ms, response.server_time)
    return response


async def list_events(
    services: Services, caller: Caller, request: v1.ListEventsRequest
) -> v1.ListEventsResponse:
    game_id = limits.identifier("game_id", request.game_id)
    after = limits.natural("after_version", request.after_version)
    count = page_size_from_proto(request.page_size, _MAX_EVENTS_PAGE)

    def page(loaded: Loaded) -> v1.ListEventsResponse:
        response = v1.ListEventsResponse()
        events_to_proto(loaded.game, loaded.events(after, count), response.events)
        return response

    loaded = await services.load(caller, game_id, after, min(count, FEW_EVENTS))
    if min(count, loaded.game.version - after) <= FEW_EVENTS:
        return page(loaded)
    del loaded  # A call holds no events while it waits for its turn.
    return await history.with_events(services, caller, game_id, after, count, page)


async def get_tokens(
    services: Services, caller: Caller, request: v1.GetTokensRequest
) -> v1.GetTokensResponse:
    game = (await services.load(caller, limits.identifier("game_id", request.game_id))).game
    return v1.GetTokensResponse(
        seat_tokens=tokens.for_seats(game),
        spectator_token=tokens.for_spectators(game),
        invite_token=tokens.for_guests(game),
    )


async def export_game(
    services: Services, caller: Caller, request: v1.ExportGameRequest
) -> v1.ExportGameResponse:
    game_id = limits.identifier("game_id", request.game_id)
    for_ludo_js = enum_from_proto("format", request.format, _IS_LUDO_JS)

    def export(game: Game, origin: Origin, events: list[Event]) -> bytes:
        if for_ludo_js:
            return packing.pack(ludo_js.write(game, origin, events))
        return packing.pack(to_file.write(game, origin, events, labels=caller.has_key))

    content = await history.with_whole_game(services, caller, game_id, export)
    return v1.ExportGameResponse(content=content)


async def list_games(
    services: Services, caller: Caller, request: v1.ListGamesRequest
) -> v1.ListGamesResponse:
    wanted = _filters_for(request)
    size = page_size_from_proto(request.page_size, _MAX_GAMES_PAGE)
    oldest_us = 1000 * (time_from_proto(request, "created_after") or 0)
    places, last = await services.listing.page(wanted, _start_of_page(request), size, oldest_us)
    games = await asyncio.gather(*(_load_listed(services, each.game_id, wanted) for each in places))
    response, page_bytes = v1.ListGamesResponse(), 0
    for place, game in zip(places, games, strict=True):
        if game:
            message = response.games.add()
            game_to_proto(game, message)
            page_bytes += message.ByteSize()
        if page_bytes > _MAX_PAGE_BYTES:
            last = place
            break
    response.next_page_token = cursors.encode(last) if last else ""
    return response


def _start_of_page(request: v1.ListGamesRequest) -> Place | None:
    bounds = [cursors.decode("page_token", request.page_token, Place)] if request.page_token else []
    if (before_ms := time_from_proto(request, "created_before")) is not None:
        bounds.append(Place(1000 * before_ms, ""))
    return min(bounds, default=None)


def _filters_for(request: v1.ListGamesRequest) -> list[list[str]]:
    """A game is listed if it is in all the indexes of any one filter."""
    player_id, wanted = limits.text("player_id", request.player_id), []
    if request.ever_seated and not player_id:
        raise invalid("ever_seated", "needs player_id")
    if label := label_from_proto(request.label):
        wanted.append(indexes.label(*label))
    if stage := enum_from_proto("status", request.status, STAGES.from_proto):
        wanted.append(indexes.BY_STAGE[stage])
    if not player_id:
        return [wanted or [indexes.ALL]]
    holds, held = indexes.player(player_id), indexes.former_player(player_id)
    return [[holds, *wanted], [held, *wanted]] if request.ever_seated else [[holds, *wanted]]


async def _load_listed(services: Services, game_id: str, filters: list[list[str]]) -> Game | None:
    try:
        loaded = await services.repository.load(game_id)
        if loaded.found is None:  # A badly damaged game is deleted without knowing all its indexes.
            await services.games.delete(game_id, b"", set().union(*filters))
            return None
        still_matches = any(map(loaded.indexes().issuperset, filters))
        return loaded.found if still_matches else None
    except Unreadable as error:
        log.error("a game is left out of a listing: %s", error, extra={"game_id": game_id})
        return None
