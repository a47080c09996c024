"""Describes positions of the modes: the usual features, and then the partner, hunt and scores."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from dicehall_rules.ludo import Position, Rules

from .._expert.network import Floats
from . import board
from .features import Array, Overview, overview

PARTNERS = -1  # The feature that says whether seats play in pairs.
_OPPOSITE = [2, 3, 0, 1]
_TURNS_TO_FINISH = 40  # Scores matter little while many more than so many turns are left.


def mode_features(positions: Sequence[Position]) -> Floats:
    seen = overview(positions)
    rules = np.array([_mode_rules(position.rules) for position in positions], np.float32).T
    partners, round_rule, shortened = rules[-1], rules[0], rules[1]
    goes_round = round_rule * seen.needs_kill
    zones = [seen.progress[:, 3] > at for at in (25, 38, 44, board.LAST_ON_RING)]
    columns = [
        *(partners * each for each in _partner(seen)),
        *(goes_round * each for each in _hunt(seen)),
        *(shortened * each for each in _sprint(seen)),
        *(shortened * (1 - goes_round) * zone for zone in zones),
        *_scoring(positions, seen),
        *np.repeat(rules[:, None], 4, axis=1),
    ]
    return np.concatenate([seen.usual, np.array(columns, np.float32)]).T.copy()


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
    lead = race - race[_OPPOSITE]
    enemies = race.sum(axis=0) - race - race[_OPPOSITE]
    finished = seen.progress[:, 0] == board.GOAL
    return [
        race / 3,
        np.maximum(lead, 0) / 2,
        np.maximum(-lead, 0) / 2,
        enemies / 6,
        danger,
        danger * np.tanh(lead),
        seen.prey.sum(axis=1),
        finished,
        finished[_OPPOSITE],
    ]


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
    table = np.array([_standing(position) for position in positions], np.float32).T
    scores, turns, (goal_bonus, kill_bonus, limited) = table[:4], table[4:8], table[8:]
    most = turns.max(axis=0)
    urgency = limited * np.exp(-((most / _TURNS_TO_FINISH) ** 2))
    scale = urgency / (8 * np.sqrt(most + 0.25))

    expected = scores + 4 * turns * seen.playing
    second, first = np.sort(np.where(seen.playing, expected, 0), axis=0)[2:]
    lead = expected - np.where(expected == first, second, first)
    mean = (expected * seen.playing).sum(axis=0) / np.maximum(seen.playing.sum(axis=0), 1)
    to_go = board.GOAL - seen.progress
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


def _standing(position: Position) -> tuple[int, ...]:
    """Pads every table to four seats."""
    points, turns = position.rules.points, board.turns_left(position)
    if not (points and turns):
        return (0,) * 11
    absent = (0,) * (4 - len(turns))
    return (*position.scores, *absent, *turns, *absent, points.goal_bonus, points.kill_bonus, 1)
