"""How far the archiver is behind the feed, as a Prometheus metric."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from prometheus_client import Gauge

from dicehall import v1
from dicehall_cli.errors import Failure
from dicehall_server.config import StartupError, check_address
from dicehall_server.telemetry import scraping

METRIC = "dicehall_archive_lag_seconds"
_SILENCE_S = 15  # An idle feed repeats its cursor at least every 10 s.


class Lag:
    """The archiver's thread tells it what happens, and the metrics' thread asks for `seconds`."""

    def __init__(self) -> None:
        self._caught_up_at = time.monotonic()
        self._behind_since: float | None = self._caught_up_at

    def seconds(self) -> float:
        now, since = time.monotonic(), self._behind_since
        if since is None and now > self._caught_up_at + _SILENCE_S:
            since = self._caught_up_at  # The client waits for a service that is down.
        return 0 if since is None else now - since

    def fell_behind(self, notices: Sequence[v1.Notice] = ()) -> None:
        """There are notices to store, or something has failed."""
        ages = [time.time() - notice.time.ToMilliseconds() / 1000 for notice in notices]
        self._behind_since = time.monotonic() - max([self.seconds(), *ages])

    def caught_up(self) -> None:
        self._caught_up_at, self._behind_since = time.monotonic(), None

    @contextmanager
    def served_at(self, listen: str) -> Iterator[None]:
        Gauge(METRIC, "How far the archive is behind the service.").set_function(self.seconds)
        try:
            check_address("--metrics-listen", listen)
            with scraping.serving(listen, workers=1):
                yield
        except StartupError as error:
            raise Failure(str(error)) from error
