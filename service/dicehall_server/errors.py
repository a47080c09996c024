"""How any layer refuses a call, or reports stored data that it cannot use."""

from enum import Enum, auto


class Reason(Enum):
    """The contract's error reasons."""

    INVALID_REQUEST = auto()
    REQUEST_ID_REUSED = auto()
    UNEXPECTED_ACTION_TYPE = auto()
    IMPOSSIBLE_ACTION = auto()
    NOT_YOUR_TURN = auto()
    NOT_SEATED = auto()
    GAME_OVER = auto()
    GAME_ACTIVE = auto()
    VERSION_CONFLICT = auto()
    VERSION_AHEAD = auto()
    CURSOR_EXPIRED = auto()
    GAME_NOT_FOUND = auto()
    GAME_EXISTS = auto()
    BAD_CREDENTIALS = auto()
    NOT_ALLOWED = auto()
    OVERLOADED = auto()
    STORE_FULL = auto()
    STORE_UNAVAILABLE = auto()
    SHUTTING_DOWN = auto()
    INTERNAL = auto()
    UNREADABLE_GAME = auto()


class Refusal(Exception):
    """The message goes to the caller: it says what to change, and holds no secret."""

    def __init__(self, reason: Reason, message: str, **metadata: str) -> None:
        super().__init__(message)
        self.reason = reason
        self.message = message
        self.metadata = metadata


def invalid(field: str, problem: str) -> Refusal:
    return Refusal(Reason.INVALID_REQUEST, f"{field}: {problem}")


class Unreadable(Exception):
    """Stored data that this release cannot use. The message holds none of that data."""


class Damaged(Unreadable):
    """The data is not as any release wrote it."""


class Newer(Unreadable):
    """A later release wrote the data, so it must never be dropped, rewritten or skipped."""
