"""A table's settings in a file, under the names that they have in the domain."""

from enum import Enum
from typing import Any, get_args

from msgspec.structs import fields

from dicehall_server.domain import settings
from dicehall_server.domain.model import Settings, Value
from dicehall_server.errors import invalid
from dicehall_server.saves.file_format import member, word

_TYPE_NAMES = {bool: "true or false", int: "a whole number"}


def write(group: Value) -> dict[str, Any]:
    saved: dict[str, Any] = {}
    for field in fields(group):
        value = getattr(group, field.name)
        if isinstance(value, Value):
            saved[field.name] = write(value)
        elif value is not None and value != field.default:
            saved[field.name] = word(value) if isinstance(value, Enum) else value
    return saved


def read(saved: dict[str, Any]) -> Settings:
    return settings.check(_read("settings", saved, Settings))


def _read(path: str, saved: Any, annotation: Any) -> Any:
    """Reads one setting, or a group of them, as the type that it has in the domain."""
    kind, *or_none = get_args(annotation) or [annotation]
    if saved is None:
        if or_none:
            return None
        raise invalid(path, "is missing")
    if issubclass(kind, Enum):
        return member(path, saved, kind)
    if not issubclass(kind, Value):
        if type(saved) is not kind:
            raise invalid(path, f"must be {_TYPE_NAMES[kind]}")
        return saved
    if not isinstance(saved, dict):
        raise invalid(path, "must be an object")
    if unknown := saved.keys() - kind.__struct_fields__:
        raise invalid(path, f"has an unknown field, {min(unknown)!r}")
    given = (field for field in fields(kind) if field.required or field.name in saved)
    return kind(**{f.name: _read(f"{path}.{f.name}", saved.get(f.name), f.type) for f in given})
