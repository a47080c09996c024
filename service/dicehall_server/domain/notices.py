"""What a change to a game tells the feed."""

from dicehall_rules import Position
from dicehall_server.domain import attendance, clock
from dicehall_server.domain.events import Change
from dicehall_server.domain.model import Game, Outcome, Seat, Stage, Start, Value


class Turn(Value, frozen=True):
    seat: int
    player_id: str
    deadline_ms: int | None


class Result(Value, frozen=True):
    kind: str
    position: Position  # It holds the rules.
    seats: tuple[Seat, ...]
    outcome: Outcome
    played: tuple[int, ...] | None = None  # It is stored beside the rest, if it is known.


class Seats(Value, frozen=True):
    seats: tuple[Seat, ...]
    stage: Stage
    played: tuple[int, ...] = ()


class Notice(Value, frozen=True):
    game_id: str
    uid: str
    version: int
    labels: dict[str, str]
    time_ms: int
    news: Turn | Result | Seats


def of(change: Change) -> list[Notice]:
    before, game, table = change.before, change.game, change.game.table
    found = _seats(change), _result(before, game) or _turn(before, game)
    return [
        Notice(table.id, table.uid, game.version, table.labels, change.now_ms, news)
        for news in found
        if news
    ]


def _seats(change: Change) -> Seats | None:
    before, game = change.before, change.game
    if not game.table.settings.announce_seats or (before and change.origin):  # That is an erasure.
        return None
    has_started = any(type(each.payload) is Start and not each.imported for each in change.events)
    pairs = zip(before.seats, game.seats, strict=True) if before else ()
    if has_started or any(
        clock.changes_hands(old, new) or old.left_reason is not new.left_reason
        for old, new in pairs
    ):
        return Seats(game.seats, game.stage, attendance.played(game))
    return None


def _result(before: Game | None, game: Game) -> Result | None:
    if not game.is_finished or before is None or before.is_finished:
        return None
    return Result(
        game.table.kind, game.position, game.seats, Outcome.of(game), attendance.played(game)
    )


def _turn(before: Game | None, game: Game) -> Turn | None:
    if not game.table.settings.announce_turns or game.turn is None:
        return None
    holder = game.seats[game.turn]
    had_it = before and before.turn == game.turn and before.seats[game.turn].has_same_holder(holder)
    if holder.bot or had_it:
        return None
    return Turn(game.turn, holder.player_id, clock.deadline_ms(game))
