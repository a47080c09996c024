"""The only I/O: one attempt at a call, on a blocking channel or an asyncio one."""

import asyncio
import math
import os
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import AsyncGenerator, Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from types import ModuleType
from typing import Any, NoReturn

import grpc

from dicehall import _gevent
from dicehall._channel import channel_options, credentials
from dicehall._errors import DicehallError
from dicehall._handshake import diagnose
from dicehall._status import from_status
from dicehall._tls import Tls, channel_credentials
from dicehall.v1.game_service_pb2_grpc import GameServiceStub


class Transport(ABC):
    """Carries calls, named as in the protos. It never retries, and fails with `DicehallError`."""

    channel: Any

    def __init__(self, address: str, token: str | None, tls: Tls | None) -> None:
        if not address:
            raise ValueError("address must be a host and port, such as localhost:50051")
        self.address = address
        self._metadata = credentials(token)
        self._tls = None if tls is None else channel_credentials(tls)
        self._closed = threading.Event()
        self._interrupted = False

    @abstractmethod
    async def call(self, method: str, request: object, timeout: float) -> Any:
        """The reply to a unary call."""

    @abstractmethod
    def stream(
        self, method: str, request: object, timeout: float, silence: float
    ) -> AsyncGenerator[Any, None]:
        """Yields a stream's messages: the first within `timeout`, and each other within `silence`.

        Closing the generator cancels the call.
        """

    @abstractmethod
    async def sleep(self, seconds: float) -> None: ...

    @abstractmethod
    async def close(self) -> None: ...

    @cached_property
    def stub(self) -> Any:
        return GameServiceStub(self.channel)

    def _open_channel(self, api: ModuleType) -> Any:
        """`api` is `grpc` or `grpc.aio`."""
        options = channel_options(self.address)
        if self._tls is None:
            return api.insecure_channel(self.address, options)
        return api.secure_channel(self.address, self._tls, options)

    def _start(
        self, method: str, request: object, timeout: float | None = None, *, future: bool = False
    ) -> Any:
        self._check_open()
        if method == "Check":
            from grpc_health.v1.health_pb2_grpc import HealthStub

            health: Any = HealthStub(self.channel)
            rpc, metadata = health.Check, None
        else:
            rpc, metadata = getattr(self.stub, method), self._metadata
        return (rpc.future if future else rpc)(request, timeout=timeout, metadata=metadata)

    def _check_open(self) -> None:
        if self._closed.is_set():
            raise DicehallError("The client is closed", code=grpc.StatusCode.CANCELLED) from None

    def _error(self, code: grpc.StatusCode, message: str, trailers: Any = ()) -> DicehallError:
        if trouble := diagnose(message, tls=self._tls is not None):
            message = f"{trouble.value} ({message})"
        return from_status(self.address, code, message, dict(tuple(trailers or ())))

    def _too_slow(self) -> DicehallError:
        return self._error(grpc.StatusCode.DEADLINE_EXCEEDED, "Deadline Exceeded")

    @contextmanager
    def _typed_errors(self) -> Iterator[None]:
        try:
            yield
        except grpc.RpcError as error:
            self._check_open()
            raise self._error(
                error.code(), error.details() or "", error.trailing_metadata()
            ) from None
        except asyncio.CancelledError:
            # Closing a channel cancels its calls, which must not pass for a cancelled task.
            if (task := asyncio.current_task()) and not task.cancelling():
                self._check_open()
            raise
        except KeyboardInterrupt:
            self._interrupted = True
            raise


class NoTransport(Transport):
    """Stands in for the client of a game that has been pickled."""

    def __init__(self) -> None:
        super().__init__("nowhere", None, None)

    async def call(self, method: str, request: object, timeout: float) -> NoReturn:
        self._check_open()

    def stream(self, method: str, request: object, timeout: float, silence: float) -> NoReturn:
        self._check_open()

    async def sleep(self, seconds: float) -> NoReturn:
        self._check_open()

    async def close(self) -> None:
        pass

    def _check_open(self) -> NoReturn:
        problem = "A game that was pickled has no client: use client.get_game(game.id)"
        raise DicehallError(problem, code=grpc.StatusCode.CANCELLED)


class _Watchdog:
    """One thread for a blocking stream, which cancels it if its reader waits for too long."""

    def __init__(self, cancel: Callable[[], object], first_s: float, later_s: float) -> None:
        self._later_s = later_s
        self._deadline = time.monotonic() + first_s
        self._stopped = threading.Event()
        threading.Thread(target=self._watch, args=[cancel], daemon=True).start()

    def pause(self) -> None:
        self._deadline = math.inf

    def restart(self) -> None:
        self._deadline = time.monotonic() + self._later_s

    def stop(self) -> None:
        self._stopped.set()

    def _watch(self, cancel: Callable[[], object]) -> None:
        # No restart sets a deadline sooner than `later_s` away, so none is slept through.
        while (left_s := self._deadline - time.monotonic()) > 0:
            if self._stopped.wait(min(left_s, self._later_s)):
                return
        cancel()


