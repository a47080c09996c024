"""From whatever a call raised to what its caller is told."""

import logging
import time
from collections.abc import Sequence
from typing import Any, Self

import grpc
from google.rpc import error_details_pb2, status_pb2

from dicehall import v1
from dicehall_rules import GameOver, ImpossibleAction, UnexpectedActionType
from dicehall_server.errors import Newer, Reason, Refusal, Unreadable
from dicehall_server.storage.redis.errors import StoreFull, StoreUnavailable
from dicehall_server.telemetry.observer import Call, CallObserver, Metadata

log = logging.getLogger(__name__)

CODES = {reason: grpc.StatusCode[reason.status] for reason in Reason}

_RULES = {
    UnexpectedActionType: Reason.UNEXPECTED_ACTION_TYPE,
    ImpossibleAction: Reason.IMPOSSIBLE_ACTION,
    GameOver: Reason.GAME_OVER,
}
_CLIENT_LEFT = grpc.aio.BaseError, ConnectionResetError
_MAX_MESSAGE = 600  # Trailers of more than a few kB would replace the status code.


class CallScope(Call):
    """Every call runs inside one. It turns an error into a refusal, and tells the observers."""

    __slots__ = ("_observers", "refusal")

    def __init__(
        self,
        observers: Sequence[CallObserver],
        method: str,
        metadata: Metadata,
        *,
        is_stream: bool = False,
    ) -> None:
        super().__init__(method, metadata, is_stream=is_stream)
        self._observers = observers
        self.refusal: Refusal | None = None

    def __enter__(self) -> Self:
        for observer in self._observers:
            observer.began(self)
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _trace: object) -> bool:
        # Either of these errors means that the client left in the middle of a write.
        if isinstance(error, Exception) and not isinstance(error, _CLIENT_LEFT):
            found = refusal_for(error, self.ids())
            # A copy, since a traceback would keep the request alive until the next collection.
            self.refusal = Refusal(found.reason, found.message, **found.metadata)
            self.reason = self.refusal.reason.name
        elif error:
            self.reason = "CANCELLED"
        for observer in self._observers:
            observer.ended(self, time.perf_counter() - self.started)
        return isinstance(error, Exception)


def refusal_for(error: Exception, ids: dict[str, str]) -> Refusal:
    match error:
        case Refusal():
            return error
        case UnexpectedActionType() | ImpossibleAction() | GameOver():
            return Refusal(_RULES[type(error)], str(error))
        case StoreUnavailable():
            advice = "a write may have been applied, so retry with the same request_id"
            return Refusal(Reason.STORE_UNAVAILABLE, f"the store does not answer; {advice}")
        case StoreFull():
            return Refusal(Reason.STORE_FULL, "the store is out of memory, and nothing was written")
    if isinstance(error, Unreadable):
        log.error("a game cannot be read: %s", error, extra=ids)
        cause = error if isinstance(error, Newer) else "see the service's log"
        return Refusal(Reason.UNREADABLE_GAME, f"this game cannot be read: {cause}")
    log.error("a call failed", exc_info=error, extra=ids)
    return Refusal(Reason.INTERNAL, "the service failed: see its log")


def call_error(refusal: Refusal) -> v1.CallError:
    return v1.CallError(
        code=CODES[refusal.reason].value[0],
        reason=refusal.reason.name,
        message=refusal.message[:_MAX_MESSAGE],
        metadata=refusal.metadata,
    )


def status(refusal: Refusal) -> Any:
    """Returns a `google.rpc.Status`, with the reason in an `ErrorInfo`."""
    code, message = CODES[refusal.reason].value[0], refusal.message[:_MAX_MESSAGE]
    status = status_pb2.Status(code=code, message=message)
    status.details.add().Pack(
        error_details_pb2.ErrorInfo(
            reason=refusal.reason.name, domain="dicehall", metadata=refusal.metadata
        )
    )
    return status
