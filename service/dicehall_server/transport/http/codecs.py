"""A message as a body: protobuf's binary form, or its JSON."""

import json
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

import msgspec
from google.protobuf import json_format, message_factory

from dicehall import v1
from dicehall_server.convert.updates import Response, Serialized
from dicehall_server.domain.limits import MAX_MESSAGE_BYTES
from dicehall_server.errors import invalid

_MOST_JSON_VALUES = 10_000  # Far more than any request needs. Each takes some microseconds.
_ALWAYS_NEW = {"GameState", "LudoState", "TricTracState", "GameEvent"}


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


def _to_json(response: Response) -> bytes:
    if not isinstance(response, Serialized):
        return msgspec.json.encode(json_format.MessageToDict(response))
    if not response.json:
        response.json = msgspec.json.encode(_fields(response.type.FromString(response.binary)))
    return response.json


def _fields(message: Any) -> dict[str, object]:
    """As `MessageToDict`, which takes longer over an update than all the rest of a move does.

    Most of an update is small parts that have been seen before, so the library converts each once.
    """
    return {field.json_name: _converter(field)(value) for field, value in message.ListFields()}


@cache
def _converter(field: Any) -> Callable[[Any], object]:
    convert: Callable[[Any], object]
    if field.enum_type:
        convert = {value.number: value.name for value in field.enum_type.values}.__getitem__
    elif not field.message_type:
        assert field.type in (field.TYPE_BOOL, field.TYPE_INT32, field.TYPE_STRING)
        return list if _is_repeated(field) else lambda value: value
    elif field.message_type.GetOptions().map_entry:
        return dict
    elif field.message_type.name in _ALWAYS_NEW:
        convert = _fields
    else:
        message_type = message_factory.GetMessageClass(field.message_type)
        convert = _converter_with_cache(message_type)
    return (lambda values: list(map(convert, values))) if _is_repeated(field) else convert


def _converter_with_cache(message_type: Any) -> Callable[[Any], object]:
    to_dict = _fields if message_type is v1.Game else json_format.MessageToDict

    @lru_cache(8 if message_type is v1.Game else 4096)  # An `Act`'s reply has its watchers' game.
    def from_binary(binary: bytes) -> msgspec.Raw:
        return msgspec.Raw(msgspec.json.encode(to_dict(message_type.FromString(binary))))

    return lambda message: from_binary(message.SerializeToString())


def _is_repeated(field: Any) -> bool:
    """Releases of protobuf differ in how a field says so."""
    empty = message_factory.GetMessageClass(field.containing_type)()
    value = getattr(empty, field.name)
    return isinstance(value, Sequence) and not isinstance(value, str)


BINARY = Codec(MAX_MESSAGE_BYTES, lambda _, body: body, lambda message: message.SerializeToString())
JSON = Codec(2 * MAX_MESSAGE_BYTES, _json_to_binary, _to_json)  # Base64 makes a file larger.
