"""The fields of a Ludo position, and what follows from them: who plays on, who leads, who won.

`Position` adds the actions. Code that only reads a position, such as the text form and the
validation, takes this base class, so that `Position` can use that code in turn.
"""

from typing import NamedTuple

from .._interface import Ending
from ._board import GOAL, TOKENS_PER_SEAT, tokens_of
from ._moves import Move
from ._rules import Rules

_ALL_ASCENDED = (GOAL,) * TOKENS_PER_SEAT


class PositionFields(NamedTuple):
    rules: Rules
    progress: tuple[int, ...]  # By token id.
    kills: tuple[int, ...]  # By seat.
    turn: int | None
    dice: tuple[int, ...]  # The roll being played.
    used: tuple[bool, ...]  # One for each die.
    sixes: int  # Rolls in a row, this turn, that held a 6.
    bonus: bool  # Whether a move of this roll has earned another roll.
    placed: tuple[int, ...]  # Seats in finishing order.
    left: tuple[int, ...]  # Seats in order of leaving.
    moves: tuple[Move, ...]
    ending: Ending | None

    @property
    def winner(self) -> int | None:
        return self.ranking()[0] if self.placed or self.ending is Ending.LEFT else None

    @property
    def places(self) -> tuple[int, ...]:
        """Each seat's place, from 1. It is 0 until the seat's four tokens have ascended."""
        seats = range(self.rules.player_count)
        return tuple(self.placed.index(seat) + 1 if seat in self.placed else 0 for seat in seats)

    def is_playing(self, seat: int) -> bool:
        return 0 <= seat < len(self.kills) and seat not in self.left and seat not in self.placed

    def ranking(self) -> tuple[int, ...]:
        racing = sorted(playing_seats(self), key=lambda seat: -sum(self.progress[tokens_of(seat)]))
        return (*self.placed, *racing, *reversed(self.left))


def playing_seats(position: PositionFields) -> list[int]:
    return [seat for seat in range(position.rules.player_count) if position.is_playing(seat)]


def next_seat(position: PositionFields, seat: int) -> int:
    """Return the first seat after this one that is still playing."""
    while True:
        seat = (seat + 1) % position.rules.player_count
        if seat not in position.left and seat not in position.placed:
            return seat


def has_finished(progress: tuple[int, ...], seat: int) -> bool:
    return progress[tokens_of(seat)] == _ALL_ASCENDED


def ending_of(position: PositionFields) -> Ending | None:
    """Work out from the board and the seats whether a game is over."""
    one_remains = len(playing_seats(position)) <= 1
    if position.placed and (one_remains or not position.rules.play_for_places):
        return Ending.WON
    if one_remains:
        return Ending.LEFT
    return Ending.STALEMATE if is_stalemate(position) else None


def is_stalemate(position: PositionFields) -> bool:
    # Blocks alone never stop everyone, since the foremost token of a queue can step on. So all
    # are stuck only if every token still racing is one short of a goal that it may not land on.
    return position.rules.require_kill_to_ascend and all(
        not position.kills[seat] and min(position.progress[tokens_of(seat)]) == GOAL - 1
        for seat in playing_seats(position)
    )
