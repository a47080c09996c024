"""A span for each call, under the caller's. OpenTelemetry's own variables say where they go."""

from opentelemetry import propagate
from opentelemetry.exporter.otlp.proto.grpc.trace_exporter import OTLPSpanExporter
from opentelemetry.sdk.resources import OTELResourceDetector, Resource
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor
from opentelemetry.trace import Span, SpanKind, StatusCode

from dicehall_server.telemetry.observer import Call, CallObserver

_SERVICE = "dicehall.v1.GameService"
_OUR_FAULTS = {"INTERNAL", "STORE_FULL", "STORE_UNAVAILABLE", "UNREADABLE_GAME"}
_EXPORT_S = 2  # A collector that is away must not hold up a stop.


class Tracing(CallObserver):
    def __init__(self) -> None:
        named = Resource.create({"service.name": "dicehall"})
        self._provider = TracerProvider(resource=named.merge(OTELResourceDetector().detect()))
        self._provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter(timeout=_EXPORT_S)))
        self._tracer = self._provider.get_tracer("dicehall")
        self._spans: dict[Call, Span] = {}

    def began(self, call: Call) -> None:
        headers = {key: value for key, value in call.metadata if isinstance(value, str)}
        self._spans[call] = self._tracer.start_span(
            f"{_SERVICE}/{call.method}",
            propagate.extract(headers),
            SpanKind.SERVER,
            {"rpc.system": "grpc", "rpc.service": _SERVICE, "rpc.method": call.method},
        )

    def ended(self, call: Call, seconds: float) -> None:
        span = self._spans.pop(call)
        facts = call.ids() | {"reason": call.reason}
        span.set_attributes({f"dicehall.{name}": text for name, text in facts.items()})
        if call.reason in _OUR_FAULTS:
            span.set_status(StatusCode.ERROR, call.reason)
        span.end()

    def close(self) -> None:
        self._provider.shutdown()
