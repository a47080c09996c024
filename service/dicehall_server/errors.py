"""How any layer refuses a call, or reports stored data that it cannot use."""

from enum import Enum


class Reason(Enum):
    """The contract's error reasons, each with its number and the name of its gRPC status."""

    INVALID_REQUEST = 1, "INVALID_ARGUMENT"
    REQUEST_ID_REUSED = 2, "INVALID_ARGUMENT"
    UNEXPECTED_ACTION_TYPE = 3, "FAILED_PRECONDITION"
    IMPOSSIBLE_ACTION = 4, "FAILED_PRECONDITION"
    NOT_YOUR_TURN = 5, "FAILED_PRECONDITION"
    NOT_SEATED = 6, "FAILED_PRECONDITION"
    GAME_OVER = 7, "FAILED_PRECONDITION"
    GAME_ACTIVE = 8, "FAILED_PRECONDITION"
    VERSION_CONFLICT = 9, "ABORTED"
    VERSION_AHEAD = 10, "OUT_OF_RANGE"
    CURSOR_EXPIRED = 11, "OUT_OF_RANGE"
    GAME_NOT_FOUND = 12, "NOT_FOUND"
    GAME_EXISTS = 13, "ALREADY_EXISTS"
    BAD_CREDENTIALS = 14, "UNAUTHENTICATED"
    NOT_ALLOWED = 15, "PERMISSION_DENIED"
    OVERLOADED = 16, "RESOURCE_EXHAUSTED"
    STORE_FULL = 17, "RESOURCE_EXHAUSTED"
    STORE_UNAVAILABLE = 18, "UNAVAILABLE"
    SHUTTING_DOWN = 19, "UNAVAILABLE"
    INTERNAL = 20, "INTERNAL"
    UNREADABLE_GAME = 21, "DATA_LOSS"
    NOT_STARTED = 22, "FAILED_PRECONDITION"
    TABLE_FULL = 23, "FAILED_PRECONDITION"

    @property
    def status(self) -> str:
        return self.value[1]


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
