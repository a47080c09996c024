"""Asks the bots for suggestions in a process of their own, where a search holds up no call.

The process starts with the first question, and ends when its input closes.
"""

import asyncio
import os
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from random import Random

from dicehall_bots import Level, Suggestion, suggest
from dicehall_rules import Position
from dicehall_server.tether import start_module

_NICENESS = 5  # When the cores are full, people's calls come first.


class SearchPool:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "dicehall-expert")
        self._process: subprocess.Popen[bytes] | None = None
        self._closed = False

    async def suggest(self, position: Position, level: Level) -> tuple[Suggestion, ...]:
        question = pickle.dumps((position, level))
        return await asyncio.get_running_loop().run_in_executor(self._thread, self._ask, question)

    def close(self) -> None:
        self._closed = True
        if process := self._process:
            process.kill()  # First, as the thread may be waiting for its answer.
        self._thread.shutdown(cancel_futures=True)
        self._kill()

    def _ask(self, question: bytes) -> tuple[Suggestion, ...]:
        try:
            return self._exchange(question)
        except (EOFError, OSError, pickle.UnpicklingError):
            self._kill()
            if self._closed:
                raise
            return self._exchange(question)  # It has died, so ask a new one.

    def _exchange(self, question: bytes) -> tuple[Suggestion, ...]:
        self._process = process = self._process or _start()
        assert process.stdin
        assert process.stdout
        process.stdin.write(question)
        process.stdin.flush()
        answer: tuple[Suggestion, ...] = pickle.load(process.stdout)
        return answer

    def _kill(self) -> None:
        if process := self._process:
            self._process = None
            with suppress(OSError), process:
                process.kill()


def _start() -> subprocess.Popen[bytes]:
    return start_module(__name__, env={"OPENBLAS_NUM_THREADS": "1"})


def _answer_questions() -> None:
    if sys.platform != "win32":
        os.nice(_NICENESS)
    with suppress(EOFError, BrokenPipeError), os.fdopen(sys.stdout.fileno(), "wb") as answers:
        while True:
            position, level = pickle.load(sys.stdin.buffer)
            rng = Random(str(position))  # Asking again gives the same advice.
            pickle.dump(suggest(position, level, rng), answers)
            answers.flush()


if __name__ == "__main__":
    _answer_questions()
