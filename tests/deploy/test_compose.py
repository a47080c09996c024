"""The compose file's four services run here, with their own commands, variables and files."""

import json
import os
import queue
import re
import subprocess
import time
from contextlib import closing
from pathlib import Path

import grpc
import pytest
import redis

import dicehall
from dicehall import v1
from dicehall_server.tether import tethered
from tests.archive.archiver import query
from tests.cli.command import COMMAND
from tests.deploy import dockerfile
from tests.harness import CHECKOUT, clean_environment, wait_until
from tests.harness.http_stub import HttpStub, connect
from tests.harness.postgres import Postgres
from tests.harness.toolchains import require

pytestmark = pytest.mark.xdist_group("compose")

SECRETS = {"DICEHALL_API_KEYS": "back-end-key", "VALKEY_PASSWORD": "valkey-password"}
FOR_THE_ARCHIVE = {"DICEHALL_READ_KEY": "read-key", "POSTGRES_PASSWORD": "postgres-password"}
LOGIN = [("authorization", f"Bearer {SECRETS['DICEHALL_API_KEYS']}")]
REPLICAS = "replica-1", "replica-2"
# Traefik's own timeouts are up to 180 s, which is too long to sit through on every run.
QUIET_S = float(os.environ.get("DICEHALL_TEST_QUIET_SECONDS", 3))


def compose_config(secrets):
    require("docker-compose")
    file = CHECKOUT / "deploy/compose/compose.yaml"
    command = ["docker-compose", "--env-file", os.devnull, "-f", file, "config", "--format", "json"]
    env = clean_environment(dict.fromkeys(SECRETS, "") | secrets)
    return subprocess.run(command, env=env, capture_output=True, text=True)


@pytest.fixture(scope="module")
def services():
    result = compose_config(SECRETS | FOR_THE_ARCHIVE | {"COMPOSE_PROFILES": "archive"})
    assert (result.returncode, result.stderr) == (0, "")
    return json.loads(result.stdout)["services"]


@pytest.fixture(scope="module")
def stack(services, start_network):
    require("traefik", "valkey-server", "valkey-cli")
    valkey, proxy = services["valkey"], services["proxy"]
    with start_network(*services) as network:
        up = {"valkey": network.run_valkey("valkey", valkey["command"], valkey["environment"])}
        wait_until(lambda: up["valkey"].passes(valkey["healthcheck"]["test"][1:]))
        for name in REPLICAS:
            env = dockerfile.ENVIRONMENT | services[name]["environment"]
            command = services[name]["command"] or dockerfile.COMMAND
            up[name] = network.run(name, command, port=50051, env=env)
            wait_until(lambda replica=up[name]: replica.passes(dockerfile.HEALTH_CHECK))
        files = {mount["target"]: Path(mount["source"]).read_text() for mount in proxy["volumes"]}
        port = proxy["ports"][0]["target"]
        up["proxy"] = network.run("proxy", proxy["command"], port=port, files=files)
        yield up


@pytest.fixture
def client(stack):
    address = stack["proxy"].address(50051)
    with dicehall.Client(address, token=SECRETS["DICEHALL_API_KEYS"], timeout=30) as client:
        wait_until(lambda: reaches_both_replicas(client, stack))
        yield client


def listings_served(replica):
    counts = re.findall(r'^dicehall_calls_total.*"ListGames".* (.+)', replica.metrics(9464), re.M)
    return sum(map(float, counts))


def spread_of(count, client, stack):
    before = [listings_served(stack[name]) for name in REPLICAS]
    for _ in range(count):
        client.stub.ListGames(v1.ListGamesRequest(), metadata=LOGIN, timeout=30)
    return [listings_served(stack[name]) - was for name, was in zip(REPLICAS, before, strict=True)]


def reaches_both_replicas(client, stack):
    try:
        return all(spread_of(2, client, stack))
    except grpc.RpcError:
        return False


def watch(client, game):
    """Through the bare stub, because the client would hide a broken stream by resuming it."""
    updates = client.stub.WatchGame(v1.WatchGameRequest(game_id=game.id), metadata=LOGIN)
    next(updates)
    return updates


@pytest.mark.parametrize("missing", SECRETS)
def test_no_secret_has_a_default(missing):
    result = compose_config({name: value for name, value in SECRETS.items() if name != missing})
    assert result.returncode != 0
    assert missing in result.stderr


def test_each_replica_is_built_from_the_dockerfile_and_opens_the_ports_listed(services, stack):
    for name in REPLICAS:
        build, exposed = services[name]["build"], map(int, services[name]["expose"])
        assert Path(build["context"], build["dockerfile"]) == dockerfile.PATH
        assert stack[name].open_ports() == {*dockerfile.PORTS, *exposed}


