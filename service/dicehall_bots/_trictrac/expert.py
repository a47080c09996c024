"""Tric-Trac as the expert's search and training see it."""

from collections.abc import Hashable
from pathlib import Path
from random import Random

from dicehall_rules import trictrac

from .._expert.knowledge import Course, Knowledge
from .features import OFF, features


def _identity(position: trictrac.Position) -> Hashable:
    return position.sides


def _may_win(position: trictrac.Position) -> bool:
    assert position.turn is not None
    side = position.sides[position.turn]
    to_go = sum(count * (OFF - at) for at, count in enumerate((side.initial, *side.points)))
    return to_go <= sum(position.steps)


def _practice_game(rng: Random) -> trictrac.Position:
    return trictrac.set_up(trictrac.Rules(all_home_to_bear_off=rng.random() < 0.3))


TRICTRAC = Knowledge(
    name="trictrac",
    covers=lambda position: isinstance(position, trictrac.Position),
    weights=Path(__file__).with_name("weights.npz"),
    features=features,
    identity=_identity,
    may_win=_may_win,
    course=Course(_practice_game, rounds=1800, rate=1e-3, casual_rounds=60),
    width=24,
)
