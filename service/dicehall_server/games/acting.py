"""From an `Act` request to the events that it makes, with the checks in the contract's order."""

from typing import NamedTuple

from dicehall import v1
from dicehall_rules import ImpossibleAction
from dicehall_server.errors import Reason, Refusal, invalid
from dicehall_server.games import fields, receipts
from dicehall_server.games.history import Change
from dicehall_server.games.kinds import KINDS
from dicehall_server.games.kinds.kind import Choice
from dicehall_server.games.model import Cause, DiceMode, Game, Resign, Roll

MAX_ACTIONS = 16
MAX_ENTROPY_BYTES = 64

Action = Roll | Choice | Resign

_CHOICES = {field: read for kind in KINDS.values() for field, read in kind.choices.items()}


class Act(NamedTuple):
    stamp: bytes
    actor: int | str | None  # A seat, a player's id, or None for the seat on turn.
    actions: tuple[Action, ...]
    expected_version: int | None
    validate_only: bool


def read(request: v1.ActRequest, own_seat: int | None) -> Act:
    """`own_seat` is that of the caller's token."""
    if not 1 <= len(request.actions) <= MAX_ACTIONS:
        raise invalid("actions", f"needs 1 to {MAX_ACTIONS}, and has {len(request.actions)}")
    actions = tuple([_read_action(action) for action in request.actions])
    actor = _read_actor(request) if own_seat is None else own_seat
    if actor is None and Resign() in actions:
        raise invalid("on_turn", "a Resign must name its seat or player_id")
    version = fields.version(request, "expected_version")
    asked = [Roll(action.dice) if type(action) is Roll else action for action in actions]
    stamp = receipts.stamp(fields.request_id(request.request_id), "act", actor, asked, version)
    return Act(stamp, actor, actions, version, request.validate_only)


def check_shape(act: Act, game: Game) -> None:
    """The checks of shape that depend on how the game was set up."""
    if type(act.actor) is int:
        check_seat(game, act.actor)
    for action in act.actions:
        if type(action) is not Roll:
            continue
        if game.table.settings.dice_mode is DiceMode.CALLER:
            counts = KINDS[game.table.kind].dice_counts
            if len(action.dice) not in counts:
                wanted = " to ".join(map(str, sorted({counts[0], counts[-1]})))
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


def check_open(game: Game, expected_version: int | None) -> None:
    if expected_version is not None and expected_version != game.version:
        raise Refusal(
            Reason.VERSION_CONFLICT,
            f"the game is at version {game.version}, not {expected_version}: read it again",
            current_version=str(game.version),
        )
    if game.ended:
        raise Refusal(Reason.GAME_OVER, "the game is over")


def play(act: Act, game: Game, now_ms: int) -> Change:
    seat = _seat_of(game, act.actor) if isinstance(act.actor, str) else act.actor
    check_open(game, act.expected_version)
    if seat is None:
        raise Refusal(Reason.NOT_SEATED, "no seat of this game has that player_id")
    change = Change(game, now_ms)
    for action in act.actions:
        check_open(change.game, None)
        _play_one(change, seat, action)
    change.stop_if_too_long()
    return change


def _play_one(change: Change, seat: int, action: Action) -> None:
    game = change.game
    if isinstance(action, Resign):
        return change.add(Cause.PLAYER, seat, action)
    if game.seats[seat].bot:
        raise Refusal(Reason.NOT_SEATED, f"a bot holds seat {seat}, which takes only a Resign")
    if seat != game.turn:
        raise Refusal(Reason.NOT_YOUR_TURN, f"it is seat {game.turn}'s turn, not seat {seat}'s")
    if isinstance(action, Roll) == bool(game.position.moves):
        due = "move" if game.position.moves else "roll"
        raise Refusal(Reason.UNEXPECTED_ACTION_TYPE, f"Unexpected action type: a {due} is due")
    if isinstance(action, Choice):
        kind = KINDS[game.table.kind]
        if action.field not in kind.choices:
            raise ImpossibleAction(f"Impossible action provided: {kind.name} has no {action.field}")
        return change.move(Cause.PLAYER, seat, kind.find_move(game.position, action))
    if action.dice:
        return change.add(Cause.PLAYER, seat, action)
    return change.roll(Cause.PLAYER, seat, action.entropy)


def _seat_of(game: Game, player_id: str) -> int | None:
    seats = [index for index, seat in enumerate(game.seats) if seat.player_id == player_id]
    if len(seats) > 1:
        raise invalid("player_id", f"holds seats {seats}: name the seat instead")
    return seats[0] if seats else None


def _read_actor(request: v1.ActRequest) -> int | str | None:
    match request.WhichOneof("actor"):
        case "seat":
            return fields.natural("seat", request.seat)
        case "player_id" if request.player_id:
            return fields.text("player_id", request.player_id)
        case "player_id":
            raise invalid("player_id", "must not be empty")
    if not request.on_turn:
        raise invalid("seat", "say who acts, with seat, player_id or on_turn")
    return None


def _read_action(action: v1.Action) -> Action:
    match field := action.WhichOneof("kind"):
        case "roll":
            return _read_roll(action.roll)
        case "resign":
            return Resign()
        case None:
            raise invalid("actions", "one is empty: set its roll, its move or resign")
    return Choice(field, _CHOICES[field](action))


def _read_roll(roll: v1.Roll) -> Roll:
    dice, entropy = tuple(roll.dice), roll.entropy
    if dice and not 1 <= min(dice) <= max(dice) <= 6:
        raise invalid("actions.roll.dice", "each die must be from 1 to 6")
    if len(entropy.encode()) > MAX_ENTROPY_BYTES:
        raise invalid("actions.roll.entropy", f"may have {MAX_ENTROPY_BYTES} bytes")
    return Roll(dice, entropy)
