"""The domain's enums, matched by name with the API's."""

from collections.abc import Mapping
from enum import Enum
from functools import cache
from typing import Any, Generic, TypeVar

from google.protobuf.descriptor import EnumDescriptor

from dicehall import v1
from dicehall_server.domain import model
from dicehall_server.domain.model import ActionType, BotLevel, Cause, EndReason, Stage
from dicehall_server.errors import invalid

E = TypeVar("E", bound=Enum)
T = TypeVar("T")


class EnumMap(Generic[E]):
    def __init__(self, domain: type[E], api: EnumDescriptor) -> None:
        prefix = api.values_by_number[0].name.removesuffix("UNSPECIFIED")
        self.from_proto = {api.values_by_name[prefix + each.name].number: each for each in domain}
        self.to_proto: dict[E | None, Any] = {None: 0}
        self.to_proto |= {member: number for number, member in self.from_proto.items()}


ACTION_TYPES = EnumMap(ActionType, v1.ActionType.DESCRIPTOR)
BOT_LEVELS = EnumMap(BotLevel, v1.BotLevel.DESCRIPTOR)
CAUSES = EnumMap(Cause, v1.Cause.DESCRIPTOR)
END_REASONS = EnumMap(EndReason, v1.EndReason.DESCRIPTOR)
STAGES = EnumMap(Stage, v1.GameStatus.DESCRIPTOR)


@cache
def enum_named(name: str) -> EnumMap[Any]:
    """For an enum that has the same name in the domain and in the API."""
    return EnumMap(getattr(model, name), getattr(v1, name).DESCRIPTOR)


def enum_from_proto(field: str, value: int, members: Mapping[int, T]) -> T | None:
    """Returns None for an enum's UNSPECIFIED."""
    if value and value not in members:
        raise invalid(field, f"{value} is not a known value")
    return members.get(value)
