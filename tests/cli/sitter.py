"""Someone at a full screen, who reads it and uses its keys and its mouse."""

import asyncio
from contextlib import asynccontextmanager

from textual import events

from dicehall_cli.session.fullscreen.widgets import Board


class Sitter:
    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    @property
    def strips(self):
        return self.app.screen._compositor.render_strips()

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.strips)

    async def until(self, condition):
        pause_s = 0.002
        async with asyncio.timeout(60):
            while not condition():
                assert self.app.is_running, repr(self.app.return_value or self.app._exception)
                await asyncio.sleep(pause_s)
                pause_s = min(1.5 * pause_s, 0.05)  # A condition may draw the whole screen.

    async def sees(self, words):
        try:
            await self.until(lambda: words in self.text)
        except TimeoutError:
            raise AssertionError(f"{words!r} never came:\n{self.text}") from None

    async def press(self, *keys):
        """Each once the last has been dealt with. The pilot's own way sleeps after every key."""
        for key in keys:
            await self.tap(key)
            await self._settle()

    async def tap(self, key):
        handled = asyncio.Event()
        self.app.post_message(events.Key(key, None))
        self.app.call_later(self.app.screen.call_later, self.app.call_later, handled.set)
        await handled.wait()

    async def click(self, words):
        await self.sees(words)
        await self.looks_up()
        y, row = next((y, row) for y, row in enumerate(self.text.splitlines()) if words in row)
        await self.pilot.click(offset=(row.index(words), y))
        await self._settle()

    async def click_place(self, place):
        await self.looks_up()
        canvas = self.app.query_one(Board).canvas
        cells = ((x, y) for y in range(canvas.height) for x in range(canvas.width))
        await self.pilot.click(Board, next(at for at in cells if canvas.place_at(*at) == place))
        await self._settle()

    async def looks_up(self):
        """Waits for the screen to show the latest change."""
        await self.until(lambda: not self.app._stale)
        await self.pilot.pause()

    async def has_the_move(self):
        """Waits for it. False if the game ends first."""
        await self.until(lambda: self.app.ready or self.app.game.finished)
        return not self.app.game.finished

    async def _settle(self):
        await self.until(lambda: not getattr(self.app, "busy", False))


@asynccontextmanager
async def sitting_at(app, size=(80, 24)):
    async with app.run_test(size=size) as pilot:
        sitter = Sitter(app, pilot)
        await sitter.looks_up()
        yield sitter
