"""The gRPC server: its services, its health, and its graceful stop."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

import grpc
from grpc_health.v1 import health, health_pb2

from dicehall_server.config import Config, Credentials, StartupError, Tls, cannot_listen
from dicehall_server.domain.limits import MAX_MESSAGE_BYTES
from dicehall_server.telemetry.observer import CallObserver
from dicehall_server.transport.dispatch import SERVICE, Dispatcher
from dicehall_server.transport.grpc.service import GameService
from dicehall_server.transport.grpc.standard_services import health_handler, reflection_handler
from dicehall_server.transport.open_files import most_connections

_HEALTH_CHECK_S = 0.5
_FIRST_HEALTH_CHECK_S = 1.0
_DRAIN_POLL_S = 0.5
_Status = health_pb2.HealthCheckResponse

_MOST_CONNECTIONS = "grpc.max_allowed_incoming_connections"
_OPTIONS = {
    # Above our own limit, so that a request just past it gets the contract's error.
    "grpc.max_receive_message_length": 2 * MAX_MESSAGE_BYTES,
    # A call may send this much before it is read. The probe would raise that to megabytes.
    "grpc.http2.lookahead_bytes": 2**14,
    "grpc.http2.bdp_probe": 0,
    # Calls that wait for the event loop. Enough for a burst of new streams, which would be
    # cancelled at random, and few enough that overload is shed before their deadlines pass.
    "grpc.server.max_pending_requests": 12_000,
    "grpc.server.max_pending_requests_hard_limit": 12_000,
    "grpc.server_max_unrequested_time_in_server": 600,  # Seconds. A busy host needs over 30.
    # Find peers that have vanished, and let clients do the same.
    "grpc.keepalive_time_ms": 15_000,
    "grpc.keepalive_timeout_ms": 10_000,
    "grpc.http2.ping_timeout_ms": 10_000,
    "grpc.http2.max_pings_without_data": 0,
    "grpc.keepalive_permit_without_calls": 1,
    "grpc.http2.min_ping_interval_without_data_ms": 5_000,
    # A client looks for new replicas only when it reconnects. Open streams are left to run.
    "grpc.max_connection_age_ms": 600_000,
    # gRPC cannot choose which connection gives way, so those that stay silent are closed soon.
    "grpc.server_handshake_timeout_ms": 10_000,
}


class Server:
    def __init__(
        self,
        dispatcher: Dispatcher,
        config: Config,
        credentials: Credentials,
        observers: Sequence[CallObserver] = (),
    ) -> None:
        self.is_serving = False
        self._services = dispatcher.services
        self._dispatcher = dispatcher
        service = GameService(self._dispatcher, observers)
        self._health = health.aio.HealthServicer()
        # On by default, and a second service on the port would silently take half the calls.
        options = _OPTIONS | {"grpc.so_reuseport": int(config.workers > 1)}
        most = most_connections(config)
        self._server = grpc.aio.server(options=[*options.items(), (_MOST_CONNECTIONS, most.grpc)])
        handler = grpc.method_handlers_generic_handler(SERVICE.full_name, service.handlers())
        reflection = reflection_handler([SERVICE.full_name, health.SERVICE_NAME])
        self._server.add_generic_rpc_handlers([handler, health_handler(self._health), reflection])
        _bind(self._server, "--listen", config.listen, credentials.tls)
        # A server of its own has a queue of its own, so probes do not wait behind an overload.
        self._probes = None
        if config.health_listen:
            self._probes = grpc.aio.server(
                options=[*options.items(), (_MOST_CONNECTIONS, most.health)]
            )
            self._probes.add_generic_rpc_handlers([health_handler(self._health)])
            _bind(self._probes, "--health-listen", config.health_listen, None)

    async def start(self) -> None:
        await self._health.set("liveness", _Status.SERVING)
        await self._set_health(serving=False)
        with suppress(TimeoutError):  # A store that hangs must not hold up liveness.
            async with asyncio.timeout(_FIRST_HEALTH_CHECK_S):
                await self._check_store()
        await self._server.start()
        if self._probes:
            await self._probes.start()

    async def keep_health_current(self) -> None:
        while True:
            await asyncio.sleep(_HEALTH_CHECK_S)
            await self._check_store()

    async def stop(self, grace_s: float) -> None:
        """Lets the calls in flight finish, and sends the streams elsewhere."""
        await self._set_health(serving=False)
        self._services.hubs.close()
        stopping = asyncio.create_task(self._server.stop(grace_s))
        while True:
            await asyncio.wait([stopping], timeout=_DRAIN_POLL_S)
            if stopping.done() or not self._dispatcher.has_calls_in_flight:
                break
        await self._server.stop(0)  # What is left would never end by itself, like a health watch.
        await stopping
        if self._probes:
            await self._probes.stop(0)

    async def _check_store(self) -> None:
        up = await self._services.health.run()
        self._services.meter.store_checked(up=up, replicas=self._services.health.replicas)
        await self._set_health(serving=up)

    async def _set_health(self, *, serving: bool) -> None:
        self.is_serving = serving
        for name in ("", SERVICE.full_name):
            await self._health.set(name, _Status.SERVING if serving else _Status.NOT_SERVING)


def _bind(server: grpc.aio.Server, flag: str, listen: str, tls: Tls | None) -> None:
    """gRPC does not say why it cannot. The port was free a moment ago."""
    try:
        if tls:
            pairs, mutual = [(tls.key, tls.cert)], tls.client_ca is not None
            server.add_secure_port(
                listen, grpc.ssl_server_credentials(pairs, tls.client_ca, mutual)
            )
        else:
            server.add_insecure_port(listen)
    except RuntimeError:
        if tls:
            raise StartupError("--tls-key is not a usable key for --tls-cert") from None
        raise cannot_listen(flag, listen, "gRPC could not bind it") from None
