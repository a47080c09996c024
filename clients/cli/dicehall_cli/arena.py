"""Plays bots against each other in the rules library, with no service, and counts wins."""

import time
from array import array
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import sqrt
from random import Random
from statistics import NormalDist
from typing import NamedTuple

from dicehall_bots import Level, plan, suggest
from dicehall_rules import Position, ludo
from dicehall_server.domain.limits import MAX_EVENTS


class Record(NamedTuple):
    """What one bot did in one game."""

    won: bool
    decisions_ms: list[float]
    forecasts: list[float]


def line_up(opening: Position, level: Level, against: Level) -> tuple[list[Level], int]:
    """Return a bot for each seat, the challenger first, and how many sides they make.

    Partners are of one level. The first so many bots are one from each side.
    """
    seats = opening.rules.player_count
    sides = 2 if isinstance(opening, ludo.Position) and opening.rules.partners else seats
    return [against if seat % sides else level for seat in range(seats)], sides


def play_game(opening: Position, bots: Sequence[Level], seed: int, number: int) -> list[Record]:
    """Play the game with this number. The number decides its dice and where each bot sits."""
    dice, choices = Random(f"dice {seed} {number}"), Random(f"choices {seed} {number}")
    records = [Record(False, [], []) for _ in bots]
    if Level.EXPERT in bots:
        suggest(opening, Level.EXPERT, choices)  # Load the network before any move is timed.
    position, events = opening, 0
    # A game is drawn at the same length as on the service.
    while position.turn is not None and position.winner is None and events < MAX_EVENTS:
        bot = (position.turn - number) % len(bots)
        position = position.roll([dice.randint(1, 6) for _ in range(position.rules.dice_count)])
        moves = _decide(position, bots[bot], choices, records[bot]) if position.moves else ()
        for move in moves:
            position = position.move(move)
        events += 1 + len(moves)
    for seat in position.winners:
        bot = (seat - number) % len(bots)
        records[bot] = records[bot]._replace(won=True)
    return records


def _decide(position: Position, level: Level, rng: Random, record: Record) -> Sequence[object]:
    if len(position.moves) == 1 and not position.move(position.moves[0]).moves:
        return position.moves
    began = time.thread_time()
    if level is Level.EXPERT:
        moves, chance = suggest(position, level, rng)[0]
        if chance is not None:
            record.forecasts.append(chance)
    else:
        moves = plan(position, level, rng)
    record.decisions_ms.append(1000 * (time.thread_time() - began))
    return moves


_Z = NormalDist().inv_cdf(0.975)


@dataclass
class Decile:
    """The forecasts in one tenth of the range, and how many came true."""

    count: int = 0
    expected: float = 0.0
    won: int = 0


@dataclass
class Tally:
    games: int = 0
    wins: int = 0
    decisions_ms: "array[float]" = field(default_factory=lambda: array("f"))

    def add(self, *side: Record) -> None:
        """Count one game of a bot, or of partners."""
        self.games += 1
        self.wins += side[0].won
        for record in side:
            self.decisions_ms.extend(record.decisions_ms)

    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the share of games won."""
        spread = _Z * sqrt(self.wins * (self.games - self.wins) / self.games + _Z**2 / 4)
        centre, scale = self.wins + _Z**2 / 2, self.games + _Z**2
        return max(0, (centre - spread) / scale), min(1, (centre + spread) / scale)


def add_forecasts(deciles: list[Decile], record: Record) -> None:
    for chance in record.forecasts:
        decile = deciles[min(9, int(chance * 10))]
        decile.count += 1
        decile.expected += chance
        decile.won += record.won
