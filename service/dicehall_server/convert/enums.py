"""The domain's enums, matched by name with the API's."""

from enum import Enum
from typing import Any, Generic, TypeVar

from google.protobuf.descriptor import EnumDescriptor

from dicehall import v1
from dicehall_server.domain.model import ActionType, BotLevel, Cause, DiceMode, EndReason, OnTimeout

E = TypeVar("E", bound=Enum)


class EnumMap(Generic[E]):
    def __init__(self, domain: type[E], api: EnumDescriptor) -> None:
        prefix = api.values_by_number[0].name.removesuffix("UNSPECIFIED")
        self.from_proto = {api.values_by_name[prefix + each.name].number: each for each in domain}
        self.to_proto: dict[E | None, Any] = {None: 0}
        self.to_proto |= {member: number for number, member in self.from_proto.items()}


ACTION_TYPES = EnumMap(ActionType, v1.ActionType.DESCRIPTOR)
BOT_LEVELS = EnumMap(BotLevel, v1.BotLevel.DESCRIPTOR)
CAUSES = EnumMap(Cause, v1.Cause.DESCRIPTOR)
DICE_MODES = EnumMap(DiceMode, v1.DiceMode.DESCRIPTOR)
END_REASONS = EnumMap(EndReason, v1.EndReason.DESCRIPTOR)
ON_TIMEOUTS = EnumMap(OnTimeout, v1.OnTimeout.DESCRIPTOR)
