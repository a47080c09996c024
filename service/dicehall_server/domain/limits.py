"""The limits on what a caller may send, in a request or in a file. Each check names its field."""

import re
from collections.abc import Mapping

from dicehall_server.errors import invalid

MAX_MESSAGE_BYTES = 4 * 2**20
MAX_PUBLIC_REQUEST_BYTES = 4096  # Of a call that needs no credentials.
MAX_EVENTS = 20_000
MAX_ACTIONS = 16
MAX_ENTROPY_BYTES = 64
MAX_TEXT = 128
MAX_LABELS = 16

_is_identifier = re.compile(r"[A-Za-z0-9_-]{1,64}").fullmatch
_is_signal_code = re.compile(r"[a-z0-9_]{1,32}").fullmatch


def identifier(field: str, value: str) -> str:
    if not _is_identifier(value):
        raise invalid(field, "must be 1 to 64 of A-Z a-z 0-9 _ -")
    return value


def signal_code(field: str, value: str) -> str:
    if not _is_signal_code(value):
        raise invalid(field, "must be 1 to 32 of a-z 0-9 _")
    return value


def text(field: str, value: str) -> str:
    if len(value) > MAX_TEXT:
        raise invalid(field, f"has {len(value)} characters, and may have {MAX_TEXT}")
    return value


def entropy(field: str, value: str) -> str:
    if len(value.encode()) > MAX_ENTROPY_BYTES:
        raise invalid(field, f"may have {MAX_ENTROPY_BYTES} bytes")
    return value


def natural(field: str, value: int) -> int:
    if value < 0:
        raise invalid(field, f"must not be negative, and is {value}")
    return value


def labels(value: Mapping[str, str]) -> dict[str, str]:
    if len(value) > MAX_LABELS:
        raise invalid("labels", f"has {len(value)} entries, and may have {MAX_LABELS}")
    if any(not key or "=" in key for key in value):
        raise invalid("labels", "a key must not be empty or hold an '='")
    return {text("labels: a key", key): text("labels: a value", value[key]) for key in value}
