"""What a file of either format says, and replaying its history under the rules."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from dicehall_rules import Position, RulesError
from dicehall_server.domain.limits import MAX_ACTIONS, MAX_EVENTS
from dicehall_server.domain.model import (
    Cause,
    EndReason,
    EventPayload,
    Game,
    Move,
    Ready,
    Resign,
    Roll,
    Seat,
    SeatChange,
    Series,
    Settings,
    Skip,
    Stage,
    Start,
    Stop,
    Withdraw,
)
from dicehall_server.kinds import KINDS
from dicehall_server.saves.file_format import File
from dicehall_server.saves.packing import bad_file

LONGEST_HISTORY = MAX_EVENTS + MAX_ACTIONS + 1  # One last Act past the limit, then the Stop.

STOP_CAUSES = {
    EndReason.CANCELLED: Cause.OPERATOR,
    EndReason.ABANDONED: Cause.SERVICE,
    EndReason.LENGTH_LIMIT: Cause.SERVICE,
    EndReason.TIME_UP: Cause.SERVICE,
    EndReason.NO_SHOW: Cause.SERVICE,
}
_CAUSES: dict[type, tuple[Cause, ...]] = {
    Resign: (Cause.PLAYER, Cause.TIMEOUT),
    SeatChange: (Cause.OPERATOR, Cause.TIMEOUT, Cause.PLAYER),
    Skip: (Cause.TIMEOUT,),
    Roll: (Cause.PLAYER, Cause.BOT, Cause.TIMEOUT),
}
_CAUSES_WHILE_WAITING: dict[type, tuple[Cause, ...]] = {
    Ready: (Cause.PLAYER,),
    Resign: (Cause.PLAYER,),
    SeatChange: (Cause.PLAYER, Cause.OPERATOR, Cause.SERVICE),
    Start: (Cause.SERVICE,),
}
_CAUSES_OF_MOVES = (*_CAUSES[Roll], Cause.FORCED)


class Claim(NamedTuple):
    """An event that the rules have yet to see. A move is still as its kind saves it."""

    time_ms: int | None
    cause: Cause
    seat: int | None
    payload: Roll | dict[str, Any] | Resign | Stop | SeatChange | Skip | Ready | Start


@dataclass(frozen=True)
class Save:
    """All of it is within the service's limits, but `claims` may not lead to `position`."""

    kind: str
    settings: Settings
    labels: dict[str, str]
    seats: tuple[Seat, ...]
    start: Position
    claims: Sequence[Claim]
    position: Position
    ended: EndReason | None
    file: File | None = None  # None for a ludo.js save.
    lacks_kills: bool = False  # A ludo.js save with a kill, from before ludo.js counted them.
    newcomers: frozenset[int] = frozenset()  # The seats that a request gave to other people.
    dice_script: tuple[int, ...] = ()

    def series(self, since_ms: int) -> Series | None:
        """A rematch still names the game before it, but the count of rematches starts again."""
        previous = self.file and self.file.previous_game_id
        return Series(previous, 1, since_ms) if previous else None

    def has_board_of(self, game: Game) -> bool:
        save_position = KINDS[self.kind].file.save_position
        return save_position(game.position) == save_position(self.position)


def check_length(field: str, count: int, *, ended: bool = True) -> None:
    most = LONGEST_HISTORY if ended else LONGEST_HISTORY - 1  # The Stop is still to come.
    if count > most:
        raise bad_file(f"{field} is too long: it has {count:,} entries, and may have {most:,}")


def payload_of(claim: Claim, game: Game) -> EventPayload:
    """Raises a `RulesError` if the claim cannot come next. Applying it checks the rest."""
    _, cause, seat, payload = claim
    if game.is_finished:
        raise RulesError("the game was already over")
    if isinstance(payload, Stop):
        _check_stop(claim, payload.reason, game)
        return payload
    if game.stage is Stage.WAITING:
        return _before_the_start(claim, game)
    if isinstance(payload, Ready | Start):
        raise RulesError("the game was not waiting for its players")
    if seat is None or not 0 <= seat < len(game.seats):
        raise RulesError(f"it must name a seat from 0 to {len(game.seats) - 1}")
    if cause not in _CAUSES.get(type(payload), _CAUSES_OF_MOVES):
        raise RulesError(f"its cause cannot be {cause.name.lower()}")
    if isinstance(payload, Resign | SeatChange):
        return payload
    if seat != game.turn:
        raise RulesError(f"it was seat {game.turn}'s turn, not seat {seat}'s")
    if isinstance(payload, Roll | Skip):
        return payload
    return Move(KINDS[game.table.kind].file.load_move(game.position, payload))


def _before_the_start(claim: Claim, game: Game) -> EventPayload:
    _, cause, seat, payload = claim
    if not isinstance(payload, Ready | Resign | SeatChange | Start):
        raise RulesError("the game had not started")
    if cause not in _CAUSES_WHILE_WAITING[type(payload)]:
        raise RulesError(f"its cause cannot be {cause.name.lower()}")
    if seat not in ([None] if isinstance(payload, Start) else range(len(game.seats))):
        raise RulesError(f"it cannot be about seat {seat}")
    return Withdraw() if isinstance(payload, Resign) else payload


def _check_stop(claim: Claim, reason: EndReason, game: Game) -> None:
    is_timeout = (reason, claim.cause) == (EndReason.NO_SHOW, Cause.TIMEOUT)
    if claim.seat is not None or not (is_timeout or STOP_CAUSES.get(reason) is claim.cause):
        raise RulesError("the service never stops a game with that reason, cause or seat")
    if reason is EndReason.LENGTH_LIMIT and game.version < MAX_EVENTS:
        raise RulesError("the game had not reached the length limit")
    if reason is EndReason.TIME_UP and not game.position.scores:
        raise RulesError("only a game with points can run out of time")
