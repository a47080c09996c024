"""Single, Sentinel and Cluster set-ups on loopback, and the ways in which they change."""

import itertools
from contextlib import ExitStack, suppress

import redis

from tests.harness.ports import free_port
from tests.harness.process import ServerProcess
from tests.harness.redis_server import RedisServer, server_binary
from tests.harness.waiting import wait_until

SLOTS = 16_384
_QUICK_SYNC = "--repl-diskless-sync-delay", 0


def ask(server, *command):
    """The raw reply, or None from a server that is down."""
    options = {"socket_timeout": 2, "protocol": 2, "decode_responses": True}
    with (
        suppress(redis.ConnectionError, redis.TimeoutError),
        redis.Redis.from_url(server.url, **options) as client,
    ):
        client.response_callbacks.clear()
        return client.execute_command(*command)
    return None


def role_of(server):
    return ask(server, "ROLE") or [None]


def is_in_step(replica):
    role = role_of(replica)
    return role[0] == "slave" and role[3] == "connected"


class Sentinel(ServerProcess):
    def __init__(self, directory, primary, quorum):
        super().__init__(directory)
        self.url = f"redis://127.0.0.1:{self.port}"
        self._config = directory / "sentinel.conf"
        self._config.write_text(
            f"bind 127.0.0.1\nport {self.port}\n"
            f"sentinel monitor games 127.0.0.1 {primary.port} {quorum}\n"
            "sentinel down-after-milliseconds games 1000\n"
            "sentinel failover-timeout games 2000\n"
        )
        self.start()

    def start(self):
        self._launch([server_binary(), self._config, "--sentinel"], lambda: ask(self, "PING"))
        # By default it takes up to ten seconds to notice that a replica is back.
        ask(self, "SENTINEL", "DEBUG", "INFO-PERIOD", 300, "PUBLISH-PERIOD", 300)


class _Layout(ExitStack):
    def __init__(self, directory, *args, **options):
        super().__init__()
        self._options = options
        self._folders = (directory / str(number) for number in itertools.count())
        self._args = args
        try:
            self._build()
            self.settle()
        except BaseException:
            self.close()
            raise

    def _folder(self):
        folder = next(self._folders)
        folder.mkdir()
        return folder

    def _server(self, *args):
        args = *_QUICK_SYNC, *args, *self._args
        return self.enter_context(RedisServer(self._folder(), *args, **self._options))

    def primaries(self):
        return [server for server in self.servers if role_of(server)[0] == "master"]


class SingleLayout(_Layout):
    def _build(self):
        self.servers = [self._server()]
        self.url = self.servers[0].url

    def settle(self):
        wait_until(self.primaries, 60)

    def add_replica(self):
        (primary,) = self.primaries()
        self.servers.append(replica := self._server())
        ask(replica, "REPLICAOF", "127.0.0.1", primary.port)
        wait_until(lambda: is_in_step(replica), 30)
        return replica

    def switch_over(self):
        """Hands over to a standby without losing a write, and returns it.

        The old primary stays up as its replica, and keeps its connections.
        """
        (old,) = self.primaries()
        if len(self.servers) == 1:
            self.add_replica()
        (new,) = set(self.servers) - {old}

        def is_ready():  # Until its file is rewritten, a replica that has just synced has none.
            settled = "aof_rewrite_in_progress:0", "aof_rewrite_scheduled:0"
            in_step = is_in_step(new) and "state=online" in ask(old, "INFO", "replication")
            return in_step and all(line in ask(new, "INFO", "persistence") for line in settled)

        wait_until(is_ready, 30)
        ask(old, "FAILOVER")
        wait_until(lambda: self.primaries() == [new] and is_in_step(old), 30)
        return new


class SentinelLayout(_Layout):
    """A primary, two replicas and three Sentinels."""

    def _build(self):
        primary = self._server()
        replicas = [self._server("--replicaof", "127.0.0.1", primary.port) for _ in range(2)]
        self.servers = [primary, *replicas]
        wait_until(lambda: all(map(is_in_step, replicas)), 30)
        self.sentinels = [
            self.enter_context(Sentinel(self._folder(), primary, 2)) for _ in range(3)
        ]
        hosts = ",".join(f"127.0.0.1:{sentinel.port}" for sentinel in self.sentinels)
        self.url = f"redis+sentinel://{hosts}/games"

    def primary(self):
        _, port = ask(self.sentinels[0], "SENTINEL", "GET-MASTER-ADDR-BY-NAME", "games")
        return next(server for server in self.servers if server.port == int(port))

    def settle(self):
        """Waits until another failover could succeed."""

        def is_ready(sentinel):
            pairs = [ask(sentinel, "SENTINEL", "MASTER", "games")]
            pairs += ask(sentinel, "SENTINEL", "REPLICAS", "games")
            primary, *replicas = (dict(zip(p[::2], p[1::2], strict=True)) for p in pairs)
            return (
                (primary["flags"], primary["num-other-sentinels"]) == ("master", "2")
                and int(primary["port"]) == self.primary().port
                and [(r["flags"], r["master-link-status"], r["master-port"]) for r in replicas]
                == [("slave", "ok", primary["port"])] * 2
            )

        wait_until(lambda: sum(map(is_in_step, self.servers)) == 2, 60)
        wait_until(lambda: all(map(is_ready, self.sentinels)), 60)

    def fail_over(self, index=0):
        """Kills the primary, and brings it back as the replica of its successor."""
        old = self.primaries()[index]
        old.kill()
        wait_until(lambda: self.primary() is not old and self.primaries() == [self.primary()], 60)
        old.start()
        ask(old, "REPLICAOF", "127.0.0.1", self.primary().port)
        self.settle()

    def hand_over(self):
        """Promotes a replica while the primary is well, and goes on taking writes."""
        old = self.primary()

        def has_begun():
            with suppress(redis.ResponseError):  # It has no fresh news of a replica yet.
                return ask(self.sentinels[-1], "SENTINEL", "FAILOVER", "games")

        wait_until(has_begun, 30)
        wait_until(lambda: self.primary() is not old, 60)
        self.settle()


