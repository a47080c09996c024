"""A table before its game starts: who joins, who is ready, and what becomes of the missing."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from dicehall_rules import Position
from dicehall_server.domain import tokens
from dicehall_server.domain.events import Change
from dicehall_server.domain.model import (
    BotLevel,
    Cause,
    DiceMode,
    EndReason,
    Game,
    IfMissing,
    Ready,
    Resign,
    Seat,
    SeatChange,
    Stage,
    Start,
    Stop,
    Withdraw,
)
from dicehall_server.errors import Reason, Refusal, invalid

# Guests who come and go may make this many events, then one a second, up to the most.
_FREE_EVENTS = 64
_MOST_EVENTS = 2000


class Join(NamedTuple):
    """A `JoinGame` request."""

    fingerprint: bytes
    player_id: str
    display_name: str
    is_guest: bool  # It came with the invite token.


def seat_of(game: Game, player_id: str) -> int | None:
    """The seat that this player holds already, at a table that waits for its players."""
    if player_id and game.table.settings.wait:
        return next((i for i, seat in enumerate(game.seats) if seat.player_id == player_id), None)
    return None


def join(wanted: Join, game: Game, now_ms: int) -> Change:
    """Gives the first open seat to a newcomer, who is ready."""
    if game.is_finished and game.table.settings.wait and game.started_ms is None:
        raise Refusal(Reason.GAME_OVER, "the game ended before it started")
    if game.stage is not Stage.WAITING:
        raise Refusal(Reason.TABLE_FULL, "the game has started")
    index = next((i for i, seat in enumerate(game.seats) if seat.open), None)
    if index is None:
        raise Refusal(Reason.TABLE_FULL, "the table has no open seat")
    if wanted.is_guest:
        _check_pace(game, now_ms)
    names = {"player_id": wanted.player_id, "display_name": wanted.display_name}
    seat = replace(game.seats[index], open=False, ready=True, joined=True, **names)
    change = Change(game, now_ms)
    change.add(Cause.PLAYER, index, SeatChange(seat))
    change.game = tokens.renew(change.game, index, made_by=wanted.fingerprint)
    start_if_all_ready(change)
    return change


def get_ready(change: Change, index: int) -> None:
    """It changes nothing for a seat that is ready, or once the game has started."""
    game, seat = change.game, change.game.seats[index]
    if game.stage is Stage.WAITING and not _held_by_a_person(game, index).ready:
        if seat.left_reason:
            _check_pace(game, change.now_ms)
        change.add(Cause.PLAYER, index, Ready())
        start_if_all_ready(change)


def withdraw(change: Change, index: int) -> None:
    """A resignation while the table waits."""
    seat = _held_by_a_person(change.game, index)
    if not seat.left_reason:
        change.add(Cause.PLAYER, index, Withdraw())
    if seat.joined:
        change.game = tokens.renew(change.game, index)


def start_if_all_ready(change: Change) -> None:
    game = change.game
    if game.stage is Stage.WAITING and not _missing(game):
        change.add(Cause.SERVICE, None, Start())


def check_host(game: Game, index: int) -> None:
    """Whether this seat's token may start the game."""
    people = [i for i, seat in enumerate(game.seats) if seat.has_person]
    if people[:1] != [index]:
        raise Refusal(Reason.NOT_ALLOWED, "only the first person's seat may start the game")
    if absent := [i for i in people if not game.seats[i].ready]:
        raise Refusal(Reason.NOT_ALLOWED, f"seat {absent[0]} is not ready yet")


def start_now(game: Game, now_ms: int) -> Change:
    """`StartGame`: bots take the open seats, and the named ones are settled as at the deadline."""
    change = Change(game, now_ms)
    still_open = [index for index, seat in enumerate(game.seats) if seat.open]
    if still_open and game.table.settings.dice_mode is DiceMode.CALLER:
        raise invalid("game_id", "no bot can take its open seats, as its caller supplies the dice")
    settle(change, for_bots=still_open)
    return change


def settle(change: Change, for_bots: Sequence[int] = ()) -> None:
    """Starts the game or calls it off, as `if_missing` says."""
    game, wait = change.game, change.game.table.settings.wait
    assert wait
    if wait.if_missing is IfMissing.BOT:
        for_bots = _missing(game)
    absent = [index for index in _missing(game) if index not in for_bots]
    leavers = _order_of_leaving(game, absent) if wait.if_missing is IfMissing.FORFEIT else None
    if not any(seat.ready for seat in game.seats) or (absent and leavers is None):
        change.add(Cause.SERVICE, None, Stop(EndReason.NO_SHOW))
        return
    for index in for_bots:
        bank_ms = game.seats[index].bank_ms
        bot = Seat(bot=BotLevel.CASUAL, replaced_by=Cause.SERVICE, bank_ms=bank_ms)
        change.add(Cause.SERVICE, index, SeatChange(bot))
        change.game = tokens.renew(change.game, index)
    change.add(Cause.SERVICE, None, Start())
    for index in leavers or ():
        if not change.game.is_finished:
            change.add(Cause.TIMEOUT, index, Resign())


def _missing(game: Game) -> list[int]:
    return [index for index, seat in enumerate(game.seats) if not (seat.ready or seat.bot)]


def _order_of_leaving(game: Game, absent: list[int]) -> list[int] | None:
    """Among partners, the first to leave decides who wins. Returns None if no order is fair."""
    orders = [absent[first:] + absent[:first] for first in range(len(absent))]
    by_winners = {_after_leaving(game.position, order).winners: order for order in reversed(orders)}
    if len(by_winners) > 1:  # Then only a side that someone came for may win.
        came = {index for index, seat in enumerate(game.seats) if seat.ready}
        by_winners = {won: order for won, order in by_winners.items() if came.intersection(won)}
    return next(iter(by_winners.values())) if len(by_winners) == 1 else None


def _after_leaving(position: Position, seats: list[int]) -> Position:
    for seat in seats:
        if not position.ending:
            position = position.leave(seat)
    return position


def _held_by_a_person(game: Game, index: int) -> Seat:
    if not (seat := game.seats[index]).has_person:
        raise Refusal(Reason.NOT_SEATED, f"seat {index} is open, or a bot holds it")
    return seat


def _check_pace(game: Game, now_ms: int) -> None:
    waited_s = max(0, now_ms - game.table.created_ms) // 1000
    if game.version >= min(_FREE_EVENTS + waited_s, _MOST_EVENTS):
        problem = "players have come and gone too often at this table: retry after a pause"
        raise Refusal(Reason.OVERLOADED, problem)
