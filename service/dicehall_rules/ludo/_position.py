"""A moment of a Ludo game: how one is made, and how each action leads to the next."""

from collections.abc import Sequence
from typing import Protocol

from .. import _checks
from .._errors import game_over, impossible, no_points, unexpected
from .._interface import Ending
from . import _maedn, _parchis
from ._board import TOKEN_IDS, TOKENS_PER_SEAT, YARD, tokens_of
from ._fields import PositionFields, ending_of, has_finished, is_stalemate, opening_progress
from ._moves import Move, legal_moves, why_not
from ._rules import MAX_DICE, Rules, checked, highest_progress
from ._text import check_ending, read_position, write_position
from ._turns import (
    P,
    after_move,
    ended,
    finish,
    go_on_without,
    move_due,
    pass_turn,
    roll_due,
    sent_to_yard,
    with_item,
)
from ._validation import (
    check_left,
    check_placed,
    check_sharing,
    check_turn,
    checked_dice,
    checked_turns,
    checked_variant_fields,
    finishing_order,
)


class _Variant(Protocol):
    """A module with the rules of another country's game."""

    def legal_moves(
        self, position: PositionFields, seat: int, dice: tuple[int, ...]
    ) -> tuple[Move, ...]: ...

    def why_not(self, position: PositionFields, seat: int, token_id: int) -> str: ...

    def roll(self, position: P, seat: int, dice: tuple[int, ...]) -> P: ...

    def move(self, position: P, seat: int, played: Move) -> P: ...

    def check(self, position: PositionFields) -> None: ...


_UNUSED = [(False,) * count for count in range(MAX_DICE + 1)]
_VARIANTS: dict[str, _Variant] = {"maedn": _maedn, "parchis": _parchis}


