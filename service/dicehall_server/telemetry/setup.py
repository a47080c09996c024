"""Makes the observers that the settings ask for. What is off is not even imported."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager

from dicehall_server.config import Config, StartupError
from dicehall_server.telemetry.logs import CallLog
from dicehall_server.telemetry.observer import CallObserver, Meter


@contextmanager
def observers(config: Config, methods: Iterable[str]) -> Iterator[tuple[Meter, list[CallObserver]]]:
    meter = Meter()
    of_calls: list[CallObserver] = [CallLog()] if config.log_calls else []
    with ExitStack() as stack:
        if config.metrics_listen:
            from dicehall_server.telemetry.metrics import Metrics

            of_calls.append(meter := Metrics(methods))
        if config.tracing:
            try:
                from dicehall_server.telemetry.tracing import Tracing
            except ImportError:
                raise StartupError("--tracing needs its extra: pip install '.[tracing]'") from None
            of_calls.append(tracing := Tracing())
            stack.callback(tracing.close)
        yield meter, of_calls
