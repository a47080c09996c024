"""Looking at the rolls that may come next."""

from random import Random

import pytest

from dicehall_bots import Level
from dicehall_bots._expert.advice import search_for
from dicehall_bots._expert.foresight import foresee, reconsider
from dicehall_rules import ludo, trictrac
from tests.bots.test_plan import play_out


class EvenChances:
    def chances(self, features):
        return features[..., 0] / features[..., 0].sum(axis=1, keepdims=True)


@pytest.mark.parametrize(
    ("start", "rolls", "losing"),
    [
        (ludo.Position.parse("56,56,56,3/56,56,56,53").roll([1]), 1, 1 / 6),
        (trictrac.Position.parse("7,f14/24,f14 dice=2,3"), 1, 11 / 36),
        (trictrac.Position.parse("7,f14/19,f14 dice=2,3"), 1, 1 / 36),
        (trictrac.Position.parse("7,f14/24,f14 dice=2,3"), 0, 0),
    ],
    ids=str,
)
def test_each_roll_counts_as_often_as_it_falls(start, rolls, losing):
    search = search_for(start)._replace(network=EvenChances())
    (ways,) = search.ways([start])
    own, other = foresee(search, [start], ways, rolls)[0, :2]
    assert (own, other) == pytest.approx(((1 - losing) / 2, (1 + losing) / 2))


def test_a_second_roll_is_seen_too():
    start = ludo.Position.parse("56,56,56,52/56,56,56,3").roll([1])
    search = search_for(start)._replace(network=EvenChances())
    (ways,) = search.ways([start])
    wins = 5 / 6 * 1 / 6  # The other seat throws no 6, and then a 3 comes.
    assert foresee(search, [start], ways, 2)[0, 0] == pytest.approx((1 + wins) / 2)


def test_only_the_best_few_change_places():
    rng, changed = Random(4), 0
    for _ in range(60):
        position = play_out(ludo.set_up(ludo.Rules(4)), [Level.CASUAL] * 4, rng, most_rolls=150)
        if not (start := position.roll([6])).moves:
            continue
        search = search_for(start)
        (ways,) = search.ways([start])
        again = reconsider(search, start, ways)
        before, after = ([way.line.moves for way in each] for each in (ways, again))
        assert (set(before[:3]), before[3:]) == (set(after[:3]), after[3:])
        chances = [way.chances[start.turn] for way in again]
        assert chances == sorted(chances, reverse=True)
        changed += before[0] != after[0]
    assert changed
