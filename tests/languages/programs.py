"""Builds and runs each client's example and probe.

A probe reads DICEHALL_SERVER and the like, and prints a failure as `error ...`. Its commands are:

- `play GAME`, which waits for a line before its one action, and `hint GAME`.
- `join GAME`, which waits for a line, joins, and prints the seat, its token and `replayed`.
- `wave GAME`, which sends a signal.
- `signals GAME`, which prints each signal's seat and code, and each game's version and next id. It
  asks for `compact`, which a client's `watch` must ignore.
- `analyze GAME`, which prints each message's counts of rolls and of summaries.
- `watch GAME`, which prints each event's version, or `no events`. DICEHALL_HEARTBEAT is its
  heartbeat, and DICEHALL_PAUSE is the time that it spends on each update.
- `presence GAME`, which prints each update's version and online seats, with `-` for what it lacks.
- `feed COUNT` and `cursor COUNT`, which print that many results or cursors from DICEHALL_CURSOR.
"""

import fcntl
import functools
import re
import subprocess
from contextlib import contextmanager
from pathlib import Path

from tests.harness import CHECKOUT, clean_environment
from tests.harness.toolchains import require
from tests.server.api import CALLER, RESIGN, TRIC_TRAC

KEY = "a-key-for-the-tests"
PATIENCE_S = 60  # On a busy machine, a cold JVM's first call outlasts the default timeout.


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


def snippets(page, language):
    text = (CHECKOUT / "docs" / page).read_text(encoding="utf-8")
    found = re.findall(rf"(?ms)^```{language}\n(.*?)^```", text)
    assert found, f"{page} has no {language}"
    return found


@contextmanager
def running(command, *arguments, cwd, **variables):
    variables = {"token": KEY, "timeout": PATIENCE_S} | variables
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


def follow_signals(api, start_probe):
    """Checks a `signals` probe through a game's end, a restart and a rematch."""
    made = api.call("CreateGame", rules=TRIC_TRAC, settings={"allow_rematch": True})
    game_id, probe = made.game.id, start_probe(made.game.id)

    def call(seat, method, **fields):
        return api.using(made.seat_tokens[seat]).call(method, game_id=game_id, **fields)

    assert probe.stdout.readline() == "0 []\n"
    call(0, "SendSignal", code="wave")
    assert probe.stdout.readline() == "0 wave\n"
    game = api.play(made.game, 1)
    assert probe.stdout.readline() == "1 []\n"
    api.act(game, RESIGN, seat=0)
    assert probe.stdout.readline() == "2 []\n"
    api.replica.stop()
    api.replica.start()
    next_id = call(1, "Rematch").game.id
    assert probe.stdout.readline() == f"2 [{next_id}]\n"
    call(1, "SendSignal", code="good_game")
    assert probe.stdout.readline() == "1 good_game\n"
    api.call("DeleteGame", game_id=game_id)  # The service ends the watch, as after five minutes.
    assert rest_of(probe) == []


def end_a_game(api):
    return api.act(api.create(settings=CALLER), RESIGN, seat=0).game.id
