"""Takes a player's id and name out of games and notices, and leaves the rest as it is."""

from collections.abc import Collection, Sequence, Set

from msgspec.structs import replace

from dicehall_server.domain import clock
from dicehall_server.domain.events import Change
from dicehall_server.domain.model import Event, Game, Origin, Seat, SeatChange
from dicehall_server.domain.notices import Notice, Turn
from dicehall_server.errors import Reason, Refusal


def erase(
    player_ids: Set[str], game: Game, origin: Origin, events: Sequence[Event], now_ms: int
) -> Change | None:
    """Returns a change that rewrites the whole game, or None if the players were never in it."""

    def blank(seat: Seat) -> Seat:
        return _nameless(seat) if seat.player_id in player_ids else seat

    holders = list(origin.seats)

    def blank_event(event: Event) -> Event:
        if not isinstance(payload := event.payload, SeatChange) or event.seat is None:
            return event
        old, new, is_handover = holders[event.seat], payload.seat, payload.is_handover
        if not event.imported:
            holders[event.seat] = new
            # A handover to the seat on turn restarted its clock, and must still do so in a replay.
            is_hidden = not clock.changes_hands(blank(old), blank(new))
            is_handover |= (
                event.seat == event.next_seat and is_hidden and clock.changes_hands(old, new)
            )
        return replace(event, payload=SeatChange(blank(new), is_handover))

    change = Change(game, now_ms)
    change.game = replace(game, seats=tuple(map(blank, game.seats)))
    change.origin = replace(origin, seats=tuple(map(blank, origin.seats)))
    change.events = list(map(blank_event, events))
    is_same = (change.game.seats, change.origin, change.events) == (game.seats, origin, events)
    return None if is_same else change


def may_have_had_others(game: Game, first_event: Event | None) -> bool:
    """Whether its events could name someone who sat in it neither at the start nor now."""
    was_handed_over = any(secret.made_by for secret in game.seat_secrets)
    return was_handed_over or bool(first_event and first_event.imported)


def seats_in_notice(player_id: str, notice: Notice) -> list[int]:
    if isinstance(news := notice.news, Turn):
        return [news.seat] if news.player_id == player_id else []
    return [index for index, seat in enumerate(news.seats) if seat.player_id == player_id]


def blank_notice(notice: Notice, seats: Collection[int]) -> Notice:
    if not seats:
        return notice
    if isinstance(news := notice.news, Turn):
        return replace(notice, news=replace(news, player_id=""))
    blanked = (_nameless(seat) if i in seats else seat for i, seat in enumerate(news.seats))
    return replace(notice, news=replace(news, seats=tuple(blanked)))


def still_playing(game_id: str) -> Refusal:
    problem = f"the player holds a seat in game {game_id}: end it, or hand the seat over, first"
    return Refusal(Reason.GAME_ACTIVE, problem, game_id=game_id)


def _nameless(seat: Seat) -> Seat:
    return replace(seat, player_id="", display_name="")
