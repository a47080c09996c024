"""`dicehall sandbox` and the pytest fixtures: what they start, and that nothing outlives them."""

import json
import re
import shlex
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import psutil
import pytest

import dicehall
from tests.cli.command import COMMAND, complaint, environment
from tests.harness import CHECKOUT, wait_until
from tests.harness.http_stub import connect
from tests.harness.receiver import Receiver

# A test runner, which starts its arguments, passes on their first line, and then hangs.
RUNNER = """
import subprocess, sys
child = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True)
print(child.stdout.readline(), end="", flush=True)
sys.stdin.read()
"""


@pytest.fixture
def scratch():
    """A TMPDIR that is short enough for Redis's socket, so that it gets all of the files."""
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder)


@pytest.fixture
def receiver():
    with Receiver() as receiver:
        yield receiver


def have_ended(processes):
    try:
        return all(not p.is_running() or p.status() == psutil.STATUS_ZOMBIE for p in processes)
    except psutil.NoSuchProcess:
        return False


def test_it_prints_one_line_ignores_the_variables_and_leaves_nothing(
    start, scratch, start_redis, kept_games, receiver
):
    real = start_redis()
    env = {"DICEHALL_REDIS_URL": real.url, "DICEHALL_API_KEYS": "real-key-" * 4, "TMPDIR": scratch}
    process = start("sandbox", "--cors-origins", "https://studio.example", *receiver.flags, env=env)
    sandbox = json.loads(process.stdout.readline())
    assert list(sandbox) == ["grpc", "http", "api_key"]
    with dicehall.Client(sandbox["grpc"], token=sandbox["api_key"]) as client:
        game = client.create_ludo(2, dice_script=[4]).roll()
        assert game.events[0].action.roll.dice == [4]
        game.cancel()
    assert receiver.wait_for(1)[0].game_id == game.id
    with (
        dicehall.Client(sandbox["grpc"], token=env["DICEHALL_API_KEYS"]) as client,
        pytest.raises(dicehall.BadCredentials),
    ):
        client.create_ludo(2)
    with closing(connect(sandbox["http"])) as connection:
        headers = {"Origin": "https://studio.example", "Access-Control-Request-Method": "POST"}
        connection.request("OPTIONS", "/dicehall.v1.GameService/GetGame", headers=headers)
        allowed = connection.getresponse().headers["Access-Control-Allow-Origin"]
    assert allowed == "https://studio.example"
    assert real.client().dbsize() == 0

    children = psutil.Process(process.pid).children(recursive=True)
    process.terminate()
    assert (process.wait(30), process.stdout.read(), process.stderr.read()) == (0, "", "")
    wait_until(lambda: have_ended(children))
    assert [*scratch.iterdir(), *kept_games.parents[1].iterdir()] == []


@pytest.mark.parametrize(
    "command",
    [[*COMMAND, "sandbox"], ["sh", "-c", f"{shlex.join(COMMAND)} sandbox; exit"]],
    ids=["directly", "through a shell"],
)
def test_it_stops_when_its_test_runner_is_killed(command, scratch):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    env = environment({"TMPDIR": scratch})
    with subprocess.Popen([sys.executable, "-c", RUNNER, *command], env=env, **pipes) as runner:
        assert "grpc" in json.loads(runner.stdout.readline())
        children = psutil.Process(runner.pid).children(recursive=True)
        assert list(scratch.iterdir())
        runner.kill()
    wait_until(lambda: have_ended(children))
    assert list(scratch.iterdir()) == []


def test_a_bad_flag_is_named_and_nothing_is_printed(run):
    result = run("sandbox", "--cors-origins", "studio")
    assert ("--cors-origins takes origins" in complaint(result), result.stdout) == (True, "")


def test_the_manuals_test_passes_in_another_project_which_loads_little_until_then(tmp_path):
    page = (CHECKOUT / "docs/testing.md").read_text(encoding="utf-8")
    [example] = re.findall(r"(?ms)^```python\n(.*?)^```", page)
    (tmp_path / "test_table.py").write_text(example)
    (tmp_path / "conftest.py").write_text(
        "import sys\n"
        "loaded = {name for name in sys.modules if name.startswith(('dicehall', 'grpc'))}\n"
        "assert loaded == {'dicehall_cli', 'dicehall_cli.pytest_plugin'}\n"
    )
    # The plugin is still found by its entry point. This only spares us the other plugins.
    env = environment({"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTEST_ADDOPTS": "-p dicehall"})
    command = [sys.executable, "-m", "pytest", "-W", "error"]
    result = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
    assert "1 passed" in result.stdout, result.stdout + result.stderr
    assert result.returncode == 0
