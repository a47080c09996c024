import os
import signal
import sys

import psutil
import pytest

import dicehall
from tests.harness import clean_environment, wait_until
from tests.harness.forked import run_forked
from tests.server.api import Api

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux shares a port")


def listeners(replica):
    def listens(process):
        return any(
            (each.laddr.port, each.status) == (replica.port, psutil.CONN_LISTEN)
            for each in process.net_connections()
        )

    children = psutil.Process(replica.pid).children()
    return [
        child for child in children if child.status() != psutil.STATUS_ZOMBIE and listens(child)
    ]


def are_gone(processes):
    return not any(p.is_running() and p.status() != psutil.STATUS_ZOMBIE for p in processes)


@pytest.fixture
def replica(start_replica):
    return start_replica("--workers", 2)


def test_every_worker_listens_once_the_service_says_that_it_serves(start_replica):
    replica = start_replica("--workers", 4)
    assert len(listeners(replica)) == 4
    assert replica.stop() == 0
    replica.start()
    assert len(listeners(replica)) == 4


def test_workers_share_the_port_and_stop_together(replica):
    workers = listeners(replica)
    clients = [dicehall.Client(replica.address) for _ in range(24)]
    game = clients[0].create_ludo(2)
    assert {client.get_game(game.id).uid for client in clients} == {game.uid}
    served = [sum(c.laddr.port == replica.port for c in w.net_connections()) for w in workers]
    for client in clients:
        client.close()
    assert len(served) == 2
    assert min(served) > 1
    assert replica.stop() == 0
    assert are_gone(workers)


def test_workers_share_the_http_port(start_replica):
    api = Api(start_replica("--workers", 2, http=True), protocol="json")
    game, port = api.create(), int(api.replica.url.rpartition(":")[2])
    watches = [api.watch(game) for _ in range(24)]
    assert all(next(watch).game == game for watch in watches)
    for worker in listeners(api.replica):
        assert sum(each.laddr.port == port for each in worker.net_connections()) > 1


def test_a_dead_worker_is_replaced(replica):
    doomed, _ = listeners(replica)
    doomed.kill()
    with dicehall.Client(replica.address) as client:
        assert client.create_trictrac().version == 0
    wait_until(lambda: are_gone([doomed]) and len(listeners(replica)) == 2, 30)


def test_workers_do_not_outlive_a_killed_supervisor(replica):
    workers = listeners(replica)
    os.kill(replica.pid, signal.SIGKILL)
    wait_until(lambda: are_gone(workers), 30)


def test_another_service_cannot_join_the_port(replica, redis_server):
    for workers in 1, 2:
        flags = "--listen", replica.address, "--redis-url", redis_server.url, "--workers", workers
        second = run_forked(["serve", *flags], stdin="", env=clean_environment(), timeout=60)
        assert second.returncode != 0
        assert "cannot listen" in second.stderr
