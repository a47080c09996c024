"""What the service needs from a game beyond its rules: its three forms, which are modules.

A position or a move is `Any` here, and has its own game's type in each form.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from dicehall import v1
from dicehall_rules import ImpossibleAction, RulesError
from dicehall_server.domain.actions import Choice
from dicehall_server.errors import Newer

# For each field of `Action` that a game takes, the function that reads the numbers in it.
ChoiceReaders = Mapping[str, Callable[[v1.Action], tuple[int, ...]]]

# A request is read before its game is known, so every game that has a pass takes this reader.
PASS_TURN: ChoiceReaders = {"pass_turn": lambda action: (0, 0)}


class ProtoForm(Protocol):
    """A game in the API's messages."""

    @property
    def CHOICES(self) -> ChoiceReaders: ...  # noqa: N802

    def position_from_proto(self, rules: v1.Rules, start: v1.Position | None) -> Any: ...

    def find_move(self, position: Any, choice: Choice) -> Any: ...

    def serialize_rules(self, position: Any) -> bytes:
        """Returns a `Rules` message."""

    def serialize_board(self, position: Any) -> list[bytes]:
        """Returns the board's message in pieces, which should be small enough to recur."""

    def move_to_proto(self, move: Any, action: v1.Action) -> None: ...


class StoredForm(Protocol):
    """A game in Redis. Format 1 has the packed position, and format 2 adds the rest by name."""

    def added_rules(self, position: Any) -> dict[str, object]:
        """Returns the rules that are set, and that format 1 has no place for."""

    def added_state(self, position: Any) -> dict[str, object]:
        """Returns whatever else the position has that format 1 has no place for."""

    def pack_position(self, position: Any) -> object: ...

    def unpack_position(
        self, packed: bytes, added_rules: Mapping[str, Any], added_state: Mapping[str, Any]
    ) -> Any:
        """Raises `Newer` for a name that it does not know."""

    def pack_move(self, move: Any) -> tuple[int, ...]: ...

    def unpack_move(self, numbers: tuple[int, ...]) -> Any: ...


class FileForm(Protocol):
    """A game in an exported file, whose names are promised for ever.

    The `load_` functions trust nothing, and raise a `RulesError`.
    """

    def save_rules(self, position: Any) -> dict[str, Any]: ...

    def save_position(self, position: Any) -> dict[str, Any]: ...

    def save_move(self, move: Any) -> dict[str, Any]: ...

    def load_position(self, rules: dict[str, Any], saved: dict[str, Any]) -> Any: ...

    def load_move(self, position: Any, saved: dict[str, Any]) -> Any:
        """Returns the legal move that was chosen, and ignores what the file says that it did."""


class Kind(NamedTuple):
    name: str  # Its field in `Rules` and `Position`, and its name in Redis and in files.
    dice_counts: Callable[[Any], range]  # How many dice a caller's roll may have under some rules.
    proto: ProtoForm
    stored: StoredForm
    file: FileForm

    def opening(self, position: Any) -> Any:
        """The usual first position under that position's rules."""
        rules = v1.Rules.FromString(self.proto.serialize_rules(position))
        return self.proto.position_from_proto(rules, None)

    def find_move(self, position: Any, choice: Choice) -> Any:
        if choice.field not in self.proto.CHOICES:
            raise ImpossibleAction(f"Impossible action provided: {self.name} has no {choice.field}")
        return self.proto.find_move(position, choice)


def rules_beyond(rules: Any, names: Sequence[str]) -> dict[str, Any]:
    """Returns the rules that are not among `names` and not at their defaults."""
    later, defaults = rules._fields[len(names) :], rules._field_defaults
    return {name: value for name in later if (value := getattr(rules, name)) != defaults[name]}


def known(stored: Mapping[str, Any], names: Collection[str]) -> Mapping[str, Any]:
    """Returns stored fields as they are, unless a later release added one."""
    for name in stored:
        if name not in names:
            raise Newer("an unknown field")
    return stored


def named(source: object, names: Sequence[str]) -> dict[str, Any]:
    return {name: getattr(source, name) for name in names}


def with_keys(
    what: str, saved: object, names: Sequence[str], optional: Sequence[str] = ()
) -> dict[str, Any]:
    """Checks the keys of an object in a file. The rules check its values."""
    if not isinstance(saved, dict):
        raise RulesError(f"{what} must be an object")
    if missing := [name for name in names if name not in saved]:
        raise RulesError(f"{what} is missing {', '.join(missing)}")
    if unknown := [name for name in saved if name not in names and name not in optional]:
        raise RulesError(f"{what} has an unknown field, {unknown[0]!r}")
    return saved
