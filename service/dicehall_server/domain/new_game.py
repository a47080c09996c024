"""Makes a new game, with its id, its seed and its tokens."""

import base64
import hashlib
import secrets
from typing import NamedTuple

from msgspec.structs import replace

from dicehall_server.domain import clock, dice, events, limits, receipts, tokens
from dicehall_server.domain.events import Change
from dicehall_server.domain.model import Origin, Series, Settings, Table


class Lifetimes(NamedTuple):
    """The operator's choices. 0 is for ever."""

    idle_timeout_ms: int
    keep_ended_ms: int
    keep_notices_ms: int


class NewGame(NamedTuple):
    """A `CreateGame` request, or the start of an imported game."""

    game_id: str
    fingerprint: bytes
    kind: str
    settings: Settings
    labels: dict[str, str]
    origin: Origin
    dice_script: tuple[int, ...] = ()


def create(
    wanted: NewGame, lifetimes: Lifetimes, now_ms: int, series: Series | None = None
) -> Change:
    settings = wanted.settings
    if settings.idle_timeout_ms is None:  # Filled in after the fingerprint, as replicas may differ.
        settings = replace(settings, idle_timeout_ms=lifetimes.idle_timeout_ms)
    table = Table(
        id=wanted.game_id,
        uid=secrets.token_hex(16),
        kind=wanted.kind,
        settings=settings,
        labels=wanted.labels,
        seed=secrets.token_bytes(dice.SEED_BYTES),
        created_ms=now_ms,
        creation_receipt=receipts.for_creation(wanted.fingerprint),
        keep_ms=lifetimes.keep_ended_ms,
        spectator_secret=tokens.new_secret(),
        invite_secret=tokens.new_secret() if settings.wait else None,
        series=series,
        dice_script=wanted.dice_script,
    )
    seat_secrets = tuple(tokens.new_secret() for _ in wanted.origin.seats)
    origin = replace(wanted.origin, seats=clock.fill_banks(wanted.origin.seats, settings.clock))
    game = replace(events.opening(table, origin), seat_secrets=seat_secrets)
    return Change(game, now_ms, origin)


def choose_id(game_id: str, request_id: str) -> str:
    """If the caller gives no id, every try of a request must arrive at the same one."""
    if game_id:
        return limits.identifier("game_id", game_id)
    digest = hashlib.sha256(b"game_id:" + request_id.encode()).digest()
    return base64.b32encode(digest[:10]).decode().lower()
