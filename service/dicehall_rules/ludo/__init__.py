"""Ludo for two to four players: with no house rule set, move for move the game of ludo.js.

`create_game` offers that engine's interface, with a history. `set_up` gives the bare `Position`
underneath, which is what a referee or a search wants.
"""

from .._errors import GameOver, ImpossibleAction, RulesError, UnexpectedActionType
from .._facade import ActionType, DiceRoll, roll_die
from ._board import progress_at, square
from ._game import Game, continue_game, create_game
from ._moves import Move
from ._position import Position, restore, set_up
from ._rules import Points, Rules, preset
from ._state import GameState, Player, Token, TokenAction

__all__ = [
    "ActionType",
    "DiceRoll",
    "Game",
    "GameOver",
    "GameState",
    "ImpossibleAction",
    "Move",
    "Player",
    "Points",
    "Position",
    "Rules",
    "RulesError",
    "Token",
    "TokenAction",
    "UnexpectedActionType",
    "continue_game",
    "create_game",
    "preset",
    "progress_at",
    "restore",
    "roll_die",
    "set_up",
    "square",
]
