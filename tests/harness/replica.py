import sys

import grpc
from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse
from grpc_health.v1.health_pb2_grpc import HealthStub

from tests.harness.forked import start_forked
from tests.harness.ports import free_port
from tests.harness.process import ServerProcess

_CHANNEL_OPTIONS = [
    ("grpc.enable_http_proxy", 0),
    # Find a restarted server at once, and pass no back-off on to the test's other channels.
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 100),
    ("grpc.use_local_subchannel_pool", 1),
]


class Replica(ServerProcess):
    """A running `dicehall serve`. With no `redis_url` it runs its own Redis, in `directory`.

    With `tls`, some `Certificates`, it asks for mutual TLS. With `release`, from
    `tests.harness.release`, it runs that release's code instead of the checkout's. With `http`,
    it also opens its HTTP port, at `url`. With `forked`, it starts in a fraction of the time: see
    `tests.harness.forked`.
    """

    def __init__(
        self,
        directory,
        *flags,
        redis_url=None,
        prefix=None,
        env=None,
        ready=True,
        tls=None,
        release=None,
        http=False,
        forked=False,
    ):
        super().__init__(directory)
        self.address = f"127.0.0.1:{self.port}"
        self.prefix = prefix
        http_address = f"127.0.0.1:{free_port()}" if http else None
        self.url = http_address and f"{'https' if tls else 'http'}://{http_address}"
        if tls:
            self.channel = grpc.secure_channel(self.address, tls.credentials(), _CHANNEL_OPTIONS)
        else:
            self.channel = grpc.insecure_channel(self.address, _CHANNEL_OPTIONS)
        self._forked = forked
        self._python = release.python if release else sys.executable
        self._env = release.environment(env) if release else env
        self._flags = [
            *(["--redis-url", redis_url] if redis_url else ["--data-dir", directory / "data"]),
            *(["--prefix", prefix] if prefix else []),
            *(tls.serve_flags(mutual=True) if tls else []),
            *(["--http-listen", http_address] if http else []),
            *map(str, flags),
        ]
        self.start(ready=ready)

    def __exit__(self, *_):
        self.channel.close()
        self.kill()

    @property
    def stub(self):
        # Imported late, so that tests of the rules and the store do not need the stubs.
        from dicehall.v1.game_service_pb2_grpc import GameServiceStub

        return GameServiceStub(self.channel)

    def start(self, ready=True, more_flags=()):
        """Start on the same port. With `ready=False`, do not wait for the store to answer."""
        words = ["serve", "--listen", self.address, *self._flags, *more_flags]
        services = ["liveness", ""] if ready else ["liveness"]

        def is_ready():
            # Health answers as soon as one worker listens. The line waits for them all.
            return self.has_said("serving on") and all(map(self.is_serving, services))

        if self._forked:
            self._launch(words, is_ready, self._env, start_forked)
        else:
            self._launch([self._python, "-m", "dicehall_cli", *words], is_ready, self._env)

    def is_serving(self, service=""):
        request = HealthCheckRequest(service=service)
        try:
            reply = HealthStub(self.channel).Check(request, timeout=1, wait_for_ready=True)
        except grpc.RpcError:
            return False
        return reply.status == HealthCheckResponse.SERVING
