"""The local Redis: private, durable, and gone when its parent is."""

import io
import os
import re
import signal
import stat
import subprocess
import sys
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import pytest
import redis

from dicehall_server.runtime.local_redis import (
    LocalStoreError,
    default_data_dir,
    find_server,
    local_redis,
)
from tests.harness import wait_until

PARENT = """
import pathlib, signal, sys
from dicehall_server.runtime.local_redis import local_redis

signal.signal(signal.SIGINT, lambda *_: print("draining", flush=True))
with local_redis(pathlib.Path(sys.argv[1])) as url:
    print(url, flush=True)
    sys.stdin.read()
"""


@contextmanager
def connected(data_dir):
    with local_redis(data_dir) as url, redis.Redis.from_url(url) as client:
        yield client


def start_and_stop(data_dir):
    with local_redis(data_dir):
        pass


@pytest.fixture
def held(tmp_path):
    """Another process that is running a local Redis on tmp_path, and a client of that Redis."""
    with (
        subprocess.Popen(
            [sys.executable, "-c", PARENT, tmp_path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            start_new_session=True,
        ) as parent,
        redis.Redis.from_url(parent.stdout.readline().strip()) as client,
    ):
        yield parent, client


def server_process(client):
    return psutil.Process(client.info("server")["process_id"])


def socket_path(client):
    return Path(client.get_connection_kwargs()["path"])


def has_exited(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def append_only_file(data_dir):
    (file,) = data_dir.rglob("*.incr.aof")
    return file


def test_data_outlives_the_block_and_the_server_does_not(tmp_path):
    with connected(tmp_path) as client:
        client.set("move", "kept")
        server, socket = server_process(client), socket_path(client)
    assert has_exited(server)
    assert not socket.parent.exists()
    with connected(tmp_path) as client:
        assert client.get("move") == b"kept"


def test_the_server_has_no_tcp_port_never_evicts_and_syncs_every_write(tmp_path):
    with connected(tmp_path) as client:
        assert server_process(client).net_connections("inet") == []
        assert client.config_get("maxmemory-policy", "appendfsync") == {
            "maxmemory-policy": "noeviction",
            "appendfsync": "always",
        }


def test_only_the_owner_can_reach_the_data_or_the_socket(tmp_path):
    tmp_path.chmod(0o755)
    with connected(tmp_path) as client:
        socket = socket_path(client)
        for path in [*tmp_path.iterdir(), append_only_file(tmp_path), socket, socket.parent]:
            assert path.stat().st_mode & 0o077 == 0, path
    assert stat.S_IMODE(tmp_path.stat().st_mode) == 0o755


@pytest.mark.parametrize("name", ["long" * 60, "a 'b' \"c\" $d %41 #é?\n", "--port"])
def test_any_data_directory_works(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    with connected(Path(name, name)) as client:
        client.set("move", "kept")
    assert b"kept" in append_only_file(tmp_path / name / name).read_bytes()


@pytest.mark.parametrize("name", ["long" * 60, "a $b %41 #?"])
def test_any_temporary_directory_works(tmp_path, monkeypatch, name):
    with tempfile.TemporaryDirectory(suffix=name, dir="/tmp") as directory:
        monkeypatch.setattr(tempfile, "tempdir", directory)
        with connected(tmp_path) as client:
            assert client.ping()


def test_a_locale_that_is_not_installed_does_no_harm(tmp_path, monkeypatch):
    monkeypatch.setenv("LC_ALL", "xx_XX.UTF-8")
    with connected(tmp_path) as client:
        assert client.ping()


@pytest.mark.parametrize("kill_server_too", [False, True])
def test_acknowledged_writes_survive_kill_9_and_an_immediate_restart(
    held, tmp_path, kill_server_too
):
    parent, client = held
    server = server_process(client)
    for _ in range(50):
        client.incr("moves")
    if kill_server_too:
        server.kill()
    parent.kill()
    with connected(tmp_path) as restarted:
        assert restarted.get("moves") == b"50"


def test_a_killed_parent_leaves_no_server_and_no_socket(held):
    parent, client = held
    server = server_process(client)
    server.suspend()  # Even a server that cannot act on a signal must go.
    parent.kill()
    wait_until(lambda: has_exited(server))
    assert not socket_path(client).parent.exists()


def test_ctrl_c_leaves_the_server_running_while_the_parent_drains(held):
    parent, client = held
    assert os.getsid(server_process(client).pid) != os.getsid(parent.pid)
    os.killpg(parent.pid, signal.SIGINT)
    assert parent.stdout.readline() == "draining\n"
    assert client.set("last move", "kept")


def test_a_second_user_of_a_directory_is_refused_and_the_first_carries_on(held, tmp_path):
    with pytest.raises(LocalStoreError, match="another dicehall is using"):
        start_and_stop(tmp_path)
    assert held[1].ping()


def test_servers_on_different_directories_keep_apart(tmp_path):
    with connected(tmp_path / "a") as first, connected(tmp_path / "b") as second:
        first.set("move", "mine")
        assert second.get("move") is None


def test_a_torn_last_commit_is_dropped_whole(tmp_path):
    with connected(tmp_path) as client:
        for _ in range(2):
            client.eval("redis.call('INCR', 'a'); redis.call('INCR', 'b')", 0)
    file = append_only_file(tmp_path)
    file.write_bytes(file.read_bytes()[:-20])
    with connected(tmp_path) as client:
        assert client.mget("a", "b") == [b"1", b"1"]


def test_the_url_comes_only_when_the_data_is_loaded(tmp_path):
    with connected(tmp_path) as client:
        client.eval("for i = 1, 100000 do redis.call('INCR', 'moves') end", 0)
    with connected(tmp_path) as client:
        assert client.get("moves") == b"100000"


DAMAGE = {
    "garbage": lambda file: file.write_bytes(b"not a command\r\n"),
    "a changed command": lambda file: file.write_bytes(file.read_bytes().replace(b"SET", b"SXT")),
    "no file": Path.unlink,
    "a garbled manifest": lambda file: manifest(file).write_bytes(b"what\n"),
    "an empty manifest": lambda file: manifest(file).write_bytes(b""),
    "no manifest": lambda file: manifest(file).unlink(),
}


def manifest(file):
    return file.with_name("appendonly.aof.manifest")


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_damage_is_named_first_with_its_cure_and_nothing_is_written_over(tmp_path, damage):
    with connected(tmp_path) as client:
        client.set("move", "kept")
    file = append_only_file(tmp_path)
    damage(file)
    before = {each: each.read_bytes() for each in file.parent.iterdir()}
    with pytest.raises(LocalStoreError, match=r"^the local store's file is damaged: .*check-aof"):
        start_and_stop(tmp_path)
    assert {each: each.read_bytes() for each in file.parent.iterdir()} == before


def test_the_cure_for_damage_keeps_what_came_before_it(tmp_path):
    with connected(tmp_path) as client:
        client.set("move", "kept")
    with append_only_file(tmp_path).open("ab") as file:
        file.write(b"not a command\r\n")
    with pytest.raises(LocalStoreError) as failure:
        start_and_stop(tmp_path)
    name, *arguments = re.search("`(.*)`", str(failure.value))[1].split()
    # The server is also its own checker, when it is called by that name.
    name = name if "valkey" in find_server().name else "redis-check-aof"
    subprocess.run([name, *arguments], executable=find_server(), input=b"y\n", check=True)
    with connected(tmp_path) as client:
        assert client.get("move") == b"kept"


def test_damage_that_a_restart_meets_is_logged_once_and_a_repair_is_taken_up(tmp_path, caplog):
    with connected(tmp_path) as client:
        client.set("move", "kept")
        file = append_only_file(tmp_path)
        sound = file.read_bytes()
        file.write_bytes(b"not a command\r\n")
        server_process(client).kill()
        wait_until(lambda: (tmp_path / "redis/server.log").read_text().count("Bad file") == 3, 30)
        file.write_bytes(sound)
        wait_until(lambda: holds_the_move(client), 30)
    assert sum(m.startswith("the local store's file is damaged") for m in caplog.messages) == 1


def holds_the_move(client):
    with suppress(redis.ConnectionError):
        return client.get("move") == b"kept"


def test_a_full_disk_is_named_first_with_its_cure(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "TemporaryFile", lambda **_: io.FileIO("/dev/full", "w"))
    with pytest.raises(LocalStoreError, match=r"^the local store's disk is full: free some space"):
        start_and_stop(tmp_path)


def test_any_other_death_is_reported_with_the_end_of_the_log(tmp_path):
    (tmp_path / "redis").mkdir()
    (tmp_path / "redis/appendonlydir").touch()
    with pytest.raises(LocalStoreError, match=r"did not start.*appendonlydir.*server\.log"):
        start_and_stop(tmp_path)


def test_an_unwritable_directory_is_reported_in_one_plain_line(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(LocalStoreError, match="pass a writable --data-dir") as failure:
        start_and_stop(tmp_path / "file" / "red\x1b[31m\nline")
    assert str(failure.value).isprintable()


def test_the_callers_own_errors_pass_through(tmp_path):
    with pytest.raises(OSError, match="port in use"), local_redis(tmp_path):
        raise OSError("port in use")


def test_the_default_directory_is_the_users_own(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    assert default_data_dir().is_relative_to(tmp_path)
    assert default_data_dir().name == "dicehall"
