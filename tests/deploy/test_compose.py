"""The compose file's four services run here, with their own commands, variables and files."""

import json
import os
import queue
import re
import subprocess
import time
from contextlib import ExitStack, closing, contextmanager, suppress
from http.client import IncompleteRead
from pathlib import Path

import grpc
import pytest
import redis
import yaml

import dicehall
from dicehall import v1
from dicehall_server.tether import tethered
from tests.archive.archiver import query
from tests.cli.command import COMMAND
from tests.deploy import dockerfile
from tests.harness import CHECKOUT, clean_environment, free_port, wait_until
from tests.harness.http_stub import HttpStub, connect
from tests.harness.postgres import Postgres
from tests.harness.socket_stub import Socket
from tests.harness.toolchains import require

pytestmark = pytest.mark.xdist_group("compose")

SECRETS = {"DICEHALL_API_KEYS": "back-end-key", "VALKEY_PASSWORD": "valkey-password"}
FOR_THE_ARCHIVE = {"DICEHALL_READ_KEY": "read-key", "POSTGRES_PASSWORD": "postgres-password"}
LOGIN = [("authorization", f"Bearer {SECRETS['DICEHALL_API_KEYS']}")]
REPLICAS = "replica-1", "replica-2"
TRAEFIK_CONFIG = "/etc/traefik/traefik.yaml"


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
def network(services, start_network):
    with start_network(*services, "our-timeouts", "default-timeouts") as network:
        yield network


def mounted_files(service):
    return {mount["target"]: Path(mount["source"]).read_text() for mount in service["volumes"]}


@pytest.fixture(scope="module")
def stack(services, network):
    require("traefik", "valkey-server", "valkey-cli")
    valkey, proxy = services["valkey"], services["proxy"]
    up = {"valkey": network.run_valkey("valkey", valkey["command"], valkey["environment"])}
    wait_until(lambda: up["valkey"].passes(valkey["healthcheck"]["test"][1:]))
    for name in REPLICAS:
        env = dockerfile.ENVIRONMENT | services[name]["environment"]
        command = services[name]["command"] or dockerfile.COMMAND
        up[name] = network.run(name, command, port=50051, env=env)
        wait_until(lambda replica=up[name]: replica.passes(dockerfile.HEALTH_CHECK))
    port = proxy["ports"][0]["target"]
    up["proxy"] = network.run("proxy", proxy["command"], port=port, files=mounted_files(proxy))
    return up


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


def test_each_replica_gets_the_webhook_settings():
    webhook = {"DICEHALL_WEBHOOK_URL": "https://example.com/", "DICEHALL_WEBHOOK_SECRETS": "whsec_"}
    services = json.loads(compose_config(SECRETS | webhook).stdout)["services"]
    for name in REPLICAS:
        assert webhook.items() <= services[name]["environment"].items()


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
    [port], metrics = archiver["expose"], f"127.0.0.1:{free_port()}"
    words = [word.replace(f"0.0.0.0:{port}", metrics) for word in archiver["command"]]
    with Postgres(tmp_path) as postgres:
        url = postgres.new_database()
        env = env | {"DICEHALL_SERVER": stack["proxy"].address(50051), "DICEHALL_ARCHIVE": url}
        log = tmp_path / "archiver.log"
        with tethered([*COMMAND, *words], log=log, env=clean_environment(env)):
            wait_until(lambda: "caught up" in log.read_text(), 60)
            assert status_of(f"http://{metrics}", "GET", "/metrics") == 200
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


@pytest.fixture
def hasty_proxy(services, network, stack):
    """Starts another proxy, in which each timeout that is on lasts a second. Gives its client."""

    def start(host, timeouts):
        files = mounted_files(services["proxy"])
        config = yaml.safe_load(files[TRAEFIK_CONFIG])
        timeouts = {"readTimeout": "60s"} | timeouts  # Traefik's default.
        shortened = {name: value and "1s" for name, value in timeouts.items()}
        config["entryPoints"]["grpc"]["transport"] = {"respondingTimeouts": shortened}
        files[TRAEFIK_CONFIG] = yaml.safe_dump(config)
        proxy = network.run(host, services["proxy"]["command"], port=50051, files=files)
        client = clients.enter_context(dicehall.Client(proxy.address(50051)))
        wait_until(lambda: reaches_both_replicas(client, stack))
        return client

    with ExitStack() as clients:
        yield start


@contextmanager
def multiplexed_watch(client, game):
    """Its request stays open, as a real client's does."""
    requests = queue.SimpleQueue()
    call = v1.MultiplexCall(watch_game=v1.WatchGameRequest(game_id=game.id))
    requests.put(v1.MultiplexRequest(calls=[call]))
    try:
        yield client.stub.Multiplex(iter(requests.get, None), metadata=LOGIN, timeout=60)
    finally:
        requests.put(None)


def test_a_watch_and_a_multiplex_stream_outlive_a_quiet_spell(client, services, hasty_proxy):
    """The spell lasts until a later stream, through a proxy with Traefik's defaults, is cut off."""
    port = yaml.safe_load(mounted_files(services["proxy"])[TRAEFIK_CONFIG])["entryPoints"]["grpc"]
    ours = hasty_proxy("our-timeouts", port["transport"]["respondingTimeouts"])
    default = hasty_proxy("default-timeouts", {})
    game = client.create_trictrac()
    updates = watch(ours, game)
    with multiplexed_watch(ours, game) as replies:
        next(replies)
        began = time.monotonic()
        with multiplexed_watch(default, game) as doomed, pytest.raises(grpc.RpcError) as cut:
            list(doomed)
        assert cut.value.code() != grpc.StatusCode.DEADLINE_EXCEEDED
        assert time.monotonic() - began >= 1
        rolled = list(game.roll().events)
        assert list(next(updates).events) == rolled
        assert list(next(replies).replies[0].watch_game.events) == rolled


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
    def hears_of_a_roll():
        game = client.create_trictrac()
        login = [("authorization", f"Bearer {game.spectator_token}")]
        updates = HttpStub(url, protocol).WatchGame(v1.WatchGameRequest(game_id=game.id), login)
        # Traefik sometimes cuts off an HTTP/1.1 reply that begins at once. Clients watch again.
        with suppress(IncompleteRead):
            next(updates)
            rolled = list(game.roll().events)
            assert list(next(updates).events) == rolled
            return True

    assert any(hears_of_a_roll() for _ in range(3))


def test_a_pages_socket_gets_each_change_as_it_happens(client, url):
    game = client.create_trictrac()
    with Socket(url, game.spectator_token, origin=url) as page:
        page.call(tag=1, watch_game={"game_id": game.id})
        rolled = list(game.roll().events)
        assert list(page.reply().watch_game.events) == rolled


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
