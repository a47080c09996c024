"""An interface shaped like that of ludo.js, as a thin layer over positions."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from .. import _checks
from .._facade import BaseGame, DiceRoll, History
from ._board import Rules
from ._moves import Move
from ._position import Position, set_up
from ._state import EXTRA_RULES, GameState, read_save


@dataclass(frozen=True, repr=False)
class Game(BaseGame[Position, Move]):
    """An immutable game of Tric-Trac. Make one with `create_game` or `continue_game`."""

    def get_state(self) -> GameState:
        rules = self.position.rules
        return GameState(
            sides=self.position.sides,
            next_action_type=self.next_action_type(),
            actions=self._history.actions(),
            player_turn=self._player_turn,
            dice=self.position.dice,
            steps=self.position.steps,
            all_home_to_bear_off=rules.all_home_to_bear_off,
            winner=self.position.winner,
            house_rules=tuple((name, True) for name in EXTRA_RULES if getattr(rules, name)),
        )

    def get_possible_actions(self) -> tuple[Move, ...]:
        """List the moves of the next step, with `PASS` last if it is legal."""
        return self.position.moves

    def update(self, action: DiceRoll | Move) -> "Game":
        """Return the game after an action. A move's `hit` is worked out, not read."""
        if isinstance(action, DiceRoll):
            after, action = self._after_roll(action), self.roll_dice(action.rolled)
        elif isinstance(action, Move):
            action = self.position.find_move(action.from_point, action.to_point)
            after = self.position.move(action)
        else:
            raise _checks.refusal("action", "a DiceRoll or a Move", action)
        turn = 1 - self._player_turn if after.turn is None else after.turn
        return Game(after, self._history.then(action), turn)


def create_game(
    all_home_to_bear_off: bool = False,
    *,
    opposite_doubles: bool = False,
    roll_again: bool = False,
    enter_all_first: bool = False,
) -> Game:
    """Start a game under any house rules, with white to roll."""
    rules = Rules(all_home_to_bear_off, opposite_doubles, roll_again, enter_all_first)
    return Game(set_up(rules), History(), 0)


def continue_game(state: GameState | Mapping[str, Any]) -> Game:
    """Resume a game from a state, or from the parsed JSON of one."""
    position, actions, turn = read_save(state.to_json() if isinstance(state, GameState) else state)
    return Game(position, History(actions), turn)
