"""Whose people have played, and the rule that nobody wins by staying away."""

from dicehall_server.domain.model import (
    Attendance,
    Cause,
    EndReason,
    Event,
    Game,
    Seat,
    SeatChange,
    Withdraw,
    winners,
)


def played(game: Game, version: int | None = None) -> tuple[int, ...]:
    """The seats whose person has sent an action of their own, by now or by that version."""
    for since, seats in reversed(game.attendance):
        if since <= (game.version if version is None else version):
            return seats
    return ()


def after(attendance: Attendance, event: Event, holder: Seat) -> Attendance:
    """Notes one event of a seat, which `holder` had before it."""
    assert event.seat is not None
    seats = attendance[-1][1] if attendance else ()
    if event.seat in seats:
        if not (type(event.payload) is Withdraw or _goes_to_someone_else(event, holder)):
            return attendance
        seats = tuple(seat for seat in seats if seat != event.seat)
    elif event.cause is Cause.PLAYER and _is_own_action(event, holder):
        seats = (*seats, event.seat)
    else:
        return attendance
    return (*attendance, (event.version, seats))


def without(attendance: Attendance, newcomers: frozenset[int]) -> Attendance:
    """For a history that other people played than those who now hold these seats."""
    return tuple(
        (since, tuple(seat for seat in seats if seat not in newcomers))
        for since, seats in attendance
    )


def is_no_show(game: Game, event: Event) -> bool:
    """Whether the game must end with no winners, in place of the event that led to it."""
    people = [index for index, seat in enumerate(game.seats) if seat.has_person]
    came = set(played(game)).intersection(people)
    if not people:
        return False
    if not game.ended:
        is_left_to_bots = all(game.seats[i].bot or not game.position.is_playing(i) for i in people)
        return event.cause is Cause.TIMEOUT and is_left_to_bots and not came
    won = winners(game.position, game.ended)
    ran_out_of_time = event.cause is Cause.TIMEOUT or game.ended is EndReason.TIME_UP
    stayed_away = {i for i in people if i not in came and game.seats[i].timeouts}
    return bool(won) and (not came or (ran_out_of_time and stayed_away.issuperset(won)))


def _is_own_action(event: Event, holder: Seat) -> bool:
    """Joining is one, and leaving before the start is not."""
    return (holder.has_person or holder.open) and type(event.payload) is not Withdraw


def _goes_to_someone_else(event: Event, holder: Seat) -> bool:
    if event.cause is not Cause.OPERATOR or not isinstance(event.payload, SeatChange):
        return False
    new = event.payload.seat
    if event.imported:  # An imported game has its last holders all along.
        return new.replaced_by is Cause.OPERATOR
    return new.player_id != holder.player_id or not (new.player_id or new.has_person)
