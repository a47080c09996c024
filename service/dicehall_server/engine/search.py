"""Runs the bots' searches in a process of their own, where they hold up no call.

The process starts with the first question, and ends when its input closes. If it dies or stops
answering, a new one is asked.
"""

import asyncio
import logging
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext, suppress
from functools import partial
from random import Random
from typing import Any, TypeVar

from dicehall_bots import Level, Suggestion, suggest
from dicehall_bots._analysis import Judgement, Play, judge
from dicehall_rules import Position
from dicehall_server.engine.fair_queue import FairQueue
from dicehall_server.telemetry.observer import Meter
from dicehall_server.tether import start_module

log = logging.getLogger(__name__)

_NICENESS = 5  # When the cores are full, people's calls come first.
_PATIENCE_S = (4, 8, 16)  # For each try. It grows, in case the machine is only busy.
_GIVE_WAY_S = 0.5  # After this long an analysis takes a step, however many bots are waiting.

T = TypeVar("T")


class SearchPool:
    def __init__(self, meter: Meter) -> None:
        self._meter = meter
        self._hints = FairQueue("suggestions", at_once=1, each=1, waiting=63)
        # An analysis holds its game's history in memory, so there is room for fewer long ones.
        self.short_analyses = FairQueue("analyses", at_once=256, each=1, waiting=256)
        self.long_analyses = FairQueue("analyses", at_once=64, each=1, waiting=256)
        self._long_steps = FairQueue("analyses", at_once=1, each=1, waiting=64)
        self._analysis_steps = FairQueue("analyses", at_once=1, each=1, waiting=256)
        self._live_questions = 0
        self._is_idle = asyncio.Event()
        self._is_idle.set()
        self._thread = ThreadPoolExecutor(1, "dicehall-expert")
        self._process: subprocess.Popen[bytes] | None = None
        self._closed = False

    async def suggest(self, position: Position, level: Level) -> tuple[Suggestion, ...]:
        """For a bot's move. The scheduler bounds how many of these there are."""
        rng = Random(str(position))  # Asking again gives the same advice.
        self._live_questions += 1
        self._is_idle.clear()
        try:
            return await self._run(partial(suggest, position, level, rng))
        finally:
            self._live_questions -= 1
            if not self._live_questions:
                self._is_idle.set()

    async def hint(self, game_id: str, position: Position, level: Level) -> tuple[Suggestion, ...]:
        """Hints join the bots' queue one at a time, so a bot waits for one hint at most."""
        async with self._hints.turn(game_id):
            return await self.suggest(position, level)

    async def judge(
        self, game_id: str, plays: Sequence[Play], *, is_long: bool = False
    ) -> list[Judgement]:
        """One step of an analysis. It gives way to bots and hints, which wait for one at most.

        The long analyses take turns with each other, and together count as one short one.
        """
        among_long = self._long_steps.turn(game_id) if is_long else nullcontext()
        async with among_long, self._analysis_steps.turn(game_id):
            with suppress(TimeoutError):
                async with asyncio.timeout(_GIVE_WAY_S):
                    await self._is_idle.wait()
            return await self._run(partial(judge, plays))

    def close(self) -> None:
        self._closed = True
        if process := self._process:
            process.kill()  # First, as the thread may be waiting for its answer.
        self._thread.shutdown(cancel_futures=True)
        self._kill()

    async def _run(self, job: Callable[[], T]) -> T:
        loop = asyncio.get_running_loop()
        answer: T = await loop.run_in_executor(self._thread, self._ask, pickle.dumps(job))
        return answer

    def _ask(self, question: bytes) -> Any:
        for patience_s in _PATIENCE_S:
            self._process = process = self._process or _start()
            watchdog = threading.Timer(patience_s, process.kill)
            watchdog.start()
            try:
                return _exchange(process, question)
            except (EOFError, OSError, pickle.UnpicklingError):
                self._kill()
                if self._closed:
                    raise
                problem = "the search process died or gave no answer in %d s, and is replaced"
                log.error(problem, patience_s)
                self._meter.search_process_replaced()
            finally:
                watchdog.cancel()
        raise RuntimeError(f"{len(_PATIENCE_S)} search processes in a row gave no answer")

    def _kill(self) -> None:
        if process := self._process:
            self._process = None
            with suppress(OSError), process:
                process.kill()


def _exchange(process: subprocess.Popen[bytes], question: bytes) -> Any:
    assert process.stdin
    assert process.stdout
    process.stdin.write(question)
    process.stdin.flush()
    return pickle.load(process.stdout)


def _start() -> subprocess.Popen[bytes]:
    return start_module(__name__, env={"OPENBLAS_NUM_THREADS": "1"})


def _answer_questions() -> None:
    if sys.platform != "win32":
        os.nice(_NICENESS)
    with suppress(EOFError, BrokenPipeError), os.fdopen(sys.stdout.fileno(), "wb") as answers:
        while True:
            job = pickle.load(sys.stdin.buffer)
            pickle.dump(job(), answers)
            answers.flush()


if __name__ == "__main__":
    _answer_questions()
