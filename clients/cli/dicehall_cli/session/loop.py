"""The play loop, which every front shares.

A front draws the game and says what the player wants. The loop sends that to the service and
follows the game. Only the watch moves the game on, so each event is shown once and in order.
"""

import asyncio
import math
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, timedelta
from enum import Enum, auto
from functools import partial
from typing import Literal, NamedTuple, Protocol, TypeVar

import dicehall
from dicehall import Client, Game
from dicehall.v1 import Cause
from dicehall_cli.connection.retry import in_thread, retry
from dicehall_cli.errors import Failure
from dicehall_cli.render.event_log import RECENT_EVENTS, EventLog
from dicehall_cli.render.screen import awaits_typed_dice
from dicehall_cli.render.waiting import is_person

T = TypeVar("T")

_MAX_QUEUED_UPDATES = 64


class ProblemKind(Enum):
    REFUSED = auto()
    """What the player asked for is not possible, and they can try something else."""
    STALE = auto()
    """The game had changed since the player saw it, so nothing was played."""
    UNANSWERED = auto()
    """The service did not answer, so a move may or may not have been stored."""
    OTHER = auto()


@dataclass(frozen=True)
class Problem:
    """Why a call did not succeed."""

    kind: ProblemKind
    error: Exception


_PROBLEM_KINDS: dict[type[Exception], ProblemKind] = {
    Failure: ProblemKind.REFUSED,
    dicehall.ImpossibleAction: ProblemKind.REFUSED,
    dicehall.InvalidRequest: ProblemKind.REFUSED,
    dicehall.NotAllowed: ProblemKind.REFUSED,
    dicehall.NotStarted: ProblemKind.REFUSED,
    dicehall.NotYourTurn: ProblemKind.REFUSED,
    dicehall.UnexpectedActionType: ProblemKind.REFUSED,
    dicehall.GameOver: ProblemKind.STALE,
    dicehall.VersionConflict: ProblemKind.STALE,
    dicehall.ShuttingDown: ProblemKind.UNANSWERED,
    dicehall.StoreUnavailable: ProblemKind.UNANSWERED,
    dicehall.Unreachable: ProblemKind.UNANSWERED,
}

Request = Callable[[], Game | str]
"""A blocking call that returns the game as it was stored, or an answer to show to the player."""
Result = Game | str | Problem


class Front(Protocol):
    """The player's side of the loop."""

    def is_open(self) -> bool:
        """The loop ends when this is false."""

    def next_request(self) -> Request | None:
        """What the player wants now. After None, the loop waits for an update or a `wake`."""

    def show_result(self, result: Result) -> None:
        """Report how the last request went."""

    def show_update(self, update: Game) -> None:
        """Report an update, which the session has already applied."""


class Clock:
    """The time that the seat on turn has left, or the time until another of the game's deadlines.

    It goes by the store's time in a reply that has just come, as this machine's may be wrong.
    """

    def __init__(
        self, game: Game, deadline: Literal["turn_deadline", "end_deadline", "start_deadline"]
    ) -> None:
        self.running = game.state.HasField(deadline)
        allowed = getattr(game.state, deadline).ToDatetime(UTC) - game.server_time
        self._end = time.monotonic() + allowed.total_seconds()

    @property
    def left_s(self) -> float:
        return max(0, self._end - time.monotonic()) if self.running else math.inf

    def __str__(self) -> str:
        return f"{timedelta(seconds=math.ceil(self.left_s))} left" if self.running else ""


class _Rollback(NamedTuple):
    """The game and its log after the store has lost its last events, as in a failover."""

    game: Game
    log: EventLog


