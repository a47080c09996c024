"""Hears that something was written. Wake-ups can be lost or spurious: they carry no game."""

import asyncio
import logging
import random
from collections.abc import Callable, Coroutine
from typing import Any

from redis.asyncio.connection import AbstractConnection
from redis.exceptions import NoPermissionError, ResponseError

from dicehall_server.storage.redis.link import pack
from dicehall_server.storage.redis.outage_log import OutageLog
from dicehall_server.storage.redis.patience import Patience
from dicehall_server.storage.redis.servers import Servers, Subscriber
from dicehall_server.telemetry.observer import Meter

log = logging.getLogger(__name__)

_PING_S = 1.0
_SILENT_PINGS = 3
_TURNS_TO_HEAR = 8  # Of a busy event loop, before an answer that has arrived is read.
_FORBIDDEN_PAUSE_S = 5


class Wakeups:
    """One subscriber connection for the process.

    A confirmed subscription counts as a wake-up, which covers whatever was written before it,
    at first and after every reconnection. This process's own commits are passed over, since it
    tells its watchers of those itself.
    """

    def __init__(self, servers: Servers, own_signature: bytes, meter: Meter) -> None:
        self._meter = meter
        self._own_signature = own_signature
        self._servers = servers
        self._outage = OutageLog(log, logging.WARNING, "the subscriber", "so watches will lag")
        self._listeners: dict[bytes, Callable[[bytes], None]] = {}
        self._changed: set[bytes] = set()
        self._has_changes = asyncio.Event()
        self._unanswered_pings = 0

    def listen(self, channel: str, wake: Callable[[bytes], None]) -> None:
        self._listeners[channel.encode()] = wake
        self._note_change(channel)

    def forget(self, channel: str) -> None:
        del self._listeners[channel.encode()]
        self._note_change(channel)

    async def run(self) -> None:
        while True:
            try:
                await self._stay_subscribed(self._servers.subscriber())
            except NoPermissionError as error:
                self._note_failure(f"Redis's ACL says: {error}")
                await asyncio.sleep(_FORBIDDEN_PAUSE_S)
            except Exception as error:  # Not only redis-py's: a host name can be malformed.
                # The pause comes first, so that the log gives a local Redis's cause of death first.
                await asyncio.sleep(random.uniform(0.1, 0.25))
                self._note_failure(str(error) or "Redis does not answer")

    def _note_failure(self, cause: str) -> None:
        self._outage.failed(cause)
        self._meter.subscriber_checked(up=False)

    def _note_pong(self) -> None:
        self._outage.worked()
        self._meter.subscriber_checked(up=True)

    def _note_change(self, channel: str) -> None:
        self._changed.add(channel.encode())
        self._has_changes.set()

    async def _stay_subscribed(self, subscriber: Subscriber) -> None:
        connection, channels = subscriber.connection, subscriber.channels
        self._changed = set(self._listeners)
        self._has_changes.set()
        self._unanswered_pings = 0
        try:
            async with Patience(_PING_S * _SILENT_PINGS):
                await connection.connect()  # type: ignore[no-untyped-call]
                # The first pong then shows that the login may subscribe, though nobody listens yet.
                trial = ("SUBSCRIBE", *channels), ("UNSUBSCRIBE", *channels), ("PING",)
                await connection.send_packed_command(b"".join(map(pack, trial)), check_health=False)
            await _race(
                self._receive(connection), self._subscribe(connection), self._ping(subscriber)
            )
        finally:
            await connection.disconnect(nowait=True)

    async def _receive(self, connection: AbstractConnection) -> None:
        while True:
            reply = await _read(connection)
            self._unanswered_pings = 0
            if reply[0] == b"pong":
                self._note_pong()
            if reply[0] == b"message" and reply[2].startswith(self._own_signature):
                continue
            if reply[0] in (b"message", b"subscribe") and (wake := self._listeners.get(reply[1])):
                wake(reply[2] if reply[0] == b"message" else b"")

    async def _subscribe(self, connection: AbstractConnection) -> None:
        while True:
            await self._has_changes.wait()
            self._has_changes.clear()
            changed, self._changed = self._changed, set()
            commands = (
                pack(("SUBSCRIBE" if c in self._listeners else "UNSUBSCRIBE", c)) for c in changed
            )
            await connection.send_packed_command(b"".join(commands), check_health=False)

    async def _ping(self, subscriber: Subscriber) -> None:
        """Returns when the connection should be replaced, and raises when it is dead."""
        while self._unanswered_pings < _SILENT_PINGS:
            await asyncio.sleep(_PING_S)
            for _ in range(_TURNS_TO_HEAR if self._unanswered_pings else 0):
                await asyncio.sleep(0)
            if subscriber.is_outdated():
                return
            self._unanswered_pings += 1
            await subscriber.connection.send_command("PING", check_health=False)
        raise TimeoutError("Redis has gone silent")


async def _race(*jobs: Coroutine[None, None, None]) -> None:
    """Runs the jobs until one ends.

    A TaskGroup loses a cancellation that comes just as a job fails, and the process never stops.
    """
    tasks = [asyncio.create_task(job) for job in jobs]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        done.pop().result()
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


async def _read(connection: AbstractConnection) -> Any:
    """Returns the next reply, with any answer to a PING in the form that a subscriber gets."""
    try:
        reply = await connection.read_response()
    except ResponseError as error:
        # A Redis that cannot write to its disk refuses PING too, but still passes messages on.
        if not str(error).startswith("MISCONF"):
            raise
        return [b"pong"]
    return [b"pong"] if reply == b"PONG" else reply
