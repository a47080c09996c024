"""Timers for work that may be a little late. Waking a process costs more than most such work."""

import asyncio
import math
from collections.abc import Callable

_LATEST = 0.1  # Of its period.


def call_on_tick(due: float, period_s: float, callback: Callable[[], object]) -> asyncio.Handle:
    """Calls back at that time of the loop's or just after, together with others of that period."""
    step_s = _LATEST * period_s
    return asyncio.get_running_loop().call_at(math.ceil(due / step_s) * step_s, callback)
