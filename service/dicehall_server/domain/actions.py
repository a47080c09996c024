"""From a player's actions to the events that they make, with the checks in the contract's order."""

from collections.abc import Callable
from typing import Any, NamedTuple

from msgspec.structs import replace

from dicehall_server.domain import waiting
from dicehall_server.domain.events import Change
from dicehall_server.domain.limits import MAX_EVENTS
from dicehall_server.domain.model import (
    Cause,
    DiceMode,
    Game,
    Move,
    Ready,
    Resign,
    Roll,
    SeatChange,
    Stage,
    Value,
)
from dicehall_server.errors import Reason, Refusal, invalid


class Choice(NamedTuple):
    """A move as a caller names it: the field of `Action` that is set, and the numbers in it."""

    field: str
    numbers: tuple[int, ...]


class TakeSeatBack(Value, frozen=True):
    pass


Action = Roll | Choice | Resign | TakeSeatBack | Ready

# Returns the legal move that a choice names in a position, or raises `ImpossibleAction`.
FindMove = Callable[[Any, Choice], object]


class Act(NamedTuple):
    """An `Act` request."""

    fingerprint: bytes
    actor: int | str | None  # A seat, a player's id, or None for the seat on turn.
    actions: tuple[Action, ...]
    expected_version: int | None
    validate_only: bool


def check_shape(act: Act, game: Game, dice_counts_under: Callable[[Any], range]) -> None:
    """Refuses a request that this game could never take, whatever its position."""
    if type(act.actor) is int:
        check_seat(game, act.actor)
    for action in act.actions:
        if type(action) is not Roll:
            continue
        if game.table.settings.dice_mode is DiceMode.CALLER:
            if len(action.dice) not in (dice_counts := dice_counts_under(game.position.rules)):
                wanted = " to ".join(map(str, sorted({dice_counts[0], dice_counts[-1]})))
                raise invalid("actions.roll.dice", f"this game's caller must supply {wanted}")
        elif action.dice:
            raise invalid("actions.roll.dice", "must be empty: the service rolls in this game")
        elif len(act.actions) > 1:
            raise invalid("actions", "a roll that the service makes must be alone in its Act")
        elif act.validate_only:
            raise invalid("validate_only", "a roll that the service makes cannot be tried out")


def check_seat(game: Game, seat: int) -> None:
    if seat >= len(game.seats):
        raise invalid("seat", f"this game has seats 0 to {len(game.seats) - 1}")


def check_open(game: Game, expected_version: int | None = None) -> None:
    if expected_version is not None and expected_version != game.version:
        raise Refusal(
            Reason.VERSION_CONFLICT,
            f"the game is at version {game.version}, not {expected_version}: read it again",
            current_version=str(game.version),
        )
    if game.is_finished:
        raise Refusal(Reason.GAME_OVER, "the game is over")


def check_started(game: Game) -> None:
    if game.stage is Stage.WAITING:
        raise Refusal(Reason.NOT_STARTED, "the game is still waiting for its players")


def play(act: Act, game: Game, now_ms: int, find_move: FindMove) -> Change:
    """Applies all of the actions, or refuses them all."""
    seat = _seat_of(game, act.actor) if isinstance(act.actor, str) else act.actor
    check_open(game, act.expected_version)
    if act.actor is None:  # Nobody is on turn.
        check_started(game)
    if seat is None:
        raise Refusal(Reason.NOT_SEATED, "no seat of this game has that player_id")
    change = Change(game, now_ms)
    for action in act.actions:
        check_open(change.game)
        _play_one(change, seat, action, find_move, alone=len(act.actions) == 1)
    if game.table.settings.auto_move and change.events:
        _play_forced_moves(change, seat)
    change.stop_if_too_long()
    return change


def _play_one(
    change: Change, seat: int, action: Action, find_move: FindMove, *, alone: bool
) -> None:
    game = change.game
    if isinstance(action, Roll | Choice):
        _check_turn(game, seat, action)
    if isinstance(action, Ready):
        waiting.get_ready(change, seat)
    elif isinstance(action, Resign) and game.stage is Stage.WAITING:
        waiting.withdraw(change, seat)
    elif isinstance(action, TakeSeatBack):
        change.add(Cause.PLAYER, seat, _take_back(game, seat, alone=alone))
    elif isinstance(action, Choice):
        change.add(Cause.PLAYER, seat, Move(find_move(game.position, action)))
    elif isinstance(action, Roll) and not action.dice:
        change.roll(Cause.PLAYER, seat, action.entropy)
    else:
        change.add(Cause.PLAYER, seat, action)


def _play_forced_moves(change: Change, seat: int) -> None:
    while change.game.turn == seat and change.game.version < MAX_EVENTS:
        move = change.game.position.forced_move
        if move is None:
            return
        change.add(Cause.FORCED, seat, Move(move))


def _take_back(game: Game, index: int, *, alone: bool) -> SeatChange:
    seat, clock = game.seats[index], game.table.settings.clock
    if not (clock and clock.allow_return):
        problem = "this table's clock has no allow_return"
    elif not alone:
        problem = "it must be alone in its Act"
    elif not (seat.bot and seat.replaced_by is Cause.TIMEOUT):
        problem = "it has not gone to a bot on a timeout"
    elif not game.position.is_playing(index):
        problem = "it is no longer playing"
    elif not seat.may_return:
        problem = "its bot has not rolled yet"
    else:
        return SeatChange(replace(seat, bot=None, timeouts=0, may_return=False))
    raise Refusal(Reason.NOT_ALLOWED, f"seat {index} cannot be taken back: {problem}")


def _check_turn(game: Game, seat: int, action: Roll | Choice) -> None:
    check_started(game)
    if game.seats[seat].bot:
        raise Refusal(Reason.NOT_SEATED, f"a bot holds seat {seat}, so it takes no roll or move")
    if seat != game.turn:
        raise Refusal(Reason.NOT_YOUR_TURN, f"it is seat {game.turn}'s turn, not seat {seat}'s")
    if isinstance(action, Roll) == bool(game.position.moves):
        due = "move" if game.position.moves else "roll"
        raise Refusal(Reason.UNEXPECTED_ACTION_TYPE, f"Unexpected action type: a {due} is due")


def _seat_of(game: Game, player_id: str) -> int | None:
    seats = [index for index, seat in enumerate(game.seats) if seat.player_id == player_id]
    if len(seats) > 1:
        raise invalid("player_id", f"holds seats {seats}: name the seat instead")
    return seats[0] if seats else None
