"""Protobuf's JSON, for any message, several times as quickly as `json_format` makes or reads it.

Only the common types of field are handled here. A message with any other goes to that library, so
the two always agree, and a new field needs no code.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache, lru_cache, partial
from itertools import chain
from typing import Any, NamedTuple, TypeVar

import msgspec
from google.protobuf import json_format, message_factory
from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.message import Message

M = TypeVar("M", bound=Message)

_VARINT, _DELIMITED = 0, 2  # Protobuf's wire types for numbers, and for text and messages.
_LONGEST_CACHED = 128  # Most of an update is small messages that have been seen before.
_PLAIN_TYPES = {
    FieldDescriptor.TYPE_BOOL: bool,
    FieldDescriptor.TYPE_INT32: int,
    FieldDescriptor.TYPE_UINT32: int,
    FieldDescriptor.TYPE_STRING: str,
}

_encode = msgspec.json.Encoder().encode


class _Unusual(Exception):
    """The message is one for the library."""


def to_json(message_type: type[Message], binary: bytes) -> bytes:
    """Takes a serialized message, in which no field but a repeated one comes twice."""
    return _encode(_object(message_type, binary))


def from_json(message_type: type[M], fields: dict[str, Any]) -> M:
    """Takes parsed JSON, and raises what `json_format.ParseDict` does."""
    with suppress(_Unusual, ValueError):
        return message_type(**_arguments(message_type, fields))
    return json_format.ParseDict(fields, message_type())


def from_pieces(message_type: Any) -> Callable[[Iterable[bytes]], object]:
    """For a message whose fields are all repeated, and which is joined from pieces that recur.

    Returns a function that turns those pieces into a value for msgspec to encode.
    """

    @lru_cache(8192)
    def fields_of(piece: bytes) -> list[tuple[str, msgspec.Raw]]:
        fields: Any = _object(message_type, piece)
        return [(name, msgspec.Raw(_encode(each))) for name in fields for each in fields[name]]

    def convert(pieces: Iterable[bytes]) -> object:
        found = defaultdict(list)
        for name, value in chain.from_iterable(map(fields_of, pieces)):
            found[name].append(value)
        return found

    return convert


class _Writer(NamedTuple):
    name: str
    convert: Callable[[Any], Any]  # It takes a number or bytes, as the wire type says.
    group: type | None  # The list or dict that gathers a repeated field's values.


def _object(message_type: Any, binary: bytes) -> object:
    writers = _writers(message_type)
    found: dict[str, Any] = {}
    at, end = 0, len(binary)
    while at < end:
        key, value = binary[at], binary[at + 1]
        if key | value < 0x80:
            at += 2
        else:
            key, at = _varint(binary, at)
            value, at = _varint(binary, at) if key in writers else (0, at)
        if key not in writers:
            return json_format.MessageToDict(message_type.FromString(binary))
        name, convert, group = writers[key]
        if key & _DELIMITED:
            start, at = at, at + value
            converted = convert(binary[start:at])
        else:
            converted = convert(value)
        if group is None:
            found[name] = converted
        elif group is list:
            found.setdefault(name, []).append(converted)
        else:
            found.setdefault(name, {})[converted.get("key", "")] = converted.get("value", "")
    return found


@cache
def _writers(message_type: Any) -> dict[int, _Writer]:
    """By the key that comes before each field's value."""
    writers = {}
    for field in message_type.DESCRIPTOR.fields:
        with suppress(_Unusual):
            wire_type, convert, group = _writer(field)
            writers[field.number << 3 | wire_type] = _Writer(field.json_name, convert, group)
    return writers


def _writer(field: Any) -> tuple[int, Callable[[Any], Any], type | None]:
    group = list if _is_repeated(field) else None
    if field.type == field.TYPE_STRING:
        return _DELIMITED, bytes.decode, group
    if not field.message_type:
        convert = _number_writer(field)
        if group:  # Its values are packed together.
            return _DELIMITED, lambda packed: list(map(convert, _varints(packed))), None
        return _VARINT, convert, None
    inner: Any = message_factory.GetMessageClass(field.message_type)
    if not _is_map(field):
        return _DELIMITED, _message_writer(inner), group
    if any(each.type != field.TYPE_STRING for each in field.message_type.fields):
        raise _Unusual
    return _DELIMITED, partial(_object, inner), dict


