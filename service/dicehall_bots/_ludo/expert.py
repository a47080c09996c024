"""Ludo as the expert's search and training see it."""

from collections.abc import Hashable
from functools import partial
from itertools import compress
from operator import add, not_
from pathlib import Path
from random import Random
from typing import Any, TypeGuard

from dicehall_rules import Position, ludo

from .._expert.knowledge import Course, Knowledge
from . import board
from .board import YARD
from .features import RACE, features
from .mode_features import PARTNERS, board_features, mode_features

_SEAT_MARKS = [1000 * (token_id // 4) for token_id in range(6 * 4)]
_SWITCHES = (
    "require_kill_to_ascend",
    "safe_squares",
    "no_blocks",
    "three_sixes_forfeit",
    "bonus_roll_on_kill",
    "bonus_roll_on_ascend",
)
_BIRTHS = [(6,)] * 6 + [(1, 6)] * 2 + [(1,), (5,), (2, 4, 6), (1, 2, 3, 4, 5, 6)]
_PRESETS = ["classic"] * 3 + ["master"] * 2 + ["quick"] * 3 + ["points"] * 3
_PLAYER_COUNTS = {"maedn": (2, 2, 3, 4, 4, 4), "parchis": (2, 2, 3, 4, 4, 4, 4, 4, 5, 6)}
_TURN_LIMITS = (0, 0, 1, 2, 3, 5, 8, 12, 16, 24, 36, 60)


def _is_mode(rules: ludo.Rules) -> bool:
    """`start_on_board` and `points` without a limit change nothing about the play from here."""
    return bool(
        rules.partners
        or rules.tokens_to_win < 4
        or rules.killed_to_start
        or rules.kill_to_enter_home
        or (rules.points and rules.points.turn_limit)
    )


def _is_standard(position: Position) -> TypeGuard[ludo.Position]:
    return isinstance(position, ludo.Position) and position.rules.board == ludo.STANDARD_BOARD


def _covers_board(name: str, position: Position) -> bool:
    if not isinstance(position, ludo.Position):
        return False
    return position.rules.board.name == name and position.rules.board != ludo.STANDARD_BOARD


def _covers_plain(position: Position) -> bool:
    return _is_standard(position) and not _is_mode(position.rules)


def _covers_mode(position: Position) -> bool:
    return _is_standard(position) and _is_mode(position.rules)


def _identity(position: ludo.Position) -> Hashable:
    # A seat's tokens are all alike, and so are equal dice.
    return (*sorted(map(add, position.progress, _SEAT_MARKS)), *sorted(_unused(position)))


def _identity_in_parchis(position: ludo.Position) -> Hashable:
    """It also matters where the token stands that a third 6 would send back."""
    moved = position.last_moved
    return _identity(position), YARD if moved is None else position.progress[moved]


def _may_win(position: ludo.Position) -> bool:
    assert position.turn is not None
    rules = position.rules
    if _turns_to_end(position) is not None:
        return True
    # Under `points` a stalemate has winners too, and its tokens stop one short of the goal.
    goal = rules.board.first_goal - bool(rules.points)
    own = [board.travelled(rules.board, at) for at in board.tokens(position, position.turn)]
    to_go = sorted(goal - at for at in own)[: rules.tokens_to_win]
    return sum(to_go) <= sum(_unused(position))


def _may_win_in_parchis(position: ludo.Position) -> bool:
    """Further moves can take a token any distance, but a roll brings at most one out."""
    assert position.turn is not None
    return board.tokens(position, position.turn).count(YARD) <= 1


def _turns_to_end(position: ludo.Position) -> int | None:
    """How many turns the game has left at most, once the last round is near."""
    turns = [left for seat, left in enumerate(position.turns_left) if position.is_playing(seat)]
    return sum(turns) if turns and min(turns) <= 1 else None


def _ends_soon(position: ludo.Position) -> bool:
    turns = _turns_to_end(position)
    return turns is not None and turns <= 4


def _unused(position: ludo.Position) -> list[int]:
    return list(compress(position.dice, map(not_, position.used)))


def _practice_game(rng: Random) -> ludo.Position:
    players = rng.choice((2, 2, 3, 4, 4, 4))
    if rng.random() < 0.45:
        return ludo.set_up(ludo.Rules(players))
    rules = ludo.Rules(
        players,
        dice_count=rng.choice((1, 1, 1, 1, 1, 2, 2, 3, 4)),
        born_on=rng.choice(_BIRTHS),
        opposite_seats=players == 2 and rng.random() < 0.5,
    )
    switches: dict[str, Any] = {name: rng.random() < 0.35 for name in _SWITCHES}
    return ludo.set_up(rules._replace(**switches))


def _practice_mode(rng: Random) -> ludo.Position:
    """Mostly a preset as it comes, and otherwise with some of its rules changed."""
    name = rng.choice(_PRESETS)
    partners = name == "classic" or rng.random() < 0.15
    rules = ludo.preset(name, 4 if partners else rng.choice((2, 3, 4, 4, 4, 4)), partners=partners)
    return _varied(rules, rng)


def _practice_large(rng: Random) -> ludo.Position:
    name, players = rng.choice(["classic"] * 4 + [None, *_PRESETS]), rng.choice((5, 6, 6))
    rules = ludo.preset(name, players) if name else ludo.Rules(players)
    position = _varied(rules, rng)
    bounces = rng.random() < 0.15 and not position.rules.require_kill_to_ascend
    return ludo.set_up(position.rules._replace(bounce_back=bounces))


def _practice_variant(name: str, rng: Random) -> ludo.Position:
    rules = ludo.Rules(
        rng.choice(_PLAYER_COUNTS[name]),
        variant=name,
        start_on_board=rng.choice((0, 0, 1)),
        three_tries=name == "maedn" and rng.random() < 0.25,
    )
    return ludo.set_up(rules)


def _varied(rules: ludo.Rules, rng: Random) -> ludo.Position:
    if rules.points:
        goal_bonus, kill_bonus = rng.choice((56, 56, 56, 0, 100)), rng.choice((0, 0, 7, 20, 50))
        rules = rules._replace(points=ludo.Points(goal_bonus, kill_bonus, rng.choice(_TURN_LIMITS)))
    if rng.random() < 0.25:
        switches: dict[str, Any] = {switch: rng.random() < 0.4 for switch in _SWITCHES}
        rules = rules._replace(
            **switches,
            dice_count=rng.choice((1, 1, 1, 1, 2, 2, 3, 4)),
            born_on=rng.choice(_BIRTHS),
            start_on_board=rng.randrange(5),
            killed_to_start=switches["safe_squares"] and rng.random() < 0.4,
            tokens_to_win=4 if rules.points else rng.randint(1, 4),
            kill_to_enter_home=not rules.points and rng.random() < 0.4,
        )
    return ludo.set_up(rules)


LUDO = Knowledge(
    name="ludo",
    covers=_covers_plain,
    weights=Path(__file__).with_name("weights.npz"),
    features=features,
    identity=_identity,
    may_win=_may_win,
    course=Course(_practice_game, rounds=3000, rate=5e-4, first_guess=RACE),
    width=24,
)

LUDO_MODES = LUDO._replace(
    name="ludo-modes",
    covers=_covers_mode,
    weights=Path(__file__).with_name("mode_weights.npz"),
    features=mode_features,
    course=Course(_practice_mode, rounds=400, rate=5e-4, start_from=LUDO.weights),
    partners=PARTNERS,
    ends_soon=_ends_soon,
)


# A short course will do, since it goes on from what was learned on the standard board.
_SHORT_COURSE = Course(
    _practice_large,
    rounds=50,
    rate=5e-4,
    start_from=LUDO_MODES.weights,
    tables=48,
    lambdas=(0.98, 0.94),
    memory=12,
    without_luck=True,
)


def _other_board(name: str, board_name: str, **course: Any) -> Knowledge:
    return LUDO._replace(
        name=name,
        covers=partial(_covers_board, board_name),
        weights=Path(__file__).with_name(f"{name.removeprefix('ludo-')}_weights.npz"),
        features=board_features,
        course=_SHORT_COURSE._replace(**course),
        ends_soon=_ends_soon,
        settles_close_calls=False,
    )


LUDO_LARGE = _other_board("ludo-large", "ludo", rounds=200, rate=2e-4)
MAEDN = _other_board(
    "maedn", "maedn", rounds=400, practice_game=partial(_practice_variant, "maedn")
)
PARCHIS = _other_board(
    "parchis", "parchis", practice_game=partial(_practice_variant, "parchis")
)._replace(identity=_identity_in_parchis, may_win=_may_win_in_parchis)
