"""The calls before a game and after it: `JoinGame`, `StartGame`, `Rematch` and `SendSignal`."""

from dicehall import v1
from dicehall_server.convert.from_proto import join_from_proto
from dicehall_server.convert.to_proto import game_to_proto
from dicehall_server.domain import erasure, limits, rematch, tokens, waiting
from dicehall_server.domain.events import Change
from dicehall_server.domain.model import Game, Stage
from dicehall_server.domain.tokens import BACK_END, Caller
from dicehall_server.engine.limiter import overloaded
from dicehall_server.engine.services import Services
from dicehall_server.engine.transaction import Transaction
from dicehall_server.errors import Reason, Refusal
from dicehall_server.kinds import KINDS
from dicehall_server.storage.repository import EVERY_EVENT, not_found


async def join_game(
    services: Services, caller: Caller, request: v1.JoinGameRequest
) -> v1.JoinGameResponse:
    game_id = limits.identifier("game_id", request.game_id)
    wanted = join_from_proto(request, is_guest=caller.token is not None)

    transaction = Transaction(services, caller, game_id, wanted.fingerprint)
    async for loaded in transaction:
        if await transaction.is_repeat():
            break
        if await transaction.fire_expired_clock():
            continue
        if (seat := waiting.seat_of(loaded.game, wanted.player_id)) is None:
            change = waiting.join(wanted, loaded.game, loaded.now_ms)
        else:
            change = Change(loaded.game, loaded.now_ms)
            if loaded.game.seats[seat].has_person:
                waiting.get_ready(change, seat)
        await transaction.commit_if_changed(change)

    result = transaction.result
    response = v1.JoinGameResponse(replayed=result.replayed)
    game_to_proto(result.game, response.game, labels=caller.has_key)
    if (seat := waiting.seat_of(result.game, wanted.player_id)) is not None:
        response.seat, response.seat_token = seat, tokens.for_seats(result.game)[seat]
    else:  # Only the request that took a seat gets its token.
        response.seat = result.events[0].seat or 0
        response.seat_token = tokens.for_seats(result.game, wanted.fingerprint)[response.seat]
    return response


async def start_game(
    services: Services, caller: Caller, request: v1.StartGameRequest
) -> v1.StartGameResponse:
    transaction = Transaction(services, caller, limits.identifier("game_id", request.game_id))
    async for loaded in transaction:
        game, change = loaded.game, Change(loaded.game, loaded.now_ms)
        if game.stage is Stage.WAITING:
            if await transaction.fire_expired_clock():
                continue
            if caller.seat is not None:
                waiting.check_host(game, caller.seat)
            change = waiting.start_now(game, loaded.now_ms)
        await transaction.commit_if_changed(change)

    response = v1.StartGameResponse()
    game_to_proto(transaction.result.game, response.game, labels=caller.has_key)
    return response


async def play_again(
    services: Services, caller: Caller, request: v1.RematchRequest
) -> v1.RematchResponse:
    """`Rematch`. Its three writes are each safe to repeat, so any caller can finish another's."""
    assert caller.seat is not None
    ended = (await services.load(caller, limits.identifier("game_id", request.game_id))).game
    rematch.check_allowed(ended, caller.seat)
    if not ended.next_game_id:
        await _create_next(services, ended)
        await _name_next(services, caller, ended)

    seat = rematch.next_seat(ended, caller.seat)
    transaction = Transaction(services, BACK_END, rematch.next_id(ended))
    async for loaded in transaction:
        if loaded.game.table.previous_game_id != ended.table.id:  # Another game has taken its id.
            raise not_found(loaded.game_id)
        if not (token := tokens.for_seats(loaded.game, made_by=b"")[seat]):
            raise Refusal(Reason.NOT_ALLOWED, "your seat in the next game has gone to someone else")
        if loaded.game.stage is Stage.WAITING and await transaction.fire_expired_clock():
            continue
        change = Change(loaded.game, loaded.now_ms)
        waiting.get_ready(change, seat)
        await transaction.commit_if_changed(change)

    response = v1.RematchResponse(seat=seat, seat_token=token)
    game_to_proto(transaction.result.game, response.game, labels=False)
    return response


async def send_signal(
    services: Services, caller: Caller, request: v1.SendSignalRequest
) -> v1.SendSignalResponse:
    assert caller.seat is not None
    game_id = limits.identifier("game_id", request.game_id)
    code = limits.signal_code("code", request.code)
    await services.load(caller, game_id)  # The token may have been replaced since it was let in.
    if not await services.games.send_signal(game_id, caller.seat, code):
        raise overloaded("a seat may send one signal a second")
    return v1.SendSignalResponse()


async def _create_next(services: Services, ended: Game) -> None:
    opening = KINDS[ended.table.kind].opening(ended.position)
    transaction = Transaction(services, BACK_END, rematch.next_id(ended))
    async for loaded in transaction:
        if loaded.found:
            break
        services.check_room()
        await transaction.commit(rematch.create(ended, opening, services.lifetimes, loaded.now_ms))


async def _name_next(services: Services, caller: Caller, ended: Game) -> None:
    transaction = Transaction(services, caller, ended.table.id)
    async for loaded in transaction:
        if loaded.game.next_game_id:
            break
        await _erase_in_next(services, loaded.game)
        await transaction.commit(rematch.name_next(loaded.game, loaded.now_ms))


async def _erase_in_next(services: Services, ended: Game) -> None:
    """Blanks whoever was erased before the next game was stored. A later erasure finds it."""
    transaction = Transaction(services, BACK_END, rematch.next_id(ended), with_history=True)
    async for loaded in transaction:
        if not (loaded.found and loaded.game.table.previous_game_id == ended.table.id):
            break
        origin, events = loaded.origin(), loaded.events(0, EVERY_EVENT)
        erased = {s.player_id for s in origin.seats} - {"", *(s.player_id for s in ended.seats)}
        if not (change := erasure.erase(erased, loaded.game, origin, events, loaded.now_ms)):
            break
        await transaction.commit(change)
