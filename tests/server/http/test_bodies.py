"""However a request's body is sent, the call gets all of it or is refused."""

import base64
import gzip
import http.client
import json
import socket
import struct
import subprocess
import tracemalloc

import pytest

from dicehall import v1
from dicehall_server.errors import Refusal
from dicehall_server.transport.http.protocols import _gunzip
from tests.harness.toolchains import require
from tests.server.api import ludo, new_id, refused

CALLS = "/dicehall.v1.GameService"
OFFERS = [
    "",
    "connection: upgrade, http2-settings\r\nupgrade: h2c\r\nhttp2-settings: AAMAAABk\r\n",
    "connection: upgrade\r\nupgrade: websocket\r\nsec-websocket-version: 13\r\n",
    "connection: upgrade\r\nupgrade: TLS/1.2\r\n",
]
offers = pytest.mark.parametrize("offer", OFFERS, ids=["none", "h2c", "websocket", "tls"])
# A content type, a call that it carries, and its headers for compression.
PROTOCOLS = {
    "proto": ("GetGame", "content-encoding", "accept-encoding"),
    "connect+proto": ("WatchGame", "connect-content-encoding", "connect-accept-encoding"),
    "grpc-web": ("GetGame", "grpc-encoding", "grpc-accept-encoding"),
    "grpc-web-text": ("WatchGame", "grpc-encoding", "grpc-accept-encoding"),
}
protocols = pytest.mark.parametrize("protocol", PROTOCOLS)


def head(method, headers):
    start = f"POST {CALLS}/{method} HTTP/1.1\r\nhost: localhost\r\n"
    return f"{start}content-type: application/proto\r\n{headers}\r\n".encode()


def chunked(*parts):
    return b"".join(b"%x\r\n%b\r\n" % (len(part), part) for part in parts)


def reply_on(connection):
    with http.client.HTTPResponse(connection) as reply:
        reply.begin()
        return reply.status, reply.read()


@pytest.fixture
def ended(api):
    api.create()  # A listing that lost its filter would have this game too.
    game = api.create(labels={"room": new_id()})
    return api.call("CancelGame", game_id=game.id).game


@offers
@pytest.mark.parametrize("is_chunked", [False, True])
@pytest.mark.parametrize("waits", [False, True])
def test_a_body_is_read_whatever_is_offered(service, open_socket, ended, offer, is_chunked, waits):
    body = v1.ListGamesRequest(label=f"room={ended.labels['room']}").SerializeToString()
    headers = "transfer-encoding: chunked\r\n" if is_chunked else f"content-length: {len(body)}\r\n"
    body = chunked(body[:3], body[3:], b"") if is_chunked else body
    connection = open_socket(service)
    for _ in range(2):  # The connection goes on as HTTP/1.1.
        if waits:
            connection.sendall(head("ListGames", f"{offer}{headers}expect: 100-continue\r\n"))
            assert connection.recv(100) == b"HTTP/1.1 100 Continue\r\n\r\n"
            connection.sendall(body)
        else:
            connection.sendall(head("ListGames", offer + headers) + body)
        status, listed = reply_on(connection)
        assert status == 200
        assert [game.id for game in v1.ListGamesResponse.FromString(listed).games] == [ended.id]


@offers
@pytest.mark.parametrize("is_chunked", [False, True])
def test_a_body_that_stops_short_is_not_acted_on(service, api, open_socket, offer, is_chunked):
    game_id = new_id()
    body = v1.CreateGameRequest(game_id=game_id, rules=ludo()).SerializeToString()
    size = "transfer-encoding: chunked" if is_chunked else f"content-length: {len(body) + 1}"
    connection = open_socket(
        service, head("CreateGame", f"{offer}{size}\r\nexpect: 100-continue\r\n")
    )
    assert b"100 Continue" in connection.recv(100)
    connection.sendall(chunked(body) if is_chunked else body)
    connection.shutdown(socket.SHUT_WR)
    assert not connection.recv(100).startswith(b"HTTP/1.1 200")
    with refused("GAME_NOT_FOUND"):
        api.call("GetGame", game_id=game_id)


def test_a_body_that_is_too_large_is_not_asked_for(service, open_socket):
    headers = f"content-length: {2**30}\r\nexpect: 100-continue\r\n"
    assert open_socket(service, head("ImportGame", headers)).recv(12) == b"HTTP/1.1 400"


def test_curl_may_offer_http2(service, ended):
    require("curl")
    command = ["curl", "-s", "--noproxy", "*", "--http2", f"{service.url}{CALLS}/GetGame"]
    command += ["-H", "content-type: application/json", "-d", json.dumps({"gameId": ended.id})]
    assert json.loads(subprocess.check_output(command, timeout=60))["game"]["id"] == ended.id


@pytest.fixture
def post(service, fetch):
    """Sends a message that is said to be compressed, and returns the reply with a plain body."""

    def post(protocol, message, encoding="gzip", flag=1, **headers):
        method, header, _ = PROTOCOLS[protocol]
        body = message if protocol == "proto" else struct.pack(">BI", flag, len(message)) + message
        body = base64.b64encode(body) if protocol.endswith("text") else body
        headers |= {header: encoding, "content-type": f"application/{protocol}"}
        reply = fetch(service, method, body, **headers)
        if protocol.endswith("text"):  # Each write has its own padding.
            parts = (reply.body[at : at + 4] for at in range(0, len(reply.body), 4))
            return reply._replace(body=b"".join(map(base64.b64decode, parts)))
        return reply

    return post


@protocols
def test_gzip_is_accepted(post, ended, protocol):
    message = v1.GetGameRequest(game_id=ended.id).SerializeToString()
    assert ended.uid.encode() in post(protocol, gzip.compress(message)).body
    if protocol != "proto":  # A client may leave a small message as it is.
        assert ended.uid.encode() in post(protocol, message, flag=0).body


@protocols
def test_bad_gzip_is_refused_with_its_cause(post, ended, protocol):
    message = v1.GetGameRequest(game_id=ended.id).SerializeToString()
    packed = gzip.compress(message)
    for body, cause in (message, b"valid"), (packed[:-4], b"whole"), (packed * 2, b"whole"):
        assert cause in post(protocol, body).body
    assert b"decompressed" in post(protocol, gzip.compress(bytes(4 * 2**20 + 1))).body


def test_a_token_may_compress_only_a_small_request(api, post):
    made = api.call("CreateGame", rules=ludo())
    login = {"authorization": f"Bearer {made.spectator_token}"}
    message = v1.GetGameRequest(game_id=made.game.id).SerializeToString()
    small, large = gzip.compress(message), gzip.compress(message * 20_000)
    assert [post("proto", each, **login).status for each in (small, large)] == [200, 400]
    assert post("proto", large).status == 200


def test_a_bomb_is_unpacked_no_further_than_the_limit():
    bomb = gzip.compress(bytes(2**24), 1)
    tracemalloc.start()
    try:
        with pytest.raises(Refusal, match="more than 1000 bytes"):
            _gunzip(bomb, 1000)
        assert tracemalloc.get_traced_memory()[1] < 2**20
    finally:
        tracemalloc.stop()


@protocols
def test_another_encoding_is_unimplemented_and_the_reply_says_what_would_do(post, protocol):
    reply = post(protocol, b"anything", "br")
    assert reply.headers[PROTOCOLS[protocol][2]] == "gzip,identity"
    assert reply.status == (501 if protocol == "proto" else 200)
    assert (b"grpc-status: 12" if "grpc" in protocol else b'"unimplemented"') in reply.body
