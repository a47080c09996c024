"""Who may sit at a table, and handing a seat over to someone else."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from dicehall_server.domain import actions, clock, tokens, waiting
from dicehall_server.domain.events import Change
from dicehall_server.domain.model import Cause, DiceMode, Game, Seat, SeatChange, Settings, Stage
from dicehall_server.errors import invalid


class Handover(NamedTuple):
    """An `UpdateSeat` request."""

    fingerprint: bytes
    seat: int
    holder: Seat
    expected_version: int | None


def check_bots(field: str, seats: Sequence[Seat], settings: Settings) -> None:
    if settings.dice_mode is DiceMode.CALLER and any(seat.bot for seat in seats):
        raise invalid(field, "a game whose caller supplies the dice cannot have bots")


def check_new(seats: Sequence[Seat], settings: Settings) -> None:
    """For the seats that a request gives to a new game."""
    check_bots("seats", seats, settings)
    ids = [seat.player_id for seat in seats if seat.player_id]
    if not settings.wait and any(seat.open for seat in seats):
        raise invalid("seats", "an open seat needs settings.wait")
    if settings.wait and len(set(ids)) < len(ids):
        raise invalid("seats", "one player_id cannot hold two seats of a game with settings.wait")


def check_shape(handover: Handover, game: Game) -> None:
    actions.check_seat(game, handover.seat)
    check_bots("value.bot", [handover.holder], game.table.settings)


def hand_over(handover: Handover, game: Game, now_ms: int) -> Change:
    """The seat always gets a new token, even if nothing else about it changes."""
    actions.check_open(game, handover.expected_version)
    seat, old, new = handover.seat, game.seats[handover.seat], handover.holder
    if new.open and game.stage is not Stage.WAITING:
        raise invalid("value.open", "a seat can be opened only while the game is waiting")
    if new.player_id != old.player_id and waiting.seat_of(game, new.player_id) is not None:
        raise invalid("value.player_id", "holds another seat of this game")
    if game.stage is Stage.WAITING and not new.has_same_holder(old):
        new = replace(new, replaced_by=None if new.open else Cause.OPERATOR, bank_ms=old.bank_ms)
    elif new.has_same_holder(old):
        new = replace(old, display_name=new.display_name or old.display_name)
    else:
        running = clock.bank_left_ms(game, now_ms) if seat == game.turn else None
        bank_ms = old.bank_ms if running is None else running
        new = replace(new, left_reason=old.left_reason, replaced_by=Cause.OPERATOR, bank_ms=bank_ms)
    change = Change(game, now_ms)
    if new != old:
        change.add(Cause.OPERATOR, seat, SeatChange(new))
        change.stop_if_too_long()
    change.game = tokens.renew(change.game, seat, made_by=handover.fingerprint)
    waiting.start_if_all_ready(change)
    return change
