"""Measures Dicehall beside its peers. Run it on a machine that is doing nothing else."""

import argparse
import resource
import tempfile
from pathlib import Path

import uvloop

from tests.benchmarks import (
    analysis,
    archive,
    calls,
    chart,
    console,
    dice,
    experts,
    library,
    load,
    memory,
    moves,
    scale,
    webhooks,
)
from tests.benchmarks.bench import Bench, print_heading

SECTIONS = {
    "moves": moves.measure,
    "paced": moves.measure_paced,
    "tables": moves.measure_tables,
    "audience": moves.measure_audience,
    "calls": calls.measure,
    "observing": calls.measure_observing,
    "library": library.measure,
    "long-game": scale.measure_long_game,
    "many-games": scale.measure_many_games,
    "console": console.measure,
    "latency": load.measure_latency,
    "overload": load.measure_overload,
    "clocks": load.measure_clocks,
    "webhooks": webhooks.measure,
    "experts": experts.measure,
    "memory": memory.measure,
    "analysis": analysis.measure,
    "luck": analysis.measure_luck,
    "dice": dice.measure,
    "archive": archive.measure,
    "erasure": archive.measure_erasure,
}
ROUNDS = dict.fromkeys(SECTIONS, 5) | {"moves": 3, "paced": 3, "tables": 1, "webhooks": 3}


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument("sections", nargs="*", help=f"some of: {', '.join(SECTIONS)}")
    parser.add_argument("--rounds", type=int, help="by default from 1 to 5, as suits the section")
    parser.add_argument(
        "--only",
        action="append",
        metavar="TEXT",
        help="in moves, paced and tables, run only contenders whose names have this; repeatable",
    )
    parser.add_argument("--seconds", type=float, default=2.0, help="the length of one round")
    parser.add_argument("--chart", type=Path, help="draw the tables section into this SVG file")
    options = parser.parse_args()
    if unknown := set(options.sections) - set(SECTIONS):
        parser.error(f"there is no section {min(unknown)}")
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 20_000), most_files))
    print_heading()
    for name in options.sections or SECTIONS:
        rounds = options.rounds or ROUNDS[name]
        with (
            tempfile.TemporaryDirectory() as directory,
            Bench(Path(directory), rounds, options.seconds, options.only) as bench,
        ):
            result = uvloop.run(SECTIONS[name](bench))
        if name == "tables" and options.chart:
            options.chart.write_text(chart.draw(result))


main()
