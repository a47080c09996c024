"""A moment of a Tric-Trac game: how one is made, and how each action leads to the next."""

from collections.abc import Sequence
from typing import NamedTuple

from .. import _checks
from .._errors import RulesError, game_over, impossible, no_points, unexpected
from .._interface import Ending
from ._board import (
    BACKWARD_ROLLS,
    CHECKERS,
    OFF,
    POINTS,
    Rules,
    Side,
    is_double_or_tric_trac,
    steps_of,
)
from ._moves import PASS, Move, is_stalemate, legal_moves, play, why_not
from ._text import read_position, write_position


class Position(NamedTuple):
    """Everything that decides what may happen next. Make one with `set_up` or `parse`."""

    rules: Rules
    sides: tuple[Side, ...]  # White, then black.
    turn: int | None
    dice: tuple[int, ...]  # The roll being played, as rolled.
    steps: tuple[int, ...]  # What is left of it.
    left: tuple[int, ...]
    moves: tuple[Move, ...]
    ending: Ending | None

    def __str__(self) -> str:
        return write_position(self.rules, self.sides, self.turn, self.dice, self.steps, self.left)

    @staticmethod
    def parse(text: str) -> "Position":
        """Read the one-line form that `str` writes."""
        rules, arguments = read_position(text)
        return set_up(rules, **arguments)

    @property
    def winner(self) -> int | None:
        return self.ranking()[0] if self.ending in (Ending.WON, Ending.LEFT) else None

    @property
    def winners(self) -> tuple[int, ...]:
        return () if self.winner is None else (self.winner,)

    @property
    def scores(self) -> tuple[int, ...]:
        """Empty, since Tric-Trac is never played for points."""
        return ()

    @property
    def forced_move(self) -> Move | None:
        """The only legal move, or None. No two moves of a step lead to the same board."""
        return self.moves[0] if len(self.moves) == 1 else None

    def is_playing(self, seat: int) -> bool:
        return seat in (0, 1) and seat not in self.left and self.sides[seat].finished < CHECKERS

    def ranking(self) -> tuple[int, ...]:
        def order(seat: int) -> tuple[bool, int]:
            return seat in self.left, -self.sides[seat].finished

        return tuple(sorted((0, 1), key=order))

    def find_move(self, from_point: int, to_point: int) -> Move:
        """Return the legal move between two points, or raise the reason that there is none.

        `find_move(0, 0)` finds the pass.
        """
        if type(from_point) is not int or type(to_point) is not int:
            from_point, to_point = _checks.pair("from_point and to_point", from_point, to_point)
        for move in self.moves:
            if move.from_point == from_point and move.to_point == to_point:
                return move
        if self.turn is None:
            raise game_over()
        if not self.moves:
            raise unexpected("roll")
        own, may_go_back = self.sides[self.turn], self.dice in BACKWARD_ROLLS
        reason = why_not(self.rules, own, self.steps[0], may_go_back, from_point, to_point)
        raise impossible(reason, self)

    def roll(self, dice: Sequence[int]) -> "Position":
        rules, sides, seat = self.rules, self.sides, self.turn
        if seat is None:
            raise game_over()
        if self.moves:
            raise unexpected("move")
        dice = _checks.dice(dice, 2, 2)
        rolled = restore(rules, sides, seat, dice, steps_of(rules, dice), left=())
        return rolled if rolled.moves else _roll_due(rules, sides, 1 - seat)

    def move(self, move: Move) -> "Position":
        rules, sides, seat = self.rules, self.sides, self.turn
        if seat is None:
            raise _refusal(self, move)
        try:
            # The caller's move may be an equal one that holds NumPy's integers.
            move = self.moves[self.moves.index(move)]
        except ValueError:
            raise _refusal(self, move) from None
        if move == PASS:
            return _after_roll(rules, sides, 1 - seat)
        own, enemy = play(sides[seat], sides[1 - seat], move)
        sides = (own, enemy) if seat == 0 else (enemy, own)
        if own.finished == CHECKERS:
            return _ended(rules, sides)
        if steps := self.steps[1:]:
            after = restore(rules, sides, seat, self.dice, steps, left=())
            return after if after.moves else _after_roll(rules, sides, 1 - seat)
        rolls_again = rules.roll_again and is_double_or_tric_trac(self.dice)
        return _after_roll(rules, sides, seat if rolls_again else 1 - seat)

    def skip(self) -> "Position":
        """Pass the turn on. The seat loses its roll, and any further roll that it had earned."""
        if self.turn is None:
            raise game_over()
        return _after_roll(self.rules, self.sides, 1 - self.turn)

    def leave(self, seat: int) -> "Position":
        """Take a seat out of the game, which the other then wins."""
        if self.turn is None:
            raise game_over()
        return _ended(self.rules, self.sides, left=(_checks.integer("seat", seat, 0, 1),))

    def time_up(self) -> "Position":
        """Always raise, since only a game for points can end on time."""
        raise game_over() if self.turn is None else no_points()


