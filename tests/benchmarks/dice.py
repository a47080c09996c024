"""Statistical checks of the service's dice. Each gives a p-value."""

import random

import numpy as np
import scipy  # It loads `stats`, which takes seconds, only when that is first used.

from dicehall_server.domain import dice
from tests.benchmarks.bench import report

_ROLLS, _ROLLS_PER_SEED = 10_000_000, 1000


def draw(rolls, rng, *, with_entropy):
    """Rolls of two dice, as games would get them: each game has its own seed and chain."""
    drawn = bytearray()
    for _ in range(rolls // _ROLLS_PER_SEED):
        seed = rng.randbytes(dice.SEED_BYTES)
        chain = dice.commitment(seed)
        for _ in range(_ROLLS_PER_SEED):
            entropy = rng.randbytes(16).hex() if with_entropy else ""
            drawn += bytes(dice.roll(seed, chain, entropy, 2))
            chain = dice.extend(chain, entropy)
    return np.frombuffer(drawn, np.uint8).reshape(-1, 2)


def p_values(rolls):
    """`rolls` has a row for each roll of two dice."""
    first, second = rolls.T.astype(np.int64) - 1
    return {
        "faces": _uniformity(np.concatenate([first, second]), 6),
        "pairs within a roll": _uniformity(6 * first + second, 36),
        "pairs of rolls in a row": _uniformity(6 * first[:-1:2] + first[1::2], 36),
        "serial correlation": scipy.stats.pearsonr(first[:-1], first[1:]).pvalue,
        "runs of high and low": _runs(first >= 3),
    }


def _uniformity(values, count):
    return scipy.stats.chisquare(np.bincount(values, minlength=count)).pvalue


def _runs(is_high):
    """The Wald-Wolfowitz test."""
    count, high = len(is_high), int(is_high.sum())
    runs = 1 + np.count_nonzero(is_high[1:] != is_high[:-1])
    mean = 1 + 2 * high * (count - high) / count
    deviation = ((mean - 1) * (mean - 2) / (count - 1)) ** 0.5
    return 2 * scipy.stats.norm.sf(abs(runs - mean) / deviation)


async def measure(_bench):
    rng = random.Random(1)
    for name, with_entropy in ("no entropy", False), ("players' entropy", True):
        for check, p_value in p_values(draw(_ROLLS // 2, rng, with_entropy=with_entropy)).items():
            report(f"{name}: {check}", [p_value], "(p-value)")
