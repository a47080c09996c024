"""Every call runs inside an `Outcome`, which makes a refusal of its error and tells observers."""

import time
from collections.abc import Sequence
from typing import Self

import grpc

from dicehall_server.errors import Refusal
from dicehall_server.rpc import errors
from dicehall_server.telemetry.observer import Call, CallObserver, Metadata


class Outcome(Call):
    __slots__ = ("_observers", "refusal")

    def __init__(
        self,
        observers: Sequence[CallObserver],
        method: str,
        metadata: Metadata,
        *,
        is_stream: bool = False,
    ) -> None:
        super().__init__(method, metadata, is_stream=is_stream)
        self._observers = observers
        self.refusal: Refusal | None = None

    def __enter__(self) -> Self:
        for observer in self._observers:
            observer.began(self)
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _trace: object) -> bool:
        # gRPC's own error means that the client left in the middle of a write.
        if isinstance(error, Exception) and not isinstance(error, grpc.aio.BaseError):
            self.refusal = errors.refusal_for(error, self.ids())
            self.reason = self.refusal.reason.name
        elif error:
            self.reason = "CANCELLED"
        for observer in self._observers:
            observer.ended(self, time.perf_counter() - self.started)
        return isinstance(error, Exception)
