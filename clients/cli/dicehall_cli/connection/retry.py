"""Calls the blocking client from an event loop, and waits out an outage."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from dicehall import DicehallError
from dicehall._status import is_transient
from dicehall_cli.game_source import GameSource

T = TypeVar("T")

_HEALTH_INTERVAL_S, _RETRY_S = 1.5, 0.25
# An event loop waits for its own threads when it closes. A watch ends only later, when its client
# is closed, so calls have a separate pool.
_THREADS = ThreadPoolExecutor(8, thread_name_prefix="dicehall-call")


def in_thread(call: Callable[[], T]) -> asyncio.Future[T]:
    return asyncio.get_running_loop().run_in_executor(_THREADS, call)


async def retry(call: Callable[[], T]) -> T:
    """Repeat the call until the service answers it. A write must carry its request id."""
    while True:
        try:
            return await in_thread(call)
        except DicehallError as error:
            if not is_transient(error):
                raise
        await asyncio.sleep(_RETRY_S)


async def poll_health(client: GameSource, report: Callable[[bool], None]) -> None:
    """Keep reporting whether the service is there, since a watch reconnects silently."""

    def answers() -> bool:
        try:
            return client.health()
        except DicehallError as error:
            return not is_transient(error)  # A proxy may refuse only the health call.

    while True:
        await asyncio.sleep(_HEALTH_INTERVAL_S)
        answer = in_thread(answers)
        if not (await asyncio.wait([answer], timeout=_HEALTH_INTERVAL_S))[0]:
            report(False)
        report(await answer)
