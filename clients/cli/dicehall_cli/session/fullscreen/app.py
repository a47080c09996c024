"""The screen that playing, watching and replaying share: a board, and the panels around it."""

import asyncio
import signal
import sys
import time
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import ClassVar

from rich.text import Text
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Horizontal, Vertical

import dicehall
from dicehall import Client, DicehallError
from dicehall.v1 import Game
from dicehall_cli.connection.retry import poll_health
from dicehall_cli.game_source import GameSource
from dicehall_cli.games import kind_of
from dicehall_cli.games.canvas import Marks, Viewport, solid
from dicehall_cli.render.event_log import LogEntry, by_roll
from dicehall_cli.render.screen import headline, seat_lines, title
from dicehall_cli.render.waiting import what_follows
from dicehall_cli.session.fullscreen.dialogs import Guide
from dicehall_cli.session.fullscreen.widgets import Board, Lines, Log, buttons, dice_rows
from dicehall_cli.session.loop import Request, Result, Session

LOGGED_EVENTS = 400
_PANEL_COLUMNS, _ROWS_AROUND, _LOG_PAGE = 35, 7, 3
_FRAME_S, _TICK_S, _HURRY_S = 1 / 40, 0.25, 10
_SIGNAL_S = 5
_HURRIED = solid("color(231)", "color(160)")


class GameApp(App[BaseException]):
    """It draws on the terminal's own background, so it suits a light one and a dark one."""

    CSS = """
    Screen { overflow: hidden; }
    Lines { height: 1; text-wrap: nowrap; text-overflow: ellipsis; }
    #top { height: 1fr; align: center top; }
    #board-area { width: auto; height: 100%; align: center middle; }
    #panel { width: 1fr; max-width: 52; margin-left: 2; }
    #dice, Log { border-top: solid #808080; border-title-color: ansi_default; }
    #dice { height: 4; }
    Log { height: 1fr; }
    #choices, #note { height: 2; }
    #note { text-wrap: wrap; }
    """
    ENABLE_COMMAND_PALETTE = ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        ("r,question_mark", "guide"),
        ("pageup", f"scroll_log({_LOG_PAGE})"),
        ("pagedown", f"scroll_log(-{_LOG_PAGE})"),
        ("q", "quit"),
        Binding("ctrl+c", "interrupt", priority=True),
    ]
    KEYS: ClassVar[Mapping[str, str]] = {"PgUp, PgDn or the wheel": "scroll the log"}

    def __init__(self, client: GameSource, game: Game) -> None:
        super().__init__(ansi_color=True)
        self.client = client
        self._shown = game
        self._connected, self._stale = True, False
        self._board, self._log_panel = Board(), Log()
        parts = ("title", "seats", "dice", "status", "choices", "note", "keys")
        self.lines = {name: Lines(id=name) for name in parts}

    def compose(self) -> ComposeResult:
        lines = self.lines
        lines["seats"].styles.height = len(list(seat_lines(self._shown)))
        yield lines["title"]
        with Horizontal(id="top"):
            yield Container(self._board, id="board-area")
            yield Vertical(lines["seats"], lines["dice"], self._log_panel, id="panel")
        yield from (lines[name] for name in ("status", "choices", "note", "keys"))

    def on_mount(self) -> None:
        self.launch(lambda: poll_health(self.client, self._set_connected))
        # Without a handler, SIGTERM would leave the terminal in mouse mode. Windows has none.
        if not self.is_headless and sys.platform != "win32":
            stopped = SystemExit(128 + signal.SIGTERM)
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, self.exit, stopped)

    def on_resize(self) -> None:
        self.redraw()

    def run_to_end(self) -> None:
        """Run until the user leaves. What ended it early is raised once the terminal is back."""
        if error := self.run():
            raise error
        if self.return_code:
            raise SystemExit(self.return_code)

    def launch(self, work: Callable[[], Awaitable[None]]) -> None:
        async def guarded() -> None:
            try:
                await work()
            except DicehallError as error:
                self.exit(error)

        self.run_worker(guarded)  # type: ignore[arg-type]  # It takes a coroutine function too.

    def redraw(self) -> None:
        """Draw soon, and only once for a burst of changes such as quick bots make."""
        if not self._stale:
            self._stale = True
            self.set_timer(_FRAME_S, self._draw_frame)

    def draw(self) -> None:
        raise NotImplementedError

    def away_seats(self) -> Sequence[int]:
        return ()

    def signals(self) -> Mapping[int, str]:
        return {}

    def show_position(
        self,
        game: Game,
        log: Sequence[LogEntry],
        marks: Marks,
        hints: Sequence[tuple[Text, Text]] = (),
    ) -> None:
        self._shown, kind, state = game, kind_of(game), game.state
        groups = by_roll(log[-LOGGED_EVENTS:])
        moves = next(
            (moves for g in reversed(groups) if (moves := [t for t in g if t.is_move])), []
        )
        played = [entry.route for entry in moves]
        width, height = self.size
        viewport = Viewport(width - _PANEL_COLUMNS, height - _ROWS_AROUND, shaded=not self.no_color)
        self._board.show(kind.board(game, viewport, marks._replace(played=played)))
        self._show_title()
        seats = list(seat_lines(game, self.away_seats(), self.signals()))
        self.lines["seats"].styles.height = len(seats)
        self.lines["seats"].show(*seats)
        self._log_panel.show(groups, hints)
        last_roll = next((group[0] for group in reversed(groups) if group[0].is_roll), None)
        if steps := kind.steps(state):
            left = Text(f"Steps left: {' '.join(map(str, steps))}", "bold")
            self.show_dice(left, kind.dice(state), steps)
        elif last_roll:
            who = kind.side(game, last_roll.event.seat)
            self.show_dice(who + " rolled", last_roll.event.action.roll.dice, ())
        else:
            self.show_dice(Text("Dice"), (), ())

    def show_dice(self, heading: Text, dice: Sequence[int], steps: Sequence[int]) -> None:
        self.lines["dice"].border_title = Text.assemble(" ", heading, " ")
        self.lines["dice"].show(*dice_rows(dice, steps))

    def show_keys(self, *keys: tuple[str, str, str]) -> None:
        always = [("r", "rules", "app.guide"), ("q", "leave", "app.quit")]
        self.lines["keys"].show(buttons([*keys, *always]))

    def action_guide(self) -> None:
        self.push_screen(Guide(self._shown, self.KEYS))

    def action_scroll_log(self, entries: int) -> None:
        self._log_panel.scroll_back(entries)

    def action_interrupt(self) -> None:
        self.exit(KeyboardInterrupt())

    def _draw_frame(self) -> None:
        self._stale = False
        self.draw()

    def _set_connected(self, connected: bool) -> None:
        self._connected = connected
        self._show_title()

    def _show_title(self) -> None:
        outage = Text(" The service does not answer. Reconnecting… ", "bold reverse")
        self.lines["title"].show(title(self._shown) if self._connected else outage)


