"""Describes positions of the modes: the usual features, and then the partner, hunt and scores."""

from collections.abc import Sequence
from functools import cache
from itertools import compress

import numpy as np

from dicehall_rules.ludo import Position, Rules

from .._expert.network import Floats
from . import board
from .features import GOAL, LAST_ON_RING, Array, Overview, overview

PARTNERS = -1  # The feature that says whether seats play in pairs.
_TURNS_TO_FINISH = 40  # Scores matter little while many more than so many turns are left.


def mode_features(positions: Sequence[Position]) -> Floats:
    return np.concatenate(_with_modes(positions, overview(positions))).T.copy()


def board_features(positions: Sequence[Position]) -> Floats:
    """For the other boards: the features of the modes, and then what only those boards have.

    Every table is padded with seats that do not play, to as many as its game can have.
    """
    arms = np.array([position.rules.board.arms for position in positions])
    parts = {
        size: _on_one_board(list(compress(positions, arms == size))) for size in set(arms.tolist())
    }
    seats = 4 if positions[0].rules.variant == "maedn" else 6
    found = np.zeros((len(positions), seats, parts[arms[0]].shape[-1]), np.float32)
    for size, part in parts.items():
        found[arms == size, :size] = part
    return found


def _on_one_board(positions: Sequence[Position]) -> Floats:
    seen = overview(positions)
    at_stake = np.zeros_like(seen.race)
    for index, position in enumerate(positions):
        if (token_id := board.at_stake_on_a_six(position)) is not None:
            at_stake[token_id // 4, index] = (position.progress[token_id] + 15) / 32
    rules = np.array([(each.rules.three_tries, each.rules.bounce_back) for each in positions]).T
    in_yard, arrived = seen.progress == board.YARD, seen.progress == GOAL
    all_out, stuck = ~in_yard.any(axis=1), (in_yard | arrived).all(axis=1)
    columns = [
        at_stake,
        all_out,
        all_out * seen.race / 3,
        stuck,
        stuck * rules[0],
        in_yard.sum(axis=1) * rules[0] / 2,
        ((seen.progress > LAST_ON_RING) & ~arrived).sum(axis=1) * rules[1],
        seen.race * (seen.playing.sum(axis=0) - 4) / 6,
    ]
    return np.concatenate([*_with_modes(positions, seen), np.array(columns, np.float32)]).T


def _with_modes(positions: Sequence[Position], seen: Overview) -> list[Floats]:
    rules = np.array([_mode_rules(position.rules) for position in positions], np.float32).T
    partners, round_rule, shortened = rules[-1], rules[0], rules[1]
    goes_round = round_rule * seen.needs_kill
    zones = [seen.progress[:, 3] > at for at in (25, 38, 44, LAST_ON_RING)]
    columns = [
        *(partners * each for each in _partner(seen)),
        *(goes_round * each for each in _hunt(seen)),
        *(shortened * each for each in _sprint(seen)),
        *(shortened * (1 - goes_round) * zone for zone in zones),
        *_scoring(positions, seen),
        *np.repeat(rules[:, None], len(seen.race), axis=1),
    ]
    return [seen.usual, np.array(columns, np.float32)]


@cache
def _mode_rules(rules: Rules) -> tuple[float, ...]:
    return (
        rules.kill_to_enter_home,
        (4 - rules.tokens_to_win) / 3,
        rules.tokens_to_win == 1,
        rules.killed_to_start,
        rules.partners,
    )


def _partner(seen: Overview) -> list[Array]:
    race, danger = seen.race, seen.danger.sum(axis=1)
    lead = race - _opposite(race)
    enemies = race.sum(axis=0) - race - _opposite(race)
    finished = seen.progress[:, 0] == GOAL
    return [
        race / 3,
        np.maximum(lead, 0) / 2,
        np.maximum(-lead, 0) / 2,
        enemies / 6,
        danger,
        danger * np.tanh(lead),
        seen.prey.sum(axis=1),
        finished,
        _opposite(finished),
    ]


def _opposite(by_seat: Array) -> Array:
    return np.roll(by_seat, 2, axis=0)


def _hunt(seen: Overview) -> list[Array]:
    return [
        np.ones_like(seen.race),
        seen.race / 3,
        seen.prey.sum(axis=1),
        seen.far_prey.sum(axis=1),
        seen.danger.sum(axis=1),
        (seen.progress > board.YARD).sum(axis=1) / 2,
        (seen.progress > 44).sum(axis=1),
    ]


def _sprint(seen: Overview) -> list[Array]:
    """The leading tokens decide a game that needs fewer than four."""
    leader = seen.progress[:, 3] / 32
    return [
        leader,
        leader**2 / 2,
        seen.progress[:, 2] / 32,
        seen.danger[:, 3],
        seen.danger[:, 2],
        seen.far_danger[:, 3],
        seen.prize.max(axis=1),
    ]


def _scoring(positions: Sequence[Position], seen: Overview) -> list[Array]:
    """All are 0 without a turn limit. Points are scaled by how far the scores may yet move."""
    size = len(seen.race)
    table = np.array([_standing(position, size) for position in positions], np.float32).T
    scores, turns, (goal_bonus, kill_bonus, limited) = table[:size], table[size:-3], table[-3:]
    most = turns.max(axis=0)
    urgency = limited * np.exp(-((most / _TURNS_TO_FINISH) ** 2))
    scale = urgency / (8 * np.sqrt(most + 0.25))

    expected = scores + 4 * turns * seen.playing
    second, first = np.sort(np.where(seen.playing, expected, 0), axis=0)[-2:]
    lead = expected - np.where(expected == first, second, first)
    mean = (expected * seen.playing).sum(axis=0) / np.maximum(seen.playing.sum(axis=0), 1)
    to_go = positions[0].rules.board.goal - seen.travelled
    # Roughly how likely each token is to earn the goal bonus in time.
    arrives = (to_go > 0) * np.clip((3 * turns[:, None] + 3 - to_go) / (3 * most + 12), 0, 1)
    points = [
        lead,
        expected - mean,
        goal_bonus * arrives[:, 3],
        goal_bonus * arrives.sum(axis=1) / 2,
        16 * seen.danger.sum(axis=1),
        8 * seen.far_danger.sum(axis=1),
        16 * seen.prize.max(axis=1) * (turns > 0),
        kill_bonus * seen.prey.sum(axis=1) * (turns > 0) / 3,
    ]
    return [
        *(np.arcsinh(scale * each) for each in points),
        urgency * np.ones_like(scores),
        urgency * seen.race / 3,
        limited / (1 + turns),
        limited * (turns == 0),
    ]


def _standing(position: Position, size: int) -> tuple[int, ...]:
    """Pads every table to a seat for each arm."""
    points, turns = position.rules.points, position.turns_left
    if not (points and turns):
        return (0,) * (2 * size + 3)
    absent = (0,) * (size - len(turns))
    return (*position.scores, *absent, *turns, *absent, points.goal_bonus, points.kill_bonus, 1)
