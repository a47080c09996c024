import gc
import os
import signal
import uuid
from contextlib import ExitStack

import pytest
from hypothesis import HealthCheck, settings

from tests.harness import RedisServer, Replica
from tests.harness.forked import can_fork

settings.register_profile(
    "dicehall", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("dicehall")

# As in the service: on a busy machine NumPy's threads make the expert several times slower.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

# A shell's background job ignores Ctrl-C, and would pass that on to the commands under test.
if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)


_SLOW = (
    *("archive/", "bots/test_plan.py", "deploy/", "faults/", "languages/", "project/test_wheel.py"),
    *("server/resilience/", "web/"),
)

# CI runs the slow suites on the newest Python and the oldest Redis, and these quick ones again.
_VERSION_SENSITIVE = (
    *("server/store/test_health.py", "server/store/test_layouts.py", "server/store/test_logins.py"),
    *("server/store/test_whole_writes.py", "server/calls/test_erasure.py"),
    *("server/calls/test_feed.py", "server/calls/test_list_and_delete.py"),
    *("server/http/test_connections.py", "server/test_workers.py"),
)


@pytest.hookimpl(tryfirst=True)  # Before -m is applied.
def pytest_collection_modifyitems(config, items):
    """The slow suites run only if they are asked for, by their path or with -m."""
    for item in items:
        for marker, paths in ("slow", _SLOW), ("version_sensitive", _VERSION_SENSITIVE):
            if item.nodeid.removeprefix("tests/").startswith(paths):
                item.add_marker(marker)
    if config.args_source is config.ArgsSource.TESTPATHS and not config.option.markexpr:
        config.option.markexpr = "not slow"


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """Collecting loads a million lasting objects, and each scan of them for garbage is a stall."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.enable()


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CI") == "true" and reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nA skipped test fails the run when CI=true.", red=True)
        session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED


def fresh_prefix():
    return f"test-{uuid.uuid4().hex[:12]}"


@pytest.fixture(scope="session")
def redis_server(tmp_path_factory):
    """A Redis that tests share. One that breaks its Redis uses `start_redis`."""
    with RedisServer(tmp_path_factory.mktemp("redis")) as server:
        yield server


@pytest.fixture(scope="session")
def service(redis_server, tmp_path_factory):
    """A replica that tests share. One that stops its replica uses `start_replica`."""
    directory = tmp_path_factory.mktemp("replica")
    with Replica(
        directory, redis_url=redis_server.url, prefix=fresh_prefix(), http=True
    ) as replica:
        yield replica


@pytest.fixture(scope="session")
def replicas(service, redis_server, tmp_path_factory):
    """`service`, and a second replica of the same games."""
    directory = tmp_path_factory.mktemp("replica")
    with Replica(directory, redis_url=redis_server.url, prefix=service.prefix) as second:
        yield service, second


@pytest.fixture
def start_redis(tmp_path_factory):
    """Start a Redis for this test alone, with extra arguments such as "--maxmemory", "8mb"."""
    with ExitStack() as stack:
        yield lambda *args, **options: stack.enter_context(
            RedisServer(tmp_path_factory.mktemp("redis"), *args, **options)
        )


@pytest.fixture
def start_replica(redis_server, tmp_path_factory):
    """Start a replica for this test alone. `redis` is a RedisServer or a URL.

    A test's replicas share their games unless they are given different prefixes.
    """
    shared_prefix = fresh_prefix()

    def start(*flags, redis=None, prefix=None, env=None, forked=True, **options):
        replica = Replica(
            tmp_path_factory.mktemp("replica"),
            *flags,
            redis_url=redis if isinstance(redis, str) else (redis or redis_server).url,
            prefix=prefix or shared_prefix,
            env=env,
            forked=forked and can_fork(env),
            **options,
        )
        return stack.enter_context(replica)

    with ExitStack() as stack:
        yield start
