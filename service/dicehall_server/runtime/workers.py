"""`--workers N`: processes that share one port, start and stop together, and replace their dead."""

import logging
import multiprocessing
import signal
import socket
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess

from dicehall_server.config import StartupError
from dicehall_server.tether import follow_parent

log = logging.getLogger(__name__)

# A worker is called with a function that it calls once it answers.
Work = Callable[[Callable[[], None]], None]

_RESPAWN_PAUSE_S = 0.5
_STOP_PATIENCE_S = 15
_fresh = multiprocessing.get_context("spawn")  # gRPC does not survive a fork.


def supervise(
    work: Work, count: int, ready: Callable[[], None], on_death: Callable[[int], None]
) -> None:
    """Blocks until SIGTERM or SIGINT."""
    stop, stop_sender = socket.socketpair()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: stop_sender.send(b"."))
    workers: list[BaseProcess] = []
    try:
        reports = []
        for _ in range(count):
            process, report = _start(work)
            workers.append(process)
            reports.append(report)
        for report in reports:
            if stop in wait([stop, report]):
                return
            _check(report)
        ready()
        while stop not in wait([stop, *(worker.sentinel for worker in workers)]):
            if not wait([stop], _RESPAWN_PAUSE_S):
                _replace_dead(workers, work, on_death)
    finally:
        _stop(workers)
        stop.close()
        stop_sender.close()


def _start(work: Work) -> tuple[BaseProcess, Connection]:
    report, reporter = _fresh.Pipe(duplex=False)
    process = _fresh.Process(target=_run, args=(work, reporter))
    process.start()
    reporter.close()
    return process, report


def _run(work: Work, reporter: Connection) -> None:
    def report(problem: str = "") -> None:
        with suppress(OSError):  # Nobody waits for a replacement's report.
            reporter.send(problem)

    follow_parent()
    try:
        work(report)
    except StartupError as error:
        report(str(error))


def _check(report: Connection) -> None:
    try:
        problem = report.recv()
    except EOFError:
        problem = "a worker died while it was starting: see the log"
    if problem:
        raise StartupError(problem)


def _replace_dead(workers: list[BaseProcess], work: Work, on_death: Callable[[int], None]) -> None:
    for index, worker in enumerate(workers):
        if worker.pid and not worker.is_alive():
            on_death(worker.pid)
            log.error("worker %d ended with %s, and is replaced", worker.pid, worker.exitcode)
            workers[index], _ = _start(work)


def _stop(workers: list[BaseProcess]) -> None:
    for worker in workers:
        worker.terminate()
    deadline = time.monotonic() + _STOP_PATIENCE_S
    for worker in workers:
        worker.join(max(0, deadline - time.monotonic()))
        worker.kill()
