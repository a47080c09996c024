"""What the health check and the subscriber say of a real Redis."""

import asyncio
import logging
import re
import subprocess
from contextlib import asynccontextmanager
from types import SimpleNamespace

import pytest

from dicehall_server.storage.redis import scripts, url
from dicehall_server.storage.redis.health import HealthCheck
from dicehall_server.storage.redis.keys import Keys
from dicehall_server.storage.redis.servers import Servers
from dicehall_server.storage.redis.wakeups import Wakeups
from dicehall_server.telemetry.observer import Meter
from tests.harness import CHECKOUT, RedisServer, free_port
from tests.harness.layouts import ClusterLayout, ask
from tests.harness.relay import Relay
from tests.harness.toolchains import require, skip_outside_ci

KEYS = Keys("dicehall")
REDIS_6 = CHECKOUT / ".ci/tools/redis-6/bin/redis-server"


@asynccontextmanager
async def checking(address, wait_replicas=None):
    servers = Servers(url.read(address), KEYS, wait_replicas)
    try:
        yield HealthCheck(servers, KEYS), servers
    finally:
        await servers.close()


async def complaint(address, caplog, wait_replicas=None):
    """The one thing that is logged, however often the check fails."""
    caplog.clear()
    async with checking(address, wait_replicas) as (health, _):
        assert [await health.run() for _ in range(3)] == [False] * 3
    (message,) = caplog.messages
    return message


async def eventually(condition):
    async with asyncio.timeout(30):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.02)


async def test_every_command_that_a_script_needs_is_named_when_it_is_denied(start_redis, caplog):
    sources = (each.source for each in vars(scripts).values() if isinstance(each, scripts.Script))
    calls = re.findall(r"(?:redis\.p?call|plan)\(([^,)]*)", b"".join(sources).decode())
    needed = {name for call in calls for name in re.findall("'([A-Z]+)'", call)} - {"PUBLISH"}
    assert len(needed) > 15
    redis = start_redis()
    for command in [*needed, "EVAL", "EVALSHA"]:
        ask(redis, "ACL", "SETUSER", "default", "+@all", f"-{command}")
        assert re.search(rf"\b{command}\b", await complaint(redis.url, caplog), re.IGNORECASE)


async def test_a_command_that_the_server_has_removed_is_named(start_redis, caplog):
    assert "XTRIM" in await complaint(start_redis("--rename-command", "XTRIM", "").url, caplog)


@pytest.mark.parametrize("rule", ["-publish", "resetchannels"])
async def test_a_login_that_cannot_publish_is_only_warned_of(start_redis, caplog, rule):
    redis = start_redis()
    ask(redis, "ACL", "SETUSER", "default", rule)
    async with checking(redis.url) as (health, _):
        assert [await health.run() for _ in range(3)] == [True] * 3
    (record,) = caplog.records
    assert (record.levelno, "PUBLISH" in record.message) == (logging.WARNING, True)


async def test_a_check_is_one_script_that_writes_nothing(start_redis):
    redis = start_redis()
    async with checking(redis.url) as (health, _):
        await health.run()
        ask(redis, "CONFIG", "RESETSTAT")
        assert [await health.run() for _ in range(4)] == [True] * 4
    report = redis.client().info("all")
    assert (report["cmdstat_evalsha"]["calls"], report["aof_current_size"]) == (4, 0)


async def test_any_primary_of_a_cluster_that_refuses_writes_is_noticed(tmp_path):
    with ClusterLayout(tmp_path) as layout:
        async with checking(layout.url) as (health, _):
            for primary in layout.primaries():
                assert await health.run()
                ask(primary, "CONFIG", "SET", "min-replicas-to-write", 3)
                assert not all([await health.run() for _ in range(3)])
                assert not any([await health.run() for _ in range(3)])
                ask(primary, "CONFIG", "SET", "min-replicas-to-write", 0)


async def test_refused_writes_are_quoted_when_replicas_are_waited_for(start_redis, caplog):
    redis = start_redis("--min-replicas-to-write", 1)
    assert "NOREPLICAS" in await complaint(redis.url, caplog, wait_replicas=1)


async def test_a_new_cause_is_logged_in_the_same_outage(start_redis, caplog):
    redis = start_redis("--min-replicas-to-write", 1)
    redis.kill()
    async with checking(redis.url) as (health, _):
        assert not await health.run()
        redis.start()
        assert not await health.run()
    assert ["NOREPLICAS" in message for message in caplog.messages] == [False, True]


@pytest.mark.parametrize("wait_replicas", [None, 0, 1])
async def test_redis_6_is_too_old(tmp_path, caplog, wait_replicas):
    if not REDIS_6.exists():
        skip_outside_ci(f"needs {REDIS_6}, which .ci/run installs")
    with RedisServer(tmp_path, binary=REDIS_6) as redis:
        assert "needs Redis 7 or later" in await complaint(redis.url, caplog, wait_replicas)


