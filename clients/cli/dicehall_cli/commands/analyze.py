"""`dicehall analyze`."""

from collections.abc import Callable, Iterator, Sequence
from heapq import nlargest
from itertools import takewhile

from rich.console import Console, RenderableType
from rich.progress import Progress
from rich.table import Table
from rich.text import Text

from dicehall import v1
from dicehall_cli.commands.files import GameOrFile, open_source
from dicehall_cli.commands.flags import JsonFlag
from dicehall_cli.connection.remote import DEFAULT_REMOTE, Remote
from dicehall_cli.game_source import GameSource
from dicehall_cli.games import kind_of
from dicehall_cli.games.notation import write_actions
from dicehall_cli.render.event_log import EventLog
from dicehall_cli.render.output import open_console, print_json
from dicehall_cli.render.screen import has_scripted_dice, headline
from dicehall_cli.render.text import player_name

_SHOWN = 3
_LEAST_SHOWN = 0.0005  # Anything less would print as 0.0.
_KEY = (
    "Luck is what the rolls added to a seat's chance of winning, and error is what its moves gave"
    " away, both in percentage points. A mistake costs 2 or more, and a blunder 4 or more."
)


def analyze(
    game: GameOrFile, /, *, remote: Remote = DEFAULT_REMOTE, json: JsonFlag = False
) -> None:
    with open_source(game, remote) as source:
        analysis = _collect(source.analyze_game(game))
        if json:
            print_json(analysis)
            return
        console = open_console()
        for part in _report(source, source.get_game(game).proto, analysis):
            console.print(part, soft_wrap=False)


def _collect(parts: Iterator[v1.AnalyzeGameResponse]) -> v1.AnalyzeGameResponse:
    whole, console = v1.AnalyzeGameResponse(), Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Analyzing", total=None)
        for part in parts:
            whole.MergeFrom(part)
            bar.update(task, total=whole.total_rolls, completed=len(whole.rolls))
    return whole


def _report(
    source: GameSource, game: v1.Game, analysis: v1.AnalyzeGameResponse
) -> Iterator[RenderableType]:
    if has_scripted_dice(game):
        yield "This game has scripted dice, so its luck was chosen in advance."
    if not analysis.rolls:
        yield from (headline(game), "Nobody rolled, so there is nothing to analyze.")
        return
    yield from (headline(game), "", _seats(game, analysis.summary), "", Text(_KEY, "dim"))
    if rolls := _largest(analysis.rolls, lambda roll: abs(_luck(roll))):
        yield Text("\nThe rolls that mattered most", "bold")
    for roll in rolls:
        log = EventLog.ending_at(source.get_game(game.id, version=roll.version), source)
        entry = log.entries[-1]
        dice = " ".join(map(str, entry.event.action.roll.dice))
        what = f"rolled {dice} ({entry.comment})" if entry.comment else f"rolled {dice}"
        yield _line(game, roll, what, roll.chance_before, roll.chance_after_roll)
    if rolls := _largest(analysis.rolls, _error):
        yield Text("\nThe plays that cost most", "bold")
    for roll in rolls:
        rolled, *moves = _played(source, game, roll)
        made, best = (
            " ".join(write_actions([rolled, *actions], game)[1:]) for actions in (moves, roll.best)
        )
        what = f"played {made}, where {best} was best"
        yield _line(game, roll, what, roll.chance_after_roll, roll.chance_after_play)


def _seats(game: v1.Game, summary: Sequence[v1.SeatAnalysis]) -> Table:
    table = Table("seat", box=None, pad_edge=False)
    for heading in ("luck", "error", "mistakes", "blunders", *(f"{face}s" for face in range(1, 7))):
        table.add_column(heading, justify="right")
    for number, (seat, totals) in enumerate(zip(game.seats, summary, strict=True)):
        if seat.left_reason and not any(totals.faces) and game.settings.HasField("wait"):
            continue  # It left, or never came, before it had rolled.
        table.add_row(
            kind_of(game).side(game, number) + f" ({player_name(seat, number)})",
            f"{100 * totals.luck:+.1f}",
            f"{100 * totals.error:.1f}",
            *map(str, (totals.mistakes, totals.blunders, *totals.faces)),
        )
    return table


def _line(game: v1.Game, roll: v1.RollAnalysis, what: str, before: float, after: float) -> Text:
    who = kind_of(game).side(game, roll.seat)
    return Text.assemble(
        (f"{roll.version:>5} ", "dim"), who, f" {what}: {before:.1%} to {after:.1%}"
    )


def _played(source: GameSource, game: v1.Game, roll: v1.RollAnalysis) -> list[v1.Action]:
    """The roll and its moves."""
    events = source.events(game.id, after_version=roll.version - 1)
    actions = (event.action for event in events if event.HasField("action"))
    return [next(actions), *takewhile(_is_move, actions)]


def _is_move(action: v1.Action) -> bool:
    return action.WhichOneof("kind") not in ("roll", "resign")


def _largest(
    rolls: Sequence[v1.RollAnalysis], size: Callable[[v1.RollAnalysis], float]
) -> list[v1.RollAnalysis]:
    return [roll for roll in nlargest(_SHOWN, rolls, size) if size(roll) >= _LEAST_SHOWN]


def _luck(roll: v1.RollAnalysis) -> float:
    return roll.chance_after_roll - roll.chance_before


def _error(roll: v1.RollAnalysis) -> float:
    return roll.chance_after_roll - roll.chance_after_play
