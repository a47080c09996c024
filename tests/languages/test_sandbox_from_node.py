import os
import subprocess
import sysconfig

import pytest

from tests.harness import clean_environment
from tests.languages import typescript
from tests.languages.programs import build, snippets

pytestmark = [pytest.mark.timeout(600), pytest.mark.xdist_group("typescript")]


def test_the_manuals_test_compiles_and_passes(tmp_path):
    build(typescript)
    [example] = snippets("testing.md", "ts")
    typescript.compile_strictly(tmp_path, {"table.test": example})

    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    command = ["node", "--test", "--test-reporter=tap", "table.test.mjs"]
    env = clean_environment({"PATH": path})
    result = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
    assert "ok 1 - a player who walks away" in result.stdout, result.stdout + result.stderr
    assert result.returncode == 0, result.stdout
