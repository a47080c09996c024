"""Lists and plays the legal moves of a step, and says why any other move is not one."""

from itertools import compress
from typing import NamedTuple

from ._board import ENTER, FIRST_QUARTER_END, OFF, POINTS, THIRD_QUARTER_END, Rules, Side


class Move(NamedTuple):
    """One step of one checker. `from_point` 0 enters, and `to_point` 25 bears off."""

    from_point: int
    to_point: int
    hit: bool = False


PASS = Move(0, 0, False)
"""Gives up the rest of a roll whose next step can only go backward."""

_MOVABLE_POINTS = range(1, THIRD_QUARTER_END + 1)

# Every move is made once, since looking one up is quicker than making it. The indexes are its
# origin, its target, and the number of enemy checkers there: 0, or 1 for a hit.
_MOVES = [
    [(Move(origin, target, False), Move(origin, target, True)) for target in range(OFF + 1)]
    for origin in range(OFF)
]


def legal_moves(
    rules: Rules, own: Side, enemy: Side, step: int, may_go_back: bool
) -> tuple[Move, ...]:
    """List a side's moves by origin, then by target, with a pass last."""
    hit, points = own.hit, own.points
    facing = enemy.points  # Counted from its end, `facing[-p]` is what stands on our point p.
    moves = []
    if (own.waiting or hit) and facing[-step] < 2:
        moves.append(_MOVES[ENTER][step][facing[-step]])
    if hit or (rules.enter_all_first and own.waiting):
        return tuple(moves)
    furthest = furthest_landing(own)
    distances = (-step, step) if may_go_back else (step,)
    for origin in compress(_MOVABLE_POINTS, points):  # Only the points that hold a checker.
        for distance in distances:
            target = origin + distance
            if 1 <= target <= furthest and facing[-target] < 2:
                moves.append(_MOVES[origin][target][facing[-target]])
    # `points[-step]` counts the checkers that are exactly one step from bearing off.
    if points[-step] and (not rules.all_home_to_bear_off or is_home(own)):
        moves.append(_MOVES[OFF - step][OFF][0])
    if may_go_back and moves and all(move.to_point < move.from_point for move in moves):
        moves.append(PASS)
    return tuple(moves)


def furthest_landing(side: Side) -> int:
    if side.waiting or side.hit:
        return FIRST_QUARTER_END
    return THIRD_QUARTER_END if any(side.points[:FIRST_QUARTER_END]) else POINTS


def is_home(side: Side) -> bool:
    """Whether every unfinished checker is in the fourth quarter."""
    return not (side.waiting or side.hit or any(side.points[:THIRD_QUARTER_END]))


def play(own: Side, enemy: Side, move: Move) -> tuple[Side, Side]:
    """Return both sides after a legal move other than a pass."""
    origin, target, hits = move
    waiting, hit, finished, _ = own
    points = list(own.points)
    if origin != ENTER:
        points[origin - 1] -= 1
    elif hit:
        hit -= 1
    else:
        waiting -= 1
    if target == OFF:
        finished += 1
    else:
        points[target - 1] += 1
    if hits:
        facing = list(enemy.points)
        facing[-target] = 0
        enemy = Side(enemy.waiting, enemy.hit + 1, enemy.finished, tuple(facing))
    return Side(waiting, hit, finished, tuple(points)), enemy


def is_stalemate(rules: Rules, white: Side, black: Side) -> bool:
    """Whether neither side could play the first step of any roll."""
    for step in range(1, 7):
        # A double starts with any step, but only a 3 can start a roll that may go backward.
        for own, enemy in ((white, black), (black, white)):
            if legal_moves(rules, own, enemy, step, may_go_back=step == 3):
                return False
    return True


def why_not(rules: Rules, own: Side, step: int, may_go_back: bool, origin: int, target: int) -> str:
    """Say which rule keeps a move out of `legal_moves`. A new rule goes in both."""
    if (origin, target) == (0, 0):
        return "a player may pass only when every legal move of the step is backward"
    if not (ENTER <= origin <= POINTS and 1 <= target <= OFF):
        return f"a move goes from 0 to 24 and to 1 to 25, not from {origin} to {target}"
    return (
        _why_not_from(rules, own, origin, target)
        or _why_not_so_far(step, may_go_back, origin, target)
        or _why_not_onto(own, target)
    )


def _why_not_from(rules: Rules, own: Side, origin: int, target: int) -> str | None:
    if origin == ENTER:
        return None if own.initial else "no checker is off the board to enter"
    if own.hit:
        return "a hit checker must enter before any other moves"
    if rules.enter_all_first and own.waiting:
        return "every checker must enter before any other moves (enter_all_first)"
    if not own.points[origin - 1]:
        return f"the player has no checker on point {origin}"
    if origin > THIRD_QUARTER_END and target != OFF:
        return "a checker in the fourth quarter never moves to another point"
    return None


def _why_not_so_far(step: int, may_go_back: bool, origin: int, target: int) -> str | None:
    if target < origin and not may_go_back:
        return "a checker moves backward only on a roll of 3 and 4"
    if abs(target - origin) == step:
        return None
    if target == OFF:
        return f"bearing off takes the exact step, and a {step} bears off from point {OFF - step}"
    return f"steps are played in order, and the next is {step}, not {abs(target - origin)}"


def _why_not_onto(own: Side, target: int) -> str:
    if target == OFF:
        return "every checker must be in the fourth quarter to bear off (all_home_to_bear_off)"
    if target <= furthest_landing(own):
        return f"two or more enemy checkers block point {target}"
    if own.initial:
        return "no checker may land beyond the first quarter until all have entered"
    return "no checker may land in the fourth quarter while one is in the first"
