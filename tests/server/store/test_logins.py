"""Passwords, TLS and the ACL rule of docs/redis.md, on each set-up."""

import re
from contextlib import ExitStack
from urllib.parse import quote

import pytest
import trustme

from dicehall import v1
from dicehall_server.storage.redis import scripts
from tests.harness import CHECKOUT, RedisServer, free_port, wait_until
from tests.harness.layouts import ask
from tests.harness.process import ServerProcess
from tests.harness.redis_server import server_binary
from tests.server.api import RESIGN, Api, clock, listed, notices, refused

ADMIN, PASSWORD, SENTINEL_PASSWORD = "hunter-admin", "hunter/@:#?+%", "hunter&sentinel"
MANUAL = (CHECKOUT / "docs/redis.md").read_text()
RULE = re.search(r">PASSWORD (.*?)```", MANUAL, re.DOTALL)[1].split()


def addition(case):
    return re.search(rf"\| {case} \| `(.*)` \|", MANUAL)[1].replace("\\", "").split()


class SetUp(ExitStack):
    """Servers that the service reaches by TLS. The test uses their plain ports."""

    def __init__(self, folders):
        super().__init__()
        self.folders, self.servers = folders, []
        folder, authority = folders.mktemp("tls"), trustme.CA()
        self.ca, self.pem = folder / "ca.pem", folder / "both.pem"
        authority.cert_pem.write_to_path(self.ca)
        authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(self.pem)
        self.tls = ["--tls-cert-file", self.pem, "--tls-key-file", self.pem]
        self.tls += ["--tls-ca-cert-file", self.ca]

    def server(self, grants, *args):
        port = free_port()
        args = *self.tls, "--tls-port", port, "--requirepass", ADMIN, *args
        server = self.enter_context(RedisServer(self.folders.mktemp("redis"), *args))
        server.url, server.tls_port = server.url.replace("//", f"//:{ADMIN}@"), port
        ask(server, "ACL", "SETUSER", "dicehall", "on", f">{PASSWORD}", *RULE, *grants)
        self.servers.append(server)
        return server

    def url(self, user="dicehall", password=PASSWORD, *, trusting=True):
        options = f"ssl_certfile={self.pem}&ssl_keyfile={self.pem}"
        options += f"&ssl_ca_certs={self.ca}" * trusting
        return self.template.replace("LOGIN", f"{user}:{quote(password, safe='')}") + options

    def single(self):
        grants = addition("Redis replicas") + addition("a database other than 0")
        primary = self.server(grants, "--repl-diskless-sync-delay", 0)
        self.server([], "--replicaof", "127.0.0.1", primary.port, "--masterauth", ADMIN)
        self.template = f"rediss://LOGIN@127.0.0.1:{primary.tls_port}/3?"

    def sentinel(self):
        primary = self.server([])
        sentinel = self.enter_context(ServerProcess(self.folders.mktemp("sentinel")))
        sentinel.url, port = f"redis://:{ADMIN}@127.0.0.1:{sentinel.port}", free_port()
        grant = re.search(r"Sentinel's user needs only `(.*)`", MANUAL)[1]
        config = sentinel.directory / "sentinel.conf"
        config.write_text(
            f"bind 127.0.0.1\nport {sentinel.port}\ntls-port {port}\ntls-replication yes\n"
            f"user default on >{ADMIN} +@all &*\nuser finder on >{SENTINEL_PASSWORD} {grant}\n"
            f"sentinel monitor games 127.0.0.1 {primary.tls_port} 1\n"
            f"sentinel auth-pass games {ADMIN}\n"
        )
        command = [server_binary(), config, "--sentinel", *self.tls]
        sentinel._launch(command, lambda: ask(sentinel, "PING"))
        login = f"sentinel_username=finder&sentinel_password={quote(SENTINEL_PASSWORD)}"
        self.template = f"rediss+sentinel://LOGIN@127.0.0.1:{port}/games?{login}&"

    def cluster(self):
        flags = "--cluster-enabled", "yes", "--tls-cluster", "yes", "--cluster-port"
        for slots in [(0, 8191), (8192, 16383)]:
            server = self.server(addition("a Cluster"), *flags, bus_port := free_port())
            ask(server, "CLUSTER", "ADDSLOTSRANGE", *slots)
        ask(self.servers[0], "CLUSTER", "MEET", "127.0.0.1", server.tls_port, bus_port)
        wait_until(lambda: all("state:ok" in ask(s, "CLUSTER", "INFO") for s in self.servers))
        self.template = f"rediss+cluster://LOGIN@127.0.0.1:{server.tls_port}?"


@pytest.fixture(scope="module", params=["single", "sentinel", "cluster"])
def set_up(request, tmp_path_factory):
    with SetUp(tmp_path_factory) as set_up:
        getattr(set_up, request.param)()
        yield set_up


def denied_commands(server):
    entries = (dict(zip(e[::2], e[1::2], strict=True)) for e in ask(server, "ACL", "LOG", 100))
    denied = {entry["object"] for entry in entries if entry["reason"] != "auth"}
    return denied - {"client|setinfo"}  # redis-py tries to say its name, and does without.


def test_the_documented_acl_rule_is_enough_over_tls(set_up, start_replica):
    flags = "--keep-notices", "1s"
    api = Api(start_replica(*flags, redis=set_up.url(), prefix="dicehall"))
    feed = api.call("WatchFeed", from_now=True)
    next(feed)
    games = [api.play(api.create(labels={"a": "b"}), 2) for _ in range(8)]
    assert listed(api, label="a=b", status=v1.GAME_STATUS_ACTIVE) == [g.id for g in games[::-1]]
    for game in games:
        assert api.get(game, version=2) == game
        api.act(game, RESIGN, seat=0)
        api.call("DeleteGame", game_id=game.id)
    assert len(notices(feed, 8)[0]) == 8
    timed = api.ending(api.create(settings=clock(0.1, max_timeouts=1)))
    assert timed.state.outcome.reason == v1.END_REASON_NO_SHOW
    wait_until(lambda: not next(api.call("WatchFeed")).notices)
    assert [denied_commands(server) for server in set_up.servers] == [set()] * len(set_up.servers)
    assert "hunter" not in api.replica.log()


def test_the_documented_acl_rule_grants_only_what_is_used():
    sources = (each.source for each in vars(scripts).values() if isinstance(each, scripts.Script))
    calls = re.findall(r"redis\.p?call\(([^,)]*)", b"".join(sources).decode())
    used = {name.lower() for call in calls for name in re.findall("'([A-Z]+)'", call)}
    used |= {"eval", "evalsha", "info", "ping", "subscribe", "unsubscribe"}
    assert {word[1:] for word in RULE if word.startswith("+")} == used


def test_a_password_alone_logs_in_and_a_wrong_one_is_reported_but_not_shown(set_up, start_replica):
    api = Api(start_replica(redis=set_up.url("", "hunter-later"), ready=False))
    with refused("STORE_UNAVAILABLE") as caught:
        api.create()
    wait_until(lambda: "invalid username-password" in api.replica.log())
    for server in set_up.servers:
        ask(server, "ACL", "SETUSER", "default", ">hunter-later")
    wait_until(api.replica.is_serving)
    assert api.play(api.create(), 2).state.version == 2
    assert "hunter" not in api.replica.log() + caught.value.details()


def test_a_certificate_from_an_unknown_authority_is_refused(set_up, start_replica):
    replica = start_replica(redis=set_up.url(trusting=False), ready=False)
    wait_until(lambda: "certificate verify failed" in replica.log())
    assert not replica.is_serving()
    assert "hunter" not in replica.log()
