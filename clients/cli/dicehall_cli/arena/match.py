"""One game between bots."""

import time
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from dicehall_bots import Level, plan, suggest
from dicehall_rules import Position
from dicehall_server.domain.limits import MAX_EVENTS


class Record(NamedTuple):
    """What one bot did in one game."""

    won: bool
    decisions_ms: list[float]
    forecasts: list[float]


def play(opening: Position, bots: Sequence[Level], seed: int, number: int) -> list[Record]:
    """Each game has dice of its own, and moves every bot on by one seat."""
    dice, choices = Random(f"dice {seed} {number}"), Random(f"choices {seed} {number}")
    records = [Record(False, [], []) for _ in bots]
    if Level.EXPERT in bots:
        suggest(opening, Level.EXPERT, choices)  # Loading the network is not deciding.
    position, events = opening, 0
    # A game is drawn at the same length as on the service.
    while position.turn is not None and position.winner is None and events < MAX_EVENTS:
        bot = (position.turn - number) % len(bots)
        position = position.roll([dice.randint(1, 6) for _ in range(position.rules.dice_count)])
        moves = _decide(position, bots[bot], choices, records[bot]) if position.moves else ()
        for move in moves:
            position = position.move(move)
        events += 1 + len(moves)
    if position.winner is not None:
        bot = (position.winner - number) % len(bots)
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
