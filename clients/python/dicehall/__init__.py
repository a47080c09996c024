"""The Python client of Dicehall, which referees Ludo and Tric-Trac over gRPC."""

from dicehall import v1
from dicehall._actions import bot, ludo_move, pass_turn, resign, roll, take_seat_back, trictrac_move
from dicehall._clients import AsyncClient, Client
from dicehall._errors import (
    BadCredentials,
    CursorExpired,
    DicehallError,
    GameActive,
    GameExists,
    GameNotFound,
    GameOver,
    ImpossibleAction,
    Internal,
    InvalidRequest,
    NotAllowed,
    NotSeated,
    NotYourTurn,
    Overloaded,
    RequestIdReused,
    ShuttingDown,
    StoreFull,
    StoreUnavailable,
    UnexpectedActionType,
    Unreachable,
    UnreadableGame,
    VersionAhead,
    VersionConflict,
)
from dicehall._game import AsyncGame, Game
from dicehall._requests import TableOptions
from dicehall._table_calls import FeedBatch
from dicehall._tls import Tls
from dicehall._tokens import TokenClaim, Tokens, read_token

__all__ = [
    "AsyncClient",
    "AsyncGame",
    "BadCredentials",
    "Client",
    "CursorExpired",
    "DicehallError",
    "FeedBatch",
    "Game",
    "GameActive",
    "GameExists",
    "GameNotFound",
    "GameOver",
    "ImpossibleAction",
    "Internal",
    "InvalidRequest",
    "NotAllowed",
    "NotSeated",
    "NotYourTurn",
    "Overloaded",
    "RequestIdReused",
    "ShuttingDown",
    "StoreFull",
    "StoreUnavailable",
    "TableOptions",
    "Tls",
    "TokenClaim",
    "Tokens",
    "UnexpectedActionType",
    "Unreachable",
    "UnreadableGame",
    "VersionAhead",
    "VersionConflict",
    "bot",
    "ludo_move",
    "pass_turn",
    "read_token",
    "resign",
    "roll",
    "take_seat_back",
    "trictrac_move",
    "v1",
]
