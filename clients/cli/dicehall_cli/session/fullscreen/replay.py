"""A game's history, stepped through in either direction."""

import asyncio
from collections.abc import Mapping
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.binding import BindingType

from dicehall import Game
from dicehall_cli.connection.retry import retry
from dicehall_cli.game_source import GameSource
from dicehall_cli.games.canvas import Marks
from dicehall_cli.render.event_log import EventLog
from dicehall_cli.render.screen import headline
from dicehall_cli.session.fullscreen.app import GameApp


class ReplayApp(GameApp):
    BINDINGS: ClassVar[list[BindingType]] = [
        ("left", "step(-1)"),
        ("right", "step(1)"),
        ("up", "step_roll(-1)"),
        ("down", "step_roll(1)"),
        ("home", "seek(0)"),
        ("end", "seek"),
        ("space,enter", "pause"),
    ]
    KEYS: ClassVar[Mapping[str, str]] = {
        "← and →": "one event back or on",
        "↑ and ↓": "one roll back or on",
        "Home and End": "the start and the end",
        "Space or Enter": "pause, or play on",
        **GameApp.KEYS,
    }

    def __init__(self, client: GameSource, first: Game, delay_s: float) -> None:
        super().__init__(client, first.proto)
        self.game = first
        last = client.get_game(first.id)
        self._events = EventLog.ending_at(last, client, last.version)
        self._last, self._wanted = last.version, first.version
        self._delay_s, self._playing = delay_s, True
        self._asked = asyncio.Event()

    def on_mount(self) -> None:
        self.launch(self._fetch_positions)

    def action_seek(self, version: int | None = None) -> None:
        """Go to a version, or with none to the end."""
        self._wanted = self._last if version is None else max(0, min(version, self._last))
        self._playing = False
        self._asked.set()

    def action_step(self, by: int) -> None:
        self.action_seek(self._wanted + by)

    def action_step_roll(self, by: int) -> None:
        rolls = (entry.event.version for entry in self._events.entries[::by] if entry.is_roll)
        beyond = (version for version in rolls if (version - self._wanted) * by > 0)
        self.action_seek(next(beyond, by * self._last))

    def action_pause(self) -> None:
        self._playing = not self._playing
        self._asked.set()

    async def _fetch_positions(self) -> None:
        """One position is fetched at a time, so a held key skips those that it outruns."""
        while True:
            self._asked.clear()
            if self._wanted != self.game.version:
                fetch = partial(self.client.get_game, self.game.id, version=self._wanted)
                self.game = await retry(fetch)
            self._playing = self._playing and self._wanted < self._last
            self.redraw()
            try:
                async with asyncio.timeout(self._delay_s if self._playing else None):
                    await self._asked.wait()
            except TimeoutError:
                self._wanted += self._playing

    def draw(self) -> None:
        game, version = self.game.proto, self.game.version
        self.show_position(game, self._events.entries[:version], Marks())
        self.lines["status"].show(headline(game))
        count = f" {version} of {self._last}"
        length = self.size.width - len(f" {self._last} of {self._last}")
        done = length * version // max(1, self._last)
        self.lines["note"].show(Text.assemble("━" * done, ("┈" * (length - done), "dim"), count))
        self.show_keys(
            ("Space", "pause" if self._playing else "play", "app.pause"),
            ("←", "back", "app.step(-1)"),
            ("→", "on", "app.step(1)"),
            ("Home", "", "app.seek(0)"),
            ("End", "", "app.seek"),
        )
