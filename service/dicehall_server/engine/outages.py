"""For `--forgive-outages`: keeps noting in Redis that the games are served, so that gaps show."""

import asyncio
import logging
from collections.abc import Sequence

from dicehall_server.engine.services import Services
from dicehall_server.storage.redis.errors import StoreError, StoreFull
from dicehall_server.storage.redis.keys import ShardKeys
from dicehall_server.storage.redis.outage_log import OutageLog

log = logging.getLogger(__name__)

_INTERVAL_S = 0.4


async def keep_record(services: Services) -> None:
    failures = OutageLog(log, logging.ERROR, "the record of outages", "so no clock runs out")
    has_ended = asyncio.Event()
    length_ms = 0

    async def keep_alive(group: Sequence[ShardKeys]) -> None:
        nonlocal length_ms
        known, is_first = None, True
        while True:
            try:
                latest = await services.outages.keep_alive(group)
                failures.worked()
                if latest and latest != known and not is_first:
                    length_ms = latest[1] - latest[0]
                    has_ended.set()
                known, is_first = latest, False
            except StoreError as error:
                if isinstance(error, StoreFull):  # The health check reports every other cause.
                    failures.failed(str(error))
            await asyncio.sleep(_INTERVAL_S)

    async with asyncio.TaskGroup() as tasks:
        for group in services.outages.groups:
            tasks.create_task(keep_alive(group))
        while True:
            await has_ended.wait()
            await asyncio.sleep(_INTERVAL_S)  # The other groups come back at about the same time.
            has_ended.clear()
            log.warning("clocks start again after an outage of %.1f s", length_ms / 1000)
            services.hubs.wake_all()
