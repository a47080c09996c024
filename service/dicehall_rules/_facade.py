"""What both games' ludo.js-style interfaces share: rolls, history, and a game's common calls."""

import secrets
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, ClassVar, Generic, TypeVar

from . import _checks
from ._errors import RulesError, game_over, impossible
from ._interface import Position

A = TypeVar("A")
P = TypeVar("P", bound=Position)


class ActionType(StrEnum):
    """What the player on turn must do."""

    DICE_ROLL = "dice roll"
    TOKEN_ACTION = "token action"


@dataclass(frozen=True, slots=True)
class DiceRoll:
    """A player's roll."""

    type: ClassVar[ActionType] = ActionType.DICE_ROLL
    rolled: tuple[int, ...]
    player_id: int


def roll_die(sides: int = 6) -> int:
    """Roll a fair die, from 1 to `sides`."""
    return secrets.randbelow(_checks.integer("sides", sides, 1)) + 1


class History(Generic[A]):
    """An immutable list of actions. A longer one points at the shorter instead of copying it."""

    __slots__ = ("_earlier", "_latest")

    def __init__(self, latest: Iterable[A] = (), earlier: "History[A] | None" = None) -> None:
        self._latest = tuple(latest)
        self._earlier = earlier

    def then(self, action: A) -> "History[A]":
        return History((action,), self)

    def actions(self) -> tuple[A, ...]:
        backward: list[A] = []
        link: History[A] | None = self
        while link is not None:
            backward += reversed(link._latest)
            link = link._earlier
        return tuple(reversed(backward))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, History) and self.actions() == other.actions()

    def __hash__(self) -> int:
        return hash(self.actions())

    def __reduce__(self) -> tuple[object, ...]:
        # Flat, or pickling and copying a long game would pass the recursion limit.
        return History, (self.actions(),)


@dataclass(frozen=True, repr=False)
class BaseGame(Generic[P, A]):
    """A position with the actions that led to it."""

    position: P
    _history: History[DiceRoll | A]
    _player_turn: int  # Unlike the position's turn, it outlasts the game, as in ludo.js.

    def __repr__(self) -> str:
        return f"<Game {self.position}>"

    @property
    def finished(self) -> bool:
        """Whether the game is over. After a stalemate it is, with no winner."""
        return self.position.turn is None

    def next_action_type(self) -> ActionType | None:
        """Return what is due, or None once the game is over."""
        if self.finished:
            return None
        return ActionType.TOKEN_ACTION if self.position.moves else ActionType.DICE_ROLL

    def roll_dice(self, dice: Sequence[int]) -> DiceRoll:
        """Make the action in which the player on turn rolls these values. `update` applies it."""
        return DiceRoll(_checks.integers("dice", dice, 1, 6), self._player_turn)

    def _after_roll(self, roll: DiceRoll) -> P:
        seat = self.position.turn
        if seat is None:
            raise game_over()
        after = self.position.roll(roll.rolled)
        if _checks.integer("player_id", roll.player_id) != seat:
            raise impossible(f"seat {seat} is on turn, not seat {roll.player_id}", self.position)
        return after


def write_roll(roll: DiceRoll) -> dict[str, Any]:
    return {"type": roll.type.value, "rolled": list(roll.rolled), "playerId": roll.player_id}


def write_action_type(due: ActionType | None) -> str:
    """Spell what is due as ludo.js does, where a finished game still waits for a roll."""
    return (due or ActionType.DICE_ROLL).value


def read_action_type(name: str, value: object) -> ActionType:
    if not isinstance(value, str) or value not in tuple(ActionType):
        raise _checks.refusal(name, '"dice roll" or "token action"', value)
    return ActionType(value)


def read_actions(
    value: object, read_move: Callable[[str, Mapping[str, Any]], A]
) -> list[DiceRoll | A]:
    """Read a saved history. Only its shape is checked: the saved board is what counts."""
    actions: list[DiceRoll | A] = []
    for index, item in enumerate(_checks.items("actions", value)):
        name = f"actions[{index}]"
        saved = _checks.record(name, item)
        if read_action_type(f"{name}.type", saved.get("type")) is ActionType.DICE_ROLL:
            rolled = _checks.integers(f"{name}.rolled", saved.get("rolled"))
            player_id = _checks.integer(f"{name}.playerId", saved.get("playerId"))
            actions.append(DiceRoll(rolled, player_id))
        else:
            actions.append(read_move(name, saved))
    return actions


def write_named(fields: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    """Write (name, value) pairs as an object whose keys are spelled as ludo.js would."""
    return {_json_name(name): _json_value(value) for name, value in fields}


def read_named(name: str, value: object, fields: Iterable[str]) -> dict[str, Any]:
    """Read what `write_named` writes, and refuse a key that is none of these fields."""
    by_key = {_json_name(field): field for field in fields}
    saved = _checks.record(name, value)
    for key in saved:
        if key not in by_key:
            raise _checks.refusal(f"a key of {name}", " or ".join(by_key), key)
    return {by_key[key]: item for key, item in saved.items()}


def _json_name(name: str) -> str:
    first, *rest = name.split("_")
    return first + "".join(word.title() for word in rest)


def _json_value(value: Any) -> Any:
    if hasattr(value, "_asdict"):
        return write_named(value._asdict().items())
    return list(value) if isinstance(value, tuple) else value


def check_winner(saved: object, position: Position) -> None:
    if saved is not None and _checks.integer("winner", saved) != position.winner:
        raise RulesError(f"winner is {saved}, but that seat has not won on this board")
