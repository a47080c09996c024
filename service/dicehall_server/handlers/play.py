"""The calls about a game in play: `Act`, `UpdateSeat`, `CancelGame` and `SuggestActions`."""

from dicehall import v1
from dicehall_bots import Level
from dicehall_server.convert.enums import BOT_LEVELS, enum_from_proto
from dicehall_server.convert.from_proto import act_from_proto, handover_from_proto
from dicehall_server.convert.to_proto import game_to_proto
from dicehall_server.convert.updates import Serialized, brief_act_response
from dicehall_server.domain import actions, limits, seats, tokens
from dicehall_server.domain.events import Change
from dicehall_server.domain.model import BotLevel, Cause, EndReason, Stop
from dicehall_server.domain.tokens import Caller
from dicehall_server.engine.services import Services
from dicehall_server.engine.transaction import Transaction
from dicehall_server.kinds import KINDS
from dicehall_server.storage.repository import check_uid


async def act(services: Services, caller: Caller, request: v1.ActRequest) -> Serialized:
    game_id = limits.identifier("game_id", request.game_id)
    act = act_from_proto(request, caller.seat)

    transaction = Transaction(services, caller, game_id, act.fingerprint)
    async for loaded in transaction:  # It goes round again if another writer gets there first.
        game = loaded.game
        kind = KINDS[game.table.kind]
        check_uid(game, request.uid)
        own_seat = caller.seat
        if own_seat is not None and request.player_id not in ("", game.seats[own_seat].player_id):
            raise caller.not_your_seat()
        actions.check_shape(act, game, kind.dice_counts)
        if act.actor is None:  # Settle it now, or a second try could play the next seat's turn.
            act = act._replace(actor=game.turn)
        if await transaction.is_repeat():
            break
        if await transaction.fire_expired_clock():
            continue
        change = actions.play(act, game, loaded.now_ms, kind.find_move)
        if act.validate_only:
            transaction.finish_without_storing(change)
        else:
            await transaction.commit_if_changed(change)

    result = transaction.result
    if request.brief and not act.validate_only:
        return brief_act_response(result.replayed)
    return result.update.for_actor(labels=caller.has_key, replayed=result.replayed)


async def update_seat(
    services: Services, caller: Caller, request: v1.UpdateSeatRequest
) -> v1.UpdateSeatResponse:
    game_id = limits.identifier("game_id", request.game_id)
    handover = handover_from_proto(request)

    transaction = Transaction(services, caller, game_id, handover.fingerprint)
    async for loaded in transaction:
        seats.check_shape(handover, loaded.game)
        if await transaction.is_repeat():
            break
        if await transaction.fire_expired_clock():
            continue
        change = seats.hand_over(handover, loaded.game, loaded.now_ms)
        await transaction.commit(change)

    result = transaction.result
    token = tokens.for_seats(result.game, made_by=handover.fingerprint)[handover.seat]
    response = v1.UpdateSeatResponse(seat_token=token, replayed=result.replayed)
    game_to_proto(result.game, response.game)
    return response


async def cancel_game(
    services: Services, caller: Caller, request: v1.CancelGameRequest
) -> v1.CancelGameResponse:
    transaction = Transaction(services, caller, limits.identifier("game_id", request.game_id))
    async for loaded in transaction:
        check_uid(loaded.game, request.uid)
        if services.timers.enabled and await transaction.fire_expired_clock():
            continue
        change = Change(loaded.game, loaded.now_ms)
        if loaded.game.is_finished:
            transaction.finish_without_storing(change)
        else:
            change.add(Cause.OPERATOR, None, Stop(EndReason.CANCELLED))
            await transaction.commit(change)

    response = v1.CancelGameResponse()
    game_to_proto(transaction.result.game, response.game)
    return response


async def suggest_actions(
    services: Services, caller: Caller, request: v1.SuggestActionsRequest
) -> v1.SuggestActionsResponse:
    game_id = limits.identifier("game_id", request.game_id)
    level = enum_from_proto("level", request.level, BOT_LEVELS.from_proto) or BotLevel.EXPERT
    game = (await services.load(caller, game_id)).game
    actions.check_open(game)
    actions.check_started(game)
    suggestions = await services.search.hint(game_id, game.position, Level[level.name])
    response = v1.SuggestActionsResponse(version=game.version)
    for moves, win_probability in suggestions:
        suggested = response.suggestions.add(win_probability=win_probability).actions
        for move in moves:
            KINDS[game.table.kind].proto.move_to_proto(move, suggested.add())
        if not moves:
            suggested.add().roll.SetInParent()
    return response
