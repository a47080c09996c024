"""A file that answers a client's questions about its game, with no service."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import accumulate
from typing import cast

from dicehall import Game, v1
from dicehall._snapshot import _without_client
from dicehall_bots._analysis import judge
from dicehall_cli.errors import Failure
from dicehall_server.convert.analysis import Analysis
from dicehall_server.convert.to_proto import events_to_proto, game_to_proto
from dicehall_server.domain import events
from dicehall_server.errors import Refusal
from dicehall_server.saves import history


class SavedGame:
    def __init__(self, content: bytes) -> None:
        with _refusals_as_failures():
            self.history = history.read(content)
        assert self.history.origin
        opening = events.opening(self.history.game.table, self.history.origin)
        steps = ([event] for event in self.history.events)
        self._versions = list(accumulate(steps, events.replay, initial=opening))

    def get_game(self, game_id: str, *, version: int | None = None) -> Game:
        reply = v1.GetGameResponse()
        game_to_proto(self._versions[-1 if version is None else self._checked(version)], reply.game)
        # Its clocks are not running, and `verify` is the judge of its dice.
        reply.game.state.ClearField("turn_deadline")
        reply.game.state.ClearField("end_deadline")
        reply.game.state.ClearField("start_deadline")
        reply.game.ClearField("fairness")
        return cast(Game, _without_client(Game, reply))

    def events(self, game_id: str, *, after_version: int = 0) -> Iterator[v1.GameEvent]:
        reply, later = v1.ListEventsResponse(), self.history.events[self._checked(after_version) :]
        events_to_proto(self.history.game, later, reply.events)
        return iter(reply.events)

    def analyze_game(self, game_id: str) -> Iterator[v1.AnalyzeGameResponse]:
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Threads only slow such small matrices.
        assert self.history.origin
        with _refusals_as_failures():
            report = Analysis(self.history.game, self.history.origin, self.history.events)
        yield report.message()
        for rolls in report.batches:
            yield report.message(rolls, judge([roll.play for roll in rolls]))

    def health(self) -> bool:
        return True

    def _checked(self, version: int) -> int:
        if not 0 <= version < len(self._versions):
            raise Failure(f"The file has versions 0 to {len(self._versions) - 1}, not {version}.")
        return version


@contextmanager
def _refusals_as_failures() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        problem = refusal.message.removeprefix("content: ").removeprefix("game_id: ")
        raise Failure(f"{problem}.") from None
