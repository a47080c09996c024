"""What players, watchers and the feed's consumer were told, and what the store held in the end."""

from dataclasses import dataclass, field
from typing import NamedTuple

from dicehall import v1

JUMP_MS = 86_400_000  # How far ahead Redis's clock is during a jump.


class Reply(NamedTuple):
    """An `Act` that succeeded. A request that was sent twice can have two."""

    request_id: str
    actions: list[v1.Action]
    events: tuple[v1.GameEvent, ...]


class Join(NamedTuple):
    """A `JoinGame` that succeeded. Each request has a name of its own."""

    name: str
    seat: int


class Rematch(NamedTuple):
    """A `Rematch` that succeeded: who asked, and the token that they got."""

    seat: int
    token: str


class Webhook(NamedTuple):
    """One that the receiver accepted."""

    id: str
    notice: dict


class Sighting(NamedTuple):
    version: int
    board: tuple


@dataclass
class History:
    """Of one game. Every request was repeated until it had either a reply or a refusal."""

    game_id: str
    commitment: str = ""  # As published at creation.
    asked_ms: int = 0  # When its creation was first asked for.
    is_mixed: bool = False  # Whether the previous release may have fired its clocks.
    replies: list[Reply] = field(default_factory=list)
    was_hurried: bool = False  # Whether `StartGame` was sent.
    joins: list[Join] = field(default_factory=list)
    rematches: list[Rematch] = field(default_factory=list)
    successors: set[tuple[str, str]] = field(default_factory=set)  # Ids and uids, told or listed.
    endings: list[v1.GameState] = field(default_factory=list)  # As calls that raced saw them.
    sightings: list[Sighting] = field(default_factory=list)
    watches: list[list[v1.GameEvent]] = field(default_factory=list)
    results: list[v1.Notice] = field(default_factory=list)
    notices: list[dict] = field(default_factory=list)  # All that the feed gave, as JSON.
    webhooks: list[Webhook] = field(default_factory=list)
    surprises: list[str] = field(default_factory=list)  # Errors that no fault excuses.
    # Read back once the last fault has healed.
    game: v1.Game | None = None
    events: list[v1.GameEvent] = field(default_factory=list)
    # Starts and ends, in milliseconds.
    outages: list[tuple[int, int]] = field(default_factory=list)  # Those that we made.
    clock_jumps: list[tuple[int, int]] = field(default_factory=list)
    recorded_outages: list[tuple[int, int]] = field(default_factory=list)  # Those the service saw.
