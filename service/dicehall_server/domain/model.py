"""A game and its events. Times are milliseconds since 1970, by Redis's clock.

The numbers of the enums are stored, and format 2 stores the names of the fields of `Table`, `Seat`
and all that they hold, so those never change. A new field goes at the end of its struct, with a
default under which games play as they did before.
"""

from enum import IntEnum
from typing import Any

from msgspec import Struct

from dicehall_rules import Position


class Stage(IntEnum):
    """A game's life, in order. `Game.stage` says where it has got to."""

    WAITING = 1
    ACTIVE = 2
    FINISHED = 3


# Every move asks many times, and Python 3.11 is slow to look up an enum's member.
_WAITING, _ACTIVE, _FINISHED = Stage


class Cause(IntEnum):
    PLAYER = 1
    BOT = 2
    TIMEOUT = 3
    OPERATOR = 4
    SERVICE = 5
    FORCED = 6


class EndReason(IntEnum):
    WON = 1
    RESIGNED = 2
    TIMED_OUT = 3
    STALEMATE = 4
    LENGTH_LIMIT = 5
    CANCELLED = 6
    ABANDONED = 7
    TURN_LIMIT = 8
    TIME_UP = 9
    NO_SHOW = 10


class ActionType(IntEnum):
    ROLL = 1
    MOVE = 2


class DiceMode(IntEnum):
    SERVER = 1
    CALLER = 2
    SCRIPTED = 3


class BotLevel(IntEnum):
    RANDOM = 1
    CASUAL = 2
    EXPERT = 3


class OnTimeout(IntEnum):
    AUTO_PLAY = 1
    FORFEIT = 2
    SKIP = 3


class IfMissing(IntEnum):
    CALL_OFF = 1
    BOT = 2
    FORFEIT = 3