def _number_writer(field: Any) -> Callable[[int], object]:
    match field.type:
        case FieldDescriptor.TYPE_BOOL:
            return bool
        case FieldDescriptor.TYPE_UINT32:
            return int
        case FieldDescriptor.TYPE_INT32:
            return _signed
        case FieldDescriptor.TYPE_ENUM:
            names = {value.number: value.name for value in field.enum_type.values}
            return lambda number: names.get(number) or _signed(number)
    raise _Unusual


@cache
def _message_writer(message_type: Any) -> Callable[[bytes], object]:
    def convert(binary: bytes) -> object:
        if _is_well_known(message_type.DESCRIPTOR):
            return json_format.MessageToDict(message_type.FromString(binary))
        return _object(message_type, binary)

    @lru_cache(4096)
    def cached(binary: bytes) -> msgspec.Raw:
        return msgspec.Raw(_encode(convert(binary)))

    return lambda binary: cached(binary) if len(binary) <= _LONGEST_CACHED else convert(binary)


def _varint(binary: bytes, at: int) -> tuple[int, int]:
    """Returns the number that starts there, and where it ends."""
    number = shift = 0
    while (byte := binary[at]) > 0x7F:
        number |= (byte & 0x7F) << shift
        at, shift = at + 1, shift + 7
    return number | byte << shift, at + 1


def _varints(packed: bytes) -> list[int]:
    numbers, at = [], 0
    while at < len(packed):
        number, at = _varint(packed, at)
        numbers.append(number)
    return numbers


def _signed(number: int) -> int:
    return number if number < 2**63 else number - 2**64


class _Reader(NamedTuple):
    name: str
    kind: Any  # The type that its JSON must have, or else its message's class.
    is_repeated: bool
    slot: str  # Fields that cannot both be given have the same one.


def _arguments(message_type: Any, fields: object) -> dict[str, object]:
    """The keyword arguments that make this message."""
    if type(fields) is not dict:
        raise _Unusual
    readers, slots = _readers(message_type), set()
    arguments: dict[str, object] = {}
    for key, value in fields.items():
        if key not in readers:
            raise _Unusual
        name, kind, is_repeated, slot = readers[key]
        if slot in slots or is_repeated != (type(value) is list):
            raise _Unusual
        slots.add(slot)
        if is_repeated:
            arguments[name] = [_argument(kind, each) for each in value]
        else:
            arguments[name] = value if type(value) is kind else _argument(kind, value)
    return arguments


def _argument(kind: Any, value: object) -> Any:
    if type(value) is kind:
        return value
    if kind in (bool, int, str):
        raise _Unusual
    return _arguments(kind, value)


@cache
def _readers(message_type: Any) -> dict[str, _Reader]:
    """By each field's name in JSON."""
    readers = {}
    field: Any
    for field in message_type.DESCRIPTOR.fields:
        kind: Any = _PLAIN_TYPES.get(field.type)
        if field.message_type and not (_is_well_known(field.message_type) or _is_map(field)):
            kind = message_factory.GetMessageClass(field.message_type)
        if kind:
            slot = (field.containing_oneof or field).name
            readers[field.json_name] = _Reader(field.name, kind, _is_repeated(field), slot)
    return readers


def _is_repeated(field: Any) -> bool:
    """Releases of protobuf differ in how a field says so, but all give it a list as its default."""
    return not field.has_presence and not isinstance(field.default_value, int | float | str | bytes)


def _is_map(field: Any) -> bool:
    return bool(field.message_type.GetOptions().map_entry)


def _is_well_known(descriptor: Any) -> bool:
    """Such a type, like a timestamp, has a JSON form of its own."""
    return bool(descriptor.file.package == "google.protobuf")
