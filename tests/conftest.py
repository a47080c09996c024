import fcntl
import gc
import os
import signal
import uuid
from contextlib import ExitStack

import pytest

from tests.harness import RedisServer, Replica
from tests.harness.forked import can_fork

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
    *("server/http/test_connections.py", "server/test_workers.py"),
)


def pytest_ignore_collect(collection_path, config):
    """The slow suites run only if they are asked for, by their path or with -m."""
    is_plain_run = config.args_source is config.ArgsSource.TESTPATHS and not config.option.markexpr
    if is_plain_run and any(collection_path == config.rootpath / "tests" / each for each in _SLOW):
        return True
    return None


def pytest_itemcollected(item):
    name = item.nodeid.removeprefix("tests/")
    if name.startswith(_VERSION_SENSITIVE):
        item.add_marker("version_sensitive")
    if name.startswith(_SLOW):
        item.add_marker("slow")
    else:
        # Tests that share something costly go to one worker, so that it is made only once.
        shared = "longest_game" if "longest_game" in item.fixturenames else name.partition("::")[0]
        item.add_marker(pytest.mark.xdist_group(shared))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    """Workers take turns at a file, so that the first compiles it and its imports for them all."""
    if not isinstance(collector, pytest.Module):
        return (yield)
    with collector.path.open() as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        return (yield)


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
    options = {"redis_url": redis_server.url, "prefix": service.prefix, "forked": True}
    with Replica(directory, **options) as second:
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
