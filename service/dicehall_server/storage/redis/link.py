"""One connection to one Redis server, shared by every call in the process."""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from itertools import islice
from typing import Any

import hiredis
from redis.asyncio.connection import AbstractConnection
from redis.exceptions import RedisError, ResponseError

from dicehall_server.storage.redis.errors import StoreUnavailable
from dicehall_server.storage.redis.patience import Patience

Argument = str | bytes | int
Command = tuple[Argument, ...]
Exchange = Callable[[list[Command]], Awaitable[list[Any]]]  # Makes one round trip.
Report = dict[str, str]  # What INFO says.
Timer = Callable[[float], None]  # Is told the seconds that each round trip took.

TIMEOUT_S = 2.0
_MAX_BATCH = 256
_ENOUGH = 16
_LINGER_TURNS = 4
_RECONNECT_PAUSE_S = 0.2  # However many calls ask for a new connection.

pack: Callable[[Any], bytes] = hiredis.pack_command


class LinkBroken(StoreUnavailable):
    """The connection failed outright, so trying a new one costs little."""


class Barrier:
    """What must hold before a link hands out replies. This one asks for nothing."""

    def __init__(self) -> None:
        self.keys: list[str] = []  # Keys that the server is known to hold.

    @property
    def excused(self) -> int:
        """How many of the server's replicas are connected, but too far behind to wait for."""
        return 0

    async def begin(self, exchange: Exchange) -> None:
        """Comes first on each new connection."""

    def notice(self, report: Report) -> None:
        """Is told what the server says of itself, at each health check."""

    def commands(self) -> list[Command]:
        """What to send after a batch, in the same round trip."""
        return []

    async def confirm(self, answers: list[Any], exchange: Exchange) -> None:
        """Takes the answers to those, and raises if the batch's replies must not be seen."""


class Link:
    """Commands that are ready together share a round trip.

    Only the link's own task touches the connection, so a caller that is cancelled cannot leave
    its reply behind for the next one.

    No reply is handed out until the barrier has confirmed it. That goes for reads too, so nobody
    sees what a failover could undo.
    """

    def __init__(
        self,
        connection: AbstractConnection,
        barrier: Barrier | None = None,
        timer: Timer | None = None,
    ) -> None:
        self.silent = False  # The last round trip ran out of time, or was not confirmed.
        self.was_refused = False  # The last failure was that nobody listens at its address.
        self.barrier = barrier or Barrier()
        self.connections = 0  # How many it has opened.
        self._connection = connection
        self._connected_at = 0.0
        self._wants_new_connection = False
        self._has_begun = False  # Whether the barrier knows this connection.
        self._timer = timer
        self._is_busy = False  # The last round trip was shared.
        self._waiting: deque[tuple[bytes, asyncio.Future[Any]]] = deque()
        self._loop = asyncio.get_running_loop()
        self._pump: asyncio.Task[None] | None = None

    def send(self, command: Command) -> asyncio.Future[Any]:
        reply = self._loop.create_future()
        self._waiting.append((pack(command), reply))
        if self._pump is None:
            self._pump = self._loop.create_task(self._drain())
        return reply

    def reconnect(self) -> None:
        """Replaces the connection between two round trips, so its address is looked up again."""
        self._wants_new_connection = True

    async def close(self) -> None:
        if self._pump is not None:
            self._pump.cancel()
        self._fail(LinkBroken("the connection was closed"))
        await self._connection.disconnect(nowait=True)

    async def _drain(self) -> None:
        try:
            while self._waiting:
                if self._is_busy or len(self._waiting) > 1:
                    await self._linger()
                started = time.perf_counter()
                await self._connect()
                await self._round_trip()
                if self._timer:
                    self._timer(time.perf_counter() - started)
                self.silent = False
        except LinkBroken as error:
            self.reconnect()
            self._fail(error)
        except StoreUnavailable as error:
            self.silent = True
            self._fail(error)
        except Exception as error:  # Whatever it was, the replies can no longer be matched up.
            self.silent = isinstance(error, TimeoutError)
            self.was_refused = isinstance(error.__context__, ConnectionRefusedError)
            with suppress(RedisError, OSError):
                await self._connection.disconnect(nowait=True)
            if self.silent:
                self._fail(StoreUnavailable(f"Redis did not answer in {TIMEOUT_S:g} s"))
            else:
                self._fail(LinkBroken(str(error)))
        finally:
            self._pump = None

    async def _linger(self) -> None:
        """gRPC hands over one call every few turns of the loop, so wait while more keep coming."""
        while (count := len(self._waiting)) < _ENOUGH:
            for _ in range(_LINGER_TURNS):
                await asyncio.sleep(0)
            if len(self._waiting) <= count:
                return

    async def _connect(self) -> None:
        age = time.monotonic() - self._connected_at
        if self._wants_new_connection and age > _RECONNECT_PAUSE_S:
            await self._connection.disconnect(nowait=True)
        if not self._connection.is_connected:
            self._wants_new_connection = False
            self._connected_at = time.monotonic()
            self._has_begun = False
            async with Patience(TIMEOUT_S):
                await self._connection.connect()  # type: ignore[no-untyped-call]
            self.connections += 1
        if not self._has_begun:
            await self.barrier.begin(self._exchange)
            self._has_begun = True

    async def _round_trip(self) -> None:
        batch = [command for command, _ in islice(self._waiting, _MAX_BATCH)]
        self._is_busy = len(batch) > 1
        if barrier := self.barrier.commands():
            answers = await self._exchange_packed([*batch, *map(pack, barrier)])
            await self.barrier.confirm(answers[len(batch) :], self._exchange)
            del answers[len(batch) :]
        else:
            answers = await self._exchange_packed(batch)
        for answer in answers:
            _, reply = self._waiting.popleft()
            if reply.done():
                continue
            if isinstance(answer, ResponseError):
                reply.set_exception(answer)
            else:
                reply.set_result(answer)

    async def _exchange(self, commands: list[Command]) -> list[Any]:
        return await self._exchange_packed([*map(pack, commands)])

    async def _exchange_packed(self, commands: list[bytes]) -> list[Any]:
        async with Patience(TIMEOUT_S):
            await self._connection.send_packed_command(b"".join(commands), check_health=False)
            return [await self._read() for _ in commands]

    async def _read(self) -> Any:
        try:
            return await self._connection.read_response()
        except ResponseError as error:
            return error

    def _fail(self, error: StoreUnavailable) -> None:
        while self._waiting:
            _, reply = self._waiting.popleft()
            if not reply.done():
                reply.set_exception(type(error)(*error.args))
