"""Finding a server on PATH, and installing one when there is none."""

import os
import socket
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import redis

from dicehall_server.runtime.local_redis import LocalStoreError, binary, find_server, local_redis

# Stands in for the download, so that a test can count installs and cut one short.
INSTALLER = """
import os, pathlib, sys, time

server = pathlib.Path(sys.argv[1], "bin", "valkey-server")
server.parent.mkdir()
server.write_text("#!/bin/sh\\necho Valkey server v=9.1.0")
server.chmod(0o755)
time.sleep(0.2)
if "INTERRUPT" in os.environ:
    os.kill(os.getpid(), 9)
"""


@pytest.fixture(autouse=True)
def bare_machine(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", os.pathsep.join(str(tmp_path / name) for name in ("one", "two")))
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.delenv("XDG_CACHE_HOME", raising=False)


@pytest.fixture
def quick_installer(monkeypatch):
    monkeypatch.setattr(binary, "_INSTALLER", (sys.executable, "-c", INSTALLER))


def program(path, script):
    path.parent.mkdir(exist_ok=True)
    path.write_text(f"#!/bin/sh\n{script}")
    path.chmod(0o755)
    return path


def test_valkey_is_preferred_to_redis(tmp_path):
    program(tmp_path / "one/redis-server", "echo Redis server v=7.0.15")
    valkey = program(tmp_path / "two/valkey-server", "echo Valkey server v=10.0.0")
    assert find_server() == valkey


@pytest.mark.parametrize("script", ["echo Redis server v=6.2.14", "echo hello", "exit 1"])
def test_an_old_or_broken_server_is_passed_over(tmp_path, script):
    program(tmp_path / "one/redis-server", script)
    usable = program(tmp_path / "two/redis-server", "echo Redis server v=7.0.15")
    assert find_server() == usable


def test_callers_at_once_and_later_share_one_install(quick_installer, capsys):
    with ThreadPoolExecutor() as pool:
        attempts = [pool.submit(find_server) for _ in range(3)]
    assert {attempt.result() for attempt in attempts} == {find_server()}
    assert capsys.readouterr().err.count("Installing Valkey from conda-forge") == 1


def test_an_interrupted_install_is_done_again(quick_installer, monkeypatch, capsys):
    monkeypatch.setenv("INTERRUPT", "1")
    with pytest.raises(LocalStoreError, match="cannot install Valkey"):
        find_server()
    monkeypatch.delenv("INTERRUPT")
    assert find_server().exists()
    assert capsys.readouterr().err.count("Installing") == 2


def test_a_damaged_install_is_done_again(quick_installer):
    find_server().unlink()
    assert find_server().exists()


def test_an_unwritable_cache_says_what_to_do(tmp_path):
    (tmp_path / "home").touch()
    with pytest.raises(LocalStoreError, match=r"cannot install Valkey in .*--redis-url"):
        find_server()


def test_being_offline_says_what_to_do(monkeypatch):
    with socket.socket() as dead_proxy:
        dead_proxy.bind(("127.0.0.1", 0))
        for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
            monkeypatch.delenv(name)
        monkeypatch.setenv("HTTPS_PROXY", f"http://127.0.0.1:{dead_proxy.getsockname()[1]}")
        with pytest.raises(LocalStoreError, match=r"check the network.*--redis-url") as failure:
            find_server()
    assert "Traceback" not in str(failure.value)


def test_windows_is_told_to_pass_a_url(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(os, "name", "nt")
        with pytest.raises(LocalStoreError, match=r"Windows.*--redis-url"):
            find_server()


@pytest.mark.skipif(os.environ.get("CI") != "true", reason="downloads Valkey; set CI=true")
def test_valkey_is_really_installed_and_runs(tmp_path):
    with local_redis(tmp_path / "data") as url, redis.Redis.from_url(url) as client:
        assert client.info("server")["server_name"] == "valkey"
    assert find_server().is_relative_to(tmp_path / "home")
    assert "rattler" not in sys.modules
