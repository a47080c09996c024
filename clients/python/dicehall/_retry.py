"""When to try again, and for how long."""

import random
import time

from grpc import StatusCode

from dicehall._errors import DicehallError, Unreachable
from dicehall._status import is_transient

_FIRST_PAUSE_S = 0.05
_LONGEST_PAUSE_S = 1.0
_SHARE_OF_TIMEOUT = 1 / 3  # Leaves time for other replicas when one hangs.
_jitter = random.SystemRandom()  # The caller's seeded `random` is not ours to advance.


class Retries:
    """The attempts at one call.

    `endless` is for a stream that has started: the timeout then bounds each attempt alone, and
    only the service itself can end the stream. A `slow` call may spend the timeout on one attempt.
    """

    def __init__(self, timeout: float, *, endless: bool = False, slow: bool = False) -> None:
        self._endless = endless
        self._attempt_s = timeout if slow else timeout * _SHARE_OF_TIMEOUT
        self._deadline = float("inf") if endless else time.monotonic() + timeout
        self._pause_s = _FIRST_PAUSE_S
        self._answer: DicehallError | None = None
        self._cause: DicehallError | None = None

    def attempt_timeout(self) -> float:
        return min(self._attempt_s, self._deadline - time.monotonic())

    def pause_after(self, error: DicehallError) -> float:
        """The seconds to wait before the next attempt. Raises if there is to be none."""
        # An error without a reason is a proxy's, such as its 404 while it restarts, unless it
        # is the CANCELLED of a client that has been closed.
        from_proxy = not error.reason and error.code is not StatusCode.CANCELLED
        if not is_transient(error) and not (self._endless and from_proxy):
            raise error
        if not isinstance(error, Unreachable):
            self._answer = error
        elif error.code is not StatusCode.DEADLINE_EXCEEDED:
            self._cause = error
        pause_s = _jitter.uniform(self._pause_s / 2, self._pause_s)
        self._pause_s = min(self._pause_s * 2, _LONGEST_PAUSE_S)
        if time.monotonic() + pause_s >= self._deadline:
            # What a replica said, or why none could, tells more than an attempt out of time.
            raise self._answer or self._cause or error
        return pause_s
