"""`AnalyzeGame`."""

import asyncio
from collections.abc import Callable

from dicehall import v1
from dicehall_server.convert.analysis import Analysis
from dicehall_server.domain import analysis, limits
from dicehall_server.domain.tokens import Caller
from dicehall_server.engine import history
from dicehall_server.engine.history_pool import FEW_EVENTS
from dicehall_server.engine.services import Services
from dicehall_server.engine.stream import Stream


async def analyze_game(
    services: Services, caller: Caller, request: v1.AnalyzeGameRequest, stream: Stream
) -> None:
    game_id = limits.identifier("game_id", request.game_id)
    game = (await services.load(caller, game_id)).game
    analysis.check_ended(game)
    is_long = game.version > FEW_EVENTS
    # The work has a task of its own, so that a caller who stops reading holds no place in a queue.
    messages: asyncio.Queue[v1.AnalyzeGameResponse | None] = asyncio.Queue()
    work = asyncio.create_task(
        _analyze(services, caller, game_id, messages.put_nowait, is_long=is_long)
    )
    work.add_done_callback(lambda _: messages.put_nowait(None))
    try:
        while message := await messages.get():
            await stream.send(message)
        await work
    finally:
        work.cancel()


async def _analyze(
    services: Services,
    caller: Caller,
    game_id: str,
    send: Callable[[v1.AnalyzeGameResponse], None],
    *,
    is_long: bool,
) -> None:
    search = services.search
    queue = search.long_analyses if is_long else search.short_analyses
    async with queue.turn(caller.token or game_id):
        report = await history.with_whole_game(services, caller, game_id, Analysis)
        send(report.message())
        for rolls in report.batches:
            services.hubs.check_open()
            judgements = await search.judge(game_id, [roll.play for roll in rolls], is_long=is_long)
            send(report.message(rolls, judgements))
