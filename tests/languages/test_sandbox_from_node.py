import os
import re
import subprocess
import sysconfig

import pytest

from tests.harness import CHECKOUT, clean_environment
from tests.languages import typescript
from tests.languages.programs import build

pytestmark = [pytest.mark.timeout(600), pytest.mark.xdist_group("typescript")]


def test_the_manuals_test_compiles_and_passes(tmp_path):
    build(typescript)
    page = (CHECKOUT / "docs/testing.md").read_text(encoding="utf-8")
    [example] = re.findall(r"(?ms)^```ts\n(.*?)^```", page)
    (tmp_path / "table.test.mts").write_text(example)
    modules, tools = tmp_path / "node_modules", typescript.PACKAGE / "node_modules"
    modules.mkdir()
    (modules / "dicehall-client").symlink_to(typescript.PACKAGE)
    (modules / "@types").symlink_to(tools / "@types")
    options = ["--strict", "--skipLibCheck", "--module", "nodenext", "--types", "node"]
    subprocess.run([tools / ".bin/tsc", *options, "table.test.mts"], cwd=tmp_path, check=True)

    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    command = ["node", "--test", "--test-reporter=tap", "table.test.mjs"]
    env = clean_environment({"PATH": path})
    result = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
    assert "ok 1 - a player who walks away" in result.stdout, result.stdout + result.stderr
    assert result.returncode == 0, result.stdout
