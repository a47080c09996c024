"""The fields of a Ludo position, and what follows from them: who plays on, who leads, who won.

`Position` adds the actions. Code that only reads a position, such as the text form and the
validation, takes this base class, so that `Position` can use that code in turn.
"""

from typing import NamedTuple

from .._interface import Ending
from ._board import START, TOKENS_PER_SEAT, YARD, tokens_of
from ._moves import Move, has_kill, partner_of
from ._rules import Rules, turn_limit

_PAIRS = ((0, 2), (1, 3))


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
    turns: tuple[int, ...] = ()  # Turns completed, by seat. Empty without a turn limit.
    tries: int = 0  # Under `three_tries`, the rolls of this turn that have failed.
    last_moved: int | None = None  # In Parchís, the token that a third 6 would send back.
    # In Parchís, tokens that came to a start square after an enemy with a higher id.
    later: tuple[int, ...] = ()

    @property
    def winners(self) -> tuple[int, ...]:
        if self.rules.partners:
            return _winning_pair(self) or _top_scorers(self)
        if self.placed or self.ending is Ending.LEFT:
            return self.ranking()[:1]
        return _top_scorers(self)

    @property
    def winner(self) -> int | None:
        team_size = 2 if self.rules.partners else 1
        return self.ranking()[0] if len(self.winners) == team_size else None

    @property
    def scores(self) -> tuple[int, ...]:
        points = self.rules.points
        if points is None:
            return ()
        goal = self.rules.board.goal
        worth = [max(at, 0) + (points.goal_bonus if at == goal else 0) for at in self.progress]
        return tuple(
            sum(worth[tokens_of(seat)]) + points.kill_bonus * kills
            for seat, kills in enumerate(self.kills)
        )

    @property
    def turns_left(self) -> tuple[int, ...]:
        """By seat, counting the turn being played. Empty without a turn limit."""
        return tuple(turn_limit(self.rules) - taken for taken in self.turns)

    @property
    def places(self) -> tuple[int, ...]:
        """Each seat's place in the finishing order, from 1. It is 0 until the seat finishes."""
        seats = range(self.rules.player_count)
        return tuple(self.placed.index(seat) + 1 if seat in self.placed else 0 for seat in seats)

    def is_playing(self, seat: int) -> bool:
        return 0 <= seat < len(self.kills) and seat not in self.left and seat not in self.placed

    def ranking(self) -> tuple[int, ...]:
        totals = self.scores or _total_progress(self)
        racing = sorted(playing_seats(self), key=lambda seat: -totals[seat])
        order = (*self.placed, *racing, *reversed(self.left))
        if not self.rules.partners:
            return order
        ahead = _winning_pair(self) or max(_PAIRS, key=lambda pair: sum(totals[s] for s in pair))
        return tuple(sorted(order, key=lambda seat: seat not in ahead))


def _total_progress(position: PositionFields) -> tuple[int, ...]:
    before_start = position.rules.board.before_start
    progress = [START if at == before_start else at for at in position.progress]
    return tuple(sum(progress[tokens_of(seat)]) for seat in range(position.rules.player_count))


def _winning_pair(position: PositionFields) -> tuple[int, ...]:
    """Return the partners who have both finished or whose rival has left, if there are any."""
    for pair in _PAIRS:
        if set(pair) <= set(position.placed) or set(position.left) - set(pair):
            return pair
    return ()


def _top_scorers(position: PositionFields) -> tuple[int, ...]:
    """Return the seats that win on their scores: none unless a game for points has ended."""
    if position.ending is None or not (scores := position.scores):
        return ()
    if position.rules.partners:
        totals = {seat: score + scores[partner_of(seat)] for seat, score in enumerate(scores)}
    else:
        totals = {seat: scores[seat] for seat in playing_seats(position)}
    return tuple(seat for seat, total in totals.items() if total == max(totals.values()))


def playing_seats(position: PositionFields) -> list[int]:
    return [seat for seat in range(position.rules.player_count) if position.is_playing(seat)]


def next_seat(position: PositionFields, seat: int) -> int:
    """Return the first seat after this one that is still playing."""
    while True:
        seat = (seat + 1) % position.rules.player_count
        if seat not in position.left and seat not in position.placed:
            return seat


def has_finished(rules: Rules, progress: tuple[int, ...], seat: int) -> bool:
    return sum(map(rules.board.has_ascended, progress[tokens_of(seat)])) >= rules.tokens_to_win


def opening_progress(rules: Rules) -> tuple[int, ...]:
    in_yard = TOKENS_PER_SEAT - rules.start_on_board
    return ((START,) * rules.start_on_board + (YARD,) * in_yard) * rules.player_count


def ending_of(position: PositionFields) -> Ending | None:
    """Work out from a position's other fields whether its game is over."""
    return decision_of(position) or _limit_reached(position)


def decision_of(position: PositionFields) -> Ending | None:
    """Say whether finishing or leaving has ended the game, or else whether nobody can move."""
    if position.rules.partners:
        if _winning_pair(position):
            return Ending.LEFT if position.left else Ending.WON
    elif len(playing_seats(position)) <= 1:
        return Ending.WON if position.placed else Ending.LEFT
    elif position.placed and not position.rules.play_for_places:
        return Ending.WON
    return Ending.STALEMATE if is_stalemate(position) else None


def _limit_reached(position: PositionFields) -> Ending | None:
    out_of_turns = seats_out_of_turns(position)
    if position.turn in out_of_turns or out_of_turns == playing_seats(position):
        return Ending.TURN_LIMIT
    # Nothing else leaves an undecided game with no seat on turn.
    return Ending.TIME_UP if position.rules.points and position.turn is None else None


def seats_out_of_turns(position: PositionFields) -> list[int]:
    turns_left = enumerate(position.turns_left)
    return [seat for seat, count in turns_left if not count and position.is_playing(seat)]


def is_stalemate(position: PositionFields) -> bool:
    # Blocks alone never stop everyone, since the foremost token of a queue can step on, if only
    # to go round again. So all are stuck only if every token still racing is one short of a goal
    # that it may not land on.
    rules = position.rules
    return rules.require_kill_to_ascend and all(
        not has_kill(rules, position.kills, seat)
        and set(position.progress[tokens_of(seat)]) <= {rules.board.goal - 1, rules.board.goal}
        for seat in playing_seats(position)
    )