class Value(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    """The base of the structs below, which are immutable and compare by their fields."""


class TurnClock(Value, frozen=True):
    """How a table limits a person's time. `domain.clock` has all that follows from it."""

    turn_timeout_ms: int
    on_timeout: OnTimeout
    max_timeouts: int  # 0 for no limit.
    replace_with: BotLevel | None
    count_whole_game: bool = False
    bank_ms: int = 0
    allow_return: bool = False


class Wait(Value, frozen=True):
    """How a table waits for its players. `domain.waiting` has all that follows from it."""

    timeout_ms: int
    if_missing: IfMissing


class Settings(Value, frozen=True):
    """How a table is run, whatever is played at it.

    A new setting is added here and to `Settings` in game.proto, and `domain.settings` has its
    limits. Messages, files and Redis all carry it by its name.
    """

    dice_mode: DiceMode
    clock: TurnClock | None
    bot_delay_ms: int
    start_delay_ms: int
    idle_timeout_ms: int | None  # 0 for never. None in a request, for the operator's default.
    announce_turns: bool
    auto_move: bool = False
    time_limit_ms: int | None = None
    wait: Wait | None = None
    announce_seats: bool = False
    allow_rematch: bool = False


class Seat(Value, frozen=True):
    player_id: str = ""
    display_name: str = ""
    bot: BotLevel | None = None
    timeouts: int = 0
    left_reason: EndReason | None = None
    replaced_by: Cause | None = None
    bank_ms: int | None = None  # What was left of its bank when the running clock started.
    may_return: bool = False  # Its person may take it back from the bot that stands in.
    open: bool = False
    ready: bool = False
    joined: bool = False  # It was open, and is so again if its person leaves before the start.

    @property
    def has_person(self) -> bool:
        """A bot that took the seat on a timeout only stands in for its person."""
        return self.replaced_by is Cause.TIMEOUT if self.bot else not self.open

    def has_same_holder(self, other: "Seat") -> bool:
        return (self.player_id, self.bot, self.open) == (other.player_id, other.bot, other.open)


class TokenSecret(Value, frozen=True):
    """The random part of a token."""

    text: str
    made_by: bytes = b""  # The fingerprint of what replaced the seat's first one, if anything did.

    def __repr__(self) -> str:
        return "TokenSecret(…)"


class Series(Value, frozen=True):
    """A rematch's place among the games that came before it."""

    previous_game_id: str
    number: int  # The first game was 1.
    since_ms: int  # The time from which the pace of its rematches is counted.


class Table(Value, frozen=True):
    """What is settled when a game is created."""

    id: str
    uid: str
    kind: str
    settings: Settings
    labels: dict[str, str]
    seed: bytes
    created_ms: int
    creation_receipt: bytes
    keep_ms: int  # How long it stays once it has ended. 0 for ever.
    spectator_secret: TokenSecret
    invite_secret: TokenSecret | None = None  # Only under `wait`.
    series: Series | None = None
    dice_script: tuple[int, ...] = ()  # Only with scripted dice.

    @property
    def previous_game_id(self) -> str:
        return self.series.previous_game_id if self.series else ""

    def __repr__(self) -> str:
        return f"Table({self.id!r})"  # The seed must never reach a log.


class Extension(Value, frozen=True):
    """What outages have done to a game's deadlines."""

    total_ms: int = 0  # Added to its time limit, or before its start to its wait.
    until_ms: int = 0  # Outages are counted up to this time.


# Each version at which the seats that have played changed, with those seats from then on.
Attendance = tuple[tuple[int, tuple[int, ...]], ...]


class Game(Value, frozen=True):
    table: Table
    seats: tuple[Seat, ...]
    position: Position
    version: int
    updated_ms: int
    chain: bytes  # The hash of all the entropy so far, from which the next roll is drawn.
    turn_due_ms: int | None = None  # When the service steps in for the seat on turn.
    ended: EndReason | None = None  # Why it did. Ask `stage` whether it has.
    receipts: bytes = b""
    seat_secrets: tuple[TokenSecret, ...] = ()
    extension: Extension | None = None
    started_ms: int | None = None  # Only in a game that has waited.
    next_game_id: str = ""
    script_place: int = 0  # Where in the table's `dice_script` the next roll begins.
    attendance: Attendance = ()  # It is stored beside the rest.

    @property
    def stage(self) -> Stage:
        if self.ended:
            return _FINISHED
        return _WAITING if self.table.settings.wait and self.started_ms is None else _ACTIVE

    @property
    def starts_ms(self) -> int:
        """When its clocks, its bots and its time limit begin. While it waits, when that began."""
        table = self.table
        return max(table.created_ms + table.settings.start_delay_ms, self.started_ms or 0)

    @property
    def is_finished(self) -> bool:
        return self.ended is not None

    @property
    def turn(self) -> int | None:
        """Only an active game has a seat on turn."""
        return self.position.turn if self.stage is _ACTIVE else None

    @property
    def next_action_type(self) -> ActionType | None:
        if self.turn is None:
            return None
        return ActionType.MOVE if self.position.moves else ActionType.ROLL


class Origin(Value, frozen=True):
    """Where a game's history starts."""

    position: Position
    seats: tuple[Seat, ...]
    ended: EndReason | None = None  # Only in an ended game that was imported without its history.


class Roll(Value, frozen=True):
    dice: tuple[int, ...] = ()
    entropy: str = ""


class Move(Value, frozen=True):
    move: Any  # One of the position's `moves`, so its type depends on the kind of game.


class Resign(Value, frozen=True):
    pass


class Stop(Value, frozen=True):
    reason: EndReason


class SeatChange(Value, frozen=True):
    seat: Seat
    is_handover: bool = False  # Set only by an erasure that would otherwise hide that.


class Skip(Value, frozen=True):
    pass


class Ready(Value, frozen=True):
    pass


class Withdraw(Value, frozen=True):
    """A resignation before the start, which leaves the board alone."""


class Start(Value, frozen=True):
    pass


EventPayload = Roll | Move | Resign | Stop | SeatChange | Skip | Ready | Withdraw | Start


class Event(Value, frozen=True):
    version: int
    time_ms: int
    cause: Cause
    seat: int | None
    payload: EventPayload
    next_seat: int | None
    next_action_type: ActionType | None
    imported: bool = False
    bank_ms: int | None = None  # If it ended a clock that drew on a bank, what is left there.
    was_online: bool | None = None  # Only in a timeout. It is stored beside the events.


class Outcome(Value, frozen=True):
    reason: EndReason
    winner: int | None
    ranking: tuple[int, ...]

    @classmethod
    def of(cls, game: Game) -> "Outcome":
        assert game.ended
        position = final_position(game.position, game.ended)
        winner = None if game.ended is EndReason.NO_SHOW else position.winner
        return cls(game.ended, winner, position.ranking())


def final_position(position: Position, reason: EndReason) -> Position:
    """Of the stops from outside the rules, one goes by score."""
    return position.time_up() if reason is EndReason.TIME_UP else position


def winners(position: Position, reason: EndReason) -> tuple[int, ...]:
    return () if reason is EndReason.NO_SHOW else final_position(position, reason).winners
