"""A game's events in words, with one line for each event or for each roll."""

from collections.abc import Iterable, Sequence
from itertools import chain, islice
from typing import NamedTuple, Self

from rich.text import Text

from dicehall import Game, v1
from dicehall.v1 import Cause, GameEvent
from dicehall_cli.game_source import GameSource
from dicehall_cli.games import kind_of
from dicehall_cli.games.canvas import Route
from dicehall_cli.games.notation import write_action
from dicehall_cli.render.text import bot_text, player_name, reason_text

RECENT_EVENTS = 16  # This many lines fit beside a board.
_CAUSES = {Cause.CAUSE_TIMEOUT: " (timeout)", Cause.CAUSE_FORCED: " (forced)"}
_ARRIVALS = {"ready": "is ready", "resign": "leaves the table"}


class LogEntry(NamedTuple):
    event: GameEvent
    who: Text
    what: Text
    comment: str  # The part of `what` that says what the event led to.
    route: Route

    @property
    def line(self) -> Text:
        return Text.assemble((f"{self.event.version:>4} ", "dim"), self.who, self.what)

    @property
    def is_roll(self) -> bool:
        return self.event.action.HasField("roll")

    @property
    def is_move(self) -> bool:
        return self.event.action.WhichOneof("kind") not in (None, "roll", "resign", "ready")


class EventLog:
    """The events that follow `game`.

    It follows the dice and the pieces, because a move names neither the value of its die nor where
    it began. It remembers whether the game has started, because the same events mean other things
    before that.
    """

    def __init__(self, game: Game) -> None:
        self.entries: list[LogEntry] = []
        self._game = game.proto
        self._kind = kind_of(self._game)
        self._is_waiting = game.waiting

    @classmethod
    def ending_at(cls, game: Game, client: GameSource, length: int = RECENT_EVENTS) -> Self:
        """A log that already holds the last few events before `game`."""
        start = max(0, game.version - length)
        log = cls(client.get_game(game.id, version=start))
        log.add(islice(client.events(game.id, after_version=start), game.version - start))
        return log

    @property
    def recent(self) -> list[Text]:
        return self.last(RECENT_EVENTS)

    def last(self, count: int) -> list[Text]:
        return [entry.line for entry in self.entries[max(0, len(self.entries) - count) :]]

    def add(self, events: Iterable[GameEvent]) -> list[Text]:
        """Append the events, and return their lines."""
        added, self._game = self._tell(events)
        self.entries += added
        return [entry.line for entry in added]

    def preview(self, events: Iterable[GameEvent]) -> list[LogEntry]:
        """Put events into words without keeping them, as for moves that may be taken back."""
        return self._tell(events)[0]

    def _tell(self, events: Iterable[GameEvent]) -> tuple[list[LogEntry], v1.Game]:
        kind, game, told = self._kind, self._game, list[LogEntry]()
        for event in events:
            earlier = (entry.event for entry in chain(reversed(told), reversed(self.entries)))
            comment = kind.comment(event, game, earlier)
            what = self._what(event, game, comment).append(_origin(event), "dim")
            entry = LogEntry(event, self._who(event), what, comment, Route())
            if entry.is_move:
                entry = entry._replace(route=kind.route(event.action, game, event.seat))
            told.append(entry)
            game = kind.follow(game, event.action)
        return told, game

    def _who(self, event: GameEvent) -> Text:
        if not event.HasField("seat"):
            return Text()
        who = self._kind.side(self._game, event.seat)
        who.align("left", 8)
        return who

    def _what(self, event: GameEvent, game: v1.Game, comment: str) -> Text:
        if event.HasField("stop"):
            return Text(f"stopped: {reason_text(event.stop.reason)}")
        if event.HasField("start"):
            self._is_waiting = False
            return Text("the game starts")
        if self._is_waiting and (words := _before_the_start(event)):
            return Text(words)
        if event.HasField("skip"):
            return Text("loses the turn")
        if event.HasField("seat_change") and event.cause == Cause.CAUSE_PLAYER:
            return Text("takes the seat back")
        if event.HasField("seat_change"):
            seat = event.seat_change
            return Text(f"to {bot_text(seat) or player_name(seat, event.seat)}")
        if not event.HasField("action"):
            return Text("(an event from a newer release)")
        notation, remark = write_action(event.action, game, self._kind.dice(game.state))
        remark = ", ".join(filter(None, (remark, comment)))
        return Text.assemble(notation, (f" {remark}" if remark else "", "italic"))


def by_roll(entries: Sequence[LogEntry]) -> list[list[LogEntry]]:
    """Each roll with its moves, and each other event alone."""
    groups: list[list[LogEntry]] = []
    for entry in entries:
        if entry.is_move and groups and groups[-1][0].event.seat == entry.event.seat:
            groups[-1].append(entry)
        else:
            groups.append([entry])
    return groups


def _before_the_start(event: GameEvent) -> str:
    if event.HasField("seat_change") and event.cause == Cause.CAUSE_PLAYER:
        return f"taken by {player_name(event.seat_change, event.seat)}"
    if event.seat_change.open:
        return "is open again"
    return _ARRIVALS.get(event.action.WhichOneof("kind") or "", "")


def _origin(event: GameEvent) -> str:
    cause = _CAUSES.get(event.cause, "")
    if event.HasField("was_online"):
        cause += " while online" if event.was_online else " while offline"
    return cause + (" (imported)" if event.imported else "")
