"""Where a game that is only looked at comes from."""

from collections.abc import Iterator
from typing import Protocol

from dicehall import Game, v1


class GameSource(Protocol):
    """A `Client`, or a `SavedGame`."""

    def get_game(self, game_id: str, *, version: int | None = None) -> Game: ...

    def events(self, game_id: str, *, after_version: int = 0) -> Iterator[v1.GameEvent]: ...

    def analyze_game(self, game_id: str) -> Iterator[v1.AnalyzeGameResponse]: ...

    def health(self) -> bool: ...
