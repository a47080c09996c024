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
    dice,
    experts,
    library,
    load,
    memory,
    moves,
    scale,
)
from tests.benchmarks.bench import Bench, print_heading

SECTIONS = {
    "moves": moves.measure,
    "paced": moves.measure_paced,
    "audience": moves.measure_audience,
    "calls": calls.measure,
    "observing": calls.measure_observing,
    "library": library.measure,
    "long-game": scale.measure_long_game,
    "many-games": scale.measure_many_games,
    "latency": load.measure_latency,
    "overload": load.measure_overload,
    "clocks": load.measure_clocks,
    "experts": experts.measure,
    "memory": memory.measure,
    "analysis": analysis.measure,
    "luck": analysis.measure_luck,
    "dice": dice.measure,
    "archive": archive.measure,
    "erasure": archive.measure_erasure,
}


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument("sections", nargs="*", help=f"some of: {', '.join(SECTIONS)}")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--seconds", type=float, default=2.0, help="the length of one round")
    parser.add_argument("--chart", type=Path, help="draw the moves section into this SVG file")
    options = parser.parse_args()
    if unknown := set(options.sections) - set(SECTIONS):
        parser.error(f"there is no section {min(unknown)}")
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 20_000), most_files))
    print_heading()
    for name in options.sections or SECTIONS:
        with (
            tempfile.TemporaryDirectory() as directory,
            Bench(Path(directory), options.rounds, options.seconds) as bench,
        ):
            result = uvloop.run(SECTIONS[name](bench))
        if name == "moves" and options.chart:
            options.chart.write_text(chart.draw(result))


main()
