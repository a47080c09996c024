"""Where the command line meets the browser: `dicehall web`, links, and who is online."""

import re
import signal
import socket
from contextlib import closing
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest

import dicehall
from dicehall_cli.session.fullscreen.play import PlayApp
from tests.cli.command import complaint, output, read_until
from tests.cli.sitter import sitting_at
from tests.harness import wait_until
from tests.harness.http_stub import HttpStub, connect
from tests.server.api import Api


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_web_opens_the_start_page_and_takes_its_service_with_it(start, tmp_path, stop):
    browser, opened = tmp_path / "browser", tmp_path / "opened"
    browser.write_text(f'#!/bin/sh\necho "$1" > {opened}\n')
    browser.chmod(0o700)
    process = start("web", env={"BROWSER": str(browser)})
    url = read_until(process.stdout, "Set up a game").split()[-1]
    address = read_until(process.stdout, "--server").split()[-1]
    wait_until(lambda: opened.exists() and opened.read_text() == f"{url}\n")
    with closing(connect(url)) as connection:
        connection.request("GET", "/")
        assert b"pages/start.js" in connection.getresponse().read()
    request = dicehall.v1.CreateGameRequest(rules={"tric_trac": {}})
    with dicehall.Client(address) as client:
        assert client.get_game(HttpStub(url).CreateGame(request).game.id).version == 0
    process.send_signal(stop)
    assert (process.wait(30), process.stderr.read()) == (0, "")
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", urlsplit(url).port))


def test_web_keeps_its_games_and_its_port_and_says_what_is_in_its_way(start, run, kept_games):
    def started():
        process = start("web", "--no-browser")
        return process, read_until(process.stdout, "Set up a game").split()[-1]

    process, url = started()
    made = HttpStub(url).CreateGame(dicehall.v1.CreateGameRequest(rules={"tric_trac": {}}))
    assert f"already running at {url}" in complaint(run("web", "--no-browser"))
    process.terminate()
    assert process.wait(30) == 0
    assert [path.name for path in kept_games.parent.iterdir()] == ["web"]

    port = urlsplit(url).port
    with socket.create_server(("127.0.0.1", port)):
        assert f"Port {port}" in complaint(run("web", "--no-browser"))

    process, url_now = started()
    assert url_now == url
    seated = Api(SimpleNamespace(url=url), made.seat_tokens[0], "json")
    assert seated.get(made.game) == made.game
    process.terminate()
    assert process.wait(30) == 0

    (kept_games.parent / "web/port").write_text("eighty")
    assert "must hold a port" in complaint(run("web", "--no-browser"))


def test_serve_says_where_the_pages_are(service):
    wait_until(lambda: service.has_said(f"{service.url}/play#TOKEN"))
    assert service.has_said(f"set up a game at {service.url}/")


def test_new_and_import_print_a_link_for_each_token(cli, client, game_id):
    def links(text):
        return re.findall(r"^  https://games\.example/dice/play#(.*)", text, re.MULTILINE)

    url = "https://games.example/dice/"
    text = output(cli("new", "trictrac", "--bots", 1, "--game-id", game_id, "--web-url", url))
    tokens = client.get_tokens(game_id)
    assert links(text) == [tokens.seat_tokens[0], tokens.spectator_token]
    saved = client.export_game(game_id).decode()
    text = output(cli("import", "-", stdin=saved, env={"DICEHALL_WEB_URL": url}))
    assert len(links(text)) == 2
    assert links(text) == re.findall(r"dicehall join (\S+)", text)


@pytest.mark.parametrize("url", ["localhost:8080", "http://localhost:8080/play#"])
def test_a_bad_web_url_is_refused(cli, url):
    assert "--web-url" in complaint(cli("new", "ludo", "--web-url", url), code=2)


@pytest.mark.parametrize("command", ["join", "resume"])
def test_people_at_a_terminal_are_online_until_they_leave(start, service, client, command):
    game = client.create_ludo(3, seats=["ann", "bob", dicehall.bot()])
    target, seats = (game.seat_tokens[1], (1,)) if command == "join" else (game.id, (0, 1))
    online = (update.online_seats for update in game.watch(presence=True))
    process = start(command, target, "--server", service.address)
    assert seats in online
    process.send_signal(signal.SIGINT)
    assert () in online
    process.wait(30)
    assert "Traceback" not in process.stderr.read()


async def test_the_full_screen_shows_who_is_away(service, client):
    game = client.create_trictrac(seats=["ann", "bob"])
    ann, bob = (dicehall.Client(service.address, token=token) for token in game.seat_tokens)
    with ann, bob:
        async with sitting_at(PlayApp(ann, ann.get_game(game.id), seat=0)) as sitter:
            await sitter.sees("(away) bob")
            watch = bob.watch(game.id, presence=True)
            next(watch)
            await sitter.until(lambda: "away" not in sitter.text)
            watch.close()
            await sitter.sees("(away) bob")
