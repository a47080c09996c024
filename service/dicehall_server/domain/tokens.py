"""Who is calling: a back end, a reader, or the bearer of a token to play, watch or join.

A token names its game and its seat, and ends in a random secret that the game keeps.
"""

import hmac
import re
import secrets
from enum import Enum, auto
from typing import NamedTuple

from msgspec.structs import replace

from dicehall_server.domain.model import Game, TokenSecret
from dicehall_server.errors import Reason, Refusal

_parse = re.compile(r"dh1\.([A-Za-z0-9_-]{1,64})\.([0-9si])\.([A-Za-z0-9_-]{22})").fullmatch


class Token(NamedTuple):
    """What a bearer claims. Only its game can say whether that is true."""

    game_id: str
    seat: int | None  # None for a spectator or a guest.
    secret: TokenSecret
    is_invite: bool = False

    @property
    def role(self) -> "Role":
        if self.seat is not None:
            return Role.SEAT
        return Role.GUEST if self.is_invite else Role.SPECTATOR

    def text(self) -> str:
        holder = self.seat if self.seat is not None else "i" if self.is_invite else "s"
        return f"dh1.{self.game_id}.{holder}.{self.secret.text}"

    def opens(self, game: Game) -> bool:
        real: TokenSecret | None
        if self.seat is None:
            real = game.table.invite_secret if self.is_invite else game.table.spectator_secret
        else:
            real = game.seat_secrets[self.seat] if self.seat < len(game.seat_secrets) else None
        return real is not None and hmac.compare_digest(real.text, self.secret.text)


class Role(Enum):
    SPECTATOR = auto()
    GUEST = auto()  # It has the invite token.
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
    def has_key(self) -> bool:
        """Only such a caller sees a game's labels."""
        return self.role in (Role.BACK_END, Role.READER)

    def verify(self, game: Game | None) -> None:
        """Checks the caller's token against its game. Every load of a game does this."""
        if self.token and not (game and self.token.opens(game)):
            problem = "this token is unknown or has been replaced: ask for a new one"
            raise Refusal(Reason.BAD_CREDENTIALS, problem)

    def not_your_seat(self) -> Refusal:
        return Refusal(Reason.NOT_ALLOWED, f"this token acts only for seat {self.seat}")


BACK_END = Caller(Role.BACK_END)
STRANGER = Caller(Role.SPECTATOR)  # It has no token, so it may make only a public call.
READER = Caller(Role.READER)


def new_secret(made_by: bytes = b"") -> TokenSecret:
    return TokenSecret(secrets.token_urlsafe(16), made_by)


def renew(game: Game, seat: int, made_by: bytes = b"service") -> Game:
    """Ends a seat's token, and gives it another."""
    renewed = list(game.seat_secrets)
    renewed[seat] = new_secret(made_by)
    return replace(game, seat_secrets=tuple(renewed))


def parse(text: str) -> Token | None:
    if not (found := _parse(text)):
        return None
    game_id, seat, secret = found.groups()
    return Token(game_id, int(seat) if seat.isdigit() else None, TokenSecret(secret), seat == "i")


def for_spectators(game: Game) -> str:
    return Token(game.table.id, None, game.table.spectator_secret).text()


def for_guests(game: Game) -> str:
    secret = game.table.invite_secret
    return Token(game.table.id, None, secret, is_invite=True).text() if secret else ""


def for_seats(game: Game, made_by: bytes | None = None) -> list[str]:
    """An open seat's is empty. With `made_by`, so is one that another request made."""
    return [
        ""
        if game.seats[seat].open or made_by not in (None, secret.made_by)
        else Token(game.table.id, seat, secret).text()
        for seat, secret in enumerate(game.seat_secrets)
    ]
