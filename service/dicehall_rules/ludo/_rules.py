"""The choices a table makes before a game."""

from typing import Any, NamedTuple

from .. import _checks
from .._errors import RulesError

MAX_DICE = 4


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

    @property
    def teams(self) -> tuple[int, ...]:
        """Each seat's team: 0 to 3 for bl, br, tr and tl."""
        return (0, 2) if self.opposite_seats else (0, 1, 2, 3)[: self.player_count]


DEFAULTS = Rules._field_defaults
SWITCHES = tuple(name for name, default in DEFAULTS.items() if default is False)


def chosen(rules: Rules) -> dict[str, object]:
    """Return the rules that differ from their defaults, by name."""
    return {name: value for name in DEFAULTS if (value := getattr(rules, name)) != DEFAULTS[name]}


def checked(rules: Rules) -> Rules:
    """Return the rules as plain values, with `born_on` in its one spelling, or refuse them."""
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
    return Rules(player_count, dice_count, born_on=born_on or DEFAULTS["born_on"], **switches)
