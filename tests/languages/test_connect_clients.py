"""Connect's own clients work against the HTTP port, with their defaults.

Each probe gets and watches a game that has ended, and then one that is missing. It prints the two
ids and the two refusals, in a line for each set of options that it tries.
"""

import subprocess
from pathlib import Path

import pytest
from connectrpc.client import ConnectClientSync, ResponseMetadata
from connectrpc.code import Code
from connectrpc.compat import google_protobuf_binary_codec
from connectrpc.errors import ConnectError
from connectrpc.method import IdempotencyLevel, MethodInfo, StreamType

from dicehall import v1
from tests.harness.toolchains import require
from tests.languages import typescript
from tests.languages.programs import build, end_a_game
from tests.server.api import Api

pytestmark = pytest.mark.timeout(600)

PROBES = Path(__file__).with_name("connect")


@pytest.fixture
def game_id(service):
    return end_a_game(Api(service))


def expected(game_id):
    return f"{game_id} {game_id} not_found:GAME_NOT_FOUND not_found:GAME_NOT_FOUND"


@pytest.mark.xdist_group("go")
def test_connect_go(service, game_id):
    require("go")
    said = subprocess.check_output(["go", "run", ".", service.url, game_id], cwd=PROBES, text=True)
    assert said.splitlines() == [expected(game_id)] * 4


@pytest.mark.xdist_group("typescript")
def test_connect_web(service, game_id):
    build(typescript)  # Its lock file pins connect-web, and only its messages are used.
    script = (PROBES / "probe.mjs").read_text()
    command = ["node", "--input-type=module", "-e", script, service.url, game_id]
    said = subprocess.check_output(command, cwd=typescript.PACKAGE, text=True)
    assert said.splitlines() == [expected(game_id)] * 2


def call(name, stream_type, game_id):
    request, response = getattr(v1, f"{name}Request"), getattr(v1, f"{name}Response")
    method = MethodInfo(
        name=name,
        service_name="dicehall.v1.GameService",
        input=request,
        output=response,
        idempotency_level=IdempotencyLevel.UNKNOWN,
        stream_type=stream_type,
    )
    return {"method": method, "request": request(game_id=game_id)}


def test_pythons_connectrpc(service, game_id):
    with ConnectClientSync(service.url, codec=google_protobuf_binary_codec()) as client:

        def get(game_id):
            return client.execute_unary(**call("GetGame", StreamType.UNARY, game_id))

        def watch(game_id):
            request = call("WatchGame", StreamType.SERVER_STREAM, game_id)
            return list(client.execute_server_stream(**request))[-1]

        for read in get, watch:
            assert read(game_id).game.id == game_id
            with ResponseMetadata() as metadata, pytest.raises(ConnectError) as refused:
                read("nowhere")
            assert refused.value.code is Code.NOT_FOUND
            fields = [*metadata.headers.allitems(), *metadata.trailers.allitems()]
            assert [text for name, text in fields if name == "dicehall-reason"] == [
                "GAME_NOT_FOUND"
            ]