class Session:
    """One game, as the people at this terminal see it.

    With no `seat`, it plays for every person at the table, and may supply their dice.
    With `retries`, it waits out any outage, so a request that writes must carry a request id.
    `on_presence` is called when someone comes or goes, which is not an update.
    """

    def __init__(
        self,
        client: Client,
        game: Game,
        *,
        seat: int | None = None,
        retries: bool = False,
        log_length: int = RECENT_EVENTS,
        on_presence: Callable[[], None] = lambda: None,
    ) -> None:
        self.client, self.game, self.seat = client, game, seat
        self.has_withdrawn = False  # Our seat left before the start, which may end its token.
        self.next_token = ""  # Our seat's token in the rematch, once we have asked for one.
        self._set_clocks(game)
        self._load_log = partial(EventLog.ending_at, client=client, length=log_length)
        self.log = self._load_log(game)
        self._online_seats: tuple[int, ...] | None = None
        self._on_presence = on_presence
        self._retries = retries
        self._run_call = retry if retries else in_thread
        self._awaited_version = game.version
        self._updated = asyncio.Event()
        self._inbox: asyncio.Queue[Game | _Rollback | Exception | None]
        self._inbox = asyncio.Queue(_MAX_QUEUED_UPDATES)
        self._loop: asyncio.AbstractEventLoop | None = None

    async def run(self, front: Front) -> None:
        """Play until the front closes. An error that ends the watch is raised."""
        self._loop = asyncio.get_running_loop()
        watching = asyncio.create_task(self._watch())
        try:
            while front.is_open():
                if request := front.next_request():
                    front.show_result(await self._send(request))
                elif front.is_open() and (update := await self._next_update()):
                    front.show_update(update)
        finally:
            watching.cancel()

    def wake(self) -> None:
        """Have the loop ask its front for a request again. Any thread may call this."""

        def interrupt_wait() -> None:
            if self._inbox.empty():
                self._inbox.put_nowait(None)

        if self._loop:
            with suppress(RuntimeError):  # The event loop has closed, so nobody is waiting.
                self._loop.call_soon_threadsafe(interrupt_wait)

    async def call(self, call: Callable[[], T]) -> T | Problem:
        """Make a blocking call. This is the one place where its errors become values."""
        try:
            return await self._run_call(call)
        except (Failure, dicehall.DicehallError) as error:
            return Problem(_PROBLEM_KINDS.get(type(error), ProblemKind.OTHER), error)

    async def catch_up(self) -> None:
        while not self.is_caught_up:
            self._updated.clear()
            await self._updated.wait()

    @property
    def is_caught_up(self) -> bool:
        """Whether the watch has delivered every version that a reply has told of."""
        return self.game.version >= self._awaited_version

    @property
    def is_in_play(self) -> bool:
        """False once the game has ended, or everyone who plays from here has left it."""
        if self.game.waiting:
            return not self.has_withdrawn
        seats = self.game.seats
        ours = [seat for seat in seats if not seat.bot] if self.seat is None else [seats[self.seat]]
        all_left = bool(ours) and all(seat.left_reason for seat in ours)
        return not self.game.finished and not all_left

    @property
    def my_seats(self) -> list[int]:
        return [
            number
            for number, seat in enumerate(self.game.seats)
            if self.seat in (None, number) and is_person(seat) and not seat.left_reason
        ]

    @property
    def away_seats(self) -> list[int]:
        """The people whom our seat plays with, and who are not at the table now."""
        if self.seat is None or self._online_seats is None or self.game.turn_seat is None:
            return []
        return [
            number
            for number, seat in enumerate(self.game.seats)
            if number not in (self.seat, *self._online_seats) and not (seat.bot or seat.left_reason)
        ]

    @property
    def seat_to_take_back(self) -> int | None:
        """A seat of ours that went to a bot on a timeout, if the table lets its player return."""
        if self.game.finished or not self.game.proto.settings.clock.allow_return:
            return None
        for number, seat in enumerate(self.game.seats):
            if self.seat in (None, number) and seat.bot and seat.replaced_by == Cause.CAUSE_TIMEOUT:
                return number
        return None

    @property
    def can_start(self) -> bool:
        """Whether we are the host, who may give the open seats to bots once the others are here."""
        people = {number: seat for number, seat in enumerate(self.game.seats) if is_person(seat)}
        is_host = bool(people) and self.seat in (None, min(people))
        return self.game.waiting and is_host and all(seat.ready for seat in people.values())

    @property
    def can_play_again(self) -> bool:
        if self.seat is None or not (self.game.finished and self.game.proto.settings.allow_rematch):
            return False
        seat = self.game.seats[self.seat]
        return is_person(seat) or seat.replaced_by == Cause.CAUSE_TIMEOUT

    def play_again(self) -> str:
        """A `Request`. The front then closes, so that its caller can go to the next table."""
        self.next_token = self.game.rematch().seat_token
        return "You have asked to play again."

    def send_signal(self, code: str) -> str:
        """A `Request`. Being too quick is no outage, so it is not tried again."""
        try:
            self.game.send_signal(code)
        except dicehall.Overloaded as error:
            raise Failure("You can send one signal a second.") from error
        return ""

    @property
    def time_left(self) -> str:
        """The clocks that are running, as sentences."""
        turn = f" {self.clock}." if self.clock.running else ""
        return f"{turn} Game: {self.game_clock}." if self.game_clock.running else turn

    @property
    def is_my_move(self) -> bool:
        owner_must_roll = self.seat is not None and awaits_typed_dice(self.game.proto)
        return self.game.turn_seat in self.my_seats and not owner_must_roll

    async def _send(self, request: Request) -> Result:
        result = await self.call(request)
        if isinstance(result, Game):
            self._awaited_version = result.version
            if result.waiting and self.seat is not None and not result.seats[self.seat].ready:
                self.game, self.has_withdrawn = result, True
        elif isinstance(result, Problem) and result.kind is ProblemKind.STALE:
            self._awaited_version = self.game.version + 1
            # While a prompt waited, clocks and bots may have played many turns.
            if not self._retries and isinstance(now := await self.call(self.game.refresh), Game):
                self._awaited_version = max(self._awaited_version, now.version)
        return result

    async def _next_update(self) -> Game | None:
        """Wait for an update and apply it. None if `wake` was called first."""
        update = await self._inbox.get()
        if update is None:
            return None
        if isinstance(update, Exception):
            raise update
        if isinstance(update, _Rollback):
            update, self.log = update
            self._awaited_version = update.version
        self.game = update
        self._set_clocks(update)
        self.log.add(update.events)
        self._updated.set()
        return update

    def _set_clocks(self, game: Game) -> None:
        self.clock = Clock(game, "start_deadline" if game.waiting else "turn_deadline")
        self.game_clock = Clock(game, "end_deadline")

    async def _watch(self) -> None:
        """Fill the inbox with the game's updates, and then with any error that ended them."""
        try:
            await self._queue_updates(self.game)
        except Exception as error:
            await self._inbox.put(error)

    async def _queue_updates(self, game: Game) -> None:
        while _may_have_news(game):
            try:
                # Once a watch has opened it reconnects by itself, so only the opening is retried.
                update, updates = await self._run_call(partial(_open_watch, game))
                first = update
                while update:
                    game, self._online_seats = update, update.online_seats
                    if update is first or update.events or update.signal or update.finished:
                        await self._inbox.put(update)
                    else:
                        if update.version == self.game.version:  # An outage moves deadlines.
                            self._set_clocks(update)
                        self._on_presence()
                    if not _may_have_news(game):
                        return
                    update = await in_thread(partial(next, updates, None))
                return
            except dicehall.VersionAhead:
                if not self._retries:
                    raise
                game = await retry(game.refresh)
                await self._inbox.put(_Rollback(game, await retry(partial(self._load_log, game))))


def timed_out(update: Game, seats: list[int]) -> bool:
    """Whether the clock of one of these seats ran out in this update."""
    return any(
        event.cause == Cause.CAUSE_TIMEOUT and event.HasField("seat") and event.seat in seats
        for event in update.events
    )


def _may_have_news(game: Game) -> bool:
    """After the end of a game, its players may still ask for a rematch."""
    return not game.finished or game.proto.settings.allow_rematch


def _open_watch(game: Game) -> tuple[Game | None, Iterator[Game]]:
    updates = game.watch(presence=True, signals=True)
    return next(updates), updates
