"""Who may do what. Every such decision is made here."""

import hashlib
import hmac
from collections.abc import Iterable
from enum import IntEnum
from typing import Any, NamedTuple

from dicehall import v1
from dicehall_server.errors import Reason, Refusal
from dicehall_server.games import tokens
from dicehall_server.games.model import Game
from dicehall_server.games.tokens import Token


class Role(IntEnum):
    """Each may do all that those before it may."""

    SPECTATOR = 1
    SEAT = 2
    BACK_END = 3


# The least role for each call. A call without a row is refused to everyone.
ACCESS = {
    "GetGame": Role.SPECTATOR,
    "WatchGame": Role.SPECTATOR,
    "ListEvents": Role.SPECTATOR,
    "ExportGame": Role.SPECTATOR,
    "Multiplex": Role.SPECTATOR,  # Each call that it carries is held to its own row.
    "Act": Role.SEAT,
    "CreateGame": Role.BACK_END,
    "ImportGame": Role.BACK_END,
    "ListGames": Role.BACK_END,
    "WatchFeed": Role.BACK_END,
    "GetTokens": Role.BACK_END,
    "UpdateSeat": Role.BACK_END,
    "CancelGame": Role.BACK_END,
    "DeleteGame": Role.BACK_END,
    "SuggestActions": Role.BACK_END,
}


class Caller(NamedTuple):
    """A token is only a claim until `verify` has held it against its game, as every load does."""

    role: Role
    token: Token | None = None

    @property
    def seat(self) -> int | None:
        return self.token.seat if self.token else None

    @property
    def sees_labels(self) -> bool:
        return self.role is Role.BACK_END


BACK_END = Caller(Role.BACK_END)


class Keyring:
    def __init__(self, api_keys: Iterable[str]) -> None:
        self._digests = [_digest(key) for key in api_keys]

    def identify(self, credential: str | None) -> Caller:
        if credential is None:
            if self._digests:
                raise _bad_credentials("send an API key or a token, as 'authorization: Bearer …'")
            return BACK_END
        digest = _digest(credential)
        if any(hmac.compare_digest(digest, known) for known in self._digests):
            return BACK_END
        token = tokens.read(credential)
        if token is None:
            raise _bad_credentials("that is neither an API key of this service nor a token")
        return Caller(Role.SPECTATOR if token.seat is None else Role.SEAT, token)


def verify(caller: Caller, game: Game | None) -> None:
    if caller.token and not (game and caller.token.opens(game)):
        raise _bad_credentials("this token is unknown or has been replaced: ask for a new one")


def allow(caller: Caller, call: str, request: Any) -> None:
    if call not in ACCESS or caller.role < ACCESS[call]:
        raise _not_allowed(f"these credentials do not allow {call}")
    if caller.token is None or request is None:
        return
    if request.game_id != caller.token.game_id:
        raise _not_allowed("this token is for another game")
    if isinstance(request, v1.ActRequest):
        if request.HasField("seat") and request.seat != caller.seat:
            raise _not_your_seat(caller)
        if any(action.roll.dice for action in request.actions):
            raise _not_allowed("only an API key may supply dice")


def allow_player_id(caller: Caller, request: v1.ActRequest, game: Game) -> None:
    """The part of `allow` that needs the game."""
    if caller.seat is not None and request.player_id not in ("", game.seats[caller.seat].player_id):
        raise _not_your_seat(caller)


def _digest(credential: str) -> bytes:
    return hashlib.sha256(credential.encode(errors="replace")).digest()


def _bad_credentials(message: str) -> Refusal:
    return Refusal(Reason.BAD_CREDENTIALS, message)


def _not_allowed(message: str) -> Refusal:
    return Refusal(Reason.NOT_ALLOWED, message)


def _not_your_seat(caller: Caller) -> Refusal:
    return _not_allowed(f"this token acts only for seat {caller.seat}")
