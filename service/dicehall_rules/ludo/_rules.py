"""The choices a table makes before a game."""

from typing import Any, NamedTuple

from .. import _checks
from .._errors import RulesError
from ._board import MAX_PLAYERS, STANDARD, TOKENS_PER_SEAT, Board, board_of
from ._coords import TEAM_ARMS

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
    variant: str | None = None  # "maedn" or "parchis".
    three_tries: bool = False
    clockwise_turns: bool = False
    bounce_back: bool = False

    @property
    def board(self) -> Board:
        return board_of(self.variant, self.player_count)

    @property
    def arms(self) -> tuple[int, ...]:
        """Each seat's arm of the board, counted the way that tokens travel."""
        if self.opposite_seats or (self.variant and self.player_count == 2):
            return (0, 2)
        if self.board == STANDARD and not self.clockwise_turns:
            return TEAM_ARMS[: self.player_count]
        return tuple(range(self.player_count))

    @property
    def teams(self) -> tuple[int, ...]:
        """Each seat's team: 0 to 3 for bl, br, tr and tl. On another board it is the seat's arm."""
        return tuple(map(TEAM_ARMS.index, self.arms)) if self.board == STANDARD else self.arms

    @property
    def has_safe_squares(self) -> bool:
        return self.safe_squares or self.variant == "parchis"


class _Variant(NamedTuple):
    most_players: int
    most_on_board: int
    rules: tuple[str, ...]  # It refuses any other.


VARIANTS = {
    "maedn": _Variant(4, 1, ("start_on_board", "three_tries", "play_for_places")),
    "parchis": _Variant(6, 2, ("start_on_board", "play_for_places")),
}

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
    if rules.get("variant"):
        raise RulesError("a preset cannot be combined with a variant")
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
    return rules.board.before_start if rules.kill_to_enter_home else rules.board.goal


def chosen(rules: Rules) -> dict[str, object]:
    """Return the rules that differ from their defaults, by name."""
    return {name: value for name in DEFAULTS if (value := getattr(rules, name)) != DEFAULTS[name]}


def checked(rules: Rules) -> Rules:
    """Return the rules as plain values, each in its one spelling, or refuse them."""
    if not isinstance(rules, Rules):
        raise _checks.refusal("rules", "a ludo.Rules", rules)
    player_count = checked_player_count(rules.player_count, MAX_PLAYERS)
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
        variant=_checked_variant(rules.variant),
        **switches,
    )
    if rules.variant:
        _check_variant(rules, rules.variant)
    _check_combination(rules)
    return rules


def checked_player_count(count: object, most: int) -> int:
    try:
        return _checks.integer("player_count", count, 2, most)
    except RulesError as error:
        raise RulesError(f"Cannot create game with the player count specified: {error}") from None


def _checked_variant(variant: object) -> str | None:
    if variant is None:
        return None
    if not isinstance(variant, str) or variant.lower() not in VARIANTS:
        raise _checks.refusal("variant", " or ".join(VARIANTS), variant)
    return variant.lower()


def _check_variant(rules: Rules, name: str) -> None:
    variant = VARIANTS[name]
    _checks.integer(f"player_count in {name}", rules.player_count, 2, variant.most_players)
    _checks.integer(f"start_on_board in {name}", rules.start_on_board, 0, variant.most_on_board)
    for rule in chosen(rules):
        if rule not in ("variant", *variant.rules):
            raise RulesError(f"variant {name} takes only {', '.join(variant.rules)}, not {rule}")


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
    if rules.three_tries and rules.variant != "maedn":
        raise RulesError("three_tries needs the variant maedn")
    if rules.bounce_back and rules.require_kill_to_ascend:
        raise RulesError("bounce_back cannot be combined with require_kill_to_ascend")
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
