"""Stored games are replayed by today's rules, so those must play as release 1's did."""

import runpy
from pathlib import Path

import pytest

pytestmark = pytest.mark.xdist_group("upgrade")


def test_random_games_pass_through_the_same_positions_as_in_release_1(release_1, capsys):
    script = str(Path(__file__).with_name("playouts.py"))
    runpy.run_path(script)
    ours, theirs = capsys.readouterr().out.splitlines(), release_1.run(script).splitlines()
    assert len(theirs) > 10_000
    for our_line, their_line in zip(ours, theirs, strict=True):
        assert our_line == their_line
