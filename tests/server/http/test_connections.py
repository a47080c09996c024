"""Oversized, slow and malformed requests cost little, and leave the port working."""

import resource
import select
import socket
import struct
from collections import Counter
from contextlib import ExitStack, suppress
from unittest.mock import Mock
from urllib.parse import urlsplit

import psutil
import pytest

from dicehall import v1
from dicehall_server.telemetry.observer import Meter
from dicehall_server.transport.http.connections import Connections
from tests.harness import Replica, wait_until
from tests.harness.socket_stub import Socket
from tests.server.api import CALLER, Api, ludo, new_id, roll

POST = b"POST /dicehall.v1.GameService/ImportGame HTTP/1.1\r\nhost: localhost\r\n"
POST += b"content-type: application/proto\r\n"


@pytest.fixture(scope="module")
def replica(redis_server, tmp_path_factory):
    folder = tmp_path_factory.mktemp("replica")
    options = {"redis_url": redis_server.url, "http": True, "forked": True}
    with Replica(folder, prefix=new_id(), **options) as replica:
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


def test_slow_requests_keep_nobody_waiting_and_are_dropped(start_replica, open_socket):
    replica = start_replica(http=True)
    silent = [open_socket(replica), open_socket(replica, POST)]
    slow = [open_socket(replica, POST + b"content-length: 99999\r\n\r\nx") for _ in range(40)]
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


def call_head(method, token, length):
    head = POST.replace(b"ImportGame", method) + b"authorization: Bearer %s\r\n" % token.encode()
    return head + b"content-length: %d\r\n\r\n" % length


def is_open(connection):
    poll = select.poll()
    poll.register(connection, select.POLLIN)
    return not poll.poll(0)


@pytest.mark.parametrize("length", [9, 100_000])
def test_a_tokens_stalled_requests_hold_up_no_other_token(start_replica, open_socket, length):
    replica = start_replica(http=True)
    made = Api(replica).call("CreateGame", rules=ludo())
    head = call_head(b"GetGame", made.spectator_token, length)
    stalled = [open_socket(replica, head) for _ in range(300)]
    for protocol in "grpc", "json":
        assert Api(replica, made.seat_tokens[0], protocol).get(made.game) == made.game
    assert sum(map(is_open, stalled)) > 200  # The player did not wait for them to be cut off.


def test_a_crowd_of_new_tokens_is_checked_and_none_is_turned_away(start_replica, open_socket):
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    replica = start_replica(http=True)
    made = Api(replica).call("CreateGame", rules=ludo())
    request = v1.GetGameRequest(game_id=made.game.id).SerializeToString()
    tokens = [f"dh1.{made.game.id}.s.{number:022}" for number in range(1500)]
    crowd = [open_socket(replica) for _ in range(1501)]
    replica.pause()  # So that they all arrive at once.
    for connection, token in zip(crowd, [*tokens, made.seat_tokens[0]], strict=True):
        connection.sendall(call_head(b"GetGame", token, len(request)) + request)
    replica.resume()
    *made_up, real = [each.recv(4096).split()[1] for each in crowd]
    assert (Counter(made_up), real) == ({b"401": 1500}, b"200")


@pytest.mark.parametrize("ending", [b"", b"\r\ncontent-length: 9\r\n\r\n"], ids=["head", "body"])
def test_large_heads_that_end_in_a_reset_leave_memory_flat(replica, ending):
    memory = psutil.Process(replica.pid).memory_info
    before = memory().rss
    for _ in range(30):
        batch = [socket.create_connection(address_of(replica)) for _ in range(100)]
        for connection in batch:
            connection.sendall(POST + b"x: " + b"a" * 30_000 + ending)
        assert Api(replica, protocol="json").call("ListGames") is not None
        for connection in batch:
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            connection.close()
    assert memory().rss - before < 45 * 2**20  # 90 MB were sent.


def address_of(replica):
    return "127.0.0.1", urlsplit(replica.url).port


def test_strangers_sockets_share_a_bounded_memory(start_replica, open_socket):
    replica = start_replica(http=True)
    upgrade = b"GET /socket HTTP/1.1\r\nhost: localhost\r\nconnection: upgrade\r\n"
    upgrade += b"upgrade: websocket\r\nsec-websocket-version: 13\r\n"
    upgrade += b"sec-websocket-key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
    for _ in range(320):
        connection = open_socket(replica, upgrade)
        assert b" 101 " in connection.recv(4096)
        connection.sendall(b"\x82\xff" + struct.pack(">Q", 130_000) + bytes(129_000))
    wait_until(lambda: "the limit on memory" in replica.log())
    assert Api(replica, protocol="json").create().id


def test_one_tokens_stalled_requests_give_way_when_the_port_is_full(start_replica, open_socket):
    replica = start_replica("--max-streams", 64, "--max-calls", 1, http=True)
    made = Api(replica).call("CreateGame", rules=ludo())
    get = {"game_id": made.game.id}
    with Socket(replica.url, made.seat_tokens[0]) as player:
        assert player.call(get_game=get).HasField("get_game")
        for _ in range(200):
            open_socket(replica, call_head(b"GetGame", made.spectator_token, 100_000))
        assert Api(replica, made.seat_tokens[1], "json").get(made.game) == made.game
        assert player.call(get_game=get).HasField("get_game")
    assert "its limit of 130" in replica.log()


def test_the_token_with_the_most_connections_in_use_loses_its_newest():
    pool, closed = Connections(16, Mock, Meter()), []

    def open_for(token):
        connection = Mock(is_admitted=True)
        connection.abort = lambda: (closed.append(connection), pool.remove(connection))
        pool._all.add(connection)
        pool.note_busy(connection, token)
        return connection

    used = [open_for(token) for token in [None] * 6 + ["crowd"] * 6 + ["player"] * 4]
    assert [pool.make_room("its limit") for _ in range(3)] == [True, True, False]
    assert closed == [used[11], used[10]]


def test_strangers_on_both_ports_leave_files_for_players_and_bots(
    start_replica, open_socket, tmp_path
):
    limit = "import resource\nresource.setrlimit(resource.RLIMIT_NOFILE, (512, 512))\n"
    (tmp_path / "sitecustomize.py").write_text(limit)
    replica = start_replica(http=True, env={"PYTHONPATH": str(tmp_path)})
    back_end = Api(replica)
    assert back_end.create().id
    with ExitStack() as stack:
        for _ in range(600):
            stack.enter_context(socket.create_connection(("127.0.0.1", replica.port)))
            open_socket(replica)
        api = Api(replica, protocol="json")
        game = api.create(rules=ludo(born_on=[1]), settings=CALLER)
        api.act(game, roll(6))
        api.call("CancelGame", game_id=game.id)
        assert list(back_end.call("AnalyzeGame", game_id=game.id))[-1].summary
    assert "its limit of 384" in replica.log()
    assert "system's limit" not in replica.log()
