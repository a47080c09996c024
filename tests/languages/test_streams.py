"""Watches and feeds in trouble. These tests mostly wait, so each runs all the clients at once."""

import time
from contextlib import ExitStack

import pytest

from tests.harness import wait_until
from tests.harness.relay import Relay
from tests.languages import go, java, typescript
from tests.languages.programs import KEY, build, end_a_game, rest_of, running
from tests.languages.proxy import Proxy
from tests.server.api import RESIGN, Api, clock, new_id, roll

pytestmark = [pytest.mark.timeout(600), pytest.mark.xdist_group("streams")]

GRPC = {"go": go, "typescript": typescript, "java": java}
WITH_WEB = GRPC | {"web": typescript}  # Only the proxy speaks gRPC-Web.
NOT_FOUND, UNIMPLEMENTED = 5, 12


class Probes(dict):
    """The same probe in each client, by the client's name."""

    def lines(self):
        return {name: probe.stdout.readline().strip() for name, probe in self.items()}

    def expect(self, line):
        assert self.lines() == dict.fromkeys(self, line)

    def expect_last(self, *lines, exit_code=0):
        rests = {name: rest_of(probe, exit_code) for name, probe in self.items()}
        assert rests == {name: list(lines) for name in self}


@pytest.fixture
def api(start_replica):
    return Api(start_replica("--api-keys", KEY), KEY)


@pytest.fixture
def proxy(start, api, tmp_path):
    with Proxy(api.replica, tmp_path / "calls") as proxy:
        yield proxy


@pytest.fixture
def start(tmp_path):
    commands = {name: build(language)["probe"] for name, language in WITH_WEB.items()}

    def start(server, *arguments, **variables):
        probes = Probes()
        for name in WITH_WEB if isinstance(server, Proxy) else GRPC:
            options = variables | ({"grpc_web": 1} if name == "web" else {})
            options |= {"cwd": tmp_path, "server": server.address}
            probes[name] = stack.enter_context(running(commands[name], *arguments, **options))
        return probes

    with ExitStack() as stack:
        yield start


def test_heartbeats_are_hidden_and_a_watch_that_misses_them_resumes(start, api, proxy):
    game = api.play(api.create(), 1)
    watches = start(proxy, "watch", game.id, heartbeat=1)
    watches.expect("1")
    time.sleep(3)
    assert proxy.calls() == {"forwarded": len(watches)}
    proxy.stall()
    api.act(game, RESIGN, seat=0)
    wait_until(lambda: proxy.calls()["forwarded"] == 2 * len(watches))
    watches.expect_last("2")


def test_time_in_the_callers_code_is_not_silence(start, api, proxy):
    game = api.play(api.create(), 1)
    watches = start(proxy, "watch", game.id, heartbeat=1, pause=3)
    watches.expect("1")
    time.sleep(3.5)
    api.act(game, RESIGN, seat=0)
    watches.expect("2")
    assert proxy.calls() == {"forwarded": len(watches)}


def test_by_default_silent_streams_resume_and_a_dead_connection_is_replaced(start, api, proxy):
    result, game = end_a_game(api), api.play(api.create(), 1)
    with Relay(api.replica) as relay:
        watches = [start(server, "watch", game.id) for server in (proxy, relay)]
        for probes in watches:
            probes.expect("1")
        feeds = [start(server, "feed", 2) for server in (proxy, relay)]
        for probes in feeds:
            probes.expect(result)
        proxy.stall()
        relay.mute()
        api.act(game, RESIGN, seat=0)
        everyone = [probe for probes in watches + feeds for probe in probes.values()]
        wait_until(lambda: all(probe.poll() is not None for probe in everyone), timeout=60)
        for probes in watches:
            probes.expect_last("2")
        for probes in feeds:
            probes.expect_last(game.id)


def test_streams_that_have_started_outlast_a_proxys_refusals(start, api, proxy):
    result, game = end_a_game(api), api.play(api.create(), 1)
    watches, feeds = start(proxy, "watch", game.id), start(proxy, "feed", 2)
    watches.expect("1")
    feeds.expect(result)
    statuses = [404, 401, 403, 429, 502, 200, NOT_FOUND]
    proxy.refuse(*statuses)
    api.act(game, RESIGN, seat=0)
    watches.expect_last("2")
    feeds.expect_last(game.id)
    assert all(proxy.calls()[str(status)] >= len(watches) + len(feeds) for status in statuses)


def test_a_watch_that_has_started_still_fails_for_the_services_own_reason(start, api, proxy):
    game = api.play(api.create(), 1)
    watches = start(proxy, "watch", game.id)
    watches.expect("1")
    proxy.stall()
    api.act(game, RESIGN, seat=0)
    api.call("DeleteGame", game_id=game.id)
    proxy.refuse(404)
    watches.expect_last(f"error GAME_NOT_FOUND {NOT_FOUND}", exit_code=1)


def test_a_watch_at_a_wrong_address_fails_at_once(start, proxy):
    proxy.refuse(404)
    start(proxy, "watch", "any").expect_last(f"error UNSPECIFIED {UNIMPLEMENTED}", exit_code=1)


@pytest.mark.parametrize("seconds", [-1, 61])
def test_a_heartbeat_out_of_range_is_refused(start, api, seconds):
    for line in start(api.replica, "watch", api.create().id, heartbeat=seconds).lines().values():
        assert line.startswith("error INVALID_REQUEST")


def test_a_feed_resumes_from_a_cursor_with_or_without_its_feed_id(start, start_replica, api):
    end_a_game(api)
    stream = api.call("WatchFeed")
    batch = next(batch for batch in stream if batch.notices)
    stream.cancel()
    stored = f"{batch.cursor}.{batch.feed_id}"
    start(api.replica, "cursor", 1, cursor=batch.cursor).expect_last(stored)
    later = end_a_game(api)
    for cursor in (batch.cursor, stored):
        start(api.replica, "feed", 1, cursor=cursor).expect_last(later)

    other = start_replica("--api-keys", KEY, prefix=new_id())
    for line in start(other, "cursor", 1, cursor=stored).lines().values():
        assert line.startswith("error INVALID_REQUEST")


def test_an_analysis_streams_to_its_summary(start, api):
    game = api.act(api.act(api.create(), roll()).game, RESIGN, seat=0).game
    start(api.replica, "analyze", game.id).expect_last("0 0", "1 2")


def test_a_watch_with_presence_is_given_a_deadline_that_has_moved(
    start, start_redis, start_replica
):
    redis = start_redis()
    api = Api(start_replica("--api-keys", KEY, "--forgive-outages", redis=redis), KEY)
    probes = start(api.replica, "presence", api.create(settings=clock(600)).id)
    probes.expect("0 []")
    redis.client().config_set("maxmemory", 1)
    time.sleep(2.5)
    redis.client().config_set("maxmemory", 0)
    probes.expect("0 -")
