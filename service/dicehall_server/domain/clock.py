"""Time at a table: when a clock starts, when it runs out, and what that costs the player.

The pause before a bot plays, a game's idle timeout and its expiry are here too, since they share
the game's one timer with the clock.
"""

from enum import Enum, auto

from msgspec.structs import replace

from dicehall_rules import Position
from dicehall_server.domain.model import (
    Cause,
    EventPayload,
    Game,
    OnTimeout,
    Seat,
    SeatChange,
    TurnClock,
)


class Penalty(Enum):
    """What happens to a player whose clock has run out."""

    AUTO_PLAY = auto()
    REPLACE = auto()
    LEAVE = auto()


def start(game: Game) -> Game:
    """Starts the clock of the seat on turn, or the pause before its bot plays."""
    settings = game.table.settings
    if game.turn is None:
        due_ms = None
    elif game.seats[game.turn].bot:
        due_ms = _waiting_since_ms(game) + settings.bot_delay_ms
    elif settings.clock:
        due_ms = _waiting_since_ms(game) + settings.clock.turn_timeout_ms
    else:
        due_ms = None
    return replace(game, turn_due_ms=due_ms)


def restarts(before: Game, after: Game, seat: int | None, payload: EventPayload) -> bool:
    """Whether an event ends the present wait. One clock covers a roll and all of its moves."""
    if after.turn is None:
        return True
    if seat != before.turn:
        return False
    holder = after.seats[after.turn]
    if type(payload) is SeatChange:
        return not holder.has_same_holder(before.seats[after.turn])
    return bool(holder.bot) or not after.position.moves


def count_timeouts(seat: Seat, cause: Cause, position: Position) -> Seat:
    """Returns the seat after one of its own events, which led to `position`."""
    if cause is Cause.PLAYER and seat.timeouts:
        return replace(seat, timeouts=0)
    if cause is Cause.TIMEOUT and not position.moves:  # It counts at the timeout's last event.
        return replace(seat, timeouts=seat.timeouts + 1)
    return seat


def penalty(clock: TurnClock, seat: Seat) -> Penalty:
    is_last_chance = 0 < clock.max_timeouts <= seat.timeouts + 1
    if clock.on_timeout is OnTimeout.AUTO_PLAY and not is_last_chance:
        return Penalty.AUTO_PLAY
    return Penalty.REPLACE if clock.replace_with else Penalty.LEAVE


def deadline_ms(game: Game) -> int | None:
    """When the clock of the person on turn runs out."""
    return game.turn_due_ms if _waits_for_a_person(game) else None


def expiry_ms(game: Game) -> int | None:
    """When an ended game is deleted."""
    table = game.table
    if game.ended and table.keep_ms:
        return max(game.updated_ms, table.created_ms) + table.keep_ms
    return None


def due_ms(game: Game) -> int | None:
    """When the game next needs the service, if no call comes first."""
    if game.ended:
        return expiry_ms(game)
    if game.turn_due_ms is not None:
        return game.turn_due_ms
    idle_ms = game.table.settings.idle_timeout_ms
    return _waiting_since_ms(game) + idle_ms if idle_ms else None


def is_due(game: Game, now_ms: int) -> bool:
    when_ms = due_ms(game)
    return when_ms is not None and when_ms <= now_ms


def is_out_of_time(game: Game, now_ms: int) -> bool:
    """Whether the person on turn has let their clock, or the game's idle timeout, run out."""
    return is_due(game, now_ms) and _waits_for_a_person(game)


def _waits_for_a_person(game: Game) -> bool:
    return game.turn is not None and not game.seats[game.turn].bot


def _waiting_since_ms(game: Game) -> int:
    return max(game.updated_ms, game.table.starts_ms)
