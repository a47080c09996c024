"""Times and durations to and from their messages. The domain counts both in milliseconds."""

from typing import Any

from google.protobuf.duration_pb2 import Duration
from google.protobuf.timestamp_pb2 import Timestamp

from dicehall_server.errors import invalid


def time_to_proto(ms: int | None, message: Timestamp | Duration) -> None:
    if ms is not None:
        message.seconds = ms // 1000
        message.nanos = ms % 1000 * 1_000_000


def time_from_proto(request: Any, field: str) -> int | None:
    """Rounded up to the millisecond, which is how exact a game's times are."""
    if not request.HasField(field):
        return None
    try:
        nanoseconds: int = getattr(request, field).ToNanoseconds()
    except ValueError:
        raise invalid(field, "is not a time in the years 1 to 9999") from None
    return -(-nanoseconds // 1_000_000)


def nanos(value: Duration) -> int:
    """A malformed duration counts as a negative one, which no field allows."""
    return value.seconds * 10**9 + value.nanos if 0 <= value.nanos < 10**9 else -1