def set_up(
    rules: Rules,
    *,
    sides: Sequence[Side] | None = None,
    turn: int | None = 0,
    dice: Sequence[int] = (),
    steps: Sequence[int] = (),
    left: Sequence[int] = (),
) -> Position:
    """Return the opening position, or the one described. A decided board comes back ended.

    `dice` without `steps` is a roll with all its steps to play. Raises a `RulesError` that names
    the argument if the position is malformed or impossible.
    """
    if not isinstance(rules, Rules):
        raise _checks.refusal("rules", "a trictrac.Rules", rules)
    rules = Rules._make(map(_checks.flag, Rules._fields, rules))
    sides = _checked_sides((Side(), Side()) if sides is None else sides)
    if turn is not None:
        turn = _checks.integer("turn", turn, 0, 1)
    dice, steps = _checked_roll(
        rules, _checks.items("dice", dice), _checks.integers("steps", steps, 1, 6)
    )
    left = _checks.seats("left", left, 2)
    out_of_play = len(left) + sum(side.finished == CHECKERS for side in sides)
    if out_of_play > 1:
        raise RulesError("sides and left end the game twice: only one seat finishes or leaves")

    position = restore(rules, sides, turn, dice, steps, left)
    if out_of_play or (not position.moves and is_stalemate(rules, *sides)):
        return _ended(rules, sides, left)
    if turn is None:
        raise _checks.refusal("turn", "0 or 1 in a game that is not over", turn)
    if dice and not position.moves:
        raise RulesError("steps starts with one that has no legal move, so the roll would be over")
    return position


def restore(
    rules: Rules,
    sides: tuple[Side, ...],
    turn: int | None,
    dice: tuple[int, ...],
    steps: tuple[int, ...],
    left: tuple[int, ...],
) -> Position:
    """Rebuild a position from its own stored fields, with no checks."""
    moves: tuple[Move, ...] = ()
    ending = None
    if turn is None:
        ending = _ending_of(sides, left)
    elif steps:
        moves = legal_moves(rules, sides[turn], sides[1 - turn], steps[0], dice in BACKWARD_ROLLS)
    # Twice as quick as calling Position, whose constructor is written in Python.
    return tuple.__new__(Position, (rules, sides, turn, dice, steps, left, moves, ending))


def _after_roll(rules: Rules, sides: tuple[Side, ...], turn: int) -> Position:
    """Return the position in which `turn` is to roll, unless no roll could move either side."""
    return _ended(rules, sides) if is_stalemate(rules, *sides) else _roll_due(rules, sides, turn)


def _roll_due(rules: Rules, sides: tuple[Side, ...], turn: int) -> Position:
    return restore(rules, sides, turn, dice=(), steps=(), left=())


def _ended(rules: Rules, sides: tuple[Side, ...], left: tuple[int, ...] = ()) -> Position:
    return restore(rules, sides, turn=None, dice=(), steps=(), left=left)


def _ending_of(sides: tuple[Side, ...], left: tuple[int, ...]) -> Ending:
    """Say what ended a game that is over."""
    if left:
        return Ending.LEFT
    return Ending.WON if any(side.finished == CHECKERS for side in sides) else Ending.STALEMATE


def _refusal(position: Position, move: object) -> Exception:
    if not isinstance(move, Move):
        return _checks.refusal("move", "a trictrac.Move", move)
    legal = position.find_move(move.from_point, move.to_point)
    reason = "that move hits a checker" if legal.hit else "that move hits no checker"
    return impossible(reason, position)


def _checked_sides(value: object) -> tuple[Side, Side]:
    given = enumerate(_checks.items("sides", value, 2))
    white, black = (_checked_side(f"sides[{seat}]", side) for seat, side in given)
    for point in range(1, POINTS + 1):
        if white.points[point - 1] and black.points[-point]:
            raise RulesError(
                f"sides puts both on one point: white's {point} is black's {OFF - point}"
            )
    return white, black


def _checked_side(name: str, value: object) -> Side:
    waiting, hit, finished, points = _checks.items(name, value, len(Side._fields))
    side = Side(
        _checks.integer(f"{name}.waiting", waiting, 0, CHECKERS),
        _checks.integer(f"{name}.hit", hit, 0, CHECKERS),
        _checks.integer(f"{name}.finished", finished, 0, CHECKERS),
        _checks.integers(f"{name}.points", points, 0, CHECKERS, POINTS),
    )
    total = side.initial + side.progress + side.finished
    if total != CHECKERS:
        raise RulesError(f"{name} must have {CHECKERS} checkers, not {total}")
    return side


def _checked_roll(
    rules: Rules, dice: tuple[int, ...], steps: tuple[int, ...]
) -> tuple[tuple[int, ...], tuple[int, ...]]:
    dice = _checks.dice(dice, 2, 2) if dice else ()
    whole = steps_of(rules, dice)
    if steps and steps != whole[-len(steps) :]:
        raise _checks.refusal("steps", f"the last of the dice's steps, {whole}", steps)
    return dice, steps or whole
