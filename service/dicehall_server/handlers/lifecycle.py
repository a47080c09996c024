"""The calls that add a game or remove one: `CreateGame`, `ImportGame` and `DeleteGame`."""

from functools import partial

from dicehall import v1
from dicehall_server.convert.from_proto import import_from_proto, new_game_from_proto
from dicehall_server.convert.to_proto import game_to_proto
from dicehall_server.domain import limits, new_game, tokens, waiting
from dicehall_server.domain.tokens import Caller
from dicehall_server.engine import history
from dicehall_server.engine.result import Result
from dicehall_server.engine.services import Services
from dicehall_server.engine.transaction import Transaction
from dicehall_server.errors import Damaged, Newer, Reason, Refusal, invalid
from dicehall_server.saves import importing
from dicehall_server.storage import indexes


async def create_game(
    services: Services, caller: Caller, request: v1.CreateGameRequest
) -> v1.CreateGameResponse:
    if request.dice_script or request.settings.dice_mode == v1.DICE_MODE_SCRIPTED:
        _require_sandbox(services)
    wanted = new_game_from_proto(request)

    transaction = Transaction(services, caller, wanted.game_id, wanted.fingerprint)
    async for loaded in transaction:
        if loaded.found:
            await _require_repeat(transaction, wanted.game_id)
            break
        services.check_room()
        change = new_game.create(wanted, services.lifetimes, loaded.now_ms)
        waiting.start_if_all_ready(change)  # A table of bots has nobody to wait for.
        await transaction.commit(change)

    response = v1.CreateGameResponse()
    _new_game_to_proto(transaction.result, response)
    return response


async def import_game(
    services: Services, caller: Caller, request: v1.ImportGameRequest
) -> v1.ImportGameResponse:
    # Imports share one owner, so that only one file at a time is unpacked in memory.
    async with services.history.turn(caller, game_id=""):
        return await _import_game(services, caller, request)


async def _import_game(
    services: Services, caller: Caller, request: v1.ImportGameRequest
) -> v1.ImportGameResponse:
    wanted = await services.history.in_thread(partial(import_from_proto, request))
    if wanted.save.dice_script:
        _require_sandbox(services)
    replay_file = partial(importing.create, wanted, services.lifetimes)
    dropped = ""

    transaction = Transaction(services, caller, wanted.game_id, wanted.fingerprint)
    async for loaded in transaction:
        if loaded.found:
            await _require_repeat(transaction, wanted.game_id)
            find_cause = partial(importing.why_history_is_dropped, wanted)
            dropped = await services.history.in_thread(find_cause)
            break
        if not request.validate_only:
            services.check_room()
        change, dropped = await services.history.in_thread(partial(replay_file, loaded.now_ms))
        if request.validate_only:
            transaction.finish_without_storing(change)
        else:
            await transaction.commit(change)

    response = v1.ImportGameResponse(replayed=transaction.result.replayed, history_dropped=dropped)
    if request.validate_only:
        game_to_proto(transaction.result.game, response.game, stored=False)
    else:
        _new_game_to_proto(transaction.result, response)
    return response


async def delete_game(
    services: Services, caller: Caller, request: v1.DeleteGameRequest
) -> v1.DeleteGameResponse:
    game_id = limits.identifier("game_id", request.game_id)

    transaction = Transaction(services, caller, game_id, even_if_unreadable=True)
    async for loaded in transaction:
        header = await services.games.header(game_id)
        if request.uid not in ("", header.uid):
            break
        if indexes.FINISHED not in header.indexes and await _is_playable(services, caller, game_id):
            raise Refusal(Reason.GAME_ACTIVE, "the game is still being played: cancel it first")
        # The header and the record both name the game's indexes, and either may be damaged.
        listed_in = {indexes.ALL, *indexes.BY_STAGE.values(), *header.indexes}
        if loaded.found:
            listed_in |= loaded.indexes()
        await transaction.delete(header.revision, listed_in)

    return v1.DeleteGameResponse()


def _require_sandbox(services: Services) -> None:
    if not services.is_sandbox:
        problem = "scripted dice are for tests, and only `dicehall sandbox` accepts them"
        raise invalid("settings.dice_mode", problem)


async def _require_repeat(transaction: Transaction, game_id: str) -> None:
    if not await transaction.is_repeat():
        raise Refusal(Reason.GAME_EXISTS, f"game_id: {game_id} is taken")


async def _is_playable(services: Services, caller: Caller, game_id: str) -> bool:
    """Whether the game is active, and none of it is damaged."""
    try:
        game = (await services.load(caller, game_id)).found
        if game is None or game.is_finished:
            return False
        return await history.with_whole_game(services, caller, game_id, lambda *_: True)
    except Newer as error:
        problem = f"the game has not ended, and {error}: cancel it through a newer replica first"
        raise Refusal(Reason.GAME_ACTIVE, problem) from None
    except Damaged:
        return False


def _new_game_to_proto(
    result: Result, response: v1.CreateGameResponse | v1.ImportGameResponse
) -> None:
    game_to_proto(result.game, response.game)
    response.seat_tokens.extend(tokens.for_seats(result.game, made_by=b""))
    response.spectator_token = tokens.for_spectators(result.game)
    response.invite_token = tokens.for_guests(result.game)
    response.replayed = result.replayed
