from contextlib import ExitStack

import pytest

import dicehall
from tests.archive.archiver import API_KEY, READ_KEY, Archiver, with_postgres
from tests.cli.conftest import run  # noqa: F401
from tests.harness.postgres import Postgres


@pytest.fixture(scope="session")
def postgres(tmp_path_factory):
    with Postgres(tmp_path_factory.mktemp("postgres")) as server:
        yield server


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=with_postgres)])
def url(request, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/games.db"
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
def replica(start_replica, request):
    flags = getattr(request, "param", ())
    return start_replica("--api-keys", API_KEY, "--read-keys", READ_KEY, *flags)


@pytest.fixture
def client(replica):
    with dicehall.Client(replica.address, token=API_KEY, timeout=60) as client:
        yield client


@pytest.fixture
def start_archiver(replica, url, tmp_path):
    with ExitStack() as stack:
        yield lambda wait=True: stack.enter_context(Archiver(tmp_path, replica.address, url, wait))
