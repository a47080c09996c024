import functools
import os
import shutil
from pathlib import Path

import redis

from dicehall_server.runtime.local_redis import find_server
from tests.harness.process import ServerProcess
from tests.harness.toolchains import skip_outside_ci


@functools.cache
def server_binary():
    chosen = os.environ.get("DICEHALL_TEST_REDIS")
    return Path(shutil.which(chosen) or chosen).absolute() if chosen else find_server()


def value_of(client, key):
    """A key of any type, to compare. DUMP will not do for a hash, whose order can change."""
    return client.hgetall(key) if client.type(key) == b"hash" else client.dump(key)


class RedisServer(ServerProcess):
    """A running Redis with its append-only file on. `args` such as "--maxmemory", "8mb" win.

    With `movable_clock`, it runs under libfaketime, and `move_clock` works.
    """

    def __init__(self, directory, *args, binary=None, movable_clock=False):
        super().__init__(directory)
        self._clock_file = directory / f"{self.port}.clock"
        self._env = self._under_libfaketime() if movable_clock else None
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
        self._launch([self._binary, *address, *persistence, *self._args], self._answers, self._env)

    def client(self, **options):
        """A synchronous redis-py client, closed with the server."""
        self._clients.append(redis.Redis.from_url(self.url, **options))
        return self._clients[-1]

    def move_clock(self, seconds):
        """Sets its wall clock this far from the true time, as an operator or NTP might."""
        draft = self._clock_file.with_suffix(".draft")
        draft.write_text(f"{seconds:+}\n")
        draft.replace(self._clock_file)

    def _under_libfaketime(self):
        library = next(Path("/usr/lib").glob("*/faketime/libfaketime.so.1"), None)
        if library is None:
            skip_outside_ci("needs libfaketime")
        self.move_clock(0)
        return {
            "LD_PRELOAD": str(library),
            "FAKETIME_TIMESTAMP_FILE": str(self._clock_file),
            "FAKETIME_NO_CACHE": "1",
            "FAKETIME_DONT_FAKE_MONOTONIC": "1",
        }

    def _answers(self):
        try:
            with redis.Redis.from_url(self.url, socket_timeout=1) as client:
                client.dbsize()
        except (redis.AuthenticationError, redis.ResponseError):
            return True  # A refusal is an answer.
        except (redis.ConnectionError, redis.TimeoutError):
            return False
        return True
