"""A message as a body: protobuf's binary form, or its JSON."""

import json
from collections.abc import Callable
from typing import Any, NamedTuple

import msgspec
from google.protobuf import json_format

from dicehall import v1
from dicehall_server.domain.limits import MAX_MESSAGE_BYTES
from dicehall_server.errors import invalid

_MOST_JSON_VALUES = 10_000  # Far more than any request needs. Each takes some microseconds.


class Codec(NamedTuple):
    most_bytes: int
    to_binary: Callable[[str, bytes], bytes]  # It takes a call's name and its request.
    encode: Callable[[Any], bytes]


def _json_to_binary(method: str, body: bytes) -> bytes:
    if sum(map(body.count, b",[{")) > _MOST_JSON_VALUES:
        raise invalid("request", f"has more than {_MOST_JSON_VALUES} JSON values")
    try:
        fields = json.loads(body)
        if not isinstance(fields, dict):
            raise TypeError("it must be an object")
        request = json_format.ParseDict(fields, getattr(v1, f"{method}Request")())
    except (json_format.ParseError, ValueError, TypeError, OverflowError, RecursionError) as error:
        cause = str(error).partition("\n")[0].encode(errors="replace").decode()
        raise invalid("request", f"is not a {method}Request in JSON: {cause}") from None
    binary: bytes = request.SerializeToString()
    return binary


def _to_json(message: Any) -> bytes:
    return msgspec.json.encode(json_format.MessageToDict(message))


BINARY = Codec(MAX_MESSAGE_BYTES, lambda _, body: body, lambda message: message.SerializeToString())
JSON = Codec(2 * MAX_MESSAGE_BYTES, _json_to_binary, _to_json)  # Base64 makes a file larger.
