"""`dicehall arena`."""

import os
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import partial
from itertools import islice
from multiprocessing import get_context
from statistics import median
from typing import Annotated

from cyclopts import Parameter, validators
from rich.console import Console
from rich.progress import track
from rich.table import Table

import dicehall_bots
from dicehall_cli.arena import Decile, Record, Tally, add_forecasts, line_up, play_game
from dicehall_cli.commands.flags import Level, app_for_each_game
from dicehall_cli.errors import Failure
from dicehall_cli.games.kind import RuleFlags
from dicehall_cli.render.output import animates, open_console
from dicehall_rules import Position
from dicehall_server.errors import Refusal
from dicehall_server.kinds import KINDS
from dicehall_server.tether import follow_parent

_QUEUED_EACH = 16
_Count = validators.Number(gte=1, lte=100_000)
_Workers = validators.Number(gte=1, lte=61)  # As many as Windows allows.


def arena(
    rules: RuleFlags,
    *,
    level: Annotated[
        Level, Parameter(help="The level of the challenger, and of any partner.")
    ] = "expert",
    against: Annotated[Level, Parameter(help="The level of every other seat.")] = "casual",
    games: Annotated[int, Parameter(help="How many to play.", validator=_Count)] = 200,
    seed: Annotated[int, Parameter(help="The same seed gives the same games.")] = 1,
    workers: Annotated[int, Parameter(help="Processes to play in.", validator=_Workers)] = 1,
    calibration: Annotated[
        bool, Parameter(help="Also compare the experts' chances of winning with what happened.")
    ] = False,
) -> None:
    if calibration and "expert" not in (level, against):
        raise Failure("--calibration needs an expert, as no other bot gives its chances.")
    opening = _opening(rules)
    bots, sides = line_up(opening, dicehall_bots.Level(level), dicehall_bots.Level(against))
    tallies, deciles = [Tally() for _ in range(sides)], [Decile() for _ in range(10)]
    games_by_winners: Counter[int] = Counter()
    progress = Console(stderr=True)
    played = _play_all(opening, bots, seed, games, workers)
    hidden = not animates(progress)
    for records in track(
        played, "Playing", games, console=progress, transient=True, disable=hidden
    ):
        for index, tally in enumerate(tallies):
            tally.add(*records[index::sides])
        for record in records:
            add_forecasts(deciles, record)
        games_by_winners[sum(record.won for record in records[:sides])] += 1
    console = open_console()
    summary = f"Games: {games}, with seats rotated. Drawn: {games_by_winners[0]}."
    if shared := games - games_by_winners[0] - games_by_winners[1]:
        summary += f" Shared: {shared}, each a win for all who tied."
    console.print(summary, _results("bot" if sides == len(bots) else "pair", bots[:sides], tallies))
    if calibration:
        console.print("", _calibration(deciles))


def _opening(rules: RuleFlags) -> Position:
    message = rules.message()
    kind = KINDS[message.WhichOneof("game") or ""]
    try:
        opening: Position = kind.proto.position_from_proto(message, None)
    except Refusal as refusal:
        raise Failure(f"{refusal.message}.") from refusal
    return opening


def _play_all(
    opening: Position, bots: Sequence[dicehall_bots.Level], seed: int, games: int, workers: int
) -> Iterator[list[Record]]:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Threads only slow such small matrices.
    play = partial(play_game, opening, bots, seed)
    if workers == 1:
        yield from map(play, range(games))
        return
    with ProcessPoolExecutor(workers, get_context("spawn"), follow_parent) as pool:
        try:
            # `pool.map` queues every game at once, and can then hang if a worker dies.
            begun = (pool.submit(play, number) for number in range(games))
            queued = deque(islice(begun, _QUEUED_EACH * workers))
            while queued:
                yield queued.popleft().result()
                queued.extend(islice(begun, 1))
        except BrokenExecutor as error:
            raise Failure("A worker was killed. If memory ran out, try fewer --workers.") from error
        finally:
            pool.shutdown(cancel_futures=True)


def _results(heading: str, bots: Sequence[dicehall_bots.Level], tallies: Sequence[Tally]) -> Table:
    table = _table(heading, "wins", "share", "95% interval", "median decision", "slowest")
    for bot, tally in zip(bots, tallies, strict=True):
        times = tally.decisions_ms or [0]
        table.add_row(
            bot,
            str(tally.wins),
            f"{tally.wins / tally.games:.1%}",
            "{:.1%} to {:.1%}".format(*tally.interval()),
            f"{median(times):.2f} ms",
            f"{max(times):.1f} ms",
        )
    return table


def _calibration(deciles: Sequence[Decile]) -> Table:
    table = _table("chance given", "times", "on average", "won")
    for index, decile in enumerate(deciles):
        if count := decile.count:
            shares = (f"{part / count:.1%}" for part in (decile.expected, decile.won))
            table.add_row(f"{10 * index}% to {10 * index + 10}%", str(count), *shares)
    return table


def _table(first: str, *numbers: str) -> Table:
    table = Table(first, box=None, pad_edge=False)
    for heading in numbers:
        table.add_column(heading, justify="right")
    return table


app = app_for_each_game("arena", arena)
