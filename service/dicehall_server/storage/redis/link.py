"""One connection to one Redis server, shared by every call in the process."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

import hiredis
from redis.asyncio.connection import AbstractConnection
from redis.exceptions import RedisError, ResponseError

from dicehall_server.storage.redis import scripts
from dicehall_server.storage.redis.errors import StoreUnavailable

Argument = str | bytes | int
Command = tuple[Argument, ...]
Timer = Callable[[float], None]  # Is told the seconds that each round trip took.

TIMEOUT_S = 2.0
_WAIT_MS = 1000
_MAX_BATCH = 256
_ENOUGH = 16
_LINGER_TURNS = 4
_RECONNECT_PAUSE_S = 0.2  # However many calls ask for a new connection.

pack: Callable[[Any], bytes] = hiredis.pack_command


class LinkBroken(StoreUnavailable):
    """The connection failed outright, so trying a new one costs little."""


class Link:
    """Commands that are ready together share a round trip.

    Only the link's own task touches the connection, so a caller that is cancelled cannot leave
    its reply behind for the next one.

    With `wait_replicas`, no reply is handed out until that many replicas hold all that the server
    held when it answered. That goes for reads too, so nobody sees what a failover could undo.
    """

    def __init__(
        self, connection: AbstractConnection, wait_replicas: int = 0, timer: Timer | None = None
    ) -> None:
        self.silent = False  # The last round trip ran out of time.
        self.barrier_keys: Sequence[str] = ()  # Keys that this server is known to hold.
        self.connections = 0  # How many it has opened.
        self._connection = connection
        self._connected_at = 0.0
        self._wants_new_connection = False
        self._wait_replicas = wait_replicas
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
                async with asyncio.timeout(TIMEOUT_S):
                    await self._connect()
                    await self._round_trip()
                if self._timer:
                    self._timer(time.perf_counter() - started)
                self.silent = False
        except StoreUnavailable as error:
            self._fail(error)
        except Exception as error:  # Whatever it was, the replies can no longer be matched up.
            self.silent = isinstance(error, TimeoutError)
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
            await self._connection.connect()  # type: ignore[no-untyped-call]
            self.connections += 1

    async def _round_trip(self) -> None:
        batch = [command for command, _ in islice(self._waiting, _MAX_BATCH)]
        self._is_busy = len(batch) > 1
        barrier = self._barrier() if self._wait_replicas else []
        await self._connection.send_packed_command(b"".join(batch + barrier), check_health=False)
        answers = [await self._read() for _ in batch]
        if barrier:
            self._check_barrier([await self._read() for _ in barrier])
        for answer in answers:
            _, reply = self._waiting.popleft()
            if reply.done():
                continue
            if isinstance(answer, ResponseError):
                reply.set_exception(answer)
            else:
                reply.set_result(answer)

    def _barrier(self) -> list[bytes]:
        """WAIT covers only what came before this connection's last write, so make one."""
        writes = [("EVAL", scripts.BARRIER.source, 1, key) for key in self.barrier_keys]
        return [*map(pack, writes), pack(("WAIT", self._wait_replicas, _WAIT_MS))]

    def _check_barrier(self, answers: list[Any]) -> None:
        *writes, confirmed = answers
        if 1 not in writes or not isinstance(confirmed, int):
            self.reconnect()
            refusal = next(answer for answer in answers if isinstance(answer, ResponseError))
            raise LinkBroken(f"Redis refused the SET or WAIT of --wait-replicas: {refusal}")
        if confirmed < self._wait_replicas:
            self.silent = True
            raise StoreUnavailable(f"{confirmed} of {self._wait_replicas} replicas confirmed")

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
