"""`WatchGame`."""

from functools import partial

from dicehall import v1
from dicehall_server.convert.from_proto import heartbeat_from_proto, version_from_proto
from dicehall_server.domain import limits
from dicehall_server.domain.tokens import Caller
from dicehall_server.engine.services import Services
from dicehall_server.engine.stream import Stream
from dicehall_server.engine.watch import GameHub, Options, Watch


async def watch_game(
    services: Services, caller: Caller, request: v1.WatchGameRequest, stream: Stream
) -> None:
    game_id = limits.identifier("game_id", request.game_id)
    after = version_from_proto(request, "after_version")
    options = Options(
        heartbeat_from_proto(request), request.presence, request.compact, request.signals
    )
    channel = services.keys.of(game_id).game(game_id)
    with services.hubs.join(channel, partial(GameHub, services, game_id)) as hub:
        watch = await Watch.open(services, caller, stream, hub, after, options)
        if request.presence:
            with services.presence.join(game_id, caller.seat, watch.hear_presence):
                await watch.run()
        else:
            await watch.run()
