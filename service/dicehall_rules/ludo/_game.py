"""The interface of ludo.js, as a thin layer over positions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from .. import _checks
from .._errors import impossible
from .._facade import BaseGame, DiceRoll, History
from . import _rules
from ._board import STANDARD
from ._position import Position, set_up
from ._rules import Points, Rules, chosen
from ._state import EXTRA_RULES, GameState, TokenAction, action_of, players_of, read_save, token_at


@dataclass(frozen=True, repr=False)
class Game(BaseGame[Position, TokenAction]):
    """An immutable game of Ludo. Make one with `create_game` or `continue_game`."""

    def get_state(self) -> GameState:
        position, rules = self.position, self.position.rules
        return GameState(
            players=players_of(rules),
            tokens=tuple(token_at(rules, *token) for token in enumerate(position.progress)),
            next_action_type=self.next_action_type(),
            actions=self._history.actions(),
            player_turn=self._player_turn,
            kills=position.kills,
            require_kill_to_ascend=rules.require_kill_to_ascend,
            winner=position.winner,
            house_rules=tuple(rule for rule in chosen(rules).items() if rule[0] in EXTRA_RULES),
            placed=position.placed if rules.play_for_places or rules.partners else (),
            turns=position.turns,
        )

    def get_possible_actions(self, dice: int) -> tuple[TokenAction, ...]:
        """List the moves of the die at this index of the roll: none while a roll is due."""
        dice = _checks.integer("dice", dice)
        return tuple(action_of(move) for move in self.position.moves if move.die_index == dice)

    def update(self, action: DiceRoll | TokenAction) -> "Game":
        """Return the game after an action."""
        if isinstance(action, DiceRoll):
            after = self._after_roll(action)
            action = self.roll_dice(action.rolled)  # A copy, in case it holds a list.
        elif isinstance(action, TokenAction):
            move = self.position.find_move(action.token_id, action.dice)
            if type(action.move_to_coord) is not tuple:
                x, y = _checks.integers("move_to_coord", action.move_to_coord, count=2)
                action = replace(action, move_to_coord=(x, y))
            if action != (legal := action_of(move)):
                raise impossible(f"that token and die make another move, {legal}", self.position)
            after, action = self.position.move(move), legal
        else:
            raise _checks.refusal("action", "a DiceRoll or a TokenAction", action)
        turn = self._turn_at_the_end() if after.turn is None else after.turn
        return Game(after, self._history.then(action), turn)

    def _turn_at_the_end(self) -> int:
        """Pass the turn on after the last move, as ludo.js does, unless its roll held a 6."""
        if 6 in self.position.dice:
            return self._player_turn
        return (self._player_turn + 1) % self.position.rules.player_count


def create_game(
    player_count: int,
    require_kill_to_ascend: bool = False,
    *,
    safe_squares: bool | None = None,
    no_blocks: bool | None = None,
    three_sixes_forfeit: bool | None = None,
    bonus_roll_on_kill: bool | None = None,
    bonus_roll_on_ascend: bool | None = None,
    born_on: Sequence[int] = (6,),
    opposite_seats: bool | None = None,
    play_for_places: bool | None = None,
    partners: bool | None = None,
    tokens_to_win: int | None = None,
    start_on_board: int | None = None,
    killed_to_start: bool | None = None,
    kill_to_enter_home: bool | None = None,
    points: Points | Literal[False] | None = None,
    clockwise_turns: bool | None = None,
    bounce_back: bool | None = None,
    preset: str | None = None,
) -> Game:
    """Start a game for two to four players, under any house rules and any preset.

    This interface speaks in the standard board's coordinates. `set_up` plays the other boards.
    """
    _rules.checked_player_count(player_count, STANDARD.arms)
    given: dict[str, Any] = {
        "require_kill_to_ascend": require_kill_to_ascend,
        "safe_squares": safe_squares,
        "no_blocks": no_blocks,
        "three_sixes_forfeit": three_sixes_forfeit,
        "bonus_roll_on_kill": bonus_roll_on_kill,
        "bonus_roll_on_ascend": bonus_roll_on_ascend,
        "born_on": _checks.items("born_on", born_on),
        "opposite_seats": opposite_seats,
        "play_for_places": play_for_places,
        "partners": partners,
        "killed_to_start": killed_to_start,
        "kill_to_enter_home": kill_to_enter_home,
        "points": points,
        "tokens_to_win": tokens_to_win,
        "start_on_board": start_on_board,
        "clockwise_turns": clockwise_turns,
        "bounce_back": bounce_back,
    }
    given = {name: value for name, value in given.items() if value is not None}
    if preset is None:
        rules = Rules(player_count, **given)
    else:
        rules = _rules.preset(preset, player_count, **given)
    return Game(set_up(rules), History(), 0)


def continue_game(state: GameState | Mapping[str, Any]) -> Game:
    """Resume a game from a state, or from the parsed JSON of one, ours or ludo.js's."""
    position, actions, turn = read_save(state.to_json() if isinstance(state, GameState) else state)
    return Game(position, History(actions), turn)
