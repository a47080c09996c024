"""Oversized, slow and malformed requests cost little, and leave the port working."""

from contextlib import suppress

import psutil
import pytest

from tests.harness import Replica
from tests.server.api import Api, new_id

POST = b"POST /dicehall.v1.GameService/ImportGame HTTP/1.1\r\nhost: localhost\r\n"
POST += b"content-type: application/proto\r\n"


@pytest.fixture(scope="module")
def replica(redis_server, tmp_path_factory):
    folder = tmp_path_factory.mktemp("replica")
    with Replica(folder, redis_url=redis_server.url, prefix=new_id(), http=True) as replica:
        yield replica
        assert Api(replica, protocol="json").create().id
        assert all(" INFO " in line for line in replica.log().splitlines())


def test_a_large_body_is_refused_before_it_is_sent(replica, open_socket):
    reply = open_socket(replica, POST + b"content-length: 1000000000\r\n\r\n").recv(4096)
    assert b"INVALID_REQUEST" in reply


def test_bad_credentials_are_refused_before_the_body_is_sent(replica, open_socket):
    head = POST + b"authorization: Bearer wrong\r\ncontent-length: 1000\r\n\r\n"
    assert b"BAD_CREDENTIALS" in open_socket(replica, head).recv(4096)


def test_an_endless_body_is_not_kept(replica, open_socket):
    memory = psutil.Process(replica.pid).memory_info
    before = memory().rss
    connection = open_socket(replica, POST + b"transfer-encoding: chunked\r\n\r\n")
    with suppress(ConnectionError):
        for _ in range(200):
            connection.sendall(b"100000\r\n" + bytes(2**20) + b"\r\n")
    assert b"INVALID_REQUEST" in connection.recv(4096)
    assert memory().rss - before < 100 * 2**20


@pytest.mark.parametrize(
    "data",
    [
        b"\x16\x03\x01\x02\x00",
        b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n",
        POST + b"content-length: -1\r\n\r\n",
        POST + b"content-length: 1\r\ntransfer-encoding: chunked\r\n\r\n",
        POST + b"x: " + b"a" * 40_000,
        POST + b"x: " + b"a" * 40_000 + b"\r\n\r\n",
        b"GET /\xff HTTP/1.1\r\n\r\n",
    ],
    ids=["tls", "http2", "negative", "two lengths", "endless", "large", "not ascii"],
)
def test_a_malformed_or_oversized_head_is_refused(replica, open_socket, data):
    assert open_socket(replica, data).recv(4096).split()[1].startswith(b"4")


def test_slow_requests_keep_nobody_waiting_and_are_dropped(replica, open_socket):
    silent = [open_socket(replica), open_socket(replica, POST)]
    slow = [open_socket(replica, POST + b"content-length: 9\r\n\r\nx") for _ in range(40)]
    assert Api(replica, protocol="json").create().id
    assert b"OVERLOADED" in slow[0].recv(4096)
    for connection in silent:
        with suppress(ConnectionResetError):
            assert connection.recv(1) == b""


def test_connections_are_limited_and_a_strangers_oldest_goes_first(start_replica, open_socket):
    replica = start_replica("--max-streams", 1, "--max-calls", 1, http=True)
    first, *_ = (open_socket(replica) for _ in range(4))
    assert Api(replica, protocol="json").create().id
    with suppress(ConnectionResetError):
        assert first.recv(1) == b""
    assert "connections are at its limit of 4" in replica.log()
