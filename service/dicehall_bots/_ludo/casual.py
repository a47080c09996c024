"""Ludo by rules of thumb: kill, get tokens out, keep out of reach, and run the leader home.

Scores are roughly in squares of progress.
"""

from collections import Counter
from functools import cache

from dicehall_rules.ludo import Board, Move, Position

from . import board
from .board import START, YARD, travelled

_BIRTH = 25
_KILL = 20
_FIRST_KILL = 60  # When nothing may ascend without one.
_SHELTER = 12
_ASCENT = 5
_EXTRA_ROLL = 6
_CHANCE_OF_A_KILL = 0.3  # For each enemy in reach; above 1 in 6, since danger tends to linger.
_HUNT = 5  # For each enemy in reach, until a kill opens the home column.
_ANOTHER_LAP = 20
_RESCUE = 10  # For killing a token that has a partner's in reach.
_SPARE = 0.3  # What a token counts for, if its seat can finish without it.
_FINISH = 200
_BARRIER = 3
_TURNS_TO_FINISH = 40  # With fewer left, the scores will probably decide.
_TURNS_TO_USE_A_TOKEN = 5

_Threats = Counter[int | None]
_Reach = list[set[int | None]]


def scores(position: Position, seat: int) -> list[float]:
    threats = _threats(position, seat)
    risk = _risk(position, seat, position.progress, threats)
    needs_kill = board.needs_kill(position, seat)
    return [
        _gain(position, move, needs_kill)
        + _gain_in_mode(position, seat, move)
        + risk
        - _risk(position, seat, _after(position.progress, move), threats)
        for move in position.moves
    ]


def _gain(position: Position, move: Move, needs_kill: bool) -> float:
    rules, shape = position.rules, move.board
    origin, target = travelled(shape, move.origin), travelled(shape, move.target)
    gain = target / 10  # Of two quiet moves, the leader's is better.
    if move.killed_token_id is not None:
        gain += _KILL + travelled(shape, position.progress[move.killed_token_id]) / 2
        gain += _FIRST_KILL * needs_kill + _EXTRA_ROLL * rules.bonus_roll_on_kill
    if origin == YARD:
        gain += _BIRTH
    elif origin > shape.last_on_ring:
        gain -= _SHELTER / 2  # It is safe already, and another token could use the die.
    elif target > shape.last_on_ring:
        gain += -_SHELTER if needs_kill else _SHELTER  # Off the ring, it can kill nothing.
    if target == shape.goal:
        gain += _ASCENT + _EXTRA_ROLL * rules.bonus_roll_on_ascend
    return gain


def _gain_in_mode(position: Position, seat: int, move: Move) -> float:
    if position.rules.variant == "maedn":
        return _gain_in_maedn(move)
    if position.rules.variant == "parchis":
        return _gain_in_parchis(position, seat, move)
    gain = 0.0
    if position.rules.partners:
        gain += _rescue(position, seat, move)
    if board.goes_round(position, seat):
        gain += _hunt(position, seat, move)
    elif position.rules.tokens_to_win < 4:
        gain += _sprint(position, seat, move)
    if (turns := position.turns_left) and turns[seat] < _TURNS_TO_FINISH:
        gain += _points(position, move, turns[seat])
    return gain


