"""A rolling upgrade that is half done: release 1 and this checkout serve the same games."""

import pytest

from tests.harness import Replica
from tests.harness.release import ReleaseMissing, install_release
from tests.harness.toolchains import skip_outside_ci
from tests.server.api import Api, new_id

API_KEY = "the-upgrade-key"


@pytest.fixture(scope="session")
def release_1():
    try:
        return install_release(1)
    except ReleaseMissing as missing:
        skip_outside_ci(str(missing))


@pytest.fixture(scope="session")
def old(release_1, redis_server, tmp_path_factory):
    """Calls a replica of release 1."""
    options = {"redis_url": redis_server.url, "env": {"DICEHALL_API_KEYS": API_KEY}}
    directory = tmp_path_factory.mktemp("old")
    with Replica(directory, prefix=new_id(), release=release_1, **options) as replica:
        yield Api(replica, API_KEY)


@pytest.fixture(scope="session")
def new(old, redis_server, tmp_path_factory):
    """Calls a replica of this checkout, which has the same games as `old`."""
    options = {"redis_url": redis_server.url, "env": {"DICEHALL_API_KEYS": API_KEY}}
    with Replica(tmp_path_factory.mktemp("new"), prefix=old.replica.prefix, **options) as replica:
        yield Api(replica, API_KEY)


@pytest.fixture(params=["old then new", "new then old"])
def both(request, old, new):
    """Both releases. A test that uses this runs twice, once for each order."""
    return (old, new) if request.param == "old then new" else (new, old)
