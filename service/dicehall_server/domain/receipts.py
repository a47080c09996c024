"""How a game remembers the requests that it has applied, so that a repeat is not applied again.

A request's fingerprint is a digest of its id followed by a digest of what it asked. A receipt is a
fingerprint and the versions that came of it. A game's record has its latest receipts, in one byte
string. The older ones are stored beside it, for as long as the game is.
"""

import hashlib
import struct
from typing import NamedTuple

from msgspec.structs import replace

from dicehall_server.domain.events import Change
from dicehall_server.domain.model import Game
from dicehall_server.errors import Reason, Refusal

_KEPT = 64
_ID_BYTES = 12
_FINGERPRINT_BYTES = _ID_BYTES + 8
_VERSIONS = struct.Struct(">HB")
_RECEIPT_BYTES = _FINGERPRINT_BYTES + _VERSIONS.size


class Receipt(NamedTuple):
    after_version: int
    event_count: int


def fingerprint(request_id: str, asked: bytes) -> bytes:
    id_digest = hashlib.sha256(request_id.encode()).digest()[:_ID_BYTES]
    return (id_digest + hashlib.sha256(asked).digest())[:_FINGERPRINT_BYTES]


def for_creation(fingerprint: bytes) -> bytes:
    return fingerprint + _VERSIONS.pack(0, 0)


def add(change: Change, fingerprint: bytes) -> None:
    """Records in the changed game that this request made the change."""
    game, count = change.game, len(change.events)
    receipts = game.receipts + fingerprint + _VERSIONS.pack(game.version - count, count)
    change.game = replace(game, receipts=receipts[-_KEPT * _RECEIPT_BYTES :])
    change.older_receipt = receipts[: -_KEPT * _RECEIPT_BYTES]


def find(game: Game, fingerprint: bytes, older: bytes) -> Receipt | None:
    """Returns the receipt of an earlier try. Refuses a different request that has the same id."""
    receipts = game.table.creation_receipt + game.receipts + older
    start = receipts.find(fingerprint[:_ID_BYTES])
    if start < 0:
        return None
    if not receipts.startswith(fingerprint, start):
        raise Refusal(
            Reason.REQUEST_ID_REUSED,
            "request_id: this game has seen it with a different request; use a new one",
        )
    return Receipt(*_VERSIONS.unpack_from(receipts, start + _FINGERPRINT_BYTES))
