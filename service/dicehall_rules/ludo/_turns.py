"""What follows an action: another move, another roll, the next seat's turn, or the end."""

from typing import TypeVar

from .. import _checks
from .._interface import Ending
from ._board import START, YARD, tokens_of
from ._fields import PositionFields, decision_of, next_seat
from ._moves import Move
from ._rules import turn_limit

P = TypeVar("P", bound=PositionFields)
T = TypeVar("T")

# Every action makes a position. This is twice as quick as calling `Position`, whose constructor
# is written in Python, but it needs every field, in order.
_new_tuple = tuple.__new__


def after_move(
    before: PositionFields, seat: int, move: Move
) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Return the tokens' progress and the seats' kills."""
    tokens, kills = list(before.progress), before.kills
    tokens[move.token_id] = move.target
    if move.killed_token_id is not None:
        tokens[move.killed_token_id] = START if before.rules.killed_to_start else YARD
        kills = with_item(kills, seat, min(kills[seat] + 1, _checks.MAX_COUNT))
    return tuple(tokens), kills


def move_due(
    before: P,
    progress: tuple[int, ...],
    kills: tuple[int, ...],
    dice: tuple[int, ...],
    used: tuple[bool, ...],
    moves: tuple[Move, ...],
    sixes: int,
    bonus: bool,
) -> P:
    """Return a position in which the same seat is to play one of these moves."""
    return _new_tuple(
        type(before),
        (
            before.rules,
            progress,
            kills,
            before.turn,
            dice,
            used,
            sixes,
            bonus,
            before.placed,
            before.left,
            moves,
            None,  # ending
            before.turns,
            0,  # tries
            None,  # last_moved
            before.later,
        ),
    )


def roll_due(
    before: P, progress: tuple[int, ...], kills: tuple[int, ...], turn: int | None, sixes: int
) -> P:
    """Return a position with no roll in play, in which `turn` is to roll."""
    return _new_tuple(
        type(before),
        (
            before.rules,
            progress,
            kills,
            turn,
            (),  # dice
            (),  # used
            sixes,
            False,  # bonus
            before.placed,
            before.left,
            (),  # moves
            None,  # ending
            before.turns,
            0,  # tries
            None,  # last_moved
            before.later,
        ),
    )


def pass_turn(before: P, progress: tuple[int, ...], kills: tuple[int, ...], seat: int) -> P:
    """End a seat's turn. The next seat is to roll, unless it has had all of its turns."""
    turn = next_seat(before, seat)
    after = roll_due(before, progress, kills, turn, 0)
    if not before.turns:
        return after
    after = after._replace(turns=with_item(before.turns, seat, before.turns[seat] + 1))
    if after.turns[turn] >= turn_limit(after.rules):
        return ended(after, Ending.TURN_LIMIT)
    return after


def ended(position: P, ending: Ending | None) -> P:
    after = roll_due(position, position.progress, position.kills, turn=None, sixes=0)
    return after._replace(ending=ending)


def finish(position: P, seat: int) -> P:
    """Give a seat the next place. Unless that wins the game, its other tokens leave the board."""
    after = position._replace(placed=(*position.placed, seat))
    if decision_of(after) is Ending.WON:
        return ended(after, Ending.WON)
    after = after._replace(progress=sent_to_yard(after, seat))
    return go_on_without(after, seat, Ending.WON)


def go_on_without(position: P, seat: int, cause: Ending) -> P:
    """Carry on after a seat has taken a place or left, or end the game for that cause."""
    if ending := decision_of(position):
        return ended(position, ending if ending is Ending.STALEMATE else cause)
    if seat != position.turn:
        return position
    return pass_turn(position, position.progress, position.kills, seat)


def sent_to_yard(position: PositionFields, seat: int) -> tuple[int, ...]:
    """Return the board with a seat's tokens in the yard, but for those that have ascended."""
    tokens, has_ascended = list(position.progress), position.rules.board.has_ascended
    tokens[tokens_of(seat)] = [at if has_ascended(at) else YARD for at in tokens[tokens_of(seat)]]
    return tuple(tokens)


def with_item(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])