class Rewriter(Relay):
    """Makes Redis pass for another server, by replacing some bytes with as many others."""

    def __init__(self, server, old, new):
        self._swap = old, new
        super().__init__(server)

    def _pump(self, source, sink, is_reply):
        def receive(size):
            return source.recv(size).replace(*self._swap)

        super()._pump(SimpleNamespace(recv=receive, shutdown=source.shutdown), sink, False)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (b"used_memory_human:", b"dragonfly_version:", "this is Dragonfly"),
        (b"pcall('TIME')", b"pcall('SAVE')", "allows TIME in scripts"),  # No script may SAVE.
    ],
)
async def test_a_hosted_kind_that_cannot_work_is_named(start_redis, caplog, old, new, words):
    with Rewriter(start_redis(), old, new) as relay:
        assert words in await complaint(f"redis://{relay.address}", caplog)


def openssl(folder, command):
    subprocess.run(["openssl", *command.split()], cwd=folder, check=True, capture_output=True)


async def test_a_plain_authority_has_both_documented_ways_out(start_redis, tmp_path, caplog):
    require("openssl")
    new_key = "-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes"
    openssl(tmp_path, f"req -x509 {new_key} -subj /CN=ca -keyout ca.key -out plain.pem")
    usage = re.search("`(-addext .*?)`", (CHECKOUT / "docs/redis.md").read_text())[1]
    openssl(tmp_path, f"req -x509 -key ca.key -subj /CN=ca {usage} -out mended.pem")
    leaf = "-addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE -subj /CN=redis"
    openssl(tmp_path, f"req -x509 {new_key} {leaf} -CA plain.pem -CAkey ca.key -keyout k -out c")
    port, files = free_port(), ["--tls-cert-file", tmp_path / "c", "--tls-key-file", tmp_path / "k"]
    start_redis("--tls-port", port, "--tls-auth-clients", "no", *files)
    # From Python 3.13 on, this flag is the default.
    strict = f"rediss://127.0.0.1:{port}?ssl_include_verify_flags=VERIFY_X509_STRICT"
    plain, mended = (f"{strict}&ssl_ca_certs={tmp_path}/{n}.pem" for n in ("plain", "mended"))
    option = re.search(r"add (\S+) to the Redis URL", await complaint(plain, caplog))[1]
    for address in (f"{plain}&{option}", mended):
        async with checking(address) as (health, _):
            assert await health.run()
    assert "certificate verify failed" in await complaint(f"{strict}&{option}", caplog)


class SubscriberMeter(Meter):
    def __init__(self):
        self.readings = []

    def subscriber_checked(self, *, up):
        self.readings.append(up)


@asynccontextmanager
async def subscribed(address):
    async with checking(address) as (health, servers):
        await health.run()
        meter = SubscriberMeter()
        task = asyncio.create_task(Wakeups(servers, b"own", meter).run())
        yield meter.readings
        task.cancel()
        await asyncio.wait([task])


async def test_the_subscribers_failure_is_logged_once_and_measured(start_redis, caplog):
    caplog.set_level(logging.INFO)
    redis = start_redis()
    async with subscribed(redis.url) as readings:
        await eventually(lambda: readings == [True])
        redis.kill()
        await eventually(lambda: readings.count(False) > 5)
        redis.start()
        await eventually(lambda: readings[-1])
    first, *others, last = caplog.records
    assert (first.levelno, "watches will lag" in first.message) == (logging.WARNING, True)
    assert len({record.message for record in others}) == len(others) < 4
    assert last.message == "the subscriber answers again"


@pytest.mark.parametrize("rule", ["-subscribe", "-unsubscribe", "-ping", "resetchannels"])
async def test_a_login_that_cannot_subscribe_shows_before_anyone_watches(start_redis, caplog, rule):
    redis = start_redis()
    ask(redis, "ACL", "SETUSER", "default", rule)
    async with subscribed(redis.url) as readings:
        await eventually(lambda: readings)
    assert readings == [False]
    assert "watches will lag: Redis's ACL says" in caplog.text


async def test_the_subscriber_stops_even_if_it_fails_at_that_moment(redis_server):
    class FailsAsItStops(Meter):
        def subscriber_checked(self, *, up):
            if up and not told_to_stop:
                told_to_stop.append(task.cancel())
                raise ConnectionError

    told_to_stop = []
    async with checking(redis_server.url) as (health, servers):
        await health.run()
        task = asyncio.create_task(Wakeups(servers, b"own", FailsAsItStops()).run())
        await asyncio.wait([task], timeout=10)
        assert not task.cancel()  # It has already ended.
        assert task.cancelled()
