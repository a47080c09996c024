"""Dicehall's file format, which docs/saved-games.md describes.

Every release must read every file that an earlier one wrote. So never rename or remove a field,
and give a new one a default. A file has the lowest version that holds its game, which is the number
of the format that it is stored in. Rules, positions and moves are up to the kind of game.
"""

from datetime import UTC, datetime, timedelta
from typing import Annotated, Any

from msgspec import Meta, Struct

FORMAT = "dicehall"
FORMAT_VERSION = 2  # The newest.
EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
MILLISECOND = timedelta(milliseconds=1)

Time = Annotated[datetime, Meta(tz=True)]
Milliseconds = Annotated[int, Meta(ge=0, le=2**43)]
Hex = Annotated[str, Meta(pattern=r"\A[0-9a-fA-F]{64}\Z")]


class Part(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, gc=False):
    """A field with a default may be left out."""


class Clock(Part, frozen=True):
    turn_timeout_ms: Milliseconds
    on_timeout: str
    max_timeouts: Annotated[int, Meta(ge=0, lt=2**31)]
    replace_with: str | None = None
    count_whole_game: bool = False
    bank_ms: Milliseconds = 0
    allow_return: bool = False


class Settings(Part, frozen=True):
    dice_mode: str
    bot_delay_ms: Milliseconds
    start_delay_ms: Milliseconds
    idle_timeout_ms: Milliseconds
    announce_turns: bool
    clock: Clock | None = None
    auto_move: bool = False
    time_limit_ms: Milliseconds | None = None


class Seat(Part, frozen=True):
    player_id: str = ""
    display_name: str = ""
    bot: str | None = None
    timeouts: Annotated[int, Meta(ge=0, le=2**30)] = 0
    left_reason: str | None = None
    replaced_by: str | None = None
    bank_left_ms: Milliseconds | None = None
    may_return: bool = False


class Fairness(Part, frozen=True):
    commitment: Hex
    seed: Hex | None = None


class Outcome(Part, frozen=True):
    reason: str
    ranking: tuple[int, ...]
    winner_seat: int | None = None
    winner_seats: tuple[int, ...] = ()  # Not in version 1, where it follows from `winner_seat`.
    scores: tuple[int, ...] = ()


class Roll(Part, frozen=True):
    dice: tuple[int, ...]
    entropy: str = ""


class Resign(Part, frozen=True):
    pass


class Skip(Part, frozen=True):
    pass


class Stop(Part, frozen=True):
    reason: str


class Event(Part, frozen=True):
    version: int
    time: Time
    cause: str
    imported: bool = False
    seat: int | None = None
    # Exactly one of these six is set.
    roll: Roll | None = None
    move: dict[str, Any] | None = None
    resign: Resign | None = None
    seat_change: Seat | None = None
    stop: Stop | None = None
    skip: Skip | None = None
    next_seat: int | None = None
    next_action_type: str | None = None
    bank_left_ms: Milliseconds | None = None


class File(Part, frozen=True, kw_only=True):
    format: str
    format_version: int
    id: str
    uid: str
    game: str
    rules: dict[str, Any]
    settings: Settings
    labels: dict[str, str] = {}
    create_time: Time
    update_time: Time
    fairness: Fairness | None = None
    start_seats: tuple[Seat, ...]
    start_position: dict[str, Any]
    seats: tuple[Seat, ...]
    position: dict[str, Any]
    outcome: Outcome | None = None
    events: tuple[Event, ...]
