"""Parchís, the Spanish game with one die."""

from .._errors import RulesError
from ._board import START, TOKEN_IDS, TOKENS_PER_SEAT, YARD, Board, tokens_of
from ._fields import PositionFields, has_finished
from ._moves import Move, find_enemies, new_move
from ._turns import P, after_move, finish, move_due, pass_turn, roll_due, with_item

BORN_ON = 5
KILL_BONUS = 20
GOAL_BONUS = 10

_Occupants = dict[int, list[int]]  # Token ids, by their square as one seat's progress.


def legal_moves(position: PositionFields, seat: int, dice: tuple[int, ...]) -> tuple[Move, ...]:
    """Only the last of the dice is ever unplayed, since a bonus is played at once."""
    progress, die, index = position.progress, dice[-1], len(dice) - 1
    own = progress[tokens_of(seat)]
    team, board, occupants, barriers = _survey(position, seat)

    if die == BORN_ON and YARD in own and START not in barriers:
        victims = _victims_of_birth(position, seat, occupants.get(START, []))
        born = [token_id for token_id in TOKEN_IDS[seat] if progress[token_id] == YARD]
        return tuple([new_move(board, team, index, each, YARD, START, victims) for each in born])

    steps, moves = _steps(own, die), []
    for token_id in TOKEN_IDS[seat]:
        origin = progress[token_id]
        target = origin + steps
        if origin == YARD or target > board.goal:
            continue
        there = occupants.get(target, ())
        if len(there) == 2 or (barriers and _passed(barriers, origin, target)):
            continue
        kills = there and there[0] // TOKENS_PER_SEAT != seat and not board.is_safe(target)
        moves.append(new_move(board, team, index, token_id, origin, target, there if kills else ()))
    if die == 6 and barriers:  # It must open one of the seat's barriers if it can.
        moves = [each for each in moves if each.origin in barriers] or moves
    return tuple(moves)


def _passed(barriers: list[int], origin: int, target: int) -> list[int]:
    return [at for at in barriers if origin < at < target]


def _steps(own: tuple[int, ...], die: int) -> int:
    return 7 if die == 6 and YARD not in own else die


def _survey(position: PositionFields, seat: int) -> tuple[int, Board, _Occupants, list[int]]:
    """Return a seat's arm, the board, the tokens on its route, and where the barriers are."""
    team, board, occupants, crowded = find_enemies(position.rules, position.progress, seat)
    for token_id in TOKEN_IDS[seat]:
        if (at := position.progress[token_id]) in occupants:
            occupants[at].append(token_id)
            crowded.append(at)
        elif YARD < at < board.goal:
            occupants[at] = [token_id]
    barriers = crowded and [
        at for at in crowded if _owner(occupants[at][0]) == _owner(occupants[at][1])
    ]
    return team, board, occupants, barriers


def _owner(token_id: int) -> int:
    return token_id // TOKENS_PER_SEAT


def _victims_of_birth(position: PositionFields, seat: int, there: list[int]) -> list[int]:
    """A full start square loses an enemy: of two, the one that arrived later, which is first."""
    enemies = [token_id for token_id in there if len(there) == 2 and _owner(token_id) != seat]
    return sorted(enemies, key=lambda each: (each in position.later, each), reverse=True)


def why_not(position: PositionFields, seat: int, token_id: int) -> str:
    origin, die, goal = position.progress[token_id], position.dice[-1], position.rules.board.goal
    _, _, occupants, barriers = _survey(position, seat)
    target = origin + _steps(position.progress[tokens_of(seat)], die)
    if origin == YARD and die != BORN_ON:
        return f"a token leaves the yard only on a 5, not on a {die}"
    if origin == YARD:
        return "a token may not be born while a barrier stands on its start square"
    if origin == goal:
        return f"token {token_id} has ascended and moves no more"
    if position.moves[0].origin == YARD:
        return "a 5 must bring a token out of the yard if it can"
    if target > goal:
        return f"a token may not overshoot the goal, and token {token_id} is {goal - origin} away"
    if passed := _passed(barriers, origin, target):
        return f"a token may not pass a barrier, and one stands at progress {min(passed)}"
    if len(occupants.get(target, ())) == 2:
        return f"a square holds two tokens at most, and progress {target} is full"
    return "a 6 must open one of the seat's barriers if it can"


