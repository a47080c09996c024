import shutil
from pathlib import Path

import pytest

import dicehall_server
from tests.faults.faults import FAULTS, rolling_restart, scripts_flushed
from tests.faults.run import Plan, run

pytestmark = pytest.mark.timeout(400)

# The count of events is a second guard, which would stop most of the races by itself.
COMPARISONS = "current ~= old_revision", "redis.call('LLEN', events) ~= tonumber(old_version)"


def only(strike):
    return tuple(fault for fault in FAULTS if fault.strike is strike)


def test_the_run_fails_without_the_compare_and_set(tmp_path):
    package = tmp_path / "patched/dicehall_server"
    shutil.copytree(Path(dicehall_server.__file__).parent, package)
    script = package / "storage/redis/lua/commit.lua"
    for comparison in COMPARISONS:
        assert script.read_text().count(comparison) == 1
        script.write_text(script.read_text().replace(comparison, "false"))
    plan = Plan(1, actions=3000, kinds=only(scripts_flushed))
    report = run("single", tmp_path, plan, env={"PYTHONPATH": str(package.parent)})
    assert "an_acknowledged_action_is_kept" in {breach.check for breach in report.breaches}


def test_a_rolling_restart_under_load_shows_no_error_to_the_python_client(tmp_path):
    plan = Plan(1, faults=2, actions=1000, kinds=only(rolling_restart), client_options={})
    report = run("single", tmp_path, plan)
    assert report.complete
    assert not report.errors
    assert report.breaches == []
