"""A moment of a Ludo game: how one is made, and how each action leads to the next."""

from collections.abc import Sequence
from typing import TypeVar

from .. import _checks
from .._errors import RulesError, game_over, impossible, unexpected
from .._interface import Ending
from ._board import GOAL, TOKENS_PER_SEAT, YARD, tokens_of
from ._fields import PositionFields, ending_of, has_finished, is_stalemate, next_seat
from ._moves import Move, legal_moves, why_not
from ._rules import MAX_DICE, Rules, checked
from ._text import read_position, write_position
from ._validation import check_left, check_sharing, check_turn, finishing_order

T = TypeVar("T")


class Position(PositionFields):
    """Everything that decides what may happen next. Make one with `set_up` or `parse`."""

    __slots__ = ()

    def __str__(self) -> str:
        return write_position(self)

    @staticmethod
    def parse(text: str) -> "Position":
        """Read the one-line form that `str` writes."""
        rules, arguments, left_last = read_position(text)
        position = set_up(rules, **arguments)
        if not left_last:
            return position
        if not (position.left and rules.play_for_places and position.ending is Ending.WON):
            raise RulesError(
                "left_last needs a game for places that a seat's leaving could have ended"
            )
        return position._replace(ending=Ending.LEFT)

    def find_move(self, token_id: int, die_index: int) -> Move:
        """Return the legal move of a token with a die, or raise the reason that there is none."""
        if type(token_id) is not int or type(die_index) is not int:
            token_id, die_index = _checks.pair("token_id and die_index", token_id, die_index)
        for move in self.moves:
            if move.token_id == token_id and move.die_index == die_index:
                return move
        if self.turn is None:
            raise game_over()
        if not self.moves:
            raise unexpected("roll")
        reason = why_not(
            self.rules, self.progress, self.turn, self.dice, self.used, token_id, die_index
        )
        raise impossible(reason, self)

    def roll(self, dice: Sequence[int]) -> "Position":
        rules, seat = self.rules, self.turn
        if seat is None:
            raise game_over()
        if self.moves:
            raise unexpected("move")
        dice = _checks.dice(dice, 1, MAX_DICE)
        progress, kills = self.progress, self.kills
        sixes = self.sixes + 1 if 6 in dice else 0
        if sixes == 3 and rules.three_sixes_forfeit:
            return _roll_due(self, progress, kills, next_seat(self, seat), sixes=0)

        used = (False,) * len(dice)
        if moves := legal_moves(rules, progress, kills, seat, dice, used):
            return _move_due(self, progress, kills, dice, used, moves, sixes, bonus=False)
        turn = seat if sixes else next_seat(self, seat)
        return _roll_due(self, progress, kills, turn, sixes)

    def move(self, move: Move) -> "Position":
        rules, seat = self.rules, self.turn
        if seat is None:
            raise _refusal(self, move)
        try:
            # The caller's move may be an equal one that holds NumPy's integers.
            die_index, token_id, _team, _origin, target, killed = self.moves[self.moves.index(move)]
        except ValueError:
            raise _refusal(self, move) from None

        tokens, kills, bonus = list(self.progress), self.kills, self.bonus
        tokens[token_id] = target
        if killed is not None:
            tokens[killed] = YARD
            kills = _with_item(kills, seat, min(kills[seat] + 1, _checks.MAX_COUNT))
            bonus = bonus or rules.bonus_roll_on_kill
        progress = tuple(tokens)
        if target == GOAL:
            bonus = bonus or rules.bonus_roll_on_ascend
            if has_finished(progress, seat):
                after = self._replace(progress=progress, placed=(*self.placed, seat))
                return _go_on_without(after, seat, Ending.WON)

        if self.used.count(False) > 1:  # The roll has another die to play.
            used = _with_item(self.used, die_index, True)
            if moves := legal_moves(rules, progress, kills, seat, self.dice, used):
                return _move_due(self, progress, kills, self.dice, used, moves, self.sixes, bonus)

        turn = seat if self.sixes or bonus else next_seat(self, seat)
        after = _roll_due(self, progress, kills, turn, self.sixes)
        # Only a token that stops one short of the goal can complete a stalemate.
        if target == GOAL - 1 and is_stalemate(after):
            return _ended(after, Ending.STALEMATE)
        return after

    def leave(self, seat: int) -> "Position":
        """Take a seat out of the game. Its tokens go back to the yard, unless they ascended."""
        if self.turn is None:
            raise game_over()
        seat = _checks.integer("seat", seat, 0, self.rules.player_count - 1)
        if not self.is_playing(seat):
            raise impossible(f"seat {seat} is no longer playing", self)
        tokens = list(self.progress)
        tokens[tokens_of(seat)] = [at if at == GOAL else YARD for at in tokens[tokens_of(seat)]]
        after = self._replace(progress=tuple(tokens), left=(*self.left, seat))
        if seat != self.turn:
            # The roll stands, but a block or a victim may have gone.
            moves = legal_moves(
                self.rules, after.progress, self.kills, self.turn, self.dice, self.used
            )
            after = after._replace(moves=moves)
        return _go_on_without(after, seat, Ending.LEFT)