def roll(position: P, seat: int, dice: tuple[int, ...]) -> P:
    sixes = position.sixes + 1 if dice == (6,) else 0
    if sixes == 3:
        return pass_turn(position, _after_third_six(position), position.kills, seat)
    return _go_on(position, seat, dice, sixes, position.last_moved)


def _after_third_six(position: PositionFields) -> tuple[int, ...]:
    """The token that moved last goes back to its yard, unless it has left the ring."""
    progress, token_id = position.progress, position.last_moved
    if token_id is None or progress[token_id] > position.rules.board.last_on_ring:
        return progress
    return with_item(progress, token_id, YARD)


def move(position: P, seat: int, played: Move) -> P:
    progress, kills = after_move(position, seat, played)
    after = roll_due(position, progress, kills, seat, position.sixes)
    if position.later or _shares_a_start(after, seat, played):
        after = after._replace(later=_later(after, played.token_id))
    dice: tuple[int, ...] = ()
    if played.target == played.board.goal:
        if has_finished(position.rules, progress, seat):
            return finish(after, seat)
        dice = (*position.dice, GOAL_BONUS)
    elif played.killed_token_id is not None:
        dice = (*position.dice, KILL_BONUS)
    return _go_on(after, seat, dice, position.sixes, played.token_id)


def _go_on(position: P, seat: int, dice: tuple[int, ...], sixes: int, last_moved: int | None) -> P:
    """Play the last of the dice if a token can. Otherwise roll again after a 6, or pass."""
    progress, kills = position.progress, position.kills
    if dice and (moves := legal_moves(position, seat, dice)):
        used = (True,) * (len(dice) - 1) + (False,)
        after = move_due(position, progress, kills, dice, used, moves, sixes, bonus=False)
    elif sixes:
        after = roll_due(position, progress, kills, seat, sixes)
    else:
        return pass_turn(position, progress, kills, seat)
    return after._replace(last_moved=last_moved) if sixes and last_moved is not None else after


def _shares_a_start(position: PositionFields, seat: int, played: Move) -> bool:
    is_start = played.target % played.board.arm_length == 0
    return is_start and played.target in find_enemies(position.rules, position.progress, seat)[2]


def _later(position: PositionFields, mover: int) -> tuple[int, ...]:
    """Return the tokens that came to a start square after an enemy with a higher id."""
    board, arms = position.rules.board, position.rules.arms
    squares = [
        board.ring_square(arms[_owner(token_id)], at)
        for token_id, at in enumerate(position.progress)
    ]
    earlier = {token_id for token_id in position.later if squares[token_id] != squares[mover]}
    return tuple(
        token_id
        for token_id in sorted({*earlier, mover})
        if (square := squares[token_id]) is not None
        and square % board.arm_length == 0
        and square in squares[tokens_of(_owner(token_id)).stop :]
    )


def check(position: PositionFields) -> None:
    """Refuse a described position that no game could reach."""
    for seat in range(position.rules.player_count):
        _, _, occupants, barriers = _survey(position, seat)
        for at in position.progress[tokens_of(seat)]:
            count, square = len(occupants.get(at, ())), f"seat {seat}'s {at}"
            if count > 2:
                raise RulesError(f"progress puts {count} tokens on {square}, which holds two")
            if count == 2 and at not in barriers and not position.rules.board.is_safe(at):
                raise RulesError(f"progress puts two seats on {square}, which is not safe")
    if position.dice and position.used != (True,) * (len(position.dice) - 1) + (False,):
        raise RulesError("used must be every die but the last, since a bonus is played at once")
    if position.sixes > 2:
        raise RulesError("sixes must be at most 2, since the third ends the turn")
    moved = position.last_moved
    if moved is not None and not (position.sixes and _owner(moved) == position.turn):
        raise RulesError("last_moved needs sixes, and a token of the seat on turn")
