"""The choices a table makes before a game."""

from typing import Any, NamedTuple

from .. import _checks
from .._errors import RulesError
from ._board import BEFORE_START, GOAL, TOKENS_PER_SEAT

MAX_DICE = 4
MAX_POINTS_FIELD = 1000


class Points(NamedTuple):
    """How a game for points is scored, and how many turns each seat has. 0 is no limit."""

    goal_bonus: int = 56
    kill_bonus: int = 0
    turn_limit: int = 0


class Rules(NamedTuple):
    """How many play, and under which house rules. With none set, the game is that of ludo.js."""

    player_count: int
    dice_count: int = 1
    require_kill_to_ascend: bool = False
    safe_squares: bool = False
    no_blocks: bool = False
    three_sixes_forfeit: bool = False
    bonus_roll_on_kill: bool = False
    bonus_roll_on_ascend: bool = False
    born_on: tuple[int, ...] = (6,)
    opposite_seats: bool = False
    play_for_places: bool = False
    partners: bool = False
    tokens_to_win: int = TOKENS_PER_SEAT
    start_on_board: int = 0
    killed_to_start: bool = False
    kill_to_enter_home: bool = False
    points: Points | None = None

    @property
    def teams(self) -> tuple[int, ...]:
        """Each seat's team: 0 to 3 for bl, br, tr and tl."""
        return (0, 2) if self.opposite_seats else (0, 1, 2, 3)[: self.player_count]


DEFAULTS = Rules._field_defaults
SWITCHES = tuple(name for name, default in DEFAULTS.items() if default is False)

_CLASSIC = {
    "safe_squares": True,
    "no_blocks": True,
    "three_sixes_forfeit": True,
    "bonus_roll_on_kill": True,
    "bonus_roll_on_ascend": True,
}
_MASTER = {**_CLASSIC, "kill_to_enter_home": True}
_PRESETS: dict[str, dict[str, Any]] = {
    "classic": _CLASSIC,
    "master": _MASTER,
    "quick": {**_MASTER, "tokens_to_win": 1, "start_on_board": 2},
    "points": {**_CLASSIC, "start_on_board": 4, "killed_to_start": True, "points": Points()},
}


def preset(name: str, player_count: int, **rules: Any) -> Rules:
    """Return the rules that "classic", "master", "quick" or "points" stands for, with any others.

    A value that is given stands, so False turns off a switch of the preset, or its `points`.
    None, and 0 for `tokens_to_win`, count as not given.
    """
    if not isinstance(name, str) or name not in _PRESETS:
        raise _checks.refusal("preset", f"one of {', '.join(_PRESETS)}", name)
    given = {rule: value for rule, value in rules.items() if not _is_unset(rule, value)}
    filled = {**_PRESETS[name], "opposite_seats": player_count == 2, **given}
    return checked(Rules(player_count, **filled))


def _is_unset(name: str, value: object) -> bool:
    if name == "tokens_to_win" and value is not None:
        return _checks.integer(name, value, 0, TOKENS_PER_SEAT) == 0
    return value is None


def turn_limit(rules: Rules) -> int:
    return rules.points.turn_limit if rules.points else 0


def highest_progress(rules: Rules) -> int:
    return BEFORE_START if rules.kill_to_enter_home else GOAL


def chosen(rules: Rules) -> dict[str, object]:
    """Return the rules that differ from their defaults, by name."""
    return {name: value for name in DEFAULTS if (value := getattr(rules, name)) != DEFAULTS[name]}


def checked(rules: Rules) -> Rules:
    """Return the rules as plain values, each in its one spelling, or refuse them."""
    if not isinstance(rules, Rules):
        raise _checks.refusal("rules", "a ludo.Rules", rules)
    try:
        player_count = _checks.integer("player_count", rules.player_count, 2, 4)
    except RulesError as error:
        raise RulesError(f"Cannot create game with the player count specified: {error}") from None
    dice_count = _checks.integer("dice_count", rules.dice_count, 1, MAX_DICE)
    switches: dict[str, Any] = {name: _checks.flag(name, getattr(rules, name)) for name in SWITCHES}
    if switches["opposite_seats"] and player_count != 2:
        raise RulesError(f"opposite_seats needs 2 players, not {player_count}")
    born_on = tuple(sorted(set(_checks.integers("born_on", rules.born_on, 1, 6))))
    tokens_to_win = _checks.integer("tokens_to_win", rules.tokens_to_win, 0, TOKENS_PER_SEAT)
    rules = Rules(
        player_count,
        dice_count,
        born_on=born_on or DEFAULTS["born_on"],
        tokens_to_win=tokens_to_win or TOKENS_PER_SEAT,
        start_on_board=_checks.integer("start_on_board", rules.start_on_board, 0, TOKENS_PER_SEAT),
        points=_checked_points(rules.points),
        **switches,
    )
    _check_combination(rules)
    return rules


def _checked_points(points: object) -> Points | None:
    if points is None or points is False:
        return None
    if not isinstance(points, Points):
        raise _checks.refusal("points", "a ludo.Points", points)
    return Points._make(
        _checks.integer(f"points.{name}", value, 0, MAX_POINTS_FIELD)
        for name, value in points._asdict().items()
    )


def _check_combination(rules: Rules) -> None:
    if rules.partners and rules.player_count != 4:
        raise RulesError(f"partners needs a player_count of 4, not {rules.player_count}")
    if rules.partners and rules.play_for_places:
        raise RulesError("partners cannot be combined with play_for_places")
    if rules.killed_to_start and not rules.safe_squares:
        raise RulesError("killed_to_start needs safe_squares")
    if rules.points and rules.kill_to_enter_home:
        raise RulesError("points cannot be combined with kill_to_enter_home")
    if rules.points and rules.tokens_to_win != TOKENS_PER_SEAT:
        raise RulesError(f"points needs a tokens_to_win of 4, not {rules.tokens_to_win}")
