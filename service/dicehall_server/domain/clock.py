"""Time at a table: when a clock starts, when it runs out, and what that costs the player.

The pause before a bot plays, and a game's time limit, idle timeout and expiry are here too, since
they share the game's one timer with the clock.
"""

from enum import Enum, auto

from msgspec.structs import replace

from dicehall_rules import Position
from dicehall_server.domain.model import (
    Cause,
    EventPayload,
    Extension,
    Game,
    Move,
    OnTimeout,
    Roll,
    Seat,
    SeatChange,
    Stage,
    TurnClock,
)

_RECONNECT_MS = 15_000  # What players get after an outage, on top of its length.
_JUMP_MS = 1000  # Two servers' clocks can differ by less than this after a failover.


class Penalty(Enum):
    """What happens to a player whose clock has run out."""

    AUTO_PLAY = auto()
    SKIP = auto()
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
        bank_ms = game.seats[game.turn].bank_ms or 0
        due_ms = _waiting_since_ms(game) + settings.clock.turn_timeout_ms + bank_ms
    else:
        due_ms = None
    return replace(game, turn_due_ms=due_ms)


def restarts(before: Game, after: Game, seat: int | None, payload: EventPayload) -> bool:
    """Whether an event ends the present wait. One clock covers a roll and all of its moves."""
    if before.turn is None or after.turn is None:
        return True
    if seat != before.turn:
        return False
    holder = after.seats[after.turn]
    if type(payload) is SeatChange:
        return payload.is_handover or changes_hands(before.seats[after.turn], holder)
    return bool(holder.bot) or not after.position.moves


def changes_hands(old: Seat, new: Seat) -> bool:
    # An erasure makes two people look alike, and then `replaced_by` may still show a handover.
    return not new.has_same_holder(old) or new.replaced_by is not old.replaced_by


def fill_banks(seats: tuple[Seat, ...], clock: TurnClock | None) -> tuple[Seat, ...]:
    bank_ms = clock.bank_ms if clock else 0
    return tuple(replace(seat, bank_ms=bank_ms or None) for seat in seats)


def bank_left_ms(game: Game, now_ms: int) -> int | None:
    """What the person on turn would have in their bank, if their clock stopped now."""
    if game.turn is None or (bank_ms := game.seats[game.turn].bank_ms) is None:
        return None
    ends_ms = deadline_ms(game)
    return None if ends_ms is None else max(0, min(bank_ms, ends_ms - now_ms))


def seat_after(
    clock: TurnClock | None, seat: Seat, cause: Cause, payload: EventPayload, position: Position
) -> Seat:
    """Returns the seat after one of its own events, which led to `position`."""
    if cause is Cause.TIMEOUT and not position.moves:  # It counts at the timeout's last event.
        return replace(seat, timeouts=seat.timeouts + 1)
    if cause is Cause.BOT:
        # A stand-in has to roll once, so that leaving a seat cannot be used to stall a game.
        stands_in = clock and clock.allow_return and seat.replaced_by is Cause.TIMEOUT
        return replace(seat, may_return=True) if stands_in and type(payload) is Roll else seat
    if seat.timeouts and cause is not Cause.TIMEOUT and _clears_timeouts(clock, payload, position):
        return replace(seat, timeouts=0)
    return seat


def _clears_timeouts(clock: TurnClock | None, payload: EventPayload, position: Position) -> bool:
    if clock and clock.count_whole_game:
        return False
    if clock and clock.on_timeout is OnTimeout.SKIP:
        # It takes a finished roll, or a player could decline every bad move for free.
        return type(payload) in (Roll, Move) and not position.moves
    return True


def penalty(clock: TurnClock, seat: Seat) -> Penalty:
    is_last_chance = 0 < clock.max_timeouts <= seat.timeouts + 1
    if clock.on_timeout is OnTimeout.FORFEIT or is_last_chance:
        return Penalty.REPLACE if clock.replace_with else Penalty.LEAVE
    return Penalty.SKIP if clock.on_timeout is OnTimeout.SKIP else Penalty.AUTO_PLAY


def deadline_ms(game: Game) -> int | None:
    """When the clock of the person on turn runs out."""
    return game.turn_due_ms if _waits_for_a_person(game) else None


def end_deadline_ms(game: Game) -> int | None:
    """When an active game's time limit runs out."""
    limit_ms = game.table.settings.time_limit_ms
    if not limit_ms or game.stage is not Stage.ACTIVE:
        return None
    return game.starts_ms + limit_ms + _added_ms(game)


def start_deadline_ms(game: Game) -> int | None:
    """When a waiting game's wait is over."""
    wait = game.table.settings.wait
    if not wait or game.stage is not Stage.WAITING:
        return None
    return game.starts_ms + wait.timeout_ms + _added_ms(game)


