import subprocess
import uuid
from contextlib import ExitStack

import pytest

import dicehall
from tests.cli.command import COMMAND, environment
from tests.harness.forked import can_fork, pipe_forked, run_forked


@pytest.fixture(autouse=True)
def kept_games(tmp_path_factory, monkeypatch):
    """Where `play` keeps games on Linux, moved away from the developer's own."""
    home = tmp_path_factory.mktemp("data")
    monkeypatch.setenv("XDG_DATA_HOME", str(home))
    monkeypatch.delenv("NO_COLOR", raising=False)
    return home / "dicehall" / "play"


@pytest.fixture
def run():
    """Run the command to its end. Whatever happens, it must not show a traceback."""

    def run(*words, env=None, stdin="", encoding="utf-8"):
        options = {"env": environment(env), "timeout": 100}
        if can_fork(env) and encoding == "utf-8":
            result = run_forked(words, stdin=stdin, **options)
        else:
            command = [*COMMAND, *map(str, words)]
            result = subprocess.run(
                command, input=stdin, capture_output=True, encoding=encoding, **options
            )
        assert "Traceback" not in result.stderr
        return result

    return run


@pytest.fixture
def cli(run, service):
    """`run`, pointed at the shared service."""

    def cli(*words, env=None, **options):
        return run(*words, env={"DICEHALL_SERVER": service.address} | (env or {}), **options)

    return cli


@pytest.fixture
def start():
    """Start the command with pipes, and kill it when the test ends."""
    with ExitStack() as stack:

        def start(*words, env=None, forked=True):
            if forked and can_fork(env):
                return stack.enter_context(pipe_forked(words, env=environment(env)))
            pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
            process = subprocess.Popen(
                [*COMMAND, *map(str, words)], env=environment(env), encoding="utf-8", **pipes
            )
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        yield start


@pytest.fixture
def client(service):
    with dicehall.Client(service.address) as client:
        yield client


@pytest.fixture
def game_id():
    return uuid.uuid4().hex[:12]


@pytest.fixture
def ludo(client):
    """A game of Ludo for two, whose dice the test supplies."""
    return client.create_ludo(2, dice_mode="caller", seats=["ann", "bob"])
