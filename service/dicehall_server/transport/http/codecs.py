"""A message as a body: protobuf's binary form, or its JSON."""

import json
from collections.abc import Callable
from typing import Any, NamedTuple

from google.protobuf import json_format

from dicehall import v1
from dicehall_server.convert import json_form
from dicehall_server.convert.updates import as_json
from dicehall_server.domain.limits import MAX_MESSAGE_BYTES
from dicehall_server.errors import invalid

_MOST_JSON_VALUES = 10_000  # Far more than any request needs. Each takes some microseconds.
# Protobuf raises the last for a lone surrogate in the name of a field or an enum's value.
_BAD_JSON = (
    json_format.ParseError,
    ValueError,
    TypeError,
    OverflowError,
    RecursionError,
    SystemError,
)


class Codec(NamedTuple):
    most_bytes: int
    to_binary: Callable[[str, bytes], bytes]  # It takes a call's name and its request.
    encode: Callable[[Any], bytes]


def parse_json(method: str, text: bytes | str) -> Any:
    """Returns the request of that call."""
    marks: Any = ",[{" if isinstance(text, str) else b",[{"
    if len(text) > _MOST_JSON_VALUES and sum(map(text.count, marks)) > _MOST_JSON_VALUES:
        raise invalid("request", f"has more than {_MOST_JSON_VALUES} JSON values")
    try:
        fields = json.loads(text)
        if not isinstance(fields, dict):
            raise TypeError("it must be an object")
        return json_form.from_json(getattr(v1, f"{method}Request"), fields)
    except _BAD_JSON as error:
        cause = str(error).partition("\n")[0].encode(errors="replace").decode()
        raise invalid("request", f"is not a {method}Request in JSON: {cause}") from None


def _json_to_binary(method: str, body: bytes) -> bytes:
    binary: bytes = parse_json(method, body).SerializeToString()
    return binary


BINARY = Codec(MAX_MESSAGE_BYTES, lambda _, body: body, lambda message: message.SerializeToString())
JSON = Codec(2 * MAX_MESSAGE_BYTES, _json_to_binary, as_json)  # Base64 makes a file larger.
