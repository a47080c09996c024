"""How events change a game. Play and replay both go through `apply`, so they cannot disagree."""

from collections.abc import Iterable

from msgspec.structs import replace

from dicehall_rules import Ending, Position
from dicehall_server.domain import attendance, clock, dice
from dicehall_server.domain.limits import MAX_EVENTS
from dicehall_server.domain.model import (
    Cause,
    EndReason,
    Event,
    EventPayload,
    Game,
    Move,
    Origin,
    Ready,
    Resign,
    Roll,
    Seat,
    SeatChange,
    Skip,
    Stage,
    Start,
    Stop,
    Table,
    Withdraw,
)

_NO_SHOW = Stop(EndReason.NO_SHOW)
_END_REASONS = {
    Ending.WON: EndReason.WON,
    Ending.STALEMATE: EndReason.STALEMATE,
    Ending.TURN_LIMIT: EndReason.TURN_LIMIT,
}


class Change:
    """A game on its way to a later version, and the events that take it there.

    With an `origin`, the events are its whole history, and replace any that is stored.
    """

    __slots__ = ("before", "events", "game", "now_ms", "older_receipt", "origin")

    def __init__(self, game: Game, now_ms: int, origin: Origin | None = None) -> None:
        self.before = None if origin else game  # None in a new game.
        self.origin = origin
        self.game = game
        self.now_ms = now_ms
        self.events: list[Event] = []
        self.older_receipt = b""  # One that the game's record no longer has room for.

    @property
    def has_timeout(self) -> bool:
        """One that happens now, and not in a history that is imported or rewritten."""
        return not self.origin and any(event.cause is Cause.TIMEOUT for event in self.events)

    def add(self, cause: Cause, seat: int | None, payload: EventPayload) -> None:
        """Adds an event that happens now, or the stop of a no-show in its place."""
        before = self.game
        bank_ms = clock.bank_left_ms(before, self.now_ms)
        self.append(self.now_ms, cause, seat, payload, imported=False, bank_ms=bank_ms)
        is_timeout = cause is Cause.TIMEOUT
        may_end = is_timeout or self.game.is_finished
        if may_end and attendance.is_no_show(self.game, self.events[-1]):
            self.game = before
            self.events.pop()
            self.add(cause if is_timeout else Cause.SERVICE, None, _NO_SHOW)

    def add_imported(
        self, time_ms: int, cause: Cause, seat: int | None, payload: EventPayload
    ) -> None:
        self.append(min(time_ms, self.now_ms), cause, seat, payload, imported=True, bank_ms=None)

    def roll(self, cause: Cause, seat: int, entropy: str = "") -> None:
        """Adds a roll of the service's own dice."""
        game, count = self.game, self.game.position.rules.dice_count
        if script := game.table.dice_script:
            rolled = dice.from_script(script, game.script_place, count)
        else:
            rolled = dice.roll(game.table.seed, game.chain, entropy, count)
        self.add(cause, seat, Roll(rolled, entropy))

    def stop_if_too_long(self) -> None:
        if self.game.version >= MAX_EVENTS and not self.game.is_finished:
            self.add(Cause.SERVICE, None, Stop(EndReason.LENGTH_LIMIT))

    def append(
        self,
        time_ms: int,
        cause: Cause,
        seat: int | None,
        payload: EventPayload,
        *,
        imported: bool,
        bank_ms: int | None,
    ) -> None:
        before = self.game
        game = self.game = apply(before, time_ms, cause, seat, payload, imported, bank_ms)
        turn = before.turn
        if turn is None or game.seats[turn].bank_ms == before.seats[turn].bank_ms:
            bank_ms = None  # The clock runs on, or took nothing from the bank.
        following = game.turn, game.next_action_type
        event = Event(game.version, time_ms, cause, seat, payload, *following, imported, bank_ms)
        self.events.append(event)
        if seat is not None:
            noted = attendance.after(game.attendance, event, before.seats[seat])
            if noted is not game.attendance:
                self.game = replace(game, attendance=noted)


def opening(table: Table, origin: Origin) -> Game:
    """The game at version 0."""
    chain = dice.commitment(table.seed)
    game = Game(
        table, origin.seats, origin.position, 0, table.created_ms, chain, ended=origin.ended
    )
    return clock.start(game)


def replay(game: Game, events: Iterable[Event]) -> Game:
    for event in events:
        game = apply(
            game,
            event.time_ms,
            event.cause,
            event.seat,
            event.payload,
            event.imported,
            event.bank_ms,
        )
    return game


def apply(
    before: Game,
    time_ms: int,
    cause: Cause,
    seat: int | None,
    payload: EventPayload,
    imported: bool,
    bank_ms: int | None,
) -> Game:
    """Returns the game after one event. If that ends a clock, `bank_ms` is left in its bank."""
    position, seats, chain = (
        _position_after(before.position, seat, payload),
        before.seats,
        before.chain,
    )
    if type(payload) is Roll and not imported:
        chain = dice.extend(chain, payload.entropy)
    ended = payload.reason if type(payload) is Stop else None
    if position.ending and not ended:
        ended = _END_REASONS.get(position.ending) or _left_reason(cause)
    if seat is not None:
        seats = _with_seat(
            seats, seat, _seat_after(before, seat, cause, payload, position, imported)
        )
    game = replace(
        before,
        position=position,
        seats=seats,
        chain=chain,
        ended=ended,
        version=before.version + 1,
        updated_ms=time_ms,
    )
    if type(payload) is Roll and (script := game.table.dice_script):
        game = replace(game, script_place=(game.script_place + len(payload.dice)) % len(script))
    if type(payload) is Start:  # What outages added to its wait is not for its time limit.
        game = replace(game, started_ms=time_ms, extension=None)
    if not clock.restarts(before, game, seat, payload):
        return game
    if bank_ms is not None and (turn := before.turn) is not None:
        game = replace(game, seats=_with_seat(seats, turn, replace(seats[turn], bank_ms=bank_ms)))
    return clock.start(game)


def _position_after(position: Position, seat: int | None, payload: EventPayload) -> Position:
    match payload:
        case Roll():
            return position.roll(payload.dice)
        case Move():
            return position.move(payload.move)
        case Resign():
            assert seat is not None
            return position.leave(seat)
        case Skip():
            return position.skip()
    return position


def _with_seat(seats: tuple[Seat, ...], index: int, seat: Seat) -> tuple[Seat, ...]:
    return seats if seat is seats[index] else (*seats[:index], seat, *seats[index + 1 :])


def _seat_after(
    game: Game, index: int, cause: Cause, payload: EventPayload, position: Position, imported: bool
) -> Seat:
    seat = game.seats[index]
    if type(payload) is Resign:
        seat = replace(seat, left_reason=seat.left_reason or _left_reason(cause))
    if imported:  # The import settles who sits there. Its events say only who has left.
        if game.stage is not Stage.WAITING or not seat.has_person:
            return seat
        return replace(seat, left_reason=EndReason.RESIGNED if type(payload) is Withdraw else None)
    if type(payload) is SeatChange:
        return payload.seat
    if type(payload) is Ready:
        return replace(seat, ready=True, left_reason=None)
    if type(payload) is Withdraw and seat.joined:
        return Seat(open=True, bank_ms=seat.bank_ms)
    if type(payload) is Withdraw:
        return replace(seat, ready=False, left_reason=EndReason.RESIGNED)
    return clock.seat_after(game.table.settings.clock, seat, cause, payload, position)


def _left_reason(cause: Cause) -> EndReason:
    return EndReason.TIMED_OUT if cause is Cause.TIMEOUT else EndReason.RESIGNED
