"""A game's tokens, and what one says about itself."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

_parse = re.compile(r"dh1\.([A-Za-z0-9_-]{1,64})\.([0-9si])\.[A-Za-z0-9_-]+").fullmatch


@dataclass(frozen=True)
class Tokens:
    """The tokens that work now. They are secrets, so a `repr` leaves them out."""

    seat_tokens: tuple[str, ...] = field(repr=False)
    spectator_token: str = field(repr=False)
    invite_token: str = field(default="", repr=False)


class TokenClaim(NamedTuple):
    """What a token says it is for. Only the service can tell whether it is genuine."""

    game_id: str
    seat: int | None
    """None for a spectator or an invitation."""
    is_invite: bool = False
    """Its bearer may take an open seat."""


def read_token(token: str) -> TokenClaim:
    """The game and seat that a token names, with no call. Other text raises `ValueError`."""
    if not (found := _parse(token)):
        raise ValueError("a game's token looks like dh1.GAME.SEAT.SECRET")
    game_id, holder = found.groups()
    return TokenClaim(game_id, int(holder) if holder.isdigit() else None, holder == "i")


def seat_of(credentials: str | None) -> int | None:
    """The seat that a seat token names. None for any other credentials."""
    return read_token(credentials).seat if credentials and _parse(credentials) else None
