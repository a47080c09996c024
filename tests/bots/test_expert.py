"""The expert's search, its advice and its training."""

from random import Random

import numpy as np
import pytest

from dicehall_bots import Level, plan, suggest
from dicehall_bots._expert import learning, training
from dicehall_bots._expert.games import GAMES
from dicehall_bots._expert.network import Network
from dicehall_bots._expert.search import Search
from dicehall_rules import ludo, trictrac
from tests.bots.test_plan import play_out

KNOWLEDGE = pytest.mark.parametrize("knowledge", GAMES.values(), ids=lambda each: each.name)


def after(position, moves):
    for move in moves:
        position = position.move(move)
    return position


def every_end(position):
    layer, ends = {position}, set()
    while layer:
        grown = {each.move(move) for each in layer for move in each.moves}
        layer = {each for each in grown if each.moves}
        ends |= grown - layer
    return ends


def ludo_endgame(rng):
    rules = ludo.Rules(2, dice_count=4, require_kill_to_ascend=rng.random() < 0.3)
    own = [rng.choice((49, 50, 51, 52, 53, 54, 55, 56, 56)) for _ in range(3)]
    position = ludo.set_up(rules, progress=[*own, 52, 35, 30, 30, -1], kills=[rng.randrange(2), 0])
    return position.roll(rng.choices(range(1, 7), k=4))


def trictrac_endgame(rng):
    dice = rng.choice([(1, 2), (1, 2), (3, 4), (2, 2), (5, 5), (1, 6)])
    # Checkers that the steps could just about take off, one or two steps each.
    steps = list(trictrac.Position.parse(f"w15/w15 dice={dice[0]},{dice[1]}").steps)
    rng.shuffle(steps)
    points = []
    while steps:
        way = sum(steps.pop() for _ in range(min(len(steps), rng.choice((1, 1, 2)))))
        points.append(min(24, 25 - way + (rng.random() < 0.1)))
    own = ",".join(f"{point}x{points.count(point)}" for point in sorted(set(points)))
    return trictrac.Position.parse(f"{own},f{15 - len(points)}/18x15").roll(dice)


@pytest.mark.parametrize("endgame", [ludo_endgame, trictrac_endgame])
def test_no_level_misses_a_win_on_the_spot(endgame):
    rng, outcomes = Random(1), []
    for _ in range(150):
        if not (position := endgame(rng)).moves:
            continue
        can_win = any(end.winner == 0 for end in every_end(position))
        outcomes.append(can_win)
        for level in Level:
            best = suggest(position, level, rng)[0]
            assert (after(position, best.moves).winner == 0) == can_win, str(position)
        assert best.win_probability == 1 or not can_win
    assert min(outcomes.count(True), outcomes.count(False)) >= 5


@KNOWLEDGE
def test_a_wide_search_finds_each_different_end_once(knowledge):
    rng = Random(2)
    search = Search(knowledge, knowledge.network(), width=10**6)
    for _ in range(25):
        position = play_out(
            knowledge.course.practice_game(rng), [Level.CASUAL] * 6, rng, most_rolls=25
        )
        if position.ending:
            continue
        position = position.roll(rng.choices(range(2, 7), k=position.rules.dice_count))
        if position.moves:
            (ways,) = search.ways([position])
            assert all(after(position, line.moves) == line.end for line, _ in ways)
            found = sorted(knowledge.identity(line.end) for line, _ in ways)
            assert found == sorted(set(map(knowledge.identity, every_end(position))))


def test_the_largest_roll_is_searched_within_a_bound():
    spread = trictrac.Position.parse("7,8,9,10,11,12,13,14,15,16,17x2,18x3/19x15 dice=1,2")
    knowledge, seen = GAMES["trictrac"], []
    counting = knowledge._replace(identity=lambda end: seen.append(end) or end.sides)
    Search(counting, knowledge.network(), knowledge.width).ways([spread])
    assert len(seen) <= 8 * 16 * knowledge.width


def test_suggestions_are_different_and_come_best_first():
    position = trictrac.Position.parse("7,8,9x3,12x10/8x5,9x10 dice=3,4")
    suggestions = suggest(position, Level.EXPERT, Random(0))
    chances = [each.win_probability for each in suggestions]
    assert len({after(position, each.moves) for each in suggestions}) == len(suggestions) == 10
    assert chances == sorted(chances, reverse=True)
    assert 0 < chances[-1] < chances[0] < 1
    assert plan(position, Level.EXPERT, Random(0)) == suggestions[0].moves


