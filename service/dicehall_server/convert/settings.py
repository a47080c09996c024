"""A table's settings to and from their message, matched by name.

A field of the domain has the name of the message's field, with `_ms` after it for a duration.
"""

from collections.abc import Sequence
from copy import deepcopy
from enum import Enum
from functools import lru_cache
from typing import Any, TypeVar

from google.protobuf.duration_pb2 import Duration
from google.protobuf.message import Message
from msgspec.structs import fields, replace

from dicehall import v1
from dicehall_server.convert.enums import enum_from_proto, enum_named
from dicehall_server.convert.times import nanos, time_to_proto
from dicehall_server.domain import settings
from dicehall_server.domain.model import Settings, Value
from dicehall_server.errors import invalid

V = TypeVar("V", bound=Value)

_PATHS = {
    *v1.Settings.DESCRIPTOR.fields_by_name,
    *(
        f"{group}.{name}"
        for group in settings.GROUP_DEFAULTS
        for name in getattr(v1.Settings(), group).DESCRIPTOR.fields_by_name
    ),
}


def settings_from_proto(message: v1.Settings) -> Settings:
    return settings.check(_read("settings", message, settings.DEFAULTS))


def masked_settings_from_proto(
    message: v1.Settings, paths: Sequence[str], others: Settings
) -> Settings:
    """Takes the fields that the paths name from the message, and the rest from `others`."""
    if unknown := set(paths) - _PATHS:
        raise invalid("settings_mask", f"{min(unknown)[:64]!r} is not a setting")
    merged, named = deepcopy(settings_to_proto(others)), v1.Settings()
    for path in paths:
        group, _, name = path.rpartition(".")
        source, kept, taken = (_part(each, group) for each in (message, merged, named))
        kept.ClearField(name)
        given = {field.name: value for field, value in source.ListFields() if field.name == name}
        taken.MergeFrom(type(source)(**given))
    merged.MergeFrom(named)
    if not merged.wait.ListFields():
        merged.ClearField("wait")
    if merged.clock.ListFields() and not merged.clock.HasField("turn_timeout"):
        raise invalid("settings.clock", "needs a turn_timeout, from the request or from the file")
    return settings_from_proto(merged)


@lru_cache(1024)
def settings_to_proto(chosen: Settings) -> v1.Settings:
    """Tables with the same settings share the message, so copy it."""
    message = v1.Settings()
    _write(chosen, message)
    return message


def _part(message: v1.Settings, group: str) -> Any:
    return getattr(message, group) if group else message


def _read(path: str, message: Message, defaults: V) -> V:
    given: dict[str, object] = {}
    for field, value in message.ListFields():
        name, where = field.name, f"{path}.{field.name}"
        if isinstance(value, Duration):
            settings.check_duration(where, nanos(value) / 10**6)
            given[f"{name}_ms"] = -(-nanos(value) // 10**6)  # Rounds up, as 0 can mean "for ever".
        elif isinstance(value, Message):
            if value.ListFields() or name != "clock":  # The contract reads an empty clock as none.
                given[name] = _read(where, value, settings.GROUP_DEFAULTS[name])
        elif field.enum_type:
            given[name] = enum_from_proto(where, value, enum_named(field.enum_type.name).from_proto)
        else:
            given[name] = value
    return replace(defaults, **given)


def _write(group: Value, message: Any) -> None:
    for field in fields(group):
        name, value = field.name, getattr(group, field.name)
        if value is None or value == field.default:
            continue
        if name.endswith("_ms"):
            time_to_proto(value, getattr(message, name.removesuffix("_ms")))
        elif isinstance(value, Value):
            _write(value, getattr(message, name))
        elif isinstance(value, Enum):
            setattr(message, name, enum_named(type(value).__name__).to_proto[value])
        else:
            setattr(message, name, value)