def set_up(
    rules: Rules,
    *,
    progress: Sequence[int] | None = None,
    kills: Sequence[int] | None = None,
    turn: int | None = 0,
    dice: Sequence[int] = (),
    used: Sequence[bool] = (),
    sixes: int = 0,
    bonus: bool = False,
    placed: Sequence[int] = (),
    left: Sequence[int] = (),
) -> Position:
    """Return the opening position, or the one described. A decided board comes back ended.

    Raises a `RulesError` that names the argument if the position is malformed or impossible.
    """
    rules = checked(rules)
    seat_count = rules.player_count
    token_count = seat_count * TOKENS_PER_SEAT
    progress = (YARD,) * token_count if progress is None else progress
    progress = _checks.integers("progress", progress, YARD, GOAL, token_count)
    kills = (0,) * seat_count if kills is None else kills
    kills = _checks.integers("kills", kills, count=seat_count)
    if turn is not None:
        turn = _checks.integer("turn", turn, 0, seat_count - 1)
    dice = _checks.dice(dice, 0, MAX_DICE)
    used = _checks.items("used", used) or (False,) * len(dice)
    used = tuple(_checks.flag("used", flag) for flag in _checks.items("used", used, len(dice)))
    sixes = _checks.integer("sixes", sixes)
    if 6 in dice:
        sixes = max(sixes, 1)  # The roll being played counts too.
    bonus = _checks.flag("bonus", bonus)
    placed = finishing_order(rules, progress, _checks.seats("placed", placed, seat_count))
    left = _checks.seats("left", left, seat_count)

    check_sharing(rules, progress)
    position = restore(rules, progress, kills, turn, dice, used, sixes, bonus, placed, left)
    check_left(position)
    if ending := ending_of(position):
        return _ended(position, ending)
    check_turn(position)
    return position


def restore(
    rules: Rules,
    progress: tuple[int, ...],
    kills: tuple[int, ...],
    turn: int | None,
    dice: tuple[int, ...],
    used: tuple[bool, ...],
    sixes: int,
    bonus: bool,
    placed: tuple[int, ...],
    left: tuple[int, ...],
    ending: Ending | None = None,
) -> Position:
    """Rebuild a position from its own stored fields, with no checks.

    `ending` is worked out unless given. Only one case needs it: when one seat has taken a place
    and another has left, the fields do not show which came last, and `WON` is assumed.
    """
    moves: tuple[Move, ...] = ()
    if dice and turn is not None:
        moves = legal_moves(rules, progress, kills, turn, dice, used)
    fields = rules, progress, kills, turn, dice, used, sixes, bonus, placed, left, moves, ending
    position = _new_tuple(Position, fields)
    if turn is None and ending is None:
        return _ended(position, ending_of(position))
    return position


# Every action makes a position. This is twice as quick as calling `Position`, whose constructor
# is written in Python, but it needs every field, in order.
_new_tuple = tuple.__new__


def _roll_due(
    before: Position,
    progress: tuple[int, ...],
    kills: tuple[int, ...],
    turn: int | None,
    sixes: int,
) -> Position:
    """Return a position with no roll in play, in which `turn` is to roll."""
    return _new_tuple(
        Position,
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
        ),
    )


def _move_due(
    before: Position,
    progress: tuple[int, ...],
    kills: tuple[int, ...],
    dice: tuple[int, ...],
    used: tuple[bool, ...],
    moves: tuple[Move, ...],
    sixes: int,
    bonus: bool,
) -> Position:
    """Return a position in which the same seat is to play one of these moves."""
    return _new_tuple(
        Position,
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
        ),
    )


def _ended(position: Position, ending: Ending | None) -> Position:
    after = _roll_due(position, position.progress, position.kills, turn=None, sixes=0)
    return after._replace(ending=ending)


def _go_on_without(position: Position, seat: int, cause: Ending) -> Position:
    """Carry on after a seat has taken a place or left, or end the game for that cause."""
    if ending := ending_of(position):
        return _ended(position, ending if ending is Ending.STALEMATE else cause)
    if seat != position.turn:
        return position
    turn = next_seat(position, seat)
    return _roll_due(position, position.progress, position.kills, turn, sixes=0)


def _with_item(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def _refusal(position: Position, move: object) -> Exception:
    if not isinstance(move, Move):
        return _checks.refusal("move", "a ludo.Move", move)
    legal = position.find_move(move.token_id, move.die_index)
    return impossible(f"that token and die make another move, {legal}", position)