def _rescue(position: Position, seat: int, move: Move) -> float:
    if move.killed_token_id is None:
        return 0
    _, partner = board.side(position.rules, seat)
    reach = _reach(position, move.killed_token_id // 4)[position.progress[move.killed_token_id]]
    return _RESCUE * any(square in reach for square in _exposed(position, partner))


def _hunt(position: Position, seat: int, move: Move) -> float:
    """Stay close behind an enemy, and wait short of the home column sooner than pass it."""
    prey = {square for enemy in _enemies(position, seat) for square in _exposed(position, enemy)}
    before, after = (len(prey & _reach(position, seat)[at]) for at in (move.origin, move.target))
    passes_home = travelled(move.board, move.target) < travelled(move.board, move.origin)
    return _HUNT * (after - before) - _ANOTHER_LAP * passes_home


def _sprint(position: Position, seat: int, move: Move) -> float:
    """Spend the dice on the tokens that will finish."""
    own = board.tokens(position, seat)
    if (
        move.target == move.board.goal
        and own.count(move.target) + 1 == position.rules.tokens_to_win
    ):
        return _FINISH
    if _is_spare(position, own, move.origin):
        return -_BIRTH * (1 - _SPARE) * (move.origin == YARD)
    return 0 if move.bounces else position.dice[move.die_index]


def _points(position: Position, move: Move, turns: int) -> float:
    points = position.rules.points
    assert points is not None
    if move.origin == YARD:  # A birth scores nothing, and late on the token will not go far.
        gain = -_BIRTH * max(0, 1 - turns / _TURNS_TO_USE_A_TOKEN)
    else:
        gain = move.target - move.origin + points.goal_bonus * (move.target == move.board.goal)
    return gain + points.kill_bonus * (move.killed_token_id is not None)


def _gain_in_maedn(move: Move) -> float:
    """A token deep in the goal leaves room for the others."""
    return max(0, move.target - max(move.origin, move.board.last_on_ring))


def _gain_in_parchis(position: Position, seat: int, move: Move) -> float:
    """Count the further moves, hold a barrier, and risk little on a third 6."""
    own, on_ring = board.tokens(position, seat), move.target <= move.board.last_on_ring
    gain = board.KILL_BONUS * (move.killed_token_id is not None)
    gain += board.GOAL_BONUS * (move.target == move.board.goal)
    gain += _BARRIER * (on_ring and move.target in own)
    gain -= _BARRIER * (
        START <= move.origin <= move.board.last_on_ring and own.count(move.origin) > 1
    )
    return gain - (position.sixes == 2 and on_ring) * (move.target + _BIRTH / 2) / 6


def _threats(position: Position, seat: int) -> _Threats:
    """Count the enemy tokens that could kill on each square with one die."""
    squares: list[int | None] = []
    turns = position.turns_left
    for enemy in _enemies(position, seat):
        if not turns or turns[enemy]:
            reach = _reach(position, enemy)
            for at in set(board.tokens(position, enemy)):
                squares += reach[at]
    return Counter(squares)


def _risk(position: Position, seat: int, progress: tuple[int, ...], threats: _Threats) -> float:
    """Estimate the progress that a seat and its partner stand to lose. A stack cannot be killed."""
    rules, shape = position.rules, position.rules.board
    rebirth = 0 if rules.killed_to_start else _BIRTH / 2
    squares, stakes = [], []
    for each in board.side(rules, seat):
        own, route = progress[each * 4 : each * 4 + 4], board.route(shape, rules.arms[each])
        for at in own:
            if route[at] in threats:
                squares.append(route[at])
                weight = _SPARE if _is_spare(position, own, at) else 1
                stakes.append(weight * (travelled(shape, at) + rebirth))
    return sum(
        _CHANCE_OF_A_KILL * threats[square] * stake
        for square, stake in zip(squares, stakes, strict=True)
        if squares.count(square) == 1
    )


def _reach(position: Position, seat: int) -> _Reach:
    """By progress: the squares on which a seat's token could kill with one die."""
    rules = position.rules
    steps = (1, 2, 3, 4, 5, 7 if board.six_moves_seven(position, seat) else 6)
    goes_round = board.goes_round(position, seat)
    return _reach_on(rules.board, rules.arms[seat], steps, goes_round, rules.has_safe_squares)


@cache
def _reach_on(
    shape: Board, arm: int, steps: tuple[int, ...], goes_round: bool, has_safe_squares: bool
) -> _Reach:
    route, landings = board.route(shape, arm), []
    for at in range(shape.before_start + 1):
        ahead = board.ring_ahead(shape, at, goes_round)
        landings.append([ahead[step - 1] for step in steps if step <= len(ahead)])
    return [
        {route[at] for at in each if not (has_safe_squares and shape.is_safe(at))}
        for each in (*landings, [START])  # The yard comes last, so that `YARD` indexes it.
    ]


def _exposed(position: Position, seat: int) -> list[int | None]:
    """Where a seat's lone tokens stand."""
    own, rules = board.tokens(position, seat), position.rules
    route = board.route(rules.board, rules.arms[seat])
    return [route[at] for at in own if own.count(at) == 1]


def _enemies(position: Position, seat: int) -> list[int]:
    friends = board.side(position.rules, seat)
    seats = range(position.rules.player_count)
    return [each for each in seats if each not in friends and position.is_playing(each)]


def _is_spare(position: Position, own: tuple[int, ...], at: int) -> bool:
    needed = position.rules.tokens_to_win
    if needed == 4:
        return False
    shape = position.rules.board
    return sum(travelled(shape, other) > travelled(shape, at) for other in own) >= needed


def _after(progress: tuple[int, ...], move: Move) -> tuple[int, ...]:
    return (*progress[: move.token_id], move.target, *progress[move.token_id + 1 :])
