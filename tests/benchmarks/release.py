"""The `moves`, `calls` and `library` loads, on this checkout and on the previous release."""

import argparse
import sys
import tempfile
from functools import partial
from pathlib import Path

import uvloop

from tests.benchmarks import calls, library, moves
from tests.benchmarks.bench import Bench, print_heading, report, report_ratio
from tests.harness.release import ReleaseMissing, install_previous_release


def loads(bench, release=None):
    """Starts one contender's servers. Returns what measures one round of each load on them."""
    service = bench.service(release=release)
    second = bench.replica(service.redis, release=release)

    async def cpu_us(load, *replicas):
        return (await load(bench, *replicas)).cpu_us

    return {
        "a move, `Multiplex`": lambda: cpu_us(moves.multiplexed, service),
        "a move, `Multiplex` to two replicas": lambda: cpu_us(moves.multiplexed, service, second),
        "a move, `Act` and `WatchGame`": lambda: cpu_us(moves.unary, service),
        "a unary `Act`": lambda: calls.unary(bench, service),
        "an `Act` over `Multiplex`": lambda: calls.multiplexed(bench, service),
    }


async def measure(bench, release):
    ours, theirs = loads(bench), loads(bench, release)
    for what in ours:
        now, then = [], []
        turns = [(ours[what], now), (theirs[what], then)]
        for _ in range(bench.rounds):
            for run, results in turns:
                results.append(await run())
            turns.reverse()  # So that neither gains from always going first.
        report(f"CPU for {what}: this checkout", now, "µs")
        report(f"CPU for {what}: the previous release", then, "µs")
        report_ratio(f"{what}, against the previous release", now, then)
    for engine in ("dicehall_ludo", "dicehall_trictrac"):
        pythons = sys.executable, release.python
        rates = await bench.alternate(
            {each: partial(library.rate, each, engine, 0.5) for each in pythons}
        )
        report_ratio(f"actions a second of {engine}, against the previous release", *rates.values())


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.release", description=__doc__)
    parser.add_argument("--rounds", type=int, default=6)
    parser.add_argument("--seconds", type=float, default=0.75, help="the length of one round")
    options = parser.parse_args()
    try:
        release = install_previous_release()
    except ReleaseMissing as missing:
        parser.error(str(missing))
    print_heading()
    with (
        tempfile.TemporaryDirectory() as directory,
        Bench(Path(directory), options.rounds, options.seconds) as bench,
    ):
        uvloop.run(measure(bench, release))


main()
