"""Remakes a game's weights, by self-play with TD(λ) targets."""

import argparse
import gc
from collections import deque
from collections.abc import Callable
from pathlib import Path
from random import Random

import numpy as np

from dicehall_rules import Position

from .._plan import Level, plan
from .games import GAMES
from .knowledge import Knowledge
from .learning import Adam, untrained, widened
from .network import Floats, Network
from .search import Line, Search, Weighed, settles

_TABLES = 128
_ROLLS = 64  # At each table, in one round.
_LAMBDAS = 0.8, 0.5  # In the first round and in the last.
_WIDTH = 2
_MEMORY = 32  # Rounds whose examples are still drawn from.
_BATCH = 256
_BATCHES = 128  # In one round.
_ABANDON = 1 / 2000  # The chance at each roll, so that no table is stuck for good.

Play = Callable[[Search, list[Position], Random], list[Weighed]]


def train(knowledge: Knowledge, rounds: int, seed: int) -> Network:
    course = knowledge.course
    dice, draws = Random(f"training {seed}"), np.random.default_rng(seed)
    tables = [_new_game(knowledge, dice) for _ in range(_TABLES)]
    inputs = knowledge.features(tables).shape[-1]
    if course.start_from:
        network = widened(Network.load(course.start_from), inputs)
    else:
        network = untrained(inputs, course.first_guess, draws)
    network = network._replace(partners=knowledge.partners)
    search, adam = Search(knowledge, network, _WIDTH), Adam(network)
    memory: deque[tuple[Floats, Floats]] = deque(maxlen=_MEMORY)
    for done in range(rounds):
        blend = float(np.interp(done, (0, rounds), _LAMBDAS))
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
    """Plays on at every table. A position's target is a blend of the estimates that followed."""
    seen, estimates, goes_on = [], [], []
    for _ in range(_ROLLS):
        seen.append(search.knowledge.features(tables))
        ways = play(search, tables, dice)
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
    targets = np.array(estimates, np.float32)
    carried = blend * np.array(goes_on, np.float32)[:, :, None]
    for roll in reversed(range(_ROLLS - 1)):
        targets[roll] += carried[roll] * (targets[roll + 1] - targets[roll])
    return np.concatenate(seen), np.concatenate(targets)


def _play_best(search: Search, tables: list[Position], dice: Random) -> list[Weighed]:
    return search.best(tables, [_roll(table, dice) for table in tables])


def _play_casually(search: Search, tables: list[Position], dice: Random) -> list[Weighed]:
    lines = [[Line((), _play_at(table, Level.CASUAL, dice))] for table in tables]
    return [way for (way,) in search.rank(tables, lines)]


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
    parser.add_argument("--rounds", type=int, help=f"of {_TABLES * _ROLLS} rolls")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--output", type=Path, help="instead of replacing the package's weights")
    options = parser.parse_args()
    knowledge = GAMES[options.game]
    gc.disable()  # Nothing here makes a cycle, and looking for them takes a fifth of the time.
    network = train(knowledge, options.rounds or knowledge.course.rounds, options.seed)
    network.save(options.output or knowledge.weights)


if __name__ == "__main__":
    main()
