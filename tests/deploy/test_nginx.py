"""deploy/nginx.conf runs in a real nginx, before two replicas that have no key."""

import re
import socket
from contextlib import ExitStack, closing

import pytest
from websockets.exceptions import InvalidStatus

from dicehall import v1
from tests.harness import CHECKOUT, Replica, free_port
from tests.harness.http_stub import HttpStub, connect
from tests.harness.process import ServerProcess
from tests.harness.socket_stub import Socket
from tests.harness.toolchains import require
from tests.server.api import Api, ludo, roll

pytestmark = pytest.mark.xdist_group("nginx")

# One process, so that it ends with the test run, and nothing outside its own folder.
MAIN = """
daemon off; master_process off; pid nginx.pid; error_log stderr;
events {}
http {
    access_log off;
    client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi; scgi_temp_path scgi;
    proxy_read_timeout 1ms; # It stands for the default, which the example must override.
    include dicehall.conf;
}
"""


class Nginx(ServerProcess):
    def __init__(self, directory, replicas, host):
        super().__init__(directory)
        self.url = f"http://127.0.0.1:{self.port}"
        changes = {
            "0.0.0.0:8080": f"127.0.0.1:{self.port}",
            "replica-1:8080": replicas[0].url.removeprefix("http://"),
            "replica-2:8080": replicas[1].url.removeprefix("http://"),
            "Host $http_host": f"Host {host}",
        }
        text = (CHECKOUT / "deploy/nginx.conf").read_text()
        for old, new in changes.items():
            assert old in text
            text = text.replace(old, new)
        (directory / "dicehall.conf").write_text(text)
        (directory / "nginx.conf").write_text(MAIN)
        self._launch(["nginx", "-p", str(directory), "-c", "nginx.conf"], self._is_listening)

    def _is_listening(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


@pytest.fixture(scope="module")
def metrics():
    return [f"127.0.0.1:{free_port()}" for _ in range(2)]


@pytest.fixture(scope="module")
def pair(redis_server, tmp_path_factory, metrics):
    require("nginx")
    options = {"redis_url": redis_server.url, "prefix": "nginx", "http": True}
    with ExitStack() as stack:
        yield [
            stack.enter_context(
                Replica(tmp_path_factory.mktemp("replica"), "--metrics-listen", each, **options)
            )
            for each in metrics
        ]


@pytest.fixture(params=["$http_host", "$host"])
def host(request):
    """The example's header, and the usual one, which has no port."""
    return request.param


@pytest.fixture
def url(pair, host, tmp_path):
    with Nginx(tmp_path, pair, host) as nginx:
        yield nginx.url


@pytest.fixture
def api(pair):
    return Api(pair[0])


def fetch(url, method, path, **headers):
    with closing(connect(url)) as connection:
        connection.request(method, path, b"{}" if method == "POST" else None, headers)
        reply = connection.getresponse()
        return reply.status, reply.read().decode()


def test_its_own_pages_load_call_and_play_over_the_socket(url, api):
    for path in ("/play", "/web/table.js"):
        assert fetch(url, "GET", path, origin=url)[0] == 200
    made = HttpStub(url).CreateGame(v1.CreateGameRequest(rules=ludo()), [("origin", url)])
    with Socket(url, made.seat_tokens[0], origin=url) as ann:
        rolled = ann.call(tag=1, act={"game_id": made.game.id, "actions": [roll()]}).act
    assert list(rolled.events) == api.events(made.game) != []


def test_a_page_on_another_port_cannot_act_as_the_back_end(url, host):
    other, call = "http://127.0.0.1:1", "/dicehall.v1.GameService/ListGames"
    assert fetch(url, "OPTIONS", call, origin=other)[0] == 403
    browser = {"content-type": "application/json", "sec-fetch-site": "same-site"}
    assert fetch(url, "POST", call, origin=other, **browser)[0] == 403
    if host == "$http_host":
        with pytest.raises(InvalidStatus, match="403"):
            Socket(url, origin=other)
    else:
        with Socket(url, origin=other) as page:
            assert page.call(tag=1, create_game={"rules": ludo()}).error.reason == "BAD_CREDENTIALS"


@pytest.mark.parametrize("protocol", ["json", "grpc-web"])
def test_a_stream_gets_each_change_as_it_happens(url, api, protocol):
    game = api.create()
    updates = HttpStub(url, protocol).WatchGame(v1.WatchGameRequest(game_id=game.id))
    next(updates)
    rolled = api.act(game, roll(), seat=0)
    assert next(updates).events == rolled.events
    updates.cancel()


def test_a_large_import_arrives(url, api):
    game = api.play(api.create(), 3)
    saved = api.call("ExportGame", game_id=game.id).content
    imported = HttpStub(url).ImportGame(v1.ImportGameRequest(content=saved.ljust(2**20)))
    assert imported.game.state.version == game.state.version


def test_a_tables_sockets_go_to_one_replica_and_tables_to_both(url, metrics):
    def served():
        pages = (fetch(f"http://{each}", "GET", "/metrics")[1] for each in metrics)
        counts = (
            re.findall(r'(?m)^dicehall_calls_total.*"GetGame".* (.+)', page) for page in pages
        )
        return [sum(map(float, each)) for each in counts]

    spreads = set()
    for table in range(100):
        before = served()
        for _ in range(4):
            with Socket(url, path=f"/socket?game=table-{table}") as player:
                player.call(tag=1, get_game={"game_id": "nowhere"})
        spreads.add(tuple(now - was for now, was in zip(served(), before, strict=True)))
        if table >= 3 and len(spreads) > 1:
            break
    assert spreads == {(4, 0), (0, 4)}
