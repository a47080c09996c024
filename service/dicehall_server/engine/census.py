"""Counts the games in play for the metrics."""

import asyncio
from contextlib import suppress

from dicehall_server.engine.services import Services
from dicehall_server.errors import Damaged
from dicehall_server.storage import indexes
from dicehall_server.storage.redis.errors import StoreError

_PERIOD_S = 2


async def report_games(services: Services) -> None:
    while True:
        with suppress(StoreError, Damaged):  # The last count stands. Health and calls report these.
            overview = await services.listing.overview(indexes.ACTIVE, indexes.WAITING)
            services.meter.games_counted(active=overview.active, waiting=overview.waiting)
        await asyncio.sleep(_PERIOD_S)
