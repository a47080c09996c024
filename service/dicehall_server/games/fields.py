"""Single fields of the API's messages. One that is malformed or over a limit is refused."""

import re
import uuid
from collections.abc import Mapping
from typing import Any, TypeVar

from google.protobuf.duration_pb2 import Duration
from google.protobuf.timestamp_pb2 import Timestamp

from dicehall_server.errors import invalid

MAX_MESSAGE_BYTES = 4 * 2**20
MAX_TEXT = 128
MAX_LABELS = 16

_is_identifier = re.compile(r"[A-Za-z0-9_-]{1,64}").fullmatch

T = TypeVar("T")


def identifier(field: str, value: str) -> str:
    if not _is_identifier(value):
        raise invalid(field, "must be 1 to 64 of A-Z a-z 0-9 _ -")
    return value


def request_id(value: str) -> str:
    """Every write has an id, so that the service can tell what became of a lost reply."""
    return identifier("request_id", value) if value else uuid.uuid4().hex


def text(field: str, value: str) -> str:
    if len(value) > MAX_TEXT:
        raise invalid(field, f"has {len(value)} characters, and may have {MAX_TEXT}")
    return value


def natural(field: str, value: int) -> int:
    if value < 0:
        raise invalid(field, f"must not be negative, and is {value}")
    return value


def version(request: Any, field: str) -> int | None:
    return natural(field, getattr(request, field)) if request.HasField(field) else None


def page_size(value: int, most: int) -> int:
    return min(natural("page_size", value) or 50, most)


def labels(value: Mapping[str, str]) -> dict[str, str]:
    if len(value) > MAX_LABELS:
        raise invalid("labels", f"has {len(value)} entries, and may have {MAX_LABELS}")
    if any(not key or "=" in key for key in value):
        raise invalid("labels", "a key must not be empty or hold an '='")
    return {text("labels: a key", key): text("labels: a value", value[key]) for key in value}


def label_filter(value: str) -> tuple[str, str] | None:
    if not value:
        return None
    key, equals, wanted = value.partition("=")
    if not key or not equals:
        raise invalid("label", "must look like key=value")
    return text("label: its key", key), text("label: its value", wanted)


def member(field: str, value: int, members: Mapping[int, T]) -> T | None:
    """An enum's value. Unspecified is None."""
    if value and value not in members:
        raise invalid(field, f"{value} is not a known value")
    return members.get(value)


def duration_ms(field: str, value: Duration, least_ms: int, most_ms: int) -> int:
    nanos = value.seconds * 10**9 + value.nanos
    well_formed = 0 <= value.nanos < 10**9
    if not well_formed or not least_ms * 10**6 <= nanos <= most_ms * 10**6:
        raise invalid(field, f"must be from {least_ms / 1000:g} to {most_ms // 1000} seconds")
    return -(-nanos // 10**6)  # Rounds up, because zero can mean "for ever".


def describe_time(ms: int | None, message: Timestamp | Duration) -> None:
    if ms is not None:
        message.seconds = ms // 1000
        message.nanos = ms % 1000 * 1_000_000
