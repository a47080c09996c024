"""The way into the referee: each call's handler, behind the bounds and the access table."""

from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import aclosing
from typing import Any

from google.protobuf.message import Message

from dicehall_server.errors import Reason, Refusal
from dicehall_server.referee import (
    access,
    creating,
    deleting,
    feed,
    listing,
    playing,
    reading,
    saving,
    suggesting,
    watching,
)
from dicehall_server.referee.access import Caller
from dicehall_server.referee.hall import Hall
from dicehall_server.referee.loading import load

_ANSWERS: dict[str, Callable[[Hall, Caller, Any], Awaitable[Message]]] = {
    "CreateGame": creating.create_game,
    "GetGame": reading.get_game,
    "Act": playing.act,
    "ListEvents": reading.list_events,
    "ListGames": listing.list_games,
    "GetTokens": reading.get_tokens,
    "UpdateSeat": playing.update_seat,
    "CancelGame": playing.cancel_game,
    "DeleteGame": deleting.delete_game,
    "SuggestActions": suggesting.suggest_actions,
    "ExportGame": saving.export_game,
    "ImportGame": saving.import_game,
}
_STREAMS: dict[str, Callable[[Hall, Caller, Any], AsyncGenerator[Message]]] = {
    "WatchGame": watching.watch_game,
    "WatchFeed": feed.watch_feed,
}


async def answer(hall: Hall, caller: Caller, call: str, request: Message) -> Message:
    hall.calls.take(caller.token)
    try:
        access.allow(caller, call, request)
        return await _ANSWERS[call](hall, caller, request)
    except Refusal as refusal:
        await _credentials_first(hall, caller, refusal)
        raise
    finally:
        hall.calls.release(caller.token)


async def stream(
    hall: Hall, caller: Caller, call: str, request: Message, send: Callable[[Any], Awaitable[None]]
) -> None:
    hall.streams.take(caller.token)
    try:
        access.allow(caller, call, request)
        async with aclosing(_STREAMS[call](hall, caller, request)) as responses:
            async for response in responses:
                await send(response)
    except Refusal as refusal:
        await _credentials_first(hall, caller, refusal)
        raise
    finally:
        hall.streams.release(caller.token)


async def multiplex(hall: Hall, caller: Caller, carry: Callable[[], Awaitable[None]]) -> None:
    """Lets in a stream that will carry other calls."""
    hall.streams.take(caller.token)
    try:
        access.allow(caller, "Multiplex", None)
        if caller.token:
            await load(hall, caller, caller.token.game_id)
        await carry()
    finally:
        hall.streams.release(caller.token)


async def _credentials_first(hall: Hall, caller: Caller, refusal: Refusal) -> None:
    """These refusals can come before the game is loaded, and a bad token outranks them."""
    if caller.token and refusal.reason in (Reason.NOT_ALLOWED, Reason.INVALID_REQUEST):
        await load(hall, caller, caller.token.game_id)
