"""`GameService` over gRPC: each call is read, dispatched, and answered or refused."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import grpc
from google.protobuf.descriptor import MethodDescriptor

from dicehall_server.convert.updates import Response
from dicehall_server.errors import Refusal
from dicehall_server.telemetry.observer import CallObserver
from dicehall_server.transport import errors
from dicehall_server.transport.dispatch import SERVICE, Dispatcher
from dicehall_server.transport.errors import CallScope
from dicehall_server.transport.grpc.multiplex import carry_calls

Context = grpc.aio.ServicerContext[bytes, bytes]


class _Stream:
    def __init__(self, context: Context) -> None:
        self._context = context

    async def send(self, response: Response, *, is_last: bool = False) -> None:
        await self._context.write(response.SerializeToString())

    def offer(self, response: Response) -> bool:
        return False  # grpc.aio has no write that is not awaited.


class GameService:
    def __init__(self, dispatcher: Dispatcher, observers: Sequence[CallObserver]) -> None:
        self._dispatcher = dispatcher
        self._observers = observers

    def handlers(self) -> dict[str, "grpc.RpcMethodHandler[Any, Any]"]:
        """They take and give bytes, so that a request that does not parse gets our own error.

        To gRPC every request is a stream, or it would read it before any credential is checked.
        """
        return {method.name: self._handler(method) for method in SERVICE.methods}

    def _handler(self, method: MethodDescriptor) -> "grpc.RpcMethodHandler[Any, Any]":
        if method.client_streaming:
            return grpc.stream_stream_rpc_method_handler(self._multiplex)
        if method.server_streaming:
            return grpc.stream_stream_rpc_method_handler(partial(self._stream, method.name))
        return grpc.stream_unary_rpc_method_handler(partial(self._unary, method.name))

    async def _unary(self, method: str, _: object, context: Context) -> bytes:
        with CallScope(self._observers, method, context.invocation_metadata() or ()) as call:
            await self._dispatcher.serve(call, context.peer(), partial(receive, context))
            response: bytes = call.response.SerializeToString()
            return response
        report(call.refusal, context)
        return b""

    async def _stream(self, method: str, _: object, context: Context) -> None:
        metadata = context.invocation_metadata() or ()
        with CallScope(self._observers, method, metadata, is_stream=True) as call:
            await self._dispatcher.serve(
                call, context.peer(), partial(receive, context), _Stream(context)
            )
        report(call.refusal, context)

    async def _multiplex(self, _: object, context: Context) -> None:
        metadata = context.invocation_metadata() or ()
        scope = partial(CallScope, self._observers, metadata=metadata)
        with scope("Multiplex", is_stream=True) as call:
            caller = self._dispatcher.identify(metadata, "Multiplex")
            read = partial(receive, context)
            carry = partial(carry_calls, self._dispatcher, caller, scope, read, context.write)
            await self._dispatcher.multiplex(caller, context.peer(), carry)
        report(call.refusal, context)


async def receive(context: Context) -> bytes | None:
    raw = await context.read()
    return raw if isinstance(raw, bytes) else None


def report(refusal: Refusal | None, context: Context) -> None:
    if refusal is None:
        return
    status = errors.status(refusal)
    context.set_code(errors.CODES[refusal.reason])
    context.set_details(status.message)
    context.set_trailing_metadata(
        (
            ("dicehall-reason", refusal.reason.name),
            ("grpc-status-details-bin", status.SerializeToString()),
        )
    )
