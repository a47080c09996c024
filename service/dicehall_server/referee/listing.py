"""`ListGames`."""

import asyncio
import logging

from dicehall import v1
from dicehall_server.games import fields, indexes, messages
from dicehall_server.games.codec import Unreadable
from dicehall_server.games.model import Game
from dicehall_server.referee import cursors
from dicehall_server.referee.access import Caller
from dicehall_server.referee.hall import Hall
from dicehall_server.referee.loading import decode
from dicehall_server.storage.redis.errors import StoreDamaged
from dicehall_server.storage.redis.listing import Place

log = logging.getLogger(__name__)

_MAX_PAGE = 200
_MAX_PAGE_BYTES = 4_000_000  # Leaves room in a message for the game that crosses it.
_STATUSES: dict[int, str] = {
    v1.GAME_STATUS_ACTIVE: indexes.ACTIVE,
    v1.GAME_STATUS_FINISHED: indexes.FINISHED,
}


async def list_games(
    hall: Hall, caller: Caller, request: v1.ListGamesRequest
) -> v1.ListGamesResponse:
    wanted = _read_filters(request)
    size = fields.page_size(request.page_size, _MAX_PAGE)
    before = cursors.read("page_token", request.page_token, Place) if request.page_token else None
    places, last = await hall.listing.page(wanted, before, size)
    games = await asyncio.gather(*(_load_if_readable(hall, p.game_id, wanted) for p in places))
    response, page_bytes = v1.ListGamesResponse(), 0
    for place, game in zip(places, games, strict=True):
        if game and indexes.of(game).issuperset(wanted):  # It may have changed since it was found.
            message = response.games.add()
            messages.describe_game(game, message)
            page_bytes += message.ByteSize()
        if page_bytes > _MAX_PAGE_BYTES:
            last = place
            break
    response.next_page_token = cursors.write(last) if last else ""
    return response


def _read_filters(request: v1.ListGamesRequest) -> list[str]:
    wanted = []
    if request.player_id:
        wanted.append(indexes.player(fields.text("player_id", request.player_id)))
    if label := fields.label_filter(request.label):
        wanted.append(indexes.label(*label))
    if status := fields.member("status", request.status, _STATUSES):
        wanted.append(status)
    return wanted or [indexes.ALL]


async def _load_if_readable(hall: Hall, game_id: str, found_in: list[str]) -> Game | None:
    try:
        game = decode(await hall.games.load(game_id))
        if game is None:  # A badly damaged game is deleted without knowing all its indexes.
            await hall.games.delete(game_id, b"", found_in)
        return game
    except (Unreadable, StoreDamaged) as error:
        log.error("a game is left out of a listing: %s", error, extra={"game_id": game_id})
        return None
