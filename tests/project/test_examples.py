"""The README and the manual say what really works."""

import re
import socket
import sqlite3
import subprocess
import sys
import textwrap
from contextlib import closing
from http.client import HTTPConnection

import pytest

import dicehall
from tests.harness import CHECKOUT, clean_environment
from tests.harness.process import ServerProcess
from tests.harness.receiver import SECRET, Receiver

README = CHECKOUT / "README.md"
PYTHON_BLOCK = re.compile(r"^ *```python\b[^\n]*\n(.*?)^ *```", re.MULTILINE | re.DOTALL)


def back_end_examples():
    return PYTHON_BLOCK.findall((CHECKOUT / "docs/back-end.md").read_text(encoding="utf-8"))


def examples():
    for page in [README, *sorted(CHECKOUT.glob("docs/**/*.md"))]:
        text = page.read_text(encoding="utf-8")
        for block in PYTHON_BLOCK.finditer(text):
            line = text.count("\n", 0, block.start()) + 1
            code = textwrap.dedent(block[1])
            if code != back_end_examples()[0]:  # A server, which has a test of its own.
                yield pytest.param(code, id=f"{page.relative_to(CHECKOUT)}:{line}")


@pytest.mark.parametrize("code", list(examples()))
def test_every_python_example_runs(code, service, tmp_path):
    result = subprocess.run(
        [sys.executable, "-c", code.replace("localhost:50051", service.address)],
        cwd=tmp_path,
        env=clean_environment({"DICEHALL_SERVER": service.address}),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=90,
    )
    assert result.returncode == 0, result.stderr


def test_the_back_ends_receiver_pays_out_once(start_replica, tmp_path):
    receiver, create_a_game, _ = back_end_examples()

    def post(attempt, body=None):
        with closing(HTTPConnection("127.0.0.1", server.port, timeout=30)) as connection:
            connection.request("POST", "/", body or attempt.body, attempt.headers)
            return connection.getresponse().status

    def pass_on(attempt):
        """The first answer is lost on its way back, so the service sends the notice again."""
        statuses.append(post(attempt))
        return statuses[-1] if len(statuses) > 1 else 502

    statuses = []
    with ServerProcess(tmp_path) as server, Receiver(pass_on) as proxy:
        command = [sys.executable, "-c", receiver.replace("8000", str(server.port))]
        server._launch(command, lambda: is_listening(server.port), {"WEBHOOK_SECRET": SECRET})
        replica = start_replica(*proxy.flags)
        test_every_python_example_runs(create_a_game, replica, tmp_path)
        (result,) = proxy.wait_for(1)
        assert statuses == [204, 204]
        assert post(result, result.body.replace(b'"ann"', b'"eve"')) == 401
        with dicehall.Client(replica.address) as client:
            client.create_trictrac(announce_turns=True).cancel()  # A turn, and then no winner.
            client.create_trictrac(seats=["cy", dicehall.bot()]).resign(0)  # Only a bot wins.
        proxy.wait_for(4)
    with closing(sqlite3.connect(tmp_path / "payouts.db")) as db:
        assert db.execute("SELECT * FROM payouts").fetchall() == [("ann", 100)]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def test_ci_runs_the_readmes_test_command():
    [command] = re.findall(r"(?m)^.*/pytest.*$", README.read_text(encoding="utf-8"))
    assert command in (CHECKOUT / ".ci/run").read_text().splitlines()


def test_every_call_in_the_table_of_modes_makes_a_game(service):
    page = (CHECKOUT / "docs/modes.md").read_text(encoding="utf-8")
    calls = re.findall(r"^\|.*\| `(.*)` \|$", page, re.MULTILINE)
    assert len(calls) == page.count("\n| ") - 1  # All rows but the heading.
    with dicehall.Client(service.address) as client:
        for call in calls:
            assert eval(f"client.{call}", {"client": client}).cancel().finished
