import json
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import grpc
import pytest
from opentelemetry.proto.collector.trace.v1 import trace_service_pb2, trace_service_pb2_grpc

from dicehall_server.storage.redis.keys import Keys
from dicehall_server.telemetry.tracing import status_of
from dicehall_server.transport.errors import CODES
from tests.harness import free_port
from tests.server.api import Api, refused, roll

HOSTILE = 'x"}\n\x1b[2J'
TRACE, PARENT = "4bf92f3577b34da6a3ce929d0e0e4736", "00f067aa0ba902b7"


def test_a_json_log_has_each_calls_ids_and_no_secret(start_replica, redis_server):
    flags = "--log-format", "json", "--log-calls", "--api-keys", "hunter2"
    api = Api(start_replica(*flags), "hunter2")
    game = api.create(request_id="first")
    redis_server.client().hset(Keys(api.replica.prefix).of(game.id).game(game.id), "record", "?")
    with refused("UNREADABLE_GAME"):
        api.act(game, roll(), request_id="second")
    with refused("INVALID_REQUEST"):
        api.call("GetGame", game_id=HOSTILE)
    api.replica.stop()
    lines = [json.loads(line) for line in api.replica.log().splitlines()]
    told = [tuple(map(line.get, ("level", "reason", "game_id", "request_id"))) for line in lines]
    assert [each for each in told if each[2]] == [
        ("INFO", "OK", game.id, "first"),
        ("ERROR", None, game.id, "second"),
        ("INFO", "UNREADABLE_GAME", game.id, "second"),
        ("INFO", "INVALID_REQUEST", HOSTILE, None),
    ]
    assert "hunter2" not in api.replica.log()


def test_a_text_log_escapes_the_callers_text(start_replica):
    api = Api(start_replica("--log-calls"))
    with refused("INVALID_REQUEST"):
        api.call("GetGame", game_id=HOSTILE)
    api.replica.stop()
    assert f"game_id={HOSTILE!a}\n" in api.replica.log()


class Collector(trace_service_pb2_grpc.TraceServiceServicer):
    def __init__(self):
        self.spans, self.seconds_allowed = [], []

    def Export(self, request, context):  # noqa: N802
        if context:
            self.seconds_allowed.append(context.time_remaining())
        for resource in request.resource_spans:
            self.spans += [span for scope in resource.scope_spans for span in scope.spans]
        return trace_service_pb2.ExportTraceServiceResponse()


@pytest.fixture
def collector():
    server, collector = grpc.server(ThreadPoolExecutor(1)), Collector()
    trace_service_pb2_grpc.add_TraceServiceServicer_to_server(collector, server)
    collector.url = f"http://127.0.0.1:{server.add_insecure_port('127.0.0.1:0')}"
    server.start()
    yield collector
    server.stop(0).wait()


def test_a_span_continues_the_callers_trace_and_is_sent_before_a_stop(start_replica, collector):
    api = Api(start_replica("--tracing", env={"OTEL_EXPORTER_OTLP_ENDPOINT": collector.url}))
    api.metadata = [("traceparent", f"00-{TRACE}-{PARENT}-01")]
    game = api.create(request_id="first")
    api.metadata = [("traceparent", f"00-{TRACE}-{PARENT}-00")]  # The caller does not sample it.
    api.get(game)
    api.replica.stop()
    [span] = collector.spans
    assert (span.trace_id.hex(), span.parent_span_id.hex()) == (TRACE, PARENT)
    assert span.name == "dicehall.v1.GameService/CreateGame"
    facts = {each.key: each.value.string_value for each in span.attributes}
    assert (facts["dicehall.game_id"], facts["dicehall.request_id"]) == (game.id, "first")


def test_spans_follow_the_rpc_conventions(start_replica, redis_server, collector):
    api = Api(start_replica("--tracing", env={"OTEL_EXPORTER_OTLP_ENDPOINT": collector.url}))
    game = api.create()
    with refused("GAME_NOT_FOUND"):
        api.call("GetTokens", game_id="missing")
    redis_server.client().hset(Keys(api.replica.prefix).of(game.id).game(game.id), "record", "?")
    with refused("UNREADABLE_GAME"):
        api.get(game)
    api.replica.stop()
    outcomes = [("CreateGame", "OK"), ("GetTokens", "NOT_FOUND"), ("GetGame", "DATA_LOSS")]
    for span, (method, status) in zip(collector.spans, outcomes, strict=True):
        facts = {each.key: each.value.string_value for each in span.attributes}
        assert {key: facts[key] for key in facts if key.startswith("rpc.")} == {
            "rpc.system.name": "grpc",
            "rpc.method": f"dicehall.v1.GameService/{method}",
            "rpc.status_code": status,
            "rpc.response.status_code": status,
        }
        is_our_fault = status == "DATA_LOSS"
        assert facts.get("error.type") == (status if is_our_fault else None)
        assert (span.status.code == span.status.STATUS_CODE_ERROR) == is_our_fault


def test_a_span_has_the_status_that_its_caller_got():
    assert {reason: status_of(reason.name) for reason in CODES} == {
        reason: code.name for reason, code in CODES.items()
    }


@pytest.mark.parametrize("name", ["OTLP_TIMEOUT", "OTLP_TRACES_TIMEOUT"])
def test_the_export_timeout_can_be_set(start_replica, collector, name):
    env = {"OTEL_EXPORTER_OTLP_ENDPOINT": collector.url, f"OTEL_EXPORTER_{name}": "300"}
    api = Api(start_replica("--tracing", env=env | {"OTEL_EXPORTER_OTLP_PROTOCOL": "smoke"}))
    api.create()
    api.replica.stop()
    assert collector.seconds_allowed == [pytest.approx(300, abs=10)]
    assert "'smoke' is ignored" in api.replica.log()


@pytest.mark.parametrize(
    "protocols",
    [
        {"OTEL_EXPORTER_OTLP_PROTOCOL": "http/protobuf"},
        {
            "OTEL_EXPORTER_OTLP_PROTOCOL": "grpc",
            "OTEL_EXPORTER_OTLP_TRACES_PROTOCOL": "http/protobuf",
        },
    ],
)
def test_spans_can_go_over_http(start_replica, protocols):
    collector = Collector()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"]))
            collector.Export(trace_service_pb2.ExportTraceServiceRequest.FromString(body), None)
            self.send_response(200)
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.handle_request, daemon=True).start()
        endpoint = {"OTEL_EXPORTER_OTLP_ENDPOINT": f"http://127.0.0.1:{server.server_port}"}
        api = Api(start_replica("--tracing", env=endpoint | protocols | {"no_proxy": "127.0.0.1"}))
        api.create()
        api.replica.stop()
    assert [span.name for span in collector.spans] == ["dicehall.v1.GameService/CreateGame"]


def test_a_collector_that_is_away_disturbs_neither_calls_nor_the_stop(start_replica):
    nobody = {"OTEL_EXPORTER_OTLP_ENDPOINT": f"http://127.0.0.1:{free_port()}"}
    api = Api(start_replica("--tracing", env=nobody | {"OTEL_EXPORTER_OTLP_TIMEOUT": "600"}))
    assert api.play(api.create(), 3).state.version == 3
    assert api.replica.stop() == 0
