import json
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest
from opentelemetry.proto.collector.trace.v1 import trace_service_pb2, trace_service_pb2_grpc

from dicehall_server.storage.redis.keys import Keys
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
        self.spans = []

    def Export(self, request, context):  # noqa: N802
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


def test_a_collector_that_is_away_disturbs_neither_calls_nor_the_stop(start_replica):
    nobody = {"OTEL_EXPORTER_OTLP_ENDPOINT": f"http://127.0.0.1:{free_port()}"}
    api = Api(start_replica("--tracing", env=nobody))
    assert api.play(api.create(), 3).state.version == 3
    assert api.replica.stop() == 0
