"""The benchmark's checks pass the service's dice, and fail dice that are 1% unfair."""

import random

import numpy as np

from tests.benchmarks.dice import draw, p_values

SHAPE = 5_000_000, 2  # As many as in each half of the benchmark.


def failed(rolls):
    return {check for check, p_value in p_values(rolls).items() if p_value < 0.001}


def test_the_services_dice_pass():
    assert failed(draw(50_000, random.Random(1), with_entropy=True)) == set()


def test_a_die_whose_six_is_one_percent_likelier_fails():
    odds = np.array([1, 1, 1, 1, 1, 1.01])
    rolls = np.random.default_rng(1).choice(range(1, 7), SHAPE, p=odds / odds.sum())
    assert {"faces", "pairs within a roll"} <= failed(rolls)


def test_a_die_that_repeats_itself_once_in_a_hundred_rolls_fails():
    rng = np.random.default_rng(1)
    rolls = rng.integers(1, 7, SHAPE)
    repeats = np.flatnonzero(rng.random(len(rolls)) < 0.01)
    rolls[repeats, 0] = rolls[repeats - 1, 0]
    assert failed(rolls) == {
        "pairs of rolls in a row",
        "serial correlation",
        "runs of high and low",
    }
