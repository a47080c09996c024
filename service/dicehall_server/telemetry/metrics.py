"""The Prometheus metrics. No label holds anything that a caller wrote."""

from collections.abc import Iterable
from functools import cache

from prometheus_client import Counter, Gauge, Histogram, disable_created_metrics

from dicehall_server.telemetry.observer import Call, CallObserver, Meter

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)
_LATENESS = (*_SECONDS, 30, 60, 300, 900, 3600)


class Metrics(CallObserver, Meter):
    is_read = True

    def __init__(self, methods: Iterable[str]) -> None:
        disable_created_metrics()  # type: ignore[no-untyped-call]
        calls = Counter("dicehall_calls", "Calls that have ended.", ["method", "reason"])
        call_seconds = Histogram(
            "dicehall_call_seconds", "Time in a unary call.", ["method"], buckets=_SECONDS
        )
        streams = Gauge(
            "dicehall_open_streams",
            "Open watches, feeds and Multiplex streams.",
            ["method"],
            multiprocess_mode="livesum",
        )
        # Finding a series by its labels costs more than counting in it.
        self._calls = cache(calls.labels)
        self._call_seconds = cache(call_seconds.labels)
        self._streams = cache(streams.labels)
        for method in methods:  # A series that is born at 1 shows no increase.
            for reason in ("OK", "INTERNAL", "UNREADABLE_GAME", "STORE_FULL"):
                self._calls(method, reason)
        self._store_up = Gauge(
            "dicehall_redis_up", "1 if Redis answers every worker.", multiprocess_mode="livemin"
        )
        self._store_replicas = Gauge(
            "dicehall_redis_replicas",
            "The fewest Redis replicas that keep up with any Redis primary.",
            multiprocess_mode="livemin",
        )
        self._store_seconds = Histogram(
            "dicehall_redis_seconds", "Time in a round trip to Redis.", buckets=_SECONDS
        )
        self._subscriber_up = Gauge(
            "dicehall_redis_subscriber_up",
            "1 if every worker hears Redis's wake-ups.",
            multiprocess_mode="livemin",
        )
        self._searches_replaced = Counter(
            "dicehall_search_restarts", "Search processes that died or froze, and were replaced."
        )
        self._connections_shed = Counter(
            "dicehall_connections_shed", "HTTP connections closed or refused for lack of room."
        )
        self._conflicts = Counter("dicehall_write_conflicts", "Commits that lost a race.")
        self._lateness = Histogram(
            "dicehall_due_lateness_seconds", "How late bots and clocks run.", buckets=_LATENESS
        )
        self._oldest_due = Gauge(
            "dicehall_oldest_due_seconds",
            "How long the oldest due work has waited, in the whole store.",
            multiprocess_mode="livemax",
        )
        self._webhook_attempts = Counter(
            "dicehall_webhook_attempts", "Notices delivered, failed or dropped.", ["outcome"]
        )
        for outcome in ("delivered", "failed", "dropped"):
            self._webhook_attempts.labels(outcome)
        self._webhook_lag = Gauge(
            "dicehall_webhook_lag_seconds",
            "The age of the oldest undelivered notice, in the whole store.",
            multiprocess_mode="livemax",
        )
        self._webhook_failing = Gauge(
            "dicehall_webhook_failing_games",
            "Games with a notice that has failed, in the whole store.",
            multiprocess_mode="livemax",
        )
        self._timeouts = Counter("dicehall_timeouts", "Clocks that have run out.")
        self._games = Gauge(
            "dicehall_games",
            "Games in play, in the whole store.",
            ["status"],
            multiprocess_mode="livemostrecent",
        )
        self._started = Counter("dicehall_games_started", "Games created or imported.", ["game"])
        self._ended = Counter("dicehall_games_ended", "Games that have ended.", ["game", "reason"])

    def began(self, call: Call) -> None:
        if call.is_stream:
            self._streams(call.method).inc()

    def ended(self, call: Call, seconds: float) -> None:
        self._calls(call.method, call.reason).inc()
        if call.is_stream:
            self._streams(call.method).dec()
        else:
            self._call_seconds(call.method).observe(seconds)

    def store_checked(self, *, up: bool, replicas: int) -> None:
        self._store_replicas.set(replicas)
        self._store_up.set(up)

    def store_answered(self, seconds: float) -> None:
        self._store_seconds.observe(seconds)

    def subscriber_checked(self, *, up: bool) -> None:
        self._subscriber_up.set(up)

    def search_process_replaced(self) -> None:
        self._searches_replaced.inc()

    def connection_shed(self) -> None:
        self._connections_shed.inc()

    def write_conflicted(self) -> None:
        self._conflicts.inc()

    def due_work_ran(self, late_ms: int) -> None:
        self._lateness.observe(late_ms / 1000)

    def oldest_due_work_seen(self, age_s: float) -> None:
        self._oldest_due.set(age_s)

    def webhook_attempted(self, outcome: str) -> None:
        self._webhook_attempts.labels(outcome).inc()

    def webhooks_checked(self, lag_s: float, failing_games: int) -> None:
        self._webhook_lag.set(lag_s)
        self._webhook_failing.set(failing_games)

    def timed_out(self) -> None:
        self._timeouts.inc()

    def games_counted(self, *, active: int, waiting: int) -> None:
        self._games.labels("active").set(active)
        self._games.labels("waiting").set(waiting)

    def game_started(self, kind: str) -> None:
        self._started.labels(kind).inc()

    def game_ended(self, kind: str, reason: str) -> None:
        self._ended.labels(kind, reason).inc()
