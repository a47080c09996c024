"""The board, the checkers and the dice table. Points are in their owner's numbering, from 1."""

from itertools import product
from typing import NamedTuple

CHECKERS = 15
POINTS = 24
ENTER = 0
OFF = 25  # Also the sum of the two sides' numbers for one point.
FIRST_QUARTER_END = 6
THIRD_QUARTER_END = 18

BACKWARD_ROLLS = ((3, 4), (4, 3))


class Rules(NamedTuple):
    """The house rules."""

    all_home_to_bear_off: bool = False
    opposite_doubles: bool = False
    roll_again: bool = False
    enter_all_first: bool = False

    @property
    def player_count(self) -> int:
        return 2

    @property
    def dice_count(self) -> int:
        return 2


class Side(NamedTuple):
    """Where one player's checkers are. `points[p - 1]` counts those on point `p`."""

    waiting: int = CHECKERS
    hit: int = 0
    finished: int = 0
    points: tuple[int, ...] = (0,) * POINTS

    @property
    def initial(self) -> int:
        """How many checkers are off the board, waiting or hit."""
        return self.waiting + self.hit

    @property
    def progress(self) -> int:
        """How many checkers are on a point."""
        return sum(self.points)


def _steps(low: int, high: int) -> tuple[int, ...]:
    if (low, high) == (1, 2):
        return (1, 1, 2, 2, 5, 5, 6, 6)
    return (low,) * 4 if low == high else (low, high)


_STEPS = {dice: _steps(*sorted(dice)) for dice in product(range(1, 7), repeat=2)}
_OPPOSITE_STEPS = _STEPS | {(die, die): (die, die, 7 - die, 7 - die) for die in range(1, 7)}


def steps_of(rules: Rules, dice: tuple[int, ...]) -> tuple[int, ...]:
    """Return the steps of a roll, in the order that they must be played. No dice give none."""
    return (_OPPOSITE_STEPS if rules.opposite_doubles else _STEPS).get(dice, ())


def is_double_or_tric_trac(dice: tuple[int, ...]) -> bool:
    return dice[0] == dice[1] or sorted(dice) == [1, 2]
