"""Who sits at a table: reads seats, and hands one over for `UpdateSeat`."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from dicehall import v1
from dicehall_server.errors import invalid
from dicehall_server.games import acting, fields, receipts, tokens
from dicehall_server.games.enums import BOT_LEVELS
from dicehall_server.games.history import Change
from dicehall_server.games.model import Cause, DiceMode, Game, Seat, SeatChange, Settings


class Handover(NamedTuple):
    stamp: bytes
    seat: int
    holder: Seat
    expected_version: int | None


def read_seats(seats: Sequence[v1.Seat], count: int) -> tuple[Seat, ...]:
    if not seats:
        return (Seat(),) * count
    if len(seats) != count:
        raise invalid("seats", f"has {len(seats)} entries: give none, or one for each of {count}")
    return tuple(_read_seat(f"seats[{index}]", seat) for index, seat in enumerate(seats))


def check_bots(field: str, seats: Sequence[Seat], settings: Settings) -> None:
    if settings.dice_mode is DiceMode.CALLER and any(seat.bot for seat in seats):
        raise invalid(field, "a game whose caller supplies the dice cannot have bots")


def read_handover(request: v1.UpdateSeatRequest) -> Handover:
    if not request.HasField("seat"):
        raise invalid("seat", "is required")
    asked = (
        fields.natural("seat", request.seat),
        _read_seat("value", request.value),
        fields.version(request, "expected_version"),
    )
    return Handover(receipts.stamp(fields.request_id(request.request_id), "seat", *asked), *asked)


def check_shape(handover: Handover, game: Game) -> None:
    acting.check_seat(game, handover.seat)
    check_bots("value.bot", [handover.holder], game.table.settings)


def hand_over(handover: Handover, game: Game, now_ms: int) -> Change:
    acting.check_open(game, handover.expected_version)
    seat, old, new = handover.seat, game.seats[handover.seat], handover.holder
    if new.same_hands(old):
        new = replace(old, display_name=new.display_name or old.display_name)
    else:
        new = replace(new, left_reason=old.left_reason, replaced_by=Cause.OPERATOR)
    change = Change(game, now_ms)
    if new != old:
        change.add(Cause.OPERATOR, seat, SeatChange(new))
        change.stop_if_too_long()
    tickets = list(game.tickets)
    tickets[seat] = tokens.new_ticket(made_by=handover.stamp)
    change.game = replace(change.game, tickets=tuple(tickets))
    return change


def _read_seat(field: str, seat: v1.Seat) -> Seat:
    return Seat(
        fields.text(f"{field}.player_id", seat.player_id),
        fields.text(f"{field}.display_name", seat.display_name),
        fields.member(f"{field}.bot", seat.bot, BOT_LEVELS.read),
    )
