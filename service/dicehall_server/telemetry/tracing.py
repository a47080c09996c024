"""A span for each call, under the caller's. OpenTelemetry's own variables say where they go."""

import logging
import os
from threading import Thread

from opentelemetry import propagate
from opentelemetry.exporter.otlp.proto.grpc import trace_exporter as over_grpc
from opentelemetry.sdk.resources import OTELResourceDetector, Resource
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor, SpanExporter
from opentelemetry.trace import Span, SpanKind, StatusCode

from dicehall_server.errors import Reason
from dicehall_server.telemetry.observer import Call, CallObserver

log = logging.getLogger(__name__)

_SERVICE = "dicehall.v1.GameService"
_OUR_FAULTS = {"INTERNAL", "SHUTTING_DOWN", "STORE_FULL", "STORE_UNAVAILABLE", "UNREADABLE_GAME"}
_LAST_EXPORT_S = 2  # A collector that is away must not hold up a stop.

# The gRPC status of each reason. Any other reason is a FAILED_PRECONDITION.
_STATUSES = {"OK": "OK", "CANCELLED": "CANCELLED"} | {each.name: each.status for each in Reason}


class Tracing(CallObserver):
    def __init__(self) -> None:
        named = Resource.create({"service.name": "dicehall"})
        resource = named.merge(OTELResourceDetector().detect())
        self._exporter = _exporter()
        self._provider = TracerProvider(resource=resource, shutdown_on_exit=False)
        self._provider.add_span_processor(BatchSpanProcessor(self._exporter))
        self._tracer = self._provider.get_tracer("dicehall")
        self._spans: dict[Call, Span] = {}

    def began(self, call: Call) -> None:
        headers = {key: value for key, value in call.metadata if isinstance(value, str)}
        method = f"{_SERVICE}/{call.method}"
        self._spans[call] = self._tracer.start_span(
            method,
            propagate.extract(headers),
            SpanKind.SERVER,
            {"rpc.system.name": "grpc", "rpc.method": method},
        )

    def ended(self, call: Call, seconds: float) -> None:
        span, status = self._spans.pop(call), status_of(call.reason)
        facts = call.ids() | {"reason": call.reason}
        span.set_attributes({f"dicehall.{name}": text for name, text in facts.items()})
        # The first is the stable name. Many tools still read the release candidate's.
        span.set_attributes({"rpc.status_code": status, "rpc.response.status_code": status})
        if call.reason in _OUR_FAULTS:
            span.set_attribute("error.type", status)
            span.set_status(StatusCode.ERROR, call.reason)
        span.end()

    def close(self) -> None:
        last_export = Thread(target=self._provider.shutdown, daemon=True)
        last_export.start()
        last_export.join(_LAST_EXPORT_S)
        if last_export.is_alive():
            self._exporter.shutdown()  # This ends its retries.


def status_of(reason: str) -> str:
    return _STATUSES[reason]


def _exporter() -> SpanExporter:
    """Each exporter reads the other variables itself, such as the endpoint and the timeout."""
    for name in "OTEL_EXPORTER_OTLP_TRACES_PROTOCOL", "OTEL_EXPORTER_OTLP_PROTOCOL":
        match os.environ.get(name, "").strip().lower():
            case "grpc":
                break
            case "http/protobuf":
                from opentelemetry.exporter.otlp.proto.http import trace_exporter as over_http

                return over_http.OTLPSpanExporter()
            case other if other:
                log.warning("%s=%a is ignored: set it to grpc or http/protobuf", name, other)
    return over_grpc.OTLPSpanExporter()
