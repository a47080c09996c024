"""`GameService`: each call is read, handed to the referee, and answered or refused."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import grpc
from google.protobuf.descriptor import MethodDescriptor
from google.protobuf.message import DecodeError, Message

from dicehall import v1
from dicehall.v1 import game_service_pb2
from dicehall_server.errors import invalid
from dicehall_server.games.fields import MAX_MESSAGE_BYTES
from dicehall_server.referee import calls
from dicehall_server.referee.access import Caller, Keyring
from dicehall_server.referee.hall import Hall
from dicehall_server.rpc import errors
from dicehall_server.rpc.multiplex import Session
from dicehall_server.rpc.outcomes import Outcome
from dicehall_server.telemetry.observer import CallObserver, Metadata

SERVICE = game_service_pb2.DESCRIPTOR.services_by_name["GameService"]

Context = grpc.aio.ServicerContext[bytes, bytes]


class Calls:
    def __init__(self, hall: Hall, keyring: Keyring, observers: Sequence[CallObserver]) -> None:
        self._hall = hall
        self._keyring = keyring
        self._observers = observers

    def handlers(self) -> dict[str, "grpc.RpcMethodHandler[Any, Any]"]:
        """They take and give bytes, so that a request that does not parse gets our own error."""
        return {method.name: self._handler(method) for method in SERVICE.methods}

    def _handler(self, method: MethodDescriptor) -> "grpc.RpcMethodHandler[Any, Any]":
        if method.client_streaming:
            return grpc.stream_stream_rpc_method_handler(self._multiplex)
        if method.server_streaming:
            return grpc.unary_stream_rpc_method_handler(partial(self._stream, method.name))
        return grpc.unary_unary_rpc_method_handler(partial(self._unary, method.name))

    async def _unary(self, name: str, raw: bytes, context: Context) -> bytes:
        metadata = context.invocation_metadata() or ()
        with Outcome(self._observers, name, metadata) as call:
            caller = self._identify(metadata)
            call.request = _parse(name, raw)
            call.response = response = await calls.answer(self._hall, caller, name, call.request)
            return response.SerializeToString()
        errors.report(call.refusal, context)
        return b""

    async def _stream(self, name: str, raw: bytes, context: Context) -> None:
        async def send(response: Message) -> None:
            await context.write(response.SerializeToString())

        metadata = context.invocation_metadata() or ()
        with Outcome(self._observers, name, metadata, is_stream=True) as call:
            caller = self._identify(metadata)
            call.request = _parse(name, raw)
            await calls.stream(self._hall, caller, name, call.request, send)
        errors.report(call.refusal, context)

    async def _multiplex(self, _: object, context: Context) -> None:
        async def read() -> Any:
            raw = await context.read()
            return _parse("Multiplex", raw) if isinstance(raw, bytes) else None

        metadata = context.invocation_metadata() or ()
        outcome = partial(Outcome, self._observers, metadata=metadata)
        with outcome("Multiplex", is_stream=True) as call:
            caller = self._identify(metadata)
            session = Session(self._hall, caller, outcome, read, context.write)
            await calls.multiplex(self._hall, caller, session.run)
        errors.report(call.refusal, context)

    def _identify(self, metadata: Metadata) -> Caller:
        for key, value in metadata:
            if key == "authorization":
                scheme, _, credential = str(value).partition(" ")
                return self._keyring.identify(
                    credential.strip() if scheme.lower() == "bearer" else ""
                )
        return self._keyring.identify(None)


def _parse(name: str, raw: bytes) -> Message:
    if len(raw) > MAX_MESSAGE_BYTES:
        raise invalid("request", f"has {len(raw)} bytes, and may have {MAX_MESSAGE_BYTES}")
    try:
        request: Message = getattr(v1, f"{name}Request").FromString(raw)
    except DecodeError:
        raise invalid("request", f"is not a {name}Request, or its text is not UTF-8") from None
    return request
