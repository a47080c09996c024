"""An ended game as a list of rolls to be judged, and what their judgements add up to."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, islice
from typing import NamedTuple

from dicehall_bots._analysis import Judgement, Play, searches_needed
from dicehall_server.domain import events
from dicehall_server.domain.model import Cause, Event, Game, Move, Origin, Roll, SeatChange, Stage
from dicehall_server.errors import Reason, Refusal, invalid

MISTAKE, BLUNDER = 0.02, 0.04
MAX_SEARCHES = 125_000  # Enough for the longest game with one die.
_SINGLE_DICE_AT_ONCE = 32  # They take about as long as one roll of two dice.


class PlayedRoll(NamedTuple):
    version: int
    seat: int
    play: Play


@dataclass
class SeatTotals:
    luck: float = 0
    error: float = 0
    mistakes: int = 0
    blunders: int = 0
    faces: list[int] = field(default_factory=lambda: [0] * 6)

    def add(self, dice: Sequence[int], judgement: Judgement) -> None:
        error = judgement.after_roll - judgement.after_play
        self.luck += judgement.after_roll - judgement.before
        self.error += error
        self.mistakes += MISTAKE <= error < BLUNDER
        self.blunders += error >= BLUNDER
        for die in dice:
            self.faces[die - 1] += 1


def check_ended(game: Game) -> None:
    if not game.is_finished:
        raise Refusal(Reason.GAME_ACTIVE, "only a game that has ended can be analyzed")


def count_rolls(history: Sequence[Event]) -> int:
    """Refuses a game that would take too long."""
    dice_counts = [len(event.payload.dice) for event in history if type(event.payload) is Roll]
    if (searches := sum(map(searches_needed, dice_counts))) > MAX_SEARCHES:
        limit = f"its rolls need {searches:,} searches, and may need {MAX_SEARCHES:,}"
        raise invalid("game_id", f"this game is too long to analyze: {limit}")
    return len(dice_counts)


def batches(game: Game, origin: Origin, history: Sequence[Event]) -> Iterator[list[PlayedRoll]]:
    """Each is little work, and they are the same every time. The game is replayed as they go."""
    played = _played_rolls(events.opening(game.table, origin), history)
    for dice_count, rolls in groupby(played, lambda roll: len(roll.play.dice)):
        while batch := list(islice(rolls, _SINGLE_DICE_AT_ONCE if dice_count == 1 else 1)):
            yield batch


def _played_rolls(game: Game, history: Sequence[Event]) -> Iterator[PlayedRoll]:
    taken_over = {index for index, seat in enumerate(game.seats) if seat.replaced_by}
    roll: PlayedRoll | None = None
    moves: list[object] = []
    is_own_play = True
    for event in history:
        was_waiting = game.stage is Stage.WAITING
        before, game = game.position, events.replay(game, [event])
        if was_waiting:
            taken_over.clear()  # Whoever holds a seat at the start plays for themselves.
            continue
        match event.payload:
            case Roll(dice):
                assert event.seat is not None
                roll = PlayedRoll(event.version, event.seat, Play(before, dice, None))
                moves, is_own_play = [], True
            case Move(move):
                moves.append(move)
            case SeatChange():
                assert event.seat is not None
                taken_over.add(event.seat)
                continue
            case _:  # A seat has left, the turn was skipped, or the game was stopped.
                is_own_play = False
        if event.cause is Cause.TIMEOUT or (event.cause is Cause.BOT and event.seat in taken_over):
            is_own_play = False
        if roll and (game.is_finished or not game.position.moves):
            yield roll._replace(
                play=roll.play._replace(moves=tuple(moves) if is_own_play else None)
            )
            roll = None
