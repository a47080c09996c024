"""The release that the other tests here use is the real one, and its client still works."""

import subprocess
from pathlib import Path

import psutil
import pytest

from tests.harness import CHECKOUT
from tests.harness.release import COMMITS, ReleaseMissing, install_release

pytestmark = pytest.mark.xdist_group("upgrade")

LIST_MODULES = """
import sys
import dicehall, dicehall_bots, dicehall_cli.main, dicehall_rules, dicehall_server.serve
for name, module in sys.modules.items():
    if name.startswith("dicehall"):
        print(module.__file__)
"""

PLAY = """
import sys
import dicehall

with dicehall.Client(sys.argv[1]) as client:
    first = client.create_ludo(2, seats=["ann", "bo"], labels={"room": "old"}, turn_timeout=600)
    game = first
    for _ in range(20):
        game = game.act(game.legal_actions[0])
    try:
        first.roll()
    except dicehall.VersionConflict as conflict:
        print(conflict.current_version)
    copy = client.import_game(client.export_game(game.id))
    print(copy.resign(0).finished, list(copy.watch())[-1].version)
"""


def git(*arguments):
    return subprocess.check_output(["git", "-C", CHECKOUT, *arguments], text=True)


def test_the_old_replica_runs_the_files_of_release_1s_commit(release_1, old, monkeypatch):
    process = psutil.Process(old.replica.pid)
    assert process.cmdline()[:3] == [str(release_1.python), "-m", "dicehall_cli"]
    assert not process.environ()["PYTHONPATH"]

    monkeypatch.setenv("PYTHONPATH", str(CHECKOUT / "service"))
    files = release_1.run("-c", LIST_MODULES).splitlines()
    assert len(files) > 100
    assert all(Path(file).is_relative_to(release_1.folder) for file in files)
    committed = git("ls-tree", "-r", COMMITS[1]).split()
    assert set(git("hash-object", *files).split()) <= set(committed)


def test_a_copy_with_no_history_is_told_what_it_lacks(release_1, tmp_path):
    with pytest.raises(ReleaseMissing, match="shallow clone"):
        install_release(1, checkout=tmp_path)


def test_a_program_with_release_1s_client_plays_on_this_release(release_1, service):
    assert release_1.run("-c", PLAY, service.address).split() == ["20", "True", "21"]
