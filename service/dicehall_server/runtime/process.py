"""Puts one serving process together, and runs it until it is told to stop."""

import asyncio
import gc
import signal
import sys
from collections.abc import Callable
from typing import Protocol

from dicehall_server.config import Config, Credentials, StartupError
from dicehall_server.engine import feed
from dicehall_server.engine.outages import OutageKeeper
from dicehall_server.engine.scheduler import Scheduler
from dicehall_server.engine.services import Services
from dicehall_server.storage.redis import url as redis_url
from dicehall_server.storage.redis.keys import Keys
from dicehall_server.storage.redis.servers import Servers
from dicehall_server.telemetry.observer import CallObserver, Meter
from dicehall_server.telemetry.setup import observers
from dicehall_server.transport.dispatch import SERVICE, Dispatcher
from dicehall_server.transport.grpc.server import Server

if sys.platform == "win32":
    from asyncio import run as run_loop
else:
    from uvloop import run as run_loop

_GRACE_S = 10.0


class _Port(Protocol):
    async def start(self) -> None: ...

    async def stop(self, grace_s: float) -> None: ...


def run(config: Config, credentials: Credentials, ready: Callable[[], None]) -> None:
    sys.setswitchinterval(0.001)  # A long job in a thread must hand back the interpreter soon.
    with observers(config, SERVICE.methods_by_name) as (meter, of_calls):
        run_loop(_serve(config, credentials, meter, of_calls, ready))


async def _serve(
    config: Config,
    credentials: Credentials,
    meter: Meter,
    of_calls: list[CallObserver],
    ready: Callable[[], None],
) -> None:
    told_to_stop = _stop_signal()
    keys = Keys(config.prefix)
    try:
        url = redis_url.read(config.redis_url or "").with_password(credentials.redis_password)
        servers = Servers(url, keys, config.wait_replicas, meter.store_answered)
    except ValueError as error:
        raise StartupError(f"cannot use --redis-url: {error}") from None
    services = Services(servers, keys, config, meter)
    dispatcher = Dispatcher(services, credentials)
    server = Server(dispatcher, config, credentials, of_calls)
    ports: list[_Port] = [server]
    if config.http_listen:
        # These are imported here, because aiohttp takes a fifth of a second to load.
        from dicehall_server.transport.http.app import App
        from dicehall_server.transport.http.server import HttpServer

        app = App(dispatcher, config, of_calls, lambda: server.is_serving)
        ports.append(HttpServer(app, config, credentials.tls, dispatcher.services.meter))
    webhooks = None
    if config.webhook_url:
        from dicehall_server.engine.webhooks import Webhooks

        webhooks = Webhooks(services, config.webhook_url, credentials.webhook_secrets)
    for port in ports:
        await port.start()
    # A call's objects die with it. By default a batch of calls is scanned over and over first.
    gc.freeze()
    gc.set_threshold(20_000)
    ready()
    async with asyncio.TaskGroup() as tasks:
        # Once it turns players away, a process must not run their clocks or say that it serves.
        serving = [server.keep_health_current(), Scheduler(services).run()]
        if not config.no_timers:
            serving.append(OutageKeeper(services).run())
        if webhooks:
            serving.append(webhooks.run())
        while_serving = [tasks.create_task(each) for each in serving]
        background = [
            tasks.create_task(each) for each in (services.wakeups.run(), feed.maintain(services))
        ]
        await told_to_stop.wait()
        for task in while_serving:
            task.cancel()
        await asyncio.gather(*(port.stop(_GRACE_S) for port in ports))
        await services.presence.close()
        for task in background:
            task.cancel()
    services.search.close()
    await servers.close()


def _stop_signal() -> asyncio.Event:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        if sys.platform == "win32":
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
        else:
            loop.add_signal_handler(number, stop.set)
    return stop
