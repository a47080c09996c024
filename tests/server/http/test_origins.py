"""Which pages may call, and how the service's own are served."""

import gzip

import pytest

from dicehall_server.config import Config, StartupError

NEW_GAME = {"rules": {"ludo": {"playerCount": 2}}}
KEY = "Bearer secret-key"


@pytest.mark.parametrize("origin", ["https://example.com", "null", "http://127.0.0.1:1"])
def test_another_origin_may_not_call(service, fetch, origin):
    for method in ("OPTIONS", "POST"):
        reply = fetch(service, "CreateGame", NEW_GAME, method, origin=origin)
        assert (reply.status, reply.reason) == (403, "NOT_ALLOWED")
        assert "access-control-allow-origin" not in reply.headers
    assert fetch(service, "CreateGame", NEW_GAME, origin=service.url).status == 200


def test_any_origin_may_load_the_scripts_and_nothing_else(service, fetch):
    script = fetch(service, "/web/table.js", origin="https://example.com")
    assert (script.status, script.headers["access-control-allow-origin"]) == (200, "*")
    for path in ("/", "/play", "/healthz", "/socket"):
        assert fetch(service, path, origin="https://example.com").status == 403


def test_a_listed_origin_may_call_and_read_errors(start_replica, fetch):
    replica = start_replica("--cors-origins", "https://Example.com:443/,http://b.test", http=True)
    origin = "https://example.com"
    preflight = fetch(replica, "GetGame", method="OPTIONS", origin=origin)
    assert "authorization" in preflight.headers["access-control-allow-headers"]
    reply = fetch(replica, "GetGame", {"gameId": "nowhere"}, origin=origin)
    for each in (preflight, reply):
        assert each.headers["access-control-allow-origin"] == origin
    assert reply.reason == "GAME_NOT_FOUND"
    assert "dicehall-reason" in reply.headers["access-control-expose-headers"]
    assert fetch(replica, "ListGames", origin=origin + ".test").status == 403


@pytest.mark.parametrize("host", ["example.com", "localhost.example.com", "127.0.0.1.test", "["])
def test_with_no_key_a_name_that_points_at_loopback_is_refused(service, fetch, host):
    for path in ("ListGames", "/"):
        assert fetch(service, path, host=host, origin=f"http://{host}").status == 403
    assert fetch(service, "ListGames", host="localhost:8080").status == 200


@pytest.mark.parametrize("name", ["localhost", "[::1]"])
@pytest.mark.parametrize("port", ["", ":8081"])
def test_if_a_proxy_drops_the_port_the_browser_says_whose_page_it_is(service, fetch, name, port):
    page = {"host": name, "origin": f"http://{name}{port}"}
    for said in {}, {"sec_fetch_site": "same-origin"}:
        assert fetch(service, "/web/board.js", **page, **said).status == 200
        reply = fetch(service, "ListGames", **page, **said)
        assert (reply.status, reply.headers.get("access-control-allow-origin")) == (200, None)
    assert fetch(service, "ListGames", **page, sec_fetch_site="same-site").status == 403
    assert fetch(service, "ListGames", method="OPTIONS", **page).status == 403
    assert fetch(service, "ListGames", **page, content_type="text/plain").status == 415
    assert fetch(service, "ListGames", host=name, origin="http://example.com").status == 403


def test_a_refused_origin_is_logged_now_and_then_as_text(start_replica, fetch):
    replica = start_replica(http=True)
    for _ in range(3):
        assert fetch(replica, "ListGames", origin=b"http://\xc2\x9b2J" + b"x" * 999).status == 403
    (line,) = (line for line in replica.log().splitlines() if "Origin" in line)
    assert r"'http://\x9b2Jxx" in line
    assert line.endswith("not in --cors-origins")
    assert len(line) < 400


def test_with_a_key_there_is_no_start_page_and_any_origin_may_be_listed(start_replica, fetch):
    replica = start_replica("--api-keys", "secret-key", "--cors-origins", "*", http=True)
    assert [fetch(replica, path).status for path in ("/", "/start", "/play")] == [404, 404, 200]
    assert b"play.start" not in fetch(replica, "/play").body
    elsewhere = {"host": "games.test", "origin": "https://example.com"}
    assert fetch(replica, "ListGames", **elsewhere).reason == "BAD_CREDENTIALS"
    assert fetch(replica, "ListGames", authorization=KEY, **elsewhere).status == 200


@pytest.mark.parametrize(("origins", "named"), [("*", "API key"), ("example.com", "like https")])
def test_origins_are_checked_at_start_up(origins, named):
    with pytest.raises(StartupError, match=named):
        Config(http_listen="127.0.0.1:8080", cors_origins=origins, allow_anonymous=True).check()


def test_only_the_start_page_and_the_console_cannot_be_framed(service, fetch):
    paths = "/", "/console", "/play"
    start, console, play = (
        fetch(service, path).headers["content-security-policy"] for path in paths
    )
    assert start == console == play + "; frame-ancestors 'none'"


def test_a_script_is_compressed_and_cached(service, fetch):
    plain = fetch(service, "/web/board.js")
    assert (
        gzip.decompress(fetch(service, "/web/board.js", accept_encoding="gzip").body) == plain.body
    )
    assert fetch(service, "/web/board.js", if_none_match=plain.headers["etag"]).status == 304
