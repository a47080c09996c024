"""Dicehall's file format, which docs/saved-games.md describes.

Every release must read every file that an earlier one wrote. So never rename or remove a field,
and give a new one a default. A file is always written in the newest version. Rules, positions and
moves are up to the kind of game.
"""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from enum import Enum
from typing import Annotated, Any, TypeVar

from msgspec import Meta, Struct

from dicehall_server.errors import invalid

E = TypeVar("E", bound=Enum)

FORMAT = "dicehall"
FORMAT_VERSION = 2
EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
MILLISECOND = timedelta(milliseconds=1)

Time = Annotated[datetime, Meta(tz=True)]
Milliseconds = Annotated[int, Meta(ge=0, le=2**43)]
Hex = Annotated[str, Meta(pattern=r"\A[0-9a-fA-F]{64}\Z")]


class Part(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, gc=False):
    """A field with a default may be left out."""


class Seat(Part, frozen=True):
    player_id: str = ""
    display_name: str = ""
    bot: str | None = None
    timeouts: Annotated[int, Meta(ge=0, le=2**30)] = 0
    left_reason: str | None = None
    replaced_by: str | None = None
    bank_left_ms: Milliseconds | None = None
    may_return: bool = False
    open: bool = False
    ready: bool = False
    joined: bool = False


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


class Empty(Part, frozen=True):
    """An event that has nothing more to say than its kind."""


class Stop(Part, frozen=True):
    reason: str


class Event(Part, frozen=True):
    version: int
    time: Time
    cause: str
    imported: bool = False
    seat: int | None = None
    # Exactly one of these eight is set.
    roll: Roll | None = None
    move: dict[str, Any] | None = None
    resign: Empty | None = None
    seat_change: Seat | None = None
    stop: Stop | None = None
    skip: Empty | None = None
    ready: Empty | None = None
    start: Empty | None = None
    next_seat: int | None = None
    next_action_type: str | None = None
    bank_left_ms: Milliseconds | None = None


class File(Part, frozen=True, kw_only=True):
    format: str
    format_version: int
    id: str
    uid: str
    previous_game_id: str = ""
    game: str
    rules: dict[str, Any]
    settings: dict[str, Any]
    labels: dict[str, str] = {}
    create_time: Time
    update_time: Time
    fairness: Fairness | None = None
    dice_script: tuple[int, ...] = ()
    start_seats: tuple[Seat, ...]
    start_position: dict[str, Any]
    seats: tuple[Seat, ...]
    position: dict[str, Any]
    outcome: Outcome | None = None
    events: tuple[Event, ...]
    proof: str = ""  # A player's browser adds it, and only a browser reads it.


def word(value: Enum) -> str:
    """How a file spells a member of an enum."""
    return value.name.lower()


def member(field: str, saved: object, members: Iterable[E]) -> E:
    for each in members:
        if word(each) == saved:
            return each
    raise invalid(field, f"must be {' or '.join(map(word, members))}, not {saved!r}")
