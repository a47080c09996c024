"""The calls over HTTP, in every protocol."""

import ssl

import grpc
import pytest

from dicehall import v1
from tests.harness import wait_until
from tests.harness.certificates import Certificates
from tests.harness.http_stub import PROTOCOLS, HttpStub, frame
from tests.server.api import RESIGN, TRIC_TRAC, Api, ludo, refused, roll

NEW_GAME = {"rules": {"ludo": {"playerCount": 2}}}


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_each_protocol_plays_watches_and_refuses_as_grpc_does(api, protocol):
    over_http = Api(api.replica, protocol=protocol)
    game = over_http.create(TRIC_TRAC, seats=[{"display_name": "Zoë 🎲"}, {}], labels={"a": "b"})
    watch = over_http.watch(game)
    assert next(watch).game == game == api.get(game)
    with refused("VERSION_CONFLICT"):
        over_http.act(game, roll(), expected_version=7)
    over_http.play(game, 20)
    over_http.act(game, RESIGN, seat=0)
    updates = list(watch)
    assert [event for update in updates for event in update.events] == api.events(game)
    assert updates[-1].game == api.get(game)
    with refused("GAME_NOT_FOUND"):
        next(over_http.call("WatchGame", game_id="nowhere"))


def test_the_json_of_every_mode_reads_back_as_the_same_message(api):
    over_http = Api(api.replica, protocol="json")
    for preset in v1.LudoPreset.values()[1:]:
        game = api.play(api.create(ludo(4, preset=preset, partners=True)), 30)
        assert over_http.get(game) == game
        assert over_http.events(game) == api.events(game)


def test_an_error_has_an_http_status_and_its_reason_in_a_header(service, fetch):
    reply = fetch(service, "GetGame", {"gameId": "nowhere"})
    assert (reply.status, reply.reason) == (404, "GAME_NOT_FOUND")
    assert reply.json()["code"] == "not_found"


@pytest.mark.parametrize(
    ("body", "named"),
    [
        ({"rules": {"ludo": {"playerCuont": 2}}}, "playerCuont"),
        ({"rules": {"ludo": {"playerCount": "two"}}}, "playerCount"),
        ({"rules": {"ludo": {"preset": "FAST"}}}, "FAST"),
        (b'{"gameId": "\\ud800"}', "gameId"),
        (b"[]", "object"),
        (b'{"rules":', "JSON"),
        (b"\xff\xfe\xfd", "JSON"),
        (b"[" * 5000, "JSON"),
        (b'{"seats":[%s{}]}' % (b"{}," * 20_000), "JSON values"),
    ],
    ids=range(9),
)
def test_bad_json_is_refused_with_its_cause(service, fetch, body, named):
    reply = fetch(service, "CreateGame", body)
    assert (reply.status, reply.reason) == (400, "INVALID_REQUEST")
    assert named in reply.json()["message"]


@pytest.mark.parametrize("body", [b"", b"\0\0", frame(b"{}") * 2, b"\1" + frame(b"{}")[1:]])
def test_a_stream_needs_one_whole_frame(service, fetch, body):
    reply = fetch(service, "WatchGame", body, content_type="application/connect+json")
    assert b"INVALID_REQUEST" in reply.body


@pytest.mark.parametrize("content_type", ["text/plain", "application/x-www-form-urlencoded", ""])
def test_what_a_form_could_send_is_refused(service, fetch, content_type):
    reply = fetch(service, "CreateGame", NEW_GAME, content_type=content_type)
    assert reply.status == 415
    assert b"application/json" in reply.body


def test_other_requests_are_told_what_to_do(service, fetch):
    assert "needs gRPC" in fetch(service, "Multiplex").json()["message"]
    assert fetch(service, "NoSuchCall").status == 501
    for method in ("GET", "POST"):
        reply = fetch(service, "/socket", method=method)
        assert (reply.status, reply.headers["upgrade"]) == (426, "websocket")
        assert b"proxy" in reply.body
    assert fetch(service, "GetGame", method="GET").status == 405
    for path in ("/nowhere", "/web/../__init__.py", "/web/__init__.py", "/web/%2e%2e/x.js"):
        assert fetch(service, path).status == 404


def test_a_callers_deadline_ends_a_stream(api):
    over_http = Api(api.replica, protocol="proto")
    over_http.metadata = [("connect-timeout-ms", "300")]
    with pytest.raises(grpc.RpcError) as caught:
        list(over_http.watch(api.create()))
    assert caught.value.code() is grpc.StatusCode.DEADLINE_EXCEEDED


def test_both_ports_share_the_limits_and_a_client_that_leaves_frees_its_place(start_replica):
    api = Api(start_replica("--max-streams", 1, http=True))
    game = api.create()
    watch = Api(api.replica, protocol="json").watch(game)
    next(watch)
    with refused("OVERLOADED"):
        next(api.watch(game))
    watch.cancel()

    def can_watch():
        try:
            return next(api.watch(game))
        except grpc.RpcError:
            return None

    assert wait_until(can_watch).game == game


def test_a_graceful_stop_ends_streams_so_that_they_resume_elsewhere(start_replica):
    first, second = (Api(start_replica(http=True), protocol="json") for _ in range(2))
    game = first.create()
    watch = first.watch(game)
    next(watch)
    assert first.replica.stop() == 0
    with refused("SHUTTING_DOWN"):
        next(watch)
    second.act(game, RESIGN, seat=0)
    assert [len(update.events) for update in second.watch(game, after_version=0)] == [1]


def test_healthz_follows_the_store(start_redis, start_replica, fetch):
    redis = start_redis()
    replica = start_replica(redis=redis, http=True)
    assert fetch(replica, "/healthz").status == 200
    redis.kill()
    wait_until(lambda: fetch(replica, "/healthz").status == 503)
    assert not replica.is_serving()


def test_the_port_has_the_services_tls_and_asks_for_a_client_certificate(start_replica, tmp_path):
    tls = Certificates(tmp_path)
    url, request = start_replica(tls=tls, http=True).url, v1.CreateGameRequest(rules=ludo())
    context = ssl.create_default_context(cafile=tls.ca)
    with pytest.raises(OSError):  # noqa: PT011
        HttpStub(url, tls=context).CreateGame(request)
    context.load_cert_chain(tls.client_cert, tls.client_key)
    assert HttpStub(url, tls=context).CreateGame(request).game.id
