"""The snapshots that each client returns."""

from collections.abc import AsyncGenerator, Generator
from typing import Self

from dicehall import _actions, v1
from dicehall._blocking import iterate, run
from dicehall._snapshot import Snapshot


class Game(Snapshot):
    """A game at one version. Each method returns a new one."""

    __slots__ = ()

    def act(
        self,
        *actions: v1.Action,
        seat: int | None = None,
        request_id: str | None = None,
        validate_only: bool = False,
    ) -> Self:
        """Play for the seat on turn here, or raise `VersionConflict` if the game has moved on.

        `validate_only` gives a preview. Acting on that sends its actions and then the new ones.
        """
        return run(self._act(actions, seat, request_id, validate_only))

    def roll(self, *dice: int) -> Self:
        """Roll for the seat on turn here."""
        return self.act(_actions.roll(*dice))

    def resign(self, seat: int | None = None) -> Self:
        """Leave the game, at whatever version. Only a seat token may omit the seat."""
        return self.act(_actions.resign(), seat=seat)

    def take_seat_back(self, seat: int | None = None) -> Self:
        """Take the seat back from a bot, at whatever version. Only a seat token may omit it."""
        return self.act(_actions.take_seat_back(), seat=seat)

    def ready(self, seat: int | None = None) -> Self:
        """Say that a seat's person is here. Only a seat token may omit the seat."""
        return self.act(_actions.ready(), seat=seat)

    def start(self) -> Self:
        """End the wait now, as `Client.start_game` does."""
        return run(self._calls.start_game(self.id))

    def rematch(self) -> Self:
        """The next game. To play it, make a client with its `seat_token`."""
        return run(self._calls.rematch(self.id))

    def send_signal(self, code: str) -> None:
        """Tell the table a code, as `Client.send_signal` does."""
        run(self._calls.send_signal(self.id, code))

    def cancel(self) -> Self:
        """End this game, and never a later one with its id."""
        return run(self._calls.cancel_game(self.id, uid=self.uid))

    def delete(self) -> None:
        """Remove this game once it has ended, and never a later one with its id."""
        run(self._calls.delete_game(self.id, uid=self.uid))

    def refresh(self) -> Self:
        """The same game as it is now."""
        return run(self._refresh())

    def watch(
        self, *, presence: bool = False, signals: bool = False
    ) -> Generator[Self, None, None]:
        """Follow the game from this version, as `Client.watch` does."""
        return iterate(self._watch(presence=presence, signals=signals))


class AsyncGame(Snapshot):
    """A `Game` whose methods are awaited."""

    __slots__ = ()

    async def act(
        self,
        *actions: v1.Action,
        seat: int | None = None,
        request_id: str | None = None,
        validate_only: bool = False,
    ) -> Self:
        """See `Game.act`."""
        return await self._act(actions, seat, request_id, validate_only)

    async def roll(self, *dice: int) -> Self:
        """See `Game.roll`."""
        return await self.act(_actions.roll(*dice))

    async def resign(self, seat: int | None = None) -> Self:
        """See `Game.resign`."""
        return await self.act(_actions.resign(), seat=seat)

    async def take_seat_back(self, seat: int | None = None) -> Self:
        """See `Game.take_seat_back`."""
        return await self.act(_actions.take_seat_back(), seat=seat)

    async def ready(self, seat: int | None = None) -> Self:
        """See `Game.ready`."""
        return await self.act(_actions.ready(), seat=seat)

    async def start(self) -> Self:
        """See `Game.start`."""
        return await self._calls.start_game(self.id)

    async def rematch(self) -> Self:
        """See `Game.rematch`."""
        return await self._calls.rematch(self.id)

    async def send_signal(self, code: str) -> None:
        """See `Game.send_signal`."""
        await self._calls.send_signal(self.id, code)

    async def cancel(self) -> Self:
        """See `Game.cancel`."""
        return await self._calls.cancel_game(self.id, uid=self.uid)

    async def delete(self) -> None:
        """See `Game.delete`."""
        await self._calls.delete_game(self.id, uid=self.uid)

    async def refresh(self) -> Self:
        """See `Game.refresh`."""
        return await self._refresh()

    def watch(self, *, presence: bool = False, signals: bool = False) -> AsyncGenerator[Self, None]:
        """See `Game.watch`."""
        return self._watch(presence=presence, signals=signals)