class ClusterLayout(_Layout):
    """Three primaries. The first has two replicas, and the others have one each."""

    def _build(self):
        bus_ports = [free_port() for _ in range(7)]
        flags = "--cluster-enabled", "yes", "--cluster-node-timeout", 1000
        flags += "--cluster-replica-validity-factor", 0, "--cluster-allow-replica-migration", "no"
        self.servers = [self._server(*flags, "--cluster-port", port) for port in bus_ports]
        self._ids = {server: ask(server, "CLUSTER", "MYID") for server in self.servers}
        for index, server in enumerate(self.servers):
            ask(server, "CLUSTER", "SET-CONFIG-EPOCH", index + 1)
        for index, server in enumerate(self.servers[:3]):
            slots = SLOTS * index // 3, SLOTS * (index + 1) // 3 - 1
            ask(server, "CLUSTER", "ADDSLOTSRANGE", *slots)
        for (server, _), (other, bus_port) in itertools.combinations(
            zip(self.servers, bus_ports, strict=True), 2
        ):
            ask(server, "CLUSTER", "MEET", "127.0.0.1", other.port, bus_port)
        for primary, replica in zip(itertools.cycle(self.servers[:3]), self.servers[3:]):
            wait_until(lambda p=primary, r=replica: self._ids[p] in ask(r, "CLUSTER", "NODES"), 30)
            ask(replica, "CLUSTER", "REPLICATE", self._ids[primary])
        hosts = ",".join(f"127.0.0.1:{server.port}" for server in self.servers[:2])
        self.url = f"redis+cluster://{hosts}"

    def settle(self):
        """Waits until another failover could succeed."""

        def is_ready(server):
            nodes = ask(server, "CLUSTER", "NODES") or ""
            healthy = "cluster_state:ok" in (ask(server, "CLUSTER", "INFO") or "")
            return healthy and nodes.count("slave") == 4 and "fail " not in nodes.replace("?", "")

        wait_until(lambda: sum(map(is_in_step, self.servers)) == 4, 60)
        wait_until(lambda: all(map(is_ready, self.servers)), 60)

    def fail_over(self, index=0):
        """Kills a primary, and brings it back once its replica has taken over."""
        old = self.primaries()[index]
        old.kill()
        wait_until(lambda: len(self.primaries()) == 3, 60)
        old.start()
        self.settle()

    def hand_over(self):
        """Promotes one of two replicas, with no word to their primary."""
        trio = self.servers[::3]
        new = next(filter(is_in_step, trio))
        ask(new, "CLUSTER", "FAILOVER", "TAKEOVER")
        wait_until(lambda: [each for each in self.primaries() if each in trio] == [new], 60)
        self.settle()

    def move_slot(self, slot, keys_at_once=20):
        """Moves a slot to the next primary, a few keys at a time, as `redis-cli` would."""
        primaries = self.primaries()
        ranges = ask(primaries[0], "CLUSTER", "SLOTS")
        port = next(holder[1] for first, last, holder, *_ in ranges if first <= slot <= last)
        index = [server.port for server in primaries].index(port)
        source, target = primaries[index], primaries[(index + 1) % 3]
        ask(target, "CLUSTER", "SETSLOT", slot, "IMPORTING", self._ids[source])
        ask(source, "CLUSTER", "SETSLOT", slot, "MIGRATING", self._ids[target])
        while keys := ask(source, "CLUSTER", "GETKEYSINSLOT", slot, keys_at_once):
            ask(source, "MIGRATE", "127.0.0.1", target.port, "", 0, 5000, "KEYS", *keys)
        for server in dict.fromkeys([target, source, *primaries]):
            ask(server, "CLUSTER", "SETSLOT", slot, "NODE", self._ids[target])
