"""The README and the manual say what really works."""

import re
import subprocess
import sys
import textwrap

import pytest

import dicehall
from tests.harness import CHECKOUT, clean_environment

README = CHECKOUT / "README.md"
PYTHON_BLOCK = re.compile(r"^ *```python\b[^\n]*\n(.*?)^ *```", re.MULTILINE | re.DOTALL)


def examples():
    for page in [README, *sorted(CHECKOUT.glob("docs/**/*.md"))]:
        text = page.read_text(encoding="utf-8")
        for block in PYTHON_BLOCK.finditer(text):
            line = text.count("\n", 0, block.start()) + 1
            yield pytest.param(textwrap.dedent(block[1]), id=f"{page.relative_to(CHECKOUT)}:{line}")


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
