"""One exception for each reason that a call can fail."""

from collections.abc import Mapping

from grpc import StatusCode


class DicehallError(Exception):
    """A call failed. Branch on the class or on `reason`, never on `message`."""

    reason: str = ""
    """Such as "NOT_YOUR_TURN". Empty if the service gave none."""
    code: StatusCode = StatusCode.UNKNOWN

    def __init__(
        self,
        message: str,
        *,
        reason: str | None = None,
        code: StatusCode | None = None,
        metadata: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__(message)
        self.message = message
        self.reason = reason or self.reason
        self.code = code or self.code
        self.metadata = dict(metadata or {})


class Unreachable(DicehallError):
    """No replica answered in time. A write may have been applied."""

    code = StatusCode.UNAVAILABLE


class InvalidRequest(DicehallError):
    """Malformed or over a limit. The message names the field."""

    reason, code = "INVALID_REQUEST", StatusCode.INVALID_ARGUMENT


class RequestIdReused(DicehallError):
    """The game has seen this request id with a different request."""

    reason, code = "REQUEST_ID_REUSED", StatusCode.INVALID_ARGUMENT


class UnexpectedActionType(DicehallError):
    """A move when a roll is due, or the reverse."""

    reason, code = "UNEXPECTED_ACTION_TYPE", StatusCode.FAILED_PRECONDITION


class ImpossibleAction(DicehallError):
    """The message names the rule that forbids the action."""

    reason, code = "IMPOSSIBLE_ACTION", StatusCode.FAILED_PRECONDITION


class NotYourTurn(DicehallError):
    """Another seat is on turn."""

    reason, code = "NOT_YOUR_TURN", StatusCode.FAILED_PRECONDITION


class NotSeated(DicehallError):
    """No seat has that player id, or a bot holds the seat."""

    reason, code = "NOT_SEATED", StatusCode.FAILED_PRECONDITION


class GameOver(DicehallError):
    """The game has ended."""

    reason, code = "GAME_OVER", StatusCode.FAILED_PRECONDITION


class GameActive(DicehallError):
    """The game must end first."""

    reason, code = "GAME_ACTIVE", StatusCode.FAILED_PRECONDITION


class NotStarted(DicehallError):
    """The game is still waiting for its players."""

    reason, code = "NOT_STARTED", StatusCode.FAILED_PRECONDITION


class TableFull(DicehallError):
    """The table has no open seat, or its game has started."""

    reason, code = "TABLE_FULL", StatusCode.FAILED_PRECONDITION


class VersionConflict(DicehallError):
    """The game has moved on, and nothing was played. Read it and decide again."""

    reason, code = "VERSION_CONFLICT", StatusCode.ABORTED

    @property
    def current_version(self) -> int:
        """The version that the game was at."""
        return int(self.metadata["current_version"])


class VersionAhead(DicehallError):
    """The store does not have that version. Read the game afresh."""

    reason, code = "VERSION_AHEAD", StatusCode.OUT_OF_RANGE


class CursorExpired(DicehallError):
    """Notices have been dropped since the cursor."""

    reason, code = "CURSOR_EXPIRED", StatusCode.OUT_OF_RANGE


class GameNotFound(DicehallError):
    """No game has that id, or the id now belongs to another game."""

    reason, code = "GAME_NOT_FOUND", StatusCode.NOT_FOUND


class GameExists(DicehallError):
    """Another game has that id."""

    reason, code = "GAME_EXISTS", StatusCode.ALREADY_EXISTS


class BadCredentials(DicehallError):
    """The key or token is missing, unknown or replaced."""

    reason, code = "BAD_CREDENTIALS", StatusCode.UNAUTHENTICATED


class NotAllowed(DicehallError):
    """The token is good, but not for this."""

    reason, code = "NOT_ALLOWED", StatusCode.PERMISSION_DENIED


class Overloaded(DicehallError):
    """The service had too many calls or streams open until the timeout."""

    reason, code = "OVERLOADED", StatusCode.RESOURCE_EXHAUSTED


class StoreFull(DicehallError):
    """Redis is out of memory."""

    reason, code = "STORE_FULL", StatusCode.RESOURCE_EXHAUSTED


class StoreUnavailable(DicehallError):
    """Redis did not answer until the timeout. A write may have been applied."""

    reason, code = "STORE_UNAVAILABLE", StatusCode.UNAVAILABLE


class ShuttingDown(DicehallError):
    """The replica is stopping, and no other answered. A write may have been applied."""

    reason, code = "SHUTTING_DOWN", StatusCode.UNAVAILABLE


class Internal(DicehallError):
    """A fault in the service. Its log has the cause."""

    reason, code = "INTERNAL", StatusCode.INTERNAL


class UnreadableGame(DicehallError):
    """The stored game is damaged, or was written by a newer release."""

    reason, code = "UNREADABLE_GAME", StatusCode.DATA_LOSS
