"""Who is calling: a back end, a reader, or the bearer of a seat's or a spectator's token.

A token names its game and its seat, and ends in a random secret that the game keeps.
"""

import hmac
import re
import secrets
from enum import Enum, auto
from typing import NamedTuple

from dicehall_server.domain.model import Game, TokenSecret
from dicehall_server.errors import Reason, Refusal

_parse = re.compile(r"dh1\.([A-Za-z0-9_-]{1,64})\.([0-9]|s)\.([A-Za-z0-9_-]{22})").fullmatch


class Token(NamedTuple):
    """What a bearer claims. Only its game can say whether that is true."""

    game_id: str
    seat: int | None  # None for a spectator.
    secret: TokenSecret

    def text(self) -> str:
        return f"dh1.{self.game_id}.{'s' if self.seat is None else self.seat}.{self.secret.text}"

    def opens(self, game: Game) -> bool:
        if self.seat is not None and self.seat >= len(game.seat_secrets):
            return False
        real = game.table.spectator_secret if self.seat is None else game.seat_secrets[self.seat]
        return hmac.compare_digest(real.text, self.secret.text)


class Role(Enum):
    SPECTATOR = auto()
    SEAT = auto()
    READER = auto()  # It has a read key.
    BACK_END = auto()


class Caller(NamedTuple):
    role: Role
    token: Token | None = None

    @property
    def seat(self) -> int | None:
        return self.token.seat if self.token else None

    @property
    def sees_labels(self) -> bool:
        return self.role in (Role.BACK_END, Role.READER)

    def verify(self, game: Game | None) -> None:
        """Checks the caller's token against its game. Every load of a game does this."""
        if self.token and not (game and self.token.opens(game)):
            problem = "this token is unknown or has been replaced: ask for a new one"
            raise Refusal(Reason.BAD_CREDENTIALS, problem)

    def not_your_seat(self) -> Refusal:
        return Refusal(Reason.NOT_ALLOWED, f"this token acts only for seat {self.seat}")


BACK_END = Caller(Role.BACK_END)
READER = Caller(Role.READER)


def new_secret(made_by: bytes = b"") -> TokenSecret:
    return TokenSecret(secrets.token_urlsafe(16), made_by)


def parse(text: str) -> Token | None:
    if not (found := _parse(text)):
        return None
    game_id, seat, secret = found.groups()
    return Token(game_id, None if seat == "s" else int(seat), TokenSecret(secret))


def for_spectators(game: Game) -> str:
    return Token(game.table.id, None, game.table.spectator_secret).text()


def for_seats(game: Game, made_by: bytes | None = None) -> list[str]:
    """With `made_by`, a token that another request made is left empty."""
    return [
        Token(game.table.id, seat, secret).text() if made_by in (None, secret.made_by) else ""
        for seat, secret in enumerate(game.seat_secrets)
    ]