def settled_ms(game: Game) -> int:
    """The time up to which the game's deadlines allow for outages."""
    return max(game.updated_ms, game.extension.until_ms) if game.extension else game.updated_ms


def forgive(game: Game, start_ms: int, end_ms: int) -> Game:
    """Gives back what an outage took. A deadline that passed before it stands.

    The running clock, or the wait, gains the outage and time to reconnect, but never has more
    than when it started. Forgiving the same time again changes nothing.
    """
    lost_ms = end_ms - max(start_ms, settled_ms(game), game.starts_ms)
    if lost_ms <= 0:
        return game
    so_far = game.extension or Extension()
    has_gone_on = start_ms < so_far.until_ms  # The time to reconnect has been given already.
    gain_ms = lost_ms + (0 if has_gone_on else _RECONNECT_MS)
    if (wait := game.table.settings.wait) and (wait_ms := start_deadline_ms(game) or 0) > start_ms:
        gain_ms = max(0, min(gain_ms, end_ms + wait.timeout_ms - wait_ms))
        return replace(game, extension=Extension(so_far.total_ms + gain_ms, end_ms))
    turn_ms, limit_ms, idle_ms = deadline_ms(game), end_deadline_ms(game), _idle_deadline_ms(game)
    forgiven = replace(game, extension=Extension(so_far.total_ms, end_ms))
    if limit_ms is not None and limit_ms > start_ms:
        game = forgiven = replace(game, extension=Extension(so_far.total_ms + lost_ms, end_ms))
    if turn_ms is not None and turn_ms > start_ms:
        later_ms = turn_ms + gain_ms
        afresh_ms = deadline_ms(start(replace(game, updated_ms=end_ms))) or later_ms
        return replace(forgiven, turn_due_ms=max(turn_ms, min(later_ms, afresh_ms)))
    if idle_ms is not None and start_ms < idle_ms < end_ms + _RECONNECT_MS:
        return forgiven
    return game


def rewind(game: Game, now_ms: int) -> Game:
    """Mends a game that was written while Redis's clock was ahead, as if that had been just now."""
    ahead_ms = settled_ms(game) - now_ms
    if ahead_ms <= _JUMP_MS:
        return game
    table = replace(game.table, created_ms=min(game.table.created_ms, now_ms))
    updated_ms, started_ms = (
        min(game.updated_ms, now_ms),
        game.started_ms and min(game.started_ms, now_ms),
    )
    rewound = replace(
        game, table=table, updated_ms=updated_ms, started_ms=started_ms, extension=None
    )
    if rewound.starts_ms > now_ms:
        return start(rewound)
    added_ms = _added_ms(game) + game.starts_ms - rewound.starts_ms
    turn_due_ms = game.turn_due_ms and game.turn_due_ms - ahead_ms
    extension = Extension(added_ms - ahead_ms, now_ms)
    return replace(rewound, turn_due_ms=turn_due_ms, extension=extension)


def is_time_up(game: Game, now_ms: int) -> bool:
    ends_ms = end_deadline_ms(game)
    return ends_ms is not None and ends_ms <= now_ms


def expiry_ms(game: Game) -> int | None:
    """When an ended game is deleted."""
    table = game.table
    if game.is_finished and table.keep_ms:
        return max(game.updated_ms, table.created_ms) + table.keep_ms
    return None


def due_ms(game: Game) -> int | None:
    """When the game next needs the service, if no call comes first."""
    if game.is_finished:
        return expiry_ms(game)
    if game.turn_due_ms is not None:
        return min(game.turn_due_ms, end_deadline_ms(game) or game.turn_due_ms)
    return start_deadline_ms(game) or _idle_deadline_ms(game)


def is_due(game: Game, now_ms: int) -> bool:
    when_ms = due_ms(game)
    return when_ms is not None and when_ms <= now_ms


def is_out_of_time(game: Game, now_ms: int) -> bool:
    """Whether the wait, a clock, the idle timeout or the time limit has run out."""
    if game.is_finished or not is_due(game, now_ms):
        return False
    is_a_bots_pause = game.turn is not None and not _waits_for_a_person(game)
    return not is_a_bots_pause or is_time_up(game, now_ms)


def _idle_deadline_ms(game: Game) -> int | None:
    """When a game with no clock is abandoned. An outage leaves its players time to reconnect."""
    idle_ms = game.table.settings.idle_timeout_ms
    if not idle_ms or game.turn_due_ms is not None or game.turn is None:
        return None
    reconnected_ms = settled_ms(game) + min(idle_ms, _RECONNECT_MS)
    return max(_waiting_since_ms(game) + idle_ms, reconnected_ms)


def _added_ms(game: Game) -> int:
    return game.extension.total_ms if game.extension else 0


def _waits_for_a_person(game: Game) -> bool:
    return game.turn is not None and not game.seats[game.turn].bot


def _waiting_since_ms(game: Game) -> int:
    return max(game.updated_ms, game.starts_ms)