class Position(PositionFields):
    """Everything that decides what may happen next. Make one with `set_up` or `parse`."""

    __slots__ = ()

    def __str__(self) -> str:
        return write_position(self)

    @staticmethod
    def parse(text: str) -> "Position":
        """Read the one-line form that `str` writes."""
        rules, arguments, ending = read_position(text)
        position = set_up(rules, **arguments)
        if ending is None:
            return position
        check_ending(position, ending)
        return position._replace(ending=ending)

    @property
    def forced_move(self) -> Move | None:
        """The first legal move if they all lead to the same board and unspent dice, or None."""
        if not self.moves:
            return None
        first, *others = self.moves
        result = _board_and_dice(self.move(first))
        return first if all(_board_and_dice(self.move(m)) == result for m in others) else None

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
        raise impossible(_why_not(self, self.turn, token_id, die_index), self)

    def roll(self, dice: Sequence[int]) -> "Position":
        rules, seat = self.rules, self.turn
        if seat is None:
            raise game_over()
        if self.moves:
            raise unexpected("move")
        if rules.variant:
            return _VARIANTS[rules.variant].roll(self, seat, _checks.dice(dice, 1, 1))
        dice = _checks.dice(dice, 1, MAX_DICE)
        progress, kills = self.progress, self.kills
        sixes = self.sixes + 1 if 6 in dice else 0
        if sixes == 3 and rules.three_sixes_forfeit:
            return pass_turn(self, progress, kills, seat)

        used = _UNUSED[len(dice)]
        if moves := legal_moves(rules, progress, kills, seat, dice, used):
            return move_due(self, progress, kills, dice, used, moves, sixes, bonus=False)
        if sixes:
            return roll_due(self, progress, kills, seat, sixes)
        return pass_turn(self, progress, kills, seat)

    def move(self, move: Move) -> "Position":
        rules, seat = self.rules, self.turn
        if seat is None:
            raise _refusal(self, move)
        try:
            # The caller's move may be an equal one that holds NumPy's integers.
            move = self.moves[self.moves.index(move)]
        except ValueError:
            raise _refusal(self, move) from None
        if rules.variant:
            return _VARIANTS[rules.variant].move(self, seat, move)

        progress, kills = after_move(self, seat, move)
        bonus = self.bonus or (rules.bonus_roll_on_kill and move.killed_token_id is not None)
        to_go = move.board.goal - move.target
        if to_go == 0:
            bonus = bonus or rules.bonus_roll_on_ascend
            if has_finished(rules, progress, seat):
                return finish(self._replace(progress=progress), seat)
        # Only a token that stops one short of the goal can complete a stalemate.
        if to_go == 1 and is_stalemate(after := roll_due(self, progress, kills, seat, 0)):
            return ended(after, Ending.STALEMATE)

        if self.used.count(False) > 1:  # The roll has another die to play.
            used = with_item(self.used, move.die_index, True)
            if moves := legal_moves(rules, progress, kills, seat, self.dice, used):
                return move_due(self, progress, kills, self.dice, used, moves, self.sixes, bonus)
        if self.sixes or bonus:
            return roll_due(self, progress, kills, seat, self.sixes)
        return pass_turn(self, progress, kills, seat)

    def skip(self) -> "Position":
        """Pass the turn on. The seat loses its roll, and any further roll that it had earned."""
        if self.turn is None:
            raise game_over()
        return pass_turn(self, self.progress, self.kills, self.turn)

    def leave(self, seat: int) -> "Position":
        """Take a seat out of the game. Its tokens go back to the yard, unless they ascended."""
        if self.turn is None:
            raise game_over()
        seat = _checks.integer("seat", seat, 0, self.rules.player_count - 1)
        if not self.is_playing(seat):
            raise impossible(f"seat {seat} is no longer playing", self)
        after = self._replace(progress=sent_to_yard(self, seat), left=(*self.left, seat))
        if seat != self.turn:  # The roll stands, but a block or a victim may have gone.
            after = after._replace(moves=_legal_moves(after))
        return go_on_without(after, seat, Ending.LEFT)

    def time_up(self) -> "Position":
        """End a game for points where it stands, so that the scores decide it."""
        if self.turn is None:
            raise game_over()
        if self.rules.points is None:
            raise no_points()
        return ended(self, Ending.TIME_UP)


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
    turns: Sequence[int] = (),
    tries: int = 0,
    last_moved: int | None = None,
    later: Sequence[int] = (),
) -> Position:
    """Return the opening position, or the one described. A decided board comes back ended.

    So does a game for points whose `turn` is None or has no turns left.
    Raises a `RulesError` that names the argument if the position is malformed or impossible.
    """
    rules = checked(rules)
    seat_count = rules.player_count
    token_count = seat_count * TOKENS_PER_SEAT
    progress = opening_progress(rules) if progress is None else progress
    progress = _checks.integers("progress", progress, YARD, highest_progress(rules), token_count)
    kills = (0,) * seat_count if kills is None else kills
    kills = _checks.integers("kills", kills, count=seat_count)
    if turn is not None:
        turn = _checks.integer("turn", turn, 0, seat_count - 1)
    dice = checked_dice(rules, dice)
    used = _checks.items("used", used) or (False,) * len(dice)
    used = tuple(_checks.flag("used", flag) for flag in _checks.items("used", used, len(dice)))
    sixes = _checks.integer("sixes", sixes)
    if 6 in dice:
        sixes = max(sixes, 1)  # The roll being played counts too.
    bonus = _checks.flag("bonus", bonus)
    placed = finishing_order(rules, progress, _checks.seats("placed", placed, seat_count))
    left = _checks.seats("left", left, seat_count)
    turns = checked_turns(rules, turns)
    tries, last_moved, later = checked_variant_fields(rules, tries, last_moved, later)

    fields = rules, progress, kills, turn, dice, used, sixes, bonus, placed, left
    position = restore(*fields, turns=turns, tries=tries, last_moved=last_moved, later=later)
    if rules.variant:
        _VARIANTS[rules.variant].check(position)
    else:
        check_sharing(rules, progress)
    check_left(position)
    if ending := ending_of(position):
        return ended(position, ending)
    check_placed(position)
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
    turns: tuple[int, ...] = (),
    tries: int = 0,
    last_moved: int | None = None,
    later: tuple[int, ...] = (),
) -> Position:
    """Rebuild a position from its own stored fields, with no checks.

    `ending` is worked out unless given. The fields can leave it open in two cases. When one seat
    has taken a place and another has left, `WON` is assumed. When some seats have had all of their
    turns and others have not, `TIME_UP` is.
    """
    moves: tuple[Move, ...] = ()
    if dice and turn is not None and not rules.variant:
        moves = legal_moves(rules, progress, kills, turn, dice, used)
    fields = rules, progress, kills, turn, dice, used, sixes, bonus, placed, left
    # Twice as quick as calling Position, whose constructor is written in Python.
    position = tuple.__new__(Position, (*fields, moves, ending, turns, tries, last_moved, later))
    if dice and rules.variant:
        position = position._replace(moves=_legal_moves(position))
    if turn is None and ending is None:
        return ended(position, ending_of(position))
    return position


def _legal_moves(position: Position) -> tuple[Move, ...]:
    rules, seat, dice = position.rules, position.turn, position.dice
    if seat is None or not dice:
        return ()
    if rules.variant:
        return _VARIANTS[rules.variant].legal_moves(position, seat, dice)
    return legal_moves(rules, position.progress, position.kills, seat, dice, position.used)


def _why_not(position: Position, seat: int, token_id: int, die_index: int) -> str:
    rules, own = position.rules, TOKEN_IDS[seat]
    if token_id not in own:
        return f"seat {seat} moves only its own tokens, {own[0]} to {own[-1]}, not token {token_id}"
    if not 0 <= die_index < len(position.dice):
        return f"this roll has no die at index {die_index}"
    if position.used[die_index]:
        return f"each die moves once, and the die at index {die_index} is used"
    if rules.variant:
        return _VARIANTS[rules.variant].why_not(position, seat, token_id)
    die = position.dice[die_index]
    return why_not(rules, position.progress, position.kills, seat, token_id, die)


def _board_and_dice(position: Position) -> tuple[list[list[int]], list[int]]:
    """Return the board and the unspent dice, sorted so that equal tokens and dice are alike."""
    seats = range(position.rules.player_count)
    unspent = (die for die, used in zip(position.dice, position.used, strict=True) if not used)
    return [sorted(position.progress[tokens_of(seat)]) for seat in seats], sorted(unspent)


def _refusal(position: Position, move: object) -> Exception:
    if not isinstance(move, Move):
        return _checks.refusal("move", "a ludo.Move", move)
    legal = position.find_move(move.token_id, move.die_index)
    return impossible(f"that token and die make another move, {legal}", position)
