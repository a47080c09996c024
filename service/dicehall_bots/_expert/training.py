"""Remakes a game's weights, by self-play with TD(λ) targets."""

import argparse
import gc
from collections import deque
from collections.abc import Callable
from itertools import chain, islice
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from dicehall_rules import Position

from .._plan import Level, plan
from .dice import distinct_rolls
from .games import GAMES
from .knowledge import Knowledge
from .learning import Adam, untrained, widened
from .network import Floats, Network
from .search import Line, Search, Weighed, settles

_ROLLS = 64  # At each table, in one round.
_WIDTH = 2
_BATCH = 256
_BATCHES = 128  # In one round.
_ABANDON = 1 / 2000  # The chance at each roll, so that no table is stuck for good.


class Step(NamedTuple):
    """A roll at one table."""

    way: Weighed
    expected: list[float]  # By seat: the mean chance after the rolls that were tried.


Play = Callable[[Search, list[Position], Random], list[Step]]


def train(knowledge: Knowledge, rounds: int, seed: int) -> Network:
    course = knowledge.course
    dice, draws = Random(f"training {seed}"), np.random.default_rng(seed)
    tables = [_new_game(knowledge, dice) for _ in range(course.tables)]
    inputs = knowledge.features(tables).shape[-1]
    if course.start_from:
        network = widened(Network.load(course.start_from), inputs)
    else:
        network = untrained(inputs, course.first_guess, draws)
    network = network._replace(partners=knowledge.partners)
    search, adam = Search(knowledge, network, _WIDTH), Adam(network)
    memory: deque[tuple[Floats, Floats]] = deque(maxlen=course.memory)
    for done in range(rounds):
        blend = float(np.interp(done, (0, rounds), course.lambdas))
        play = _play_casually if done < course.casual_rounds else _play_best
        memory.append(_play_round(search, tables, dice, play, blend))
        for batch in range(_BATCHES):
            features, targets = memory[batch % len(memory)]
            drawn = draws.integers(len(features), size=_BATCH)
            adam.step(features[drawn], targets[drawn], course.rate * (1 - done / rounds))
    return network


def _play_round(
    search: Search, tables: list[Position], dice: Random, play: Play, blend: float
) -> tuple[Floats, Floats]:
    """Plays on at every table. A target is what its roll should bring, and the later surprises."""
    seen, estimates, expected, goes_on = [], [], [], []
    for _ in range(_ROLLS):
        seen.append(search.knowledge.features(tables))
        ways, means = zip(*play(search, tables, dice), strict=True)
        expected.append(means)
        estimates.append([way.chances for way in ways])
        over = [
            settles(table, line.end) or dice.random() < _ABANDON
            for table, (line, _) in zip(tables, ways, strict=True)
        ]
        goes_on.append([not each for each in over])
        tables[:] = [
            _new_game(search.knowledge, dice) if ended else way.line.end
            for way, ended in zip(ways, over, strict=True)
        ]
    targets, reached = np.array(expected, np.float32), np.array(estimates, np.float32)
    carried = blend * np.array(goes_on, np.float32)[:, :, None]
    for roll in reversed(range(_ROLLS - 1)):
        targets[roll] += carried[roll] * (targets[roll + 1] - reached[roll])
    return np.concatenate(seen), np.concatenate(targets)


def _play_best(search: Search, tables: list[Position], dice: Random) -> list[Step]:
    tried = [_rolls_to_try(search.knowledge, table, dice) for table in tables]
    starts = [table for table, rolled in zip(tables, tried, strict=True) for _ in rolled]
    found = iter(search.best(starts, list(chain.from_iterable(tried))))
    steps = []
    for rolled in tried:
        ways = list(islice(found, len(rolled)))
        means = [sum(each) / len(ways) for each in zip(*(way.chances for way in ways), strict=True)]
        steps.append(Step(dice.choice(ways) if len(ways) > 1 else ways[0], means))
    return steps


def _rolls_to_try(knowledge: Knowledge, position: Position, dice: Random) -> list[Position]:
    if knowledge.course.without_luck and position.rules.dice_count == 1:
        return [position.roll(face) for face in distinct_rolls(1)]
    return [_roll(position, dice)]


def _play_casually(search: Search, tables: list[Position], dice: Random) -> list[Step]:
    lines = [[Line((), _play_at(table, Level.CASUAL, dice))] for table in tables]
    return [Step(way, way.chances) for (way,) in search.rank(tables, lines)]


def _play_at(position: Position, level: Level, dice: Random) -> Position:
    position = _roll(position, dice)
    for move in plan(position, level, dice):
        position = position.move(move)
    return position


def _roll(position: Position, dice: Random) -> Position:
    return position.roll(dice.choices(range(1, 7), k=position.rules.dice_count))


def _new_game(knowledge: Knowledge, dice: Random) -> Position:
    """Weaker players begin some of them, to reach positions that self-play would not."""
    position: Position = knowledge.course.practice_game(dice)
    levels = dice.choices((Level.RANDOM, Level.CASUAL), k=position.rules.player_count)
    for _ in range(dice.randrange(250) if dice.random() < 0.3 else 0):
        after = _play_at(position, levels[position.turn or 0], dice)
        if after.ending:
            break
        position = after
    return position


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--rounds", type=int, help=f"of {_ROLLS} rolls at each table")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--output", type=Path, help="instead of replacing the package's weights")
    options = parser.parse_args()
    knowledge = GAMES[options.game]
    gc.disable()  # Nothing here makes a cycle, and looking for them takes a fifth of the time.
    network = train(knowledge, options.rounds or knowledge.course.rounds, options.seed)
    network.save(options.output or knowledge.weights)


if __name__ == "__main__":
    main()
