"""From a `CreateGame` request to a new game."""

import base64
import hashlib
import secrets
from dataclasses import dataclass

from msgspec.structs import replace

from dicehall import v1
from dicehall_rules import Position, RulesError
from dicehall_server.errors import invalid
from dicehall_server.games import dice, fields, history, receipts, seating, settings, tokens
from dicehall_server.games.history import Change
from dicehall_server.games.kinds import KINDS
from dicehall_server.games.model import Origin, Settings, Table


@dataclass(frozen=True)
class Lifetimes:
    """The operator's choices. 0 is for ever."""

    idle_timeout_ms: int
    keep_ended_ms: int
    keep_notices_ms: int


@dataclass(frozen=True)
class Creation:
    game_id: str
    stamp: bytes
    kind: str
    settings: Settings
    labels: dict[str, str]
    origin: Origin


def read(request: v1.CreateGameRequest) -> Creation:
    request_id = fields.request_id(request.request_id)
    kind = request.rules.WhichOneof("game")
    if kind is None:
        raise invalid("rules", f"is required: set one of {', '.join(KINDS)}")
    position = _read_start(kind, request)
    chosen = settings.read(request.settings)
    seats = seating.read_seats(request.seats, position.rules.player_count)
    seating.check_bots("seats", seats, chosen)
    labels = fields.labels(request.labels)
    asked = (kind, KINDS[kind].pack_position(position), chosen, seats, labels)
    stamp = receipts.stamp(request_id, "create", *asked)
    game_id = read_game_id(request.game_id, request_id)
    return Creation(game_id, stamp, kind, chosen, labels, Origin(position, seats))


def create(creation: Creation, lifetimes: Lifetimes, now_ms: int) -> Change:
    chosen = creation.settings
    if chosen.idle_timeout_ms is None:  # Not in the stamp, since replicas may differ in it.
        chosen = replace(chosen, idle_timeout_ms=lifetimes.idle_timeout_ms)
    table = Table(
        id=creation.game_id,
        uid=secrets.token_hex(16),
        kind=creation.kind,
        settings=chosen,
        labels=creation.labels,
        seed=secrets.token_bytes(dice.SEED_BYTES),
        created_ms=now_ms,
        creation=receipts.add(b"", creation.stamp, receipts.Receipt(0, 0)),
        keep_ms=lifetimes.keep_ended_ms,
        spectator=tokens.new_ticket(),
    )
    tickets = tuple(tokens.new_ticket() for _ in creation.origin.seats)
    game = replace(history.opening(table, creation.origin), tickets=tickets)
    return Change(game, now_ms, creation.origin)


def read_game_id(game_id: str, request_id: str) -> str:
    """Without an id of its own, every try of a request must arrive at the same one."""
    if game_id:
        return fields.identifier("game_id", game_id)
    digest = hashlib.sha256(b"game_id:" + request_id.encode()).digest()
    return base64.b32encode(digest[:10]).decode().lower()


def _read_start(kind: str, request: v1.CreateGameRequest) -> Position:
    start = request.start if request.HasField("start") else None
    if request.start.WhichOneof("board") not in (None, kind):
        raise invalid("start", f"must be a {kind} position, as the rules are")
    try:
        position: Position = KINDS[kind].set_up(request.rules, start)
    except RulesError as error:
        raise invalid("start", str(error)) from None
    if position.ending:
        raise invalid("start", "that game is already decided")
    return position
