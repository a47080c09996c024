"""A game's state, and its JSON in both directions."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from .. import _checks
from .._errors import RulesError
from .._facade import (
    ActionType,
    DiceRoll,
    check_winner,
    read_action_type,
    read_actions,
    read_named,
    write_action_type,
    write_named,
    write_roll,
)
from ._board import OFF, POINTS, Rules, Side
from ._moves import Move
from ._position import Position, set_up

EXTRA_RULES = Rules._fields[1:]
"""The house rules that have no field of their own in a state."""


@dataclass(frozen=True, slots=True)
class GameState:
    """All that `continue_game` needs."""

    sides: tuple[Side, ...]  # White, then black.
    next_action_type: ActionType | None
    actions: tuple[DiceRoll | Move, ...]
    player_turn: int
    dice: tuple[int, ...]  # The roll being played.
    steps: tuple[int, ...]  # What is left of it.
    all_home_to_bear_off: bool
    winner: int | None
    house_rules: tuple[tuple[str, Any], ...] = ()  # The others that are set, as (name, value).

    def to_json(self) -> dict[str, Any]:
        """Return the state ready for `json.dumps`, spelled in the manner of ludo.js."""
        return {
            "sides": [side._asdict() | {"points": list(side.points)} for side in self.sides],
            "nextActionType": write_action_type(self.next_action_type),
            "actions": [_write_action(action) for action in self.actions],
            "playerTurn": self.player_turn,
            "dice": list(self.dice),
            "steps": list(self.steps),
            "allHomeToBearOff": self.all_home_to_bear_off,
            **({} if self.winner is None else {"winner": self.winner}),
            **({"houseRules": write_named(self.house_rules)} if self.house_rules else {}),
        }


def read_save(value: object) -> tuple[Position, list[DiceRoll | Move], int]:
    """Return a save's position, its history and its `playerTurn`."""
    save = _checks.record("a saved state", value)
    turn = _checks.integer("playerTurn", save.get("playerTurn"), 0, 1)
    sides = enumerate(_checks.items("sides", save.get("sides"), 2))
    options = read_named("houseRules", save.get("houseRules", {}), EXTRA_RULES)
    position = set_up(
        Rules(_checks.flag("allHomeToBearOff", save.get("allHomeToBearOff", False)), **options),
        sides=[_read_side(f"sides[{seat}]", side) for seat, side in sides],
        turn=turn,
        dice=save.get("dice", ()),
        steps=save.get("steps", ()),
    )
    check_winner(save.get("winner"), position)
    due = read_action_type("nextActionType", save.get("nextActionType"))
    if (due is ActionType.TOKEN_ACTION) != bool(position.moves):
        raise RulesError(f'nextActionType is "{due}", which dice and steps contradict')
    return position, read_actions(save.get("actions"), _read_move), turn


def _write_action(action: DiceRoll | Move) -> dict[str, Any]:
    if isinstance(action, DiceRoll):
        return write_roll(action)
    return {
        "type": ActionType.TOKEN_ACTION.value,
        "fromPoint": action.from_point,
        "toPoint": action.to_point,
        "hit": action.hit,
    }


def _read_side(name: str, value: object) -> Side:
    saved = _checks.record(name, value)
    return Side._make(map(saved.get, Side._fields))  # `set_up` checks the counts.


def _read_move(name: str, saved: Mapping[str, Any]) -> Move:
    return Move(
        _checks.integer(f"{name}.fromPoint", saved.get("fromPoint"), 0, POINTS),
        _checks.integer(f"{name}.toPoint", saved.get("toPoint"), 0, OFF),
        _checks.flag(f"{name}.hit", saved.get("hit")),
    )
