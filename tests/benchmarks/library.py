"""Actions a second in the rules library, against LUDOpy and OpenSpiel."""

import asyncio
import sys
from functools import partial

from tests.benchmarks import peers
from tests.benchmarks.bench import report_all, report_ratio


async def rate(python, engine, seconds):
    command = python, peers.FOLDER / "engines.py", engine, str(seconds)
    process = await asyncio.create_subprocess_exec(*command, stdout=asyncio.subprocess.PIPE)
    output, _ = await process.communicate()
    return float(output)


async def measure(bench):
    theirs = peers.install_engines()
    engines = {
        "Ludo actions: Dicehall": (sys.executable, "dicehall_ludo"),
        "Ludo actions: LUDOpy": (theirs, "ludopy"),
        "`MAEDN` actions: Dicehall": (sys.executable, "dicehall_maedn"),
        "`MAEDN` actions: OpenSpiel, from Python": (theirs, "maedn"),
        "Ludo actions with six players: Dicehall": (sys.executable, "dicehall_six"),
        "`PARCHIS` actions: Dicehall": (sys.executable, "dicehall_parchis"),
        "Tric-Trac actions: Dicehall": (sys.executable, "dicehall_trictrac"),
    }
    results = await bench.alternate(
        {name: partial(rate, *engine, bench.seconds / 2) for name, engine in engines.items()}
    )
    report_all(results, "a second")
    ours, ludopy, maedn, open_spiel, six, parchis, _ = results.values()
    report_ratio("Ludo actions against LUDOpy", ours, ludopy)
    report_ratio("`MAEDN` actions against OpenSpiel", maedn, open_spiel)
    for name, rates in ("Six players'", six), ("`MAEDN`", maedn), ("`PARCHIS`", parchis):
        report_ratio(f"{name} actions against the standard board's", rates, ours)
