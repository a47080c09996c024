"""Page tokens and feed cursors: a version and a value, as text that is safe in a URL."""

import base64
from typing import Annotated, Literal, TypeVar

import msgspec

from dicehall_server.errors import invalid

T = TypeVar("T")

Natural = Annotated[int, msgspec.Meta(ge=0, le=2**62)]
_LONGEST = 4096


def encode(value: object) -> str:
    return base64.urlsafe_b64encode(msgspec.msgpack.encode((1, value))).decode().rstrip("=")


def decode(field: str, text: str, shape: type[T]) -> T:
    try:
        packed = base64.b64decode(text[:_LONGEST] + "=" * (-len(text) % 4), b"-_", validate=True)
        _, value = msgspec.msgpack.decode(packed, type=tuple[Literal[1], msgspec.Raw])
        return msgspec.msgpack.decode(value, type=shape)
    except (ValueError, msgspec.MsgspecError, RecursionError):
        raise invalid(field, "is not one that this service gave out") from None