@pytest.mark.parametrize(
    ("position", "least", "most"),
    [
        (ludo.set_up(ludo.Rules(4)), 0.2, 0.32),
        (ludo.set_up(ludo.Rules(4)).leave(1).leave(3), 0.43, 0.58),
        (ludo.Position.parse("56,56,56,53/-,-,-,3"), 0.95, 1),
        (ludo.Position.parse("-,-,-,3/56,56,56,53"), 0, 0.05),
        (trictrac.set_up(trictrac.Rules()), 0.42, 0.6),
        (trictrac.Position.parse("23,24,f13/8x5,9x10"), 0.95, 1),
    ],
    ids=str,
)
def test_with_a_roll_due_there_is_only_a_chance(position, least, most):
    ((moves, chance),) = suggest(position, Level.EXPERT, Random(0))
    assert moves == ()
    assert least <= chance <= most


def test_once_first_place_is_taken_the_expert_races_for_second():
    rules = ludo.Rules(3, dice_count=2, play_for_places=True)
    position = ludo.set_up(rules, progress=[56, 56, 56, 55, 56, 56, 54, 53, 9, 9, 9, 9])
    position = position.roll([1])
    position = position.move(position.moves[0]).roll([2, 3])
    suggestions = suggest(position, Level.EXPERT, Random(0))
    assert after(position, suggestions[0].moves).places == (1, 2, 0)
    assert {each.win_probability for each in suggestions} == {0}


@KNOWLEDGE
def test_the_gradients_are_those_of_the_cross_entropy(knowledge):
    rng, draws = Random(3), np.random.default_rng(3)
    games = [
        play_out(knowledge.course.practice_game(rng), [Level.RANDOM] * 6, rng, 30) for _ in range(8)
    ]
    games = [game for game in games if not game.ending]
    features = knowledge.features(games).astype(np.float64)
    network = Network(
        [
            each.astype(np.float64)
            for each in learning.untrained(features.shape[-1], None, draws).layers
        ],
        knowledge.partners,
    )
    targets = np.eye(features.shape[1])[[0] * len(games)]

    def loss():
        return -np.log(network.chances(features)[:, 0]).mean()

    slopes = learning.gradients(network, features, targets)
    for layer, slope in zip(network.layers, slopes, strict=True):
        before, nudge = loss(), draws.normal(0, 1e-7, layer.shape)
        layer += nudge
        assert loss() - before == pytest.approx((slope * nudge).sum(), rel=1e-2)


@KNOWLEDGE
def test_training_repeats_with_its_seed_and_makes_weights_like_the_shipped(knowledge, monkeypatch):
    for name, small in {"_ROLLS": 8, "_BATCHES": 2}.items():
        monkeypatch.setattr(training, name, small)
    knowledge = knowledge._replace(course=knowledge.course._replace(casual_rounds=1, tables=4))
    first, again, other = (training.train(knowledge, 2, seed).layers for seed in (1, 1, 2))
    assert all(map(np.array_equal, first, again))
    assert not np.array_equal(first[0], other[0])
    shipped = Network.load(knowledge.weights).layers
    assert [layer.shape for layer in first] == [layer.shape for layer in shipped]
    assert knowledge.weights.stat().st_size < 100_000


@pytest.mark.parametrize(
    ("opening", "games", "share"),
    [
        (ludo.set_up(ludo.Rules(2, dice_count=3)), 30, 0.6),
        (trictrac.set_up(trictrac.Rules(all_home_to_bear_off=True)), 12, 0.6),
    ],
    ids=["ludo", "trictrac"],
)
def test_expert_beats_casual(opening, games, share):
    """Under rules that leave much to skill, so that a few games can tell."""
    rng, seatings = Random(1), ([Level.EXPERT, Level.CASUAL], [Level.CASUAL, Level.EXPERT])
    wins = sum(play_out(opening, seatings[n % 2], rng).winner == n % 2 for n in range(games))
    assert wins > share * games


@pytest.mark.parametrize("level", Level)
def test_a_game_with_no_network_has_casual_for_its_expert(monkeypatch, level):
    monkeypatch.delitem(GAMES, "trictrac")
    position = trictrac.set_up(trictrac.Rules()).roll([1, 2])
    moves = plan(position, Level.CASUAL if level is Level.EXPERT else level, Random(0))
    assert plan(position, level, Random(0)) == moves
    assert suggest(position, level, Random(0)) == ((moves, None),)
