"""Health and reflection. They need no credential, so they have limits of their own."""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from functools import partial
from operator import methodcaller
from typing import Any

import grpc
from google.protobuf.message import DecodeError, Message
from grpc_health.v1 import health, health_pb2
from grpc_reflection.v1alpha import reflection, reflection_pb2

from dicehall_server.engine.limiter import Limiter
from dicehall_server.errors import Refusal, invalid
from dicehall_server.transport.grpc.service import Context, receive, report
from dicehall_server.transport.request_reader import RequestReader

_MAX_REQUEST_BYTES = 1024  # A request holds only a name.
_MAX_STREAMS = 4096
_serialize = methodcaller("SerializeToString")


def health_handler(servicer: Any) -> grpc.GenericRpcHandler:
    limits = _Limits(health_pb2.HealthCheckRequest)

    async def check(_: object, context: Context) -> Any:
        try:
            return await servicer.Check(await limits.only_request(context), context)
        except Refusal as refusal:
            report(refusal, context)
            return health_pb2.HealthCheckResponse()

    async def watch(context: Context) -> None:
        await servicer.Watch(await limits.only_request(context), context)

    methods = {
        "Check": grpc.stream_unary_rpc_method_handler(check, response_serializer=_serialize),
        "Watch": limits.stream_handler(watch),
    }
    return grpc.method_handlers_generic_handler(health.SERVICE_NAME, methods)


def reflection_handler(service_names: Sequence[str]) -> grpc.GenericRpcHandler:
    limits = _Limits(reflection_pb2.ServerReflectionRequest)
    servicer: Any = reflection.aio.ReflectionServicer([*service_names, reflection.SERVICE_NAME])

    async def answer(context: Context) -> None:
        async for response in servicer.ServerReflectionInfo(limits.requests(context), context):
            await context.write(response)

    methods = {"ServerReflectionInfo": limits.stream_handler(answer)}
    return grpc.method_handlers_generic_handler(reflection.SERVICE_NAME, methods)


class _Limits:
    """Bounds one service's unread requests and its open streams."""

    def __init__(self, request_type: type[Message]) -> None:
        self._request_type = request_type
        self._reader = RequestReader(at_once=8)
        self._streams = Limiter("streams of this service", _MAX_STREAMS, owner="connection")

    async def only_request(self, context: Context) -> Message:
        request = await self._next_request(context)
        if request is None:
            raise invalid("request", "is missing")
        return request

    async def requests(self, context: Context) -> AsyncIterator[Message]:
        while (request := await self._next_request(context)) is not None:
            yield request

    def stream_handler(
        self, serve: Callable[[Context], Awaitable[None]]
    ) -> "grpc.RpcMethodHandler[Any, Any]":
        async def limited(_: object, context: Context) -> None:
            connection = context.peer()
            try:
                self._streams.take(connection)
                try:
                    await serve(context)
                finally:
                    self._streams.release(connection)
            except Refusal as refusal:
                report(refusal, context)

        return grpc.stream_stream_rpc_method_handler(limited, response_serializer=_serialize)

    async def _next_request(self, context: Context) -> Message | None:
        raw = await self._reader.read(context.peer(), partial(receive, context))
        if raw is None:
            return None
        if len(raw) > _MAX_REQUEST_BYTES:
            raise invalid("request", f"has {len(raw)} bytes, and may have {_MAX_REQUEST_BYTES}")
        try:
            return self._request_type.FromString(raw)
        except DecodeError:
            raise invalid("request", f"is not a {self._request_type.__name__}") from None
