"""Runs the fault suite, prints its figures, and exits with 1 on a breach or an unmet count."""

import argparse
import asyncio
import math
import shutil
import sys
import tempfile
from collections import Counter
from pathlib import Path

import uvloop

from tests.faults.faults import FAULTS
from tests.faults.run import Plan, run
from tests.faults.stage import MIXED, SETUPS
from tests.faults.tables import STYLES

_SETUPS = [*SETUPS, MIXED]
_BREACHES_SHOWN = 20


def main(run_loop):
    asked = _arguments()
    share = len(asked.setups)
    counts = math.ceil(asked.faults / share), math.ceil(asked.actions / share)
    plan = Plan(asked.seed, *counts, asked.seconds / share, asked.tables, think_s=0)
    columns, passed = {}, True
    for setup in asked.setups:
        directory = Path(tempfile.mkdtemp())
        report = run(setup, directory, plan, run_loop=run_loop)
        if report.breaches:
            print(f"{setup}: the logs and Redis's files are in {directory}")
        else:
            shutil.rmtree(directory)
        for breach in report.breaches[:_BREACHES_SHOWN]:
            print(setup, *breach, sep=": ")
        ending = "reached its counts" if report.complete else "stopped short of its counts"
        print(f"{setup}: {ending}, with {len(report.breaches)} breaches", flush=True)
        passed = passed and report.complete and not report.breaches
        columns[setup] = _column(report)
    _print_table(columns)
    return int(not passed)


def _arguments():
    parser = argparse.ArgumentParser("python -m tests.faults", description=__doc__)
    parser.add_argument("--faults", type=int, default=60, help="the least to strike, in all")
    parser.add_argument("--actions", type=int, default=30_000, help="the least to play, in all")
    parser.add_argument("--seed", type=int, default=1, help="of the faults and players' choices")
    parser.add_argument("--seconds", type=float, default=900, help="the most to play, in all")
    parser.add_argument("--tables", type=int, default=3 * len(STYLES), help="games in play at once")
    parser.add_argument("--setups", nargs="+", choices=_SETUPS, default=_SETUPS)
    return parser.parse_args()


def _column(report):
    actions = sum(n for name, n in report.figures.items() if name.startswith("actions"))
    return {
        "breaches": len(report.breaches),
        "faults": report.struck.total(),
        **{f"  {fault.name}": report.struck[fault.name] for fault in FAULTS},
        "actions": actions,
        **report.figures,
        **{f"calls that raised {name}": n for name, n in report.errors.items()},
    }


def _print_table(columns):
    totals = Counter()
    for column in columns.values():
        totals.update(column)
    columns = columns | {"all": totals}
    print(" " * 36 + "".join(f"{name:>10}" for name in columns))
    for row in totals:
        print(f"{row:36}" + "".join(f"{each.get(row, 0):>10,}" for each in columns.values()))


if __name__ == "__main__":
    # One loop serves every set-up, since gRPC may report a cancelled call after its run has ended.
    with asyncio.Runner(loop_factory=uvloop.new_event_loop) as runner:
        sys.exit(main(runner.run))
