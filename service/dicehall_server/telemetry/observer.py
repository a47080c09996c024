"""What there is to observe. These classes ignore all of it, and their subclasses take a part."""

import time
from collections.abc import Iterable
from typing import Any

Metadata = Iterable[tuple[str, str | bytes]]


class Call:
    """One call, whether it came by itself or inside a `Multiplex` stream."""

    __slots__ = ("is_stream", "metadata", "method", "reason", "request", "response", "started")

    def __init__(self, method: str, metadata: Metadata, *, is_stream: bool) -> None:
        self.method = method
        self.metadata = metadata
        self.is_stream = is_stream
        self.started = time.perf_counter()
        self.request: Any = None
        self.response: Any = None
        self.reason = "OK"  # Or CANCELLED, or the reason of its error.

    def ids(self) -> dict[str, str]:
        """They are the caller's text, and may not have been checked."""
        game = getattr(self.response, "game", None)
        game_id = game.id if game else getattr(self.request, "game_id", "")
        ids = {"game_id": game_id, "request_id": getattr(self.request, "request_id", "")}
        return {name: text[:64] for name, text in ids.items() if text}


class CallObserver:
    def began(self, call: Call) -> None:
        pass

    def ended(self, call: Call, seconds: float) -> None:
        pass


class Meter:
    is_read = False  # If not, nothing needs to be measured for it.

    def store_checked(self, *, up: bool, replicas: int) -> None:
        pass

    def store_answered(self, seconds: float) -> None:
        pass

    def write_conflicted(self) -> None:
        pass

    def subscriber_checked(self, *, up: bool) -> None:
        pass

    def search_process_replaced(self) -> None:
        pass

    def connection_shed(self) -> None:
        pass

    def due_work_ran(self, late_ms: int) -> None:
        pass

    def oldest_due_work_seen(self, age_s: float) -> None:
        pass

    def webhook_attempted(self, outcome: str) -> None:
        pass

    def webhooks_checked(self, lag_s: float, failing_games: int) -> None:
        pass

    def timed_out(self) -> None:
        pass

    def games_counted(self, *, active: int, waiting: int) -> None:
        pass

    def game_started(self, kind: str) -> None:
        pass

    def game_ended(self, kind: str, reason: str) -> None:
        pass
