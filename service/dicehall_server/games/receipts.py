"""How a game remembers the requests that it has applied.

A receipt is a digest of the request id, a digest of what was asked, and the versions that came of
it. A game keeps its latest ones end to end in one short string.
"""

import hashlib
import struct
from typing import NamedTuple

import msgspec

from dicehall_server.errors import Reason, Refusal

KEPT = 64
_ID_BYTES = 12
_STAMP_BYTES = _ID_BYTES + 8
_VERSIONS = struct.Struct(">HB")
_SIZE = _STAMP_BYTES + _VERSIONS.size
_canonical = msgspec.msgpack.Encoder(order="deterministic").encode


class Receipt(NamedTuple):
    after_version: int
    event_count: int


def stamp(request_id: str, *asked: object) -> bytes:
    """Identifies a request. `asked` is all that a repeat must say again."""
    name = hashlib.sha256(request_id.encode()).digest()[:_ID_BYTES]
    return (name + hashlib.sha256(_canonical(asked)).digest())[:_STAMP_BYTES]


def add(receipts: bytes, request: bytes, receipt: Receipt) -> bytes:
    return (receipts + request + _VERSIONS.pack(*receipt))[-KEPT * _SIZE :]


def find(receipts: bytes, request: bytes) -> Receipt | None:
    """The receipt of an earlier try of the request. Refuses a different one with the same id."""
    start = receipts.find(request[:_ID_BYTES])
    if start < 0:
        return None
    if not receipts.startswith(request, start):
        raise Refusal(
            Reason.REQUEST_ID_REUSED,
            "request_id: this game has seen it with a different request; use a new one",
        )
    return Receipt(*_VERSIONS.unpack_from(receipts, start + _STAMP_BYTES))