class BlockingTransport(Transport):
    """Its coroutines block and never suspend, so they need no event loop."""

    def __init__(self, address: str, token: str | None, tls: Tls | None) -> None:
        super().__init__(address, token, tls)
        self.channel = self._open_channel(grpc)
        self._pid = os.getpid()
        self._inherited: list[Any] = []

    async def call(self, method: str, request: object, timeout: float) -> Any:
        with self._typed_errors():
            if not _gevent.cooperate():
                return self._start(method, request, timeout)
            # A channel's futures share one thread, and a greenlet can be killed as it waits on one.
            call = self._start(method, request, timeout, future=True)
            try:
                return call.result()
            finally:
                call.cancel()

    async def stream(
        self, method: str, request: object, timeout: float, silence: float
    ) -> AsyncGenerator[Any, None]:
        with self._typed_errors():
            _gevent.cooperate()
            call = self._start(method, request)
            watchdog = _Watchdog(call.cancel, timeout, silence)
            try:
                for message in call:
                    watchdog.pause()
                    yield message
                    watchdog.restart()
            except grpc.RpcError:
                if call.cancelled():
                    raise self._too_slow() from None
                raise
            finally:
                watchdog.stop()
                call.cancel()

    async def sleep(self, seconds: float) -> None:
        self._closed.wait(seconds)

    async def close(self) -> None:
        self._closed.set()
        if self._pid != os.getpid():
            return  # The channel is the parent's.
        if not self._interrupted:
            self.channel.close()
            return
        # Ctrl-C can strand a call that gRPC was starting, and closing then waits for it for ever.
        closing = threading.Thread(target=self.channel.close, daemon=True)
        closing.start()
        closing.join(0.5)

    def _check_open(self) -> None:
        super()._check_open()
        if self._pid != os.getpid():
            # A fork copies a channel without the thread that serves its streams. The copy is kept
            # alive, since freeing it would act on the parent's calls.
            self._inherited.append(self.channel)
            self.channel = self._open_channel(grpc)
            self.stub = GameServiceStub(self.channel)
            self._pid = os.getpid()


class AsyncTransport(Transport):
    def __init__(self, address: str, token: str | None, tls: Tls | None) -> None:
        super().__init__(address, token, tls)
        self._streams: set[Any] = set()
        self._loop: asyncio.AbstractEventLoop | None = None

    @cached_property
    def channel(self) -> Any:
        # Made on first use, as it belongs to the event loop that is running then.
        return self._open_channel(grpc.aio)

    async def call(self, method: str, request: object, timeout: float) -> Any:
        with self._typed_errors():
            return await self._start(method, request, timeout)

    async def stream(
        self, method: str, request: object, timeout: float, silence: float
    ) -> AsyncGenerator[Any, None]:
        with self._typed_errors():
            call = self._tracked(self._start(method, request))
            try:
                async with asyncio.timeout(timeout):
                    message = await call.read()
                while message is not grpc.aio.EOF:
                    yield message
                    async with asyncio.timeout(silence):
                        message = await call.read()
            except TimeoutError:
                raise self._too_slow() from None
            finally:
                call.cancel()

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)

    async def close(self) -> None:
        self._closed.set()
        if self._loop not in (None, asyncio.get_running_loop()):
            return  # Only its own loop can close a channel. gRPC frees it with the client.
        for stream in list(self._streams):  # Older grpcio leaves a stream's reader waiting.
            stream.cancel()
        await self.channel.close()

    def _check_open(self) -> None:
        super()._check_open()
        if self._loop is None or self._loop.is_closed():
            self._move_to(asyncio.get_running_loop())
        elif self._loop is not asyncio.get_running_loop():
            problem = "This AsyncClient belongs to another event loop: make one for each loop"
            raise DicehallError(problem, code=grpc.StatusCode.CANCELLED)

    def _move_to(self, loop: asyncio.AbstractEventLoop) -> None:
        """A channel dies with its event loop, as after each `asyncio.run`, so open another."""
        if self._loop is not None:
            self._streams.clear()
            for name in ("channel", "stub"):
                self.__dict__.pop(name, None)
        self._loop = loop

    def _tracked(self, stream: Any) -> Any:
        self._streams.add(stream)
        stream.add_done_callback(self._streams.discard)
        return stream
