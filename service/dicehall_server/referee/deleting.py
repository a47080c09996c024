"""`DeleteGame`, which must work on a game that cannot be read."""

from contextlib import suppress

from dicehall import v1
from dicehall_server.errors import Reason, Refusal
from dicehall_server.games import fields, indexes
from dicehall_server.games.codec import Unreadable
from dicehall_server.referee.access import Caller
from dicehall_server.referee.hall import Hall
from dicehall_server.referee.loading import EVERY_EVENT, Loaded, decode
from dicehall_server.storage.redis.errors import StoreDamaged


async def delete_game(
    hall: Hall, caller: Caller, request: v1.DeleteGameRequest
) -> v1.DeleteGameResponse:
    game_id = fields.identifier("game_id", request.game_id)
    while True:
        header = await hall.games.header(game_id)
        if request.uid not in ("", header.uid):
            break
        if indexes.FINISHED not in header.indexes and await _is_playable(hall, game_id):
            raise Refusal(Reason.GAME_ACTIVE, "the game is still being played: cancel it first")
        listed_in = {indexes.ALL, indexes.ACTIVE, indexes.FINISHED, *header.indexes}
        with suppress(Unreadable, StoreDamaged):  # The damage may be in the header instead.
            if game := decode(await hall.games.load(game_id)):
                listed_in |= indexes.of(game)
        if await hall.games.delete(game_id, header.revision, listed_in):
            break
    return v1.DeleteGameResponse()


async def _is_playable(hall: Hall, game_id: str) -> bool:
    try:
        snapshot = await hall.games.load(game_id, 0, EVERY_EVENT, origin=True)
        game = decode(snapshot)
        if game is None or game.ended:
            return False
        loaded = Loaded(game, snapshot)
        await hall.off_loop(lambda: (loaded.origin(), loaded.events(0, EVERY_EVENT)))
    except (Unreadable, StoreDamaged):
        return False
    return True
