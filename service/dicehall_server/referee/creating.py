"""`CreateGame`, and storing any new game."""

from collections.abc import Awaitable, Callable

from dicehall import v1
from dicehall_server.errors import Reason, Refusal
from dicehall_server.games import creation, messages, receipts, tokens
from dicehall_server.games.history import Change
from dicehall_server.referee.access import Caller
from dicehall_server.referee.committing import Attempts
from dicehall_server.referee.hall import Hall
from dicehall_server.referee.loading import decode
from dicehall_server.referee.writing import Written


async def create_game(
    hall: Hall, caller: Caller, request: v1.CreateGameRequest
) -> v1.CreateGameResponse:
    wanted = creation.read(request)

    async def make(now_ms: int) -> Change:
        return creation.create(wanted, hall.lifetimes, now_ms)

    response = v1.CreateGameResponse()
    describe_new(await write_new(hall, wanted.game_id, wanted.stamp, make), response)
    return response


async def write_new(
    hall: Hall,
    game_id: str,
    stamp: bytes,
    make: Callable[[int], Awaitable[Change]],
    *,
    store: bool = True,
) -> Written:
    attempts = Attempts(hall)
    while True:
        snapshot = await hall.games.load(game_id)
        if game := decode(snapshot):
            if not receipts.find(game.table.creation + game.receipts, stamp):
                raise Refusal(Reason.GAME_EXISTS, f"game_id: {game_id} is taken")
            return Written(game, [], snapshot.now_ms, replayed=not attempts.lost_replies)
        if store and hall.checkup.nearly_full:
            raise Refusal(Reason.STORE_FULL, "the store keeps its last memory for games in play")
        change = await make(snapshot.now_ms)
        if not store or await attempts.commit(snapshot, change):
            return Written(change.game, [], snapshot.now_ms)


def describe_new(written: Written, response: v1.CreateGameResponse | v1.ImportGameResponse) -> None:
    messages.describe_game(written.game, response.game)
    response.seat_tokens.extend(tokens.for_seats(written.game, made_by=b""))
    response.spectator_token = tokens.for_spectators(written.game)
    response.replayed = written.replayed
