"""The game that follows an ended one, at the same table."""

from msgspec.structs import replace

from dicehall_rules import Position
from dicehall_server.domain import new_game, receipts
from dicehall_server.domain.events import Change
from dicehall_server.domain.model import Game, IfMissing, Origin, Seat, Series, Wait
from dicehall_server.domain.new_game import Lifetimes, NewGame
from dicehall_server.errors import Reason, Refusal

_WAIT = Wait(60_000, IfMissing.CALL_OFF)  # So nobody's clock starts without their consent.
# A token could otherwise fill the store, by resigning and asking again.
_FREE_GAMES = 20
_MS_FOR_EACH_MORE = 10_000


def check_allowed(game: Game, seat: int) -> None:
    if not game.table.settings.allow_rematch:
        raise Refusal(Reason.NOT_ALLOWED, "this table has no allow_rematch")
    if not game.is_finished:
        raise Refusal(Reason.GAME_ACTIVE, "the game must end before a rematch")
    if not game.seats[seat].has_person:
        raise Refusal(Reason.NOT_ALLOWED, f"a bot holds seat {seat}")


def next_id(game: Game) -> str:
    """Everyone who asks arrives at the same id. No caller's request id can have the colon."""
    return new_game.choose_id("", f"next:{game.table.uid}")


def next_seat(game: Game, seat: int) -> int:
    """Moving everyone on by one seat keeps partners together, and lets another player start."""
    return (seat - 1) % len(game.seats)


def create(game: Game, opening: Position, lifetimes: Lifetimes, now_ms: int) -> Change:
    table, game_id = game.table, next_id(game)
    so_far = table.series or Series("", 1, table.created_ms)
    if so_far.number >= _FREE_GAMES + max(0, now_ms - so_far.since_ms) // _MS_FOR_EACH_MORE:
        problem = "this table has had many rematches in a short time: retry after a pause"
        raise Refusal(Reason.OVERLOADED, problem)
    settings = replace(table.settings, wait=_WAIT, start_delay_ms=0)
    seats = tuple(map(_fresh, (*game.seats[1:], game.seats[0])))
    fingerprint = receipts.fingerprint(f"next:{table.uid}", b"")
    origin = Origin(opening, seats)
    wanted = NewGame(
        game_id, fingerprint, table.kind, settings, table.labels, origin, table.dice_script
    )
    # A table that has been slow for long saves up no more than the free games.
    since_ms = max(so_far.since_ms, now_ms - so_far.number * _MS_FOR_EACH_MORE)
    return new_game.create(wanted, lifetimes, now_ms, Series(table.id, so_far.number + 1, since_ms))


def name_next(game: Game, now_ms: int) -> Change:
    change = Change(game, now_ms)
    change.game = replace(game, next_game_id=next_id(game))
    return change


def _fresh(seat: Seat) -> Seat:
    """A person whose seat went to a stand-in gets it back."""
    bot = None if seat.has_person else seat.bot
    return Seat(seat.player_id, seat.display_name, bot, open=seat.open)
