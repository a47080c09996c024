"""Ludo for two to six players: with no house rule set, move for move the game of ludo.js.

`create_game` offers that engine's interface, with a history. `set_up` gives the bare `Position`
underneath, which is what a referee or a search wants, on any board.
"""

from .._errors import GameOver, ImpossibleAction, RulesError, UnexpectedActionType
from .._facade import ActionType, DiceRoll, roll_die
from ._board import STANDARD as STANDARD_BOARD
from ._board import Board, board_of
from ._coords import progress_at, square
from ._game import Game, continue_game, create_game
from ._layout import Layout, layout_of
from ._moves import Move
from ._position import Position, restore, set_up
from ._rules import Points, Rules, preset
from ._state import GameState, Player, Token, TokenAction

__all__ = [
    "STANDARD_BOARD",
    "ActionType",
    "Board",
    "DiceRoll",
    "Game",
    "GameOver",
    "GameState",
    "ImpossibleAction",
    "Layout",
    "Move",
    "Player",
    "Points",
    "Position",
    "Rules",
    "RulesError",
    "Token",
    "TokenAction",
    "UnexpectedActionType",
    "board_of",
    "continue_game",
    "create_game",
    "layout_of",
    "preset",
    "progress_at",
    "restore",
    "roll_die",
    "set_up",
    "square",
]
