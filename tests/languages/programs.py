"""Builds and runs each client's example and probe.

A probe reads DICEHALL_SERVER and the like, and prints a failure as `error ...`. Its commands are:

- `play GAME`, which waits for a line before its one action, and `hint GAME`.
- `analyze GAME`, which prints each message's counts of rolls and of summaries.
- `watch GAME`, which prints each event's version, or `no events`. DICEHALL_HEARTBEAT is its
  heartbeat, and DICEHALL_PAUSE is the time that it spends on each update.
- `presence GAME`, which prints each update's version and online seats, with `-` for what it lacks.
- `feed COUNT` and `cursor COUNT`, which print that many results or cursors from DICEHALL_CURSOR.
"""

import fcntl
import functools
import subprocess
from contextlib import contextmanager
from pathlib import Path

from tests.harness import clean_environment
from tests.harness.toolchains import require
from tests.server.api import CALLER, RESIGN

KEY = "a-key-for-the-tests"


@contextmanager
def locked(path):
    """Makes the test processes take turns."""
    with Path(path).open() as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        yield


def is_stale(stamp, inputs):
    return not stamp.exists() or any(
        path.stat().st_mtime >= stamp.stat().st_mtime for path in inputs
    )


@functools.cache
def build(language):
    require(*language.TOOLS)
    with locked(language.__file__):
        return dict(zip(("example", "probe"), language.build(), strict=True))


@contextmanager
def running(command, *arguments, cwd, **variables):
    variables = {"token": KEY} | variables
    env = {f"DICEHALL_{name.upper()}": str(value) for name, value in variables.items()}
    with subprocess.Popen(
        [*command, *map(str, arguments)],
        cwd=cwd,
        env=clean_environment(env),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def rest_of(process, exit_code=0):
    lines = process.stdout.read().splitlines()
    assert process.wait() == exit_code, lines
    return lines


def end_a_game(api):
    return api.act(api.create(settings=CALLER), RESIGN, seat=0).game.id
