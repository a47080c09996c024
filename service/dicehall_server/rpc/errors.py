"""From whatever a call raised to what its caller is told."""

import logging
from typing import Any

import grpc
from google.rpc import error_details_pb2, status_pb2

from dicehall import v1
from dicehall_rules import GameOver, ImpossibleAction, UnexpectedActionType
from dicehall_server.errors import Reason, Refusal
from dicehall_server.games.codec import OtherFormat, Unreadable
from dicehall_server.storage.redis.errors import StoreDamaged, StoreFull, StoreUnavailable

log = logging.getLogger(__name__)

CODES = {
    Reason.INVALID_REQUEST: grpc.StatusCode.INVALID_ARGUMENT,
    Reason.REQUEST_ID_REUSED: grpc.StatusCode.INVALID_ARGUMENT,
    Reason.UNEXPECTED_ACTION_TYPE: grpc.StatusCode.FAILED_PRECONDITION,
    Reason.IMPOSSIBLE_ACTION: grpc.StatusCode.FAILED_PRECONDITION,
    Reason.NOT_YOUR_TURN: grpc.StatusCode.FAILED_PRECONDITION,
    Reason.NOT_SEATED: grpc.StatusCode.FAILED_PRECONDITION,
    Reason.GAME_OVER: grpc.StatusCode.FAILED_PRECONDITION,
    Reason.GAME_ACTIVE: grpc.StatusCode.FAILED_PRECONDITION,
    Reason.VERSION_CONFLICT: grpc.StatusCode.ABORTED,
    Reason.VERSION_AHEAD: grpc.StatusCode.OUT_OF_RANGE,
    Reason.CURSOR_EXPIRED: grpc.StatusCode.OUT_OF_RANGE,
    Reason.GAME_NOT_FOUND: grpc.StatusCode.NOT_FOUND,
    Reason.GAME_EXISTS: grpc.StatusCode.ALREADY_EXISTS,
    Reason.BAD_CREDENTIALS: grpc.StatusCode.UNAUTHENTICATED,
    Reason.NOT_ALLOWED: grpc.StatusCode.PERMISSION_DENIED,
    Reason.OVERLOADED: grpc.StatusCode.RESOURCE_EXHAUSTED,
    Reason.STORE_FULL: grpc.StatusCode.RESOURCE_EXHAUSTED,
    Reason.STORE_UNAVAILABLE: grpc.StatusCode.UNAVAILABLE,
    Reason.SHUTTING_DOWN: grpc.StatusCode.UNAVAILABLE,
    Reason.INTERNAL: grpc.StatusCode.INTERNAL,
    Reason.UNREADABLE_GAME: grpc.StatusCode.DATA_LOSS,
}

_RULES = {
    UnexpectedActionType: Reason.UNEXPECTED_ACTION_TYPE,
    ImpossibleAction: Reason.IMPOSSIBLE_ACTION,
    GameOver: Reason.GAME_OVER,
}
_MAX_MESSAGE = 600  # Trailers of more than a few kB would replace the status code.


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
    if isinstance(error, Unreadable | StoreDamaged):
        log.error("a game cannot be read: %s", error, extra=ids)
        cause = error if isinstance(error, OtherFormat) else "see the service's log"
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


def report(refusal: Refusal | None, context: grpc.aio.ServicerContext[Any, Any]) -> None:
    if refusal is None:
        return
    code, message = CODES[refusal.reason], refusal.message[:_MAX_MESSAGE]
    status = status_pb2.Status(code=code.value[0], message=message)
    status.details.add().Pack(
        error_details_pb2.ErrorInfo(
            reason=refusal.reason.name, domain="dicehall", metadata=refusal.metadata
        )
    )
    context.set_code(code)
    context.set_details(message)
    context.set_trailing_metadata(
        (
            ("dicehall-reason", refusal.reason.name),
            ("grpc-status-details-bin", status.SerializeToString()),
        )
    )