class WatchApp(GameApp):
    """The full-screen front of the play loop for a spectator. `PlayApp` adds the moves."""

    def __init__(self, client: Client, game: dicehall.Game, *, seat: int | None = None) -> None:
        super().__init__(client, game.proto)
        self.session = Session(
            client, game, seat=seat, retries=True, log_length=LOGGED_EVENTS, on_presence=self.redraw
        )
        self._heard: dict[int, tuple[str, float]] = {}  # Each seat's last signal, and its time.

    @property
    def game(self) -> dicehall.Game:
        return self.session.game

    def on_mount(self) -> None:
        self.launch(lambda: self.session.run(self))
        self.set_interval(_TICK_S, self.tick)

    def is_open(self) -> bool:
        return True  # The screen stays after the game has ended, until the user leaves it.

    def next_request(self) -> Request | None:
        return None

    def show_result(self, result: Result) -> None:
        """A spectator makes no requests."""

    def show_update(self, update: dicehall.Game) -> None:
        if update.signal:
            self._heard[update.signal.seat] = update.signal.code, time.monotonic()
            self.set_timer(_SIGNAL_S, self.redraw)
        self.redraw()

    def draw(self) -> None:
        self.show_position(self.game.proto, self.session.log.entries, Marks())
        self.lines["note"].show(Text(self.table_note(), "italic"))
        self.show_keys()
        self.show_status()

    def away_seats(self) -> Sequence[int]:
        return self.session.away_seats

    def signals(self) -> Mapping[int, str]:
        since = time.monotonic() - _SIGNAL_S
        return {seat: code for seat, (code, at) in self._heard.items() if at > since}

    def table_note(self) -> str:
        return what_follows(self.game.proto) if self.game.waiting else ""

    def tick(self) -> None:
        if self.session.clock.running or self.session.game_clock.running:
            self.show_status()

    def status_line(self) -> Text:
        return headline(self.game.proto)

    def show_status(self) -> None:
        line = self.status_line()
        for label, clock in ("", self.session.clock), ("Game: ", self.session.game_clock):
            if clock.running:
                style = _HURRIED if clock.left_s < _HURRY_S else "bold"
                line = Text.assemble((f" {label}{clock} ", style), " ", line)
        self.lines["status"].show(line)
