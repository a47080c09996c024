import functools
import os
import shutil
from pathlib import Path

import redis

from dicehall_server.runtime.local_redis import find_server
from tests.harness.process import ServerProcess


@functools.cache
def server_binary():
    chosen = os.environ.get("DICEHALL_TEST_REDIS")
    return Path(shutil.which(chosen) or chosen).absolute() if chosen else find_server()


def value_of(client, key):
    """A key of any type, to compare. DUMP will not do for a hash, whose order can change."""
    return client.hgetall(key) if client.type(key) == b"hash" else client.dump(key)


class RedisServer(ServerProcess):
    """A running Redis with its append-only file on. `args` such as "--maxmemory", "8mb" win."""

    def __init__(self, directory, *args, binary=None):
        super().__init__(directory)
        self._binary = binary or server_binary()
        self.url = f"redis://127.0.0.1:{self.port}"
        self._args = [str(arg) for arg in args]
        self._clients = []
        self.start()

    def __exit__(self, *_):
        for client in self._clients:
            client.close()
        self.kill()

    def start(self):
        """Start on the same port and data as before."""
        address = ["--bind", "127.0.0.1", "--port", str(self.port)]
        # Without fsync every write still reaches the kernel before its reply, so survives kill().
        persistence = ["--save", "", "--appendonly", "yes", "--appendfsync", "no"]
        self._launch([self._binary, *address, *persistence, *self._args], self._answers)

    def client(self, **options):
        """A synchronous redis-py client, closed with the server."""
        self._clients.append(redis.Redis.from_url(self.url, **options))
        return self._clients[-1]

    def _answers(self):
        try:
            with redis.Redis.from_url(self.url, socket_timeout=1) as client:
                client.dbsize()
        except (redis.AuthenticationError, redis.ResponseError):
            return True  # A refusal is an answer.
        except (redis.ConnectionError, redis.TimeoutError):
            return False
        return True
