"""Tric-Trac, the racing game of the backgammon family (not the French game of points).

`create_game` offers an interface shaped like that of ludo.js, with a history. `set_up` gives the
bare `Position` underneath. docs/trictrac.md says which readings of the rules are this project's.
"""

from .._errors import GameOver, ImpossibleAction, RulesError, UnexpectedActionType
from .._facade import ActionType, DiceRoll, roll_die
from ._board import Rules, Side
from ._game import Game, continue_game, create_game
from ._moves import PASS, Move
from ._position import Position, restore, set_up
from ._state import GameState

__all__ = [
    "PASS",
    "ActionType",
    "DiceRoll",
    "Game",
    "GameOver",
    "GameState",
    "ImpossibleAction",
    "Move",
    "Position",
    "Rules",
    "RulesError",
    "Side",
    "UnexpectedActionType",
    "continue_game",
    "create_game",
    "restore",
    "roll_die",
    "set_up",
]
