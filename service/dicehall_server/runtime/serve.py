"""Starts the service: its port, its own Redis if it needs one, and one process or several."""

import dataclasses
import logging
import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial

from dicehall_server.config import Config, Credentials
from dicehall_server.runtime import local_redis as local
from dicehall_server.runtime import ports, process, workers
from dicehall_server.runtime.credentials import read_credentials
from dicehall_server.telemetry import logs

log = logging.getLogger(__name__)

# What to ask for if the hard limit is infinite, which no soft limit may be. The second is macOS's.
_USUAL_MOST_FILES = (2**20, 10_240)


def serve(config: Config, ready: Callable[[Config], None] | None = None) -> None:
    """Blocks until SIGTERM or SIGINT. Once it answers, `ready` is given the real ports."""

    def announce() -> None:
        log.info("serving on %s", config.listen)
        if config.http_listen:
            log.info("serving HTTP on %s", config.http_listen)
        if config.no_timers:
            log.warning("with --no-timers, this replica fires no clock and plays no bot")
        if ready:
            ready(config)

    config.check()
    credentials = read_credentials(config)
    logs.configure(config.log_format)
    _raise_open_files_limit()
    with ExitStack() as stack:
        url = config.redis_url or _local_redis(stack, config)
        config = _with_ports(stack, dataclasses.replace(config, redis_url=url))
        on_death = _serve_metrics(stack, config)
        if config.workers == 1:
            process.run(config, credentials, announce)
        else:
            work = partial(_work, config, credentials)
            workers.supervise(work, config.workers, announce, on_death)
    log.info("stopped")


def _work(config: Config, credentials: Credentials, ready: Callable[[], None]) -> None:
    logs.configure(config.log_format)
    process.run(config, credentials, ready)


def _raise_open_files_limit() -> None:
    """Each connection is an open file, and the soft limit is often 1,024. Children inherit it."""
    if sys.platform == "win32":
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in _USUAL_MOST_FILES if hard == resource.RLIM_INFINITY else [hard]:
        if soft == resource.RLIM_INFINITY or wanted <= soft:
            return
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
            return
    log.warning("the limit of %d open files could not be raised, and bounds the connections", soft)


def _with_ports(stack: ExitStack, config: Config) -> Config:
    def reserve(flag: str, listen: str) -> str:
        return stack.enter_context(ports.reserved(flag, listen, shared=config.workers > 1))

    listen = reserve("--listen", config.listen)
    health_listen = config.health_listen and reserve("--health-listen", config.health_listen)
    http_listen = config.http_listen and reserve("--http-listen", config.http_listen)
    return dataclasses.replace(
        config, listen=listen, health_listen=health_listen, http_listen=http_listen
    )


def _serve_metrics(stack: ExitStack, config: Config) -> Callable[[int], None]:
    """Returns what is to be told the id of a worker that has died."""
    if not config.metrics_listen:
        return lambda _pid: None
    from dicehall_server.telemetry import scraping

    stack.enter_context(scraping.serving(config.metrics_listen, config.workers))
    return scraping.forget


def _local_redis(stack: ExitStack, config: Config) -> str:
    return stack.enter_context(local.local_redis(config.data_dir or local.default_data_dir()))
