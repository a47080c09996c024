"""`GetOverview` and `ListOutages`, which say how well the service has served its games."""

from dicehall import v1
from dicehall_server.convert.times import time_to_proto
from dicehall_server.domain import limits
from dicehall_server.domain.tokens import Caller
from dicehall_server.engine.services import Services
from dicehall_server.storage import indexes


async def get_overview(
    services: Services, _caller: Caller, _request: v1.GetOverviewRequest
) -> v1.GetOverviewResponse:
    overview = await services.listing.overview(indexes.ACTIVE, indexes.WAITING)
    response = v1.GetOverviewResponse(active_games=overview.active, waiting_games=overview.waiting)
    time_to_proto(overview.overdue_ms, response.overdue)
    time_to_proto(overview.now_ms, response.server_time)
    return response


async def list_outages(
    services: Services, caller: Caller, request: v1.ListOutagesRequest
) -> v1.ListOutagesResponse:
    game_id = limits.identifier("game_id", request.game_id)
    loaded = await services.load(caller, game_id)
    game, record = loaded.game, services.outages
    from_ms = game.table.created_ms
    until_ms = game.updated_ms if game.is_finished else loaded.now_ms
    older = await record.older(game_id, loaded.snapshot, from_ms)
    response = v1.ListOutagesResponse()
    for outage in (*older, *await record.latest(game_id, loaded.snapshot, from_ms, None)):
        start_ms, end_ms = max(outage[0], from_ms), min(outage[1], until_ms)
        if start_ms < end_ms:
            message = response.outages.add()
            time_to_proto(start_ms, message.start_time)
            time_to_proto(end_ms, message.end_time)
    return response
