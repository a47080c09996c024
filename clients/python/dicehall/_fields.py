"""From a caller's Python values to protobuf's, with errors that name the field."""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any, TypeVar

from google.protobuf.descriptor import EnumDescriptor
from google.protobuf.duration_pb2 import Duration
from google.protobuf.timestamp_pb2 import Timestamp

from dicehall._errors import InvalidRequest

M = TypeVar("M")


def build(kind: Callable[..., M], **fields: Any) -> M:
    """`kind(**fields)`, where None is unset. Protobuf's own errors do not say what was wrong."""
    try:
        return kind(**fields)
    except (TypeError, ValueError):
        for name, value in fields.items():
            try:
                kind(**{name: value})
            except (TypeError, ValueError) as error:
                raise InvalidRequest(f"{name} cannot be sent: {error}") from None
        raise


def refuse_empty(**filters: object) -> None:
    """Protobuf cannot tell an empty filter from none, so an empty one would match everything."""
    for name, value in filters.items():
        if value == "":
            raise InvalidRequest(f"{name} is empty: leave it out, or pass None, to match any")


def duration(name: str, value: float | timedelta | None) -> Duration | None:
    if value is None:
        return None
    result = Duration()
    try:
        result.FromTimedelta(value if isinstance(value, timedelta) else timedelta(seconds=value))
    except (TypeError, ValueError, OverflowError):
        raise InvalidRequest(f"{name} must be seconds or a timedelta, not {value!r}") from None
    return result


def timestamp(name: str, value: datetime | None) -> Timestamp | None:
    if value is None:
        return None
    if not isinstance(value, datetime) or value.utcoffset() is None:
        raise InvalidRequest(f"{name} must be a datetime with a time zone, not {value!r}")
    result = Timestamp()
    result.FromDatetime(value)
    return result


def enum(name: str, kind: EnumDescriptor, value: int | str | None) -> int | None:
    """An enum's number, from that number or from a short name such as "casual"."""
    if not isinstance(value, str):
        return value
    prefix = kind.values_by_number[0].name.removesuffix("UNSPECIFIED")
    numbers = {v.name.removeprefix(prefix).lower(): v.number for v in kind.values if v.number}
    if value.lower() not in numbers:
        raise InvalidRequest(f"{name} must be one of {', '.join(numbers)}, not {value!r}")
    return int(numbers[value.lower()])
