"""`ErasePlayer`. Not every stored game is indexed by who has left it, so it looks at them all.

Then it looks at every notice, because a notice can outlive its game.
"""

import asyncio
import time
from typing import Annotated, cast

import msgspec

from dicehall import v1
from dicehall_server.convert import cursors
from dicehall_server.domain import erasure, limits
from dicehall_server.domain.events import Change
from dicehall_server.domain.tokens import Caller
from dicehall_server.engine import feed
from dicehall_server.engine.services import Services
from dicehall_server.engine.transaction import Transaction
from dicehall_server.errors import Reason, Refusal, Unreadable, invalid
from dicehall_server.storage import indexes
from dicehall_server.storage.redis.games import Snapshot
from dicehall_server.storage.redis.keys import SHARDS
from dicehall_server.storage.redis.listing import Place
from dicehall_server.storage.repository import EVERY_EVENT

_CALL_S = 0.5  # A call starts on no more games or notices after this long.
_PAGE = 1000
_AT_ONCE = 32  # A move waits behind no more reads than this.


class _FeedPlace(msgspec.Struct):
    shard: Annotated[int, msgspec.Meta(ge=0, lt=SHARDS)]
    after: tuple[cursors.Natural, cursors.Natural] = (0, 0)


_Progress = Place | _FeedPlace


async def erase_player(
    services: Services, caller: Caller, request: v1.ErasePlayerRequest
) -> v1.ErasePlayerResponse:
    player_id = limits.text("player_id", request.player_id)
    if not player_id:
        raise invalid("player_id", "is required")
    place: _Progress | None = None
    if request.page_token:
        place = cursors.decode("page_token", request.page_token, cast(type[_Progress], _Progress))

    response = v1.ErasePlayerResponse()
    async with services.erasures.turn(player_id):
        for stage in (indexes.WAITING, indexes.ACTIVE):
            playing, _ = await services.listing.page([[indexes.player(player_id), stage]], None, 1)
            if playing:
                raise erasure.still_playing(playing[0].game_id)
        stop_at = time.monotonic() + _CALL_S
        if not isinstance(place, _FeedPlace):
            response.erased_games, last = await _erase_in_games(
                services, caller, player_id, place, stop_at
            )
            place = last or _FeedPlace(0)
            if last is None:
                response.erased_games += await _erase_in_new_games(services, caller, player_id)
                # An entry can outlive its game.
                await services.listing.drop(indexes.former_player(player_id))
        if isinstance(place, _FeedPlace):
            place = await _erase_in_feed(services, player_id, place, stop_at)
    response.next_page_token = cursors.encode(place) if place else ""
    return response


async def _erase_in_games(
    services: Services, caller: Caller, player_id: str, before: Place | None, stop_at: float
) -> tuple[int, Place | None]:
    """Returns how many games it changed, and where to go on, if any are left."""
    places, last = await services.listing.page([[indexes.ALL]], before, _PAGE)
    erased = 0
    suspects: list[bool] = []
    for index, place in enumerate(places):
        if not suspects:
            batch = places[index : index + _AT_ONCE]
            looks = (_may_name(services, each.game_id, player_id) for each in batch)
            suspects = await asyncio.gather(*looks)
        if suspects.pop(0):
            erased += await _erase(services, caller, place.game_id, player_id)
        if time.monotonic() > stop_at:
            return erased, place
    return erased, last


async def _erase_in_new_games(services: Services, caller: Caller, player_id: str) -> int:
    """The scan misses a game made since it began, such as a rematch that an opponent asked for."""
    erased, before = 0, None
    while True:
        places, before = await services.listing.page([[indexes.player(player_id)]], before, _PAGE)
        for place in places:
            erased += await _erase(services, caller, place.game_id, player_id)
        if before is None:
            return erased


async def _erase_in_feed(
    services: Services, player_id: str, place: _FeedPlace, stop_at: float
) -> _FeedPlace | None:
    while place.shard < SHARDS:
        if time.monotonic() > stop_at:
            return place
        last = await feed.erase(services, player_id, place.shard, place.after)
        place = _FeedPlace(place.shard, last) if last else _FeedPlace(place.shard + 1)
    return None


async def _may_name(services: Services, game_id: str, player_id: str) -> bool:
    """Rules out most games, without reading their histories."""
    try:
        loaded = await services.repository.load(game_id, 0, 1, origin=True)
        if loaded.found is None:
            return False
        first_event = next(iter(loaded.events(0, 1)), None)
    except Unreadable:
        return True
    had_others = erasure.may_have_had_others(loaded.game, first_event)
    return had_others or _holds(loaded.snapshot, player_id)


async def _erase(services: Services, caller: Caller, game_id: str, player_id: str) -> bool:
    async with services.history.turn(caller, game_id):
        try:
            if not _holds(await _read_bytes(services, game_id), player_id):
                return False
            return await _rewrite(services, caller, game_id, player_id)
        except Unreadable as error:
            problem = f"game {game_id} may name the player, but {error}: delete it, or upgrade"
            raise Refusal(Reason.UNREADABLE_GAME, problem, game_id=game_id) from None


async def _rewrite(services: Services, caller: Caller, game_id: str, player_id: str) -> bool:
    def erase() -> Change | None:
        game, origin, events = loaded.game, loaded.origin(), loaded.events(0, EVERY_EVENT)
        if not game.is_finished and any(seat.player_id == player_id for seat in game.seats):
            raise erasure.still_playing(game_id)
        change = erasure.erase({player_id}, game, origin, events, loaded.now_ms)
        if change is None and _lists(loaded.snapshot, player_id):
            change = Change(game, loaded.now_ms)  # Storing its history mends its indexes.
            change.origin, change.events = origin, events
        return change

    transaction = Transaction(services, caller, game_id, with_history=True)
    async for loaded in transaction:
        if not (loaded.found and (change := await services.history.in_thread(erase))):
            return False
        await transaction.commit(change)
    return True


async def _read_bytes(services: Services, game_id: str) -> Snapshot:
    return await services.games.load(game_id, 0, EVERY_EVENT, origin=True)


def _holds(snapshot: Snapshot, player_id: str) -> bool:
    """Every format stores an id as its UTF-8, so this works on a game that cannot be decoded."""
    wanted = player_id.encode()
    parts = snapshot.record, snapshot.origin, *snapshot.events
    return any(wanted in part for part in parts) or _lists(snapshot, player_id)


def _lists(snapshot: Snapshot, player_id: str) -> bool:
    return indexes.former_player(player_id) in snapshot.former_indexes