def test_valkey_needs_the_password_and_syncs_every_write(stack):
    valkey = stack["valkey"]
    stranger = redis.Redis.from_url(f"redis://{valkey.address(6379)}")
    with stranger, pytest.raises(redis.AuthenticationError):
        stranger.ping()
    url = f"redis://:{SECRETS['VALKEY_PASSWORD']}@{valkey.address(6379)}"
    with redis.Redis.from_url(url, decode_responses=True) as store:
        durable = {"appendonly": "yes", "appendfsync": "always", "maxmemory-policy": "noeviction"}
        assert store.config_get(*durable) == durable


def test_the_calls_of_one_connection_spread_over_both_replicas(client, stack):
    assert min(spread_of(40, client, stack)) >= 10


def test_the_archive_profile_stores_games_with_a_read_key(client, services, stack, tmp_path):
    assert "archiver" not in json.loads(compose_config(SECRETS).stdout)["services"]
    archiver, game = services["archiver"], client.create_trictrac().cancel()
    env = archiver["environment"]
    assert env["PGPASSWORD"] == services["postgres"]["environment"]["POSTGRES_PASSWORD"]
    assert (env["DICEHALL_SERVER"], env["DICEHALL_TOKEN"]) == ("proxy:50051", "read-key")
    with Postgres(tmp_path) as postgres:
        url = postgres.new_database()
        env = env | {"DICEHALL_SERVER": stack["proxy"].address(50051), "DICEHALL_ARCHIVE": url}
        log = tmp_path / "archiver.log"
        with tethered([*COMMAND, *archiver["command"]], log=log, env=clean_environment(env)):
            wait_until(lambda: "caught up" in log.read_text(), 60)
        assert (game.uid,) in query(url, "SELECT uid FROM files")


def test_an_error_keeps_its_reason_and_details(client):
    game = client.create_trictrac()
    game.roll()
    with pytest.raises(dicehall.VersionConflict) as conflict:
        game.roll()
    assert conflict.value.current_version == 1


def test_one_connection_holds_more_watches_than_traefiks_default(client):
    game = client.create_trictrac()
    watches = [watch(client, game) for _ in range(300)]
    game.cancel()
    assert all(len(list(updates)) == 1 for updates in watches)


@pytest.mark.timeout(QUIET_S + 120)
def test_a_watch_and_a_multiplex_stream_outlive_a_quiet_spell(client):
    game = client.create_trictrac()
    updates = watch(client, game)
    requests = queue.SimpleQueue()
    call = v1.MultiplexCall(watch_game=v1.WatchGameRequest(game_id=game.id))
    requests.put(v1.MultiplexRequest(calls=[call]))
    replies = client.stub.Multiplex(iter(requests.get, None), metadata=LOGIN)
    try:
        next(replies)
        time.sleep(QUIET_S)
        rolled = list(game.roll().events)
        assert list(next(updates).events) == rolled
        assert list(next(replies).replies[0].watch_game.events) == rolled
    finally:
        requests.put(None)


def status_of(url, method, path, **headers):
    with closing(connect(url)) as connection:
        connection.request(method, path, b"{}" if method == "POST" else None, headers)
        return connection.getresponse().status


@pytest.fixture
def url(services, stack):
    url = f"http://{stack['proxy'].address(services['proxy']['ports'][1]['target'])}"
    wait_until(lambda: status_of(url, "GET", "/healthz") == 200)
    return url


def test_the_pages_are_served_and_only_their_own_origin_may_call(url):
    assert [status_of(url, "GET", path) for path in ("/play", "/")] == [200, 404]
    call = "POST", "/dicehall.v1.GameService/ListGames"
    headers = dict(LOGIN) | {"content-type": "application/json"}
    assert status_of(url, *call, **headers, origin=url) == 200
    assert status_of(url, *call, **headers, origin="https://other.example") == 403


@pytest.mark.parametrize("protocol", ["json", "grpc-web"])
def test_a_browsers_watch_gets_each_change_as_it_happens(client, url, protocol):
    game = client.create_trictrac()
    login = [("authorization", f"Bearer {game.spectator_token}")]
    updates = HttpStub(url, protocol).WatchGame(v1.WatchGameRequest(game_id=game.id), login)
    next(updates)
    rolled = list(game.roll().events)
    assert list(next(updates).events) == rolled
    updates.cancel()


def test_a_watched_game_goes_on_while_each_replica_is_replaced(client, stack):
    game = client.create_ludo(players=2)
    updates = game.watch()
    seen = list(next(updates).events)
    for name, end in zip(REPLICAS, ["stop", "kill"], strict=True):
        getattr(stack[name], end)()
        for _ in range(4):
            game = game.act(game.legal_actions[0])
        stack[name].start()
        wait_until(lambda: reaches_both_replicas(client, stack))
    game.cancel()
    seen += [event for update in updates for event in update.events]
    assert seen == list(client.events(game.id))
