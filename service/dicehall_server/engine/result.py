"""What came of a write, for its caller and for the game's watchers."""

from dicehall_server.convert.updates import Update
from dicehall_server.domain.model import Event, Game


class Result:
    __slots__ = ("_update", "events", "game", "is_stored", "now_ms", "replayed", "revision")

    def __init__(
        self,
        game: Game,
        events: list[Event],
        now_ms: int,
        *,
        revision: bytes = b"",
        is_stored: bool = True,
        replayed: bool = False,
    ) -> None:
        self.game = game
        self.events = events  # Those that the request made.
        self.now_ms = now_ms
        self.revision = revision  # Only if this call's commit made it.
        self.is_stored = is_stored
        self.replayed = replayed  # An earlier call made them.
        self._update: Update | None = None

    @property
    def update(self) -> Update:
        """It is serialized when it is first needed, since a bot's move may have no audience."""
        if self._update is None:
            self._update = Update(self.game, self.events, self.now_ms, stored=self.is_stored)
        return self._update
