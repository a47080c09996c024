"""docs/operating.md has the real settings, and its commands really back up and restore."""

import dataclasses
import os
import re
import shutil
import subprocess
import time

import pytest

import dicehall
from dicehall_server.config import Config
from tests.harness import CHECKOUT, Replica, wait_until
from tests.harness.redis_server import server_binary
from tests.harness.toolchains import require

PAGE = (CHECKOUT / "docs/operating.md").read_text(encoding="utf-8")
PASSWORD = "valkey-password"


def run_commands_under(heading, directory, **variables):
    script = re.search(rf"^### {heading}\n.*?^```sh\n(.*?)^```", PAGE, re.M | re.S)[1]
    # The page says that Redis's programs do as well as Valkey's, so take the server's own.
    script = script.replace("valkey-", str(server_binary()).removesuffix("server"))
    env = os.environ | {name: str(value) for name, value in variables.items()}
    result = subprocess.run(["sh", "-euc", script], cwd=directory, env=env, capture_output=True)
    assert result.returncode == 0, result


def next_result(feed):
    return next((batch.notices[0], batch.cursor) for batch in feed if batch.notices)


def test_the_table_has_every_setting_with_its_default():
    table = "".join(re.findall(r"(?m)^\|.*", PAGE))
    flags = re.findall(r"`--([a-z-]+)`(?: \(`(.*?)`\))?", table)
    shown = {flag.replace("-", "_"): default for flag, default in flags}
    assert shown == {
        field.name: str(field.default) if type(field.default) in (str, int) else ""
        for field in dataclasses.fields(Config)
    }


def test_a_restore_goes_back_to_the_backup_and_play_goes_on(start_redis, start_replica, tmp_path):
    require(str(server_binary()).removesuffix("server") + "cli")
    redis = start_redis("--requirepass", PASSWORD, "--repl-diskless-sync-delay", 0)
    replica = start_replica(redis=redis.url.replace("//", f"//:{PASSWORD}@"))
    with dicehall.Client(replica.address) as client:
        created = client.create_ludo(players=2)
        saved = created.roll()
        login = {"HOST": "127.0.0.1", "PORT": redis.port, "REDISCLI_AUTH": PASSWORD}
        run_commands_under("Back up", tmp_path, **login)

        client.update_seat(saved.id, 0, "someone-else")
        ended = saved.refresh().resign(0)
        lost = client.create_trictrac()
        first_result, cursor = next_result(client.feed())

        replica.stop()
        redis.stop()
        run_commands_under("Restore", tmp_path, DATA=redis.directory)
        redis.start()
        replica.start()

        assert saved.refresh().proto == saved.proto
        assert client.get_tokens(saved.id).seat_tokens == created.seat_tokens
        with pytest.raises(dicehall.GameNotFound):
            lost.refresh()
        with pytest.raises(dicehall.VersionAhead):
            next(ended.watch())
        with pytest.raises(dicehall.VersionConflict):
            client.act(saved.id, dicehall.roll(), seat=0, expected_version=ended.version)

        game = saved.act(saved.legal_actions[0]).resign(1)
        second_result, _ = next_result(client.feed(cursor))
        assert second_result.uid == first_result.uid
        assert (ended.winner, game.winner) == (1, 0)
        assert game.proto.fairness.seed == ended.proto.fairness.seed != ""

        # The restored server keeps its new writes too.
        redis.kill()
        redis.start()
        wait_until(replica.is_serving)
        assert game.refresh().proto == game.proto


def test_a_primary_and_its_redis_replica_are_restored_onto_empty_disks(
    start_redis, start_replica, tmp_path
):
    require(str(server_binary()).removesuffix("server") + "cli")
    primary = start_redis("--repl-diskless-sync-delay", 0)
    follower = start_redis("--replicaof", "127.0.0.1", primary.port)
    replica = start_replica(redis=primary)
    with dicehall.Client(replica.address, timeout=60) as client:
        saved = client.create_trictrac().roll()
        run_commands_under("Back up", tmp_path, HOST="127.0.0.1", PORT=primary.port)
        replica.stop()
        for server in follower, primary:
            server.kill()
            shutil.rmtree(server.directory / "appendonlydir")
            run_commands_under("Restore", tmp_path, DATA=server.directory)
        follower.start()
        primary.start()
        replica.start()
        assert saved.act(saved.legal_actions[0]).version == saved.version + 1


def test_after_a_restore_a_game_is_cancelled_before_its_clock_fires(start_redis, start_replica):
    redis = start_redis()
    replica = start_replica(redis=redis)
    with dicehall.Client(replica.address) as client:
        paid, playing = (client.create_trictrac(turn_timeout=2, on_timeout="forfeit") for _ in "ab")
    replica.kill()
    time.sleep(2.5)
    with dicehall.Client(start_replica("--no-timers", redis=redis).address) as client:
        assert client.cancel_game(paid.id).outcome.reason == dicehall.v1.END_REASON_CANCELLED
    replica.start()
    with dicehall.Client(replica.address) as client:
        assert client.act(playing.id, dicehall.roll(), seat=0, expected_version=0).version == 1


def test_a_copy_of_the_data_directory_serves_the_same_games(tmp_path):
    old, new = tmp_path / "old", tmp_path / "new"
    old.mkdir()
    new.mkdir()
    with Replica(old) as replica, dicehall.Client(replica.address) as client:
        saved = client.create_trictrac().roll()
        replica.stop()
    run_commands_under("The local default", tmp_path, DATA_DIR=old / "data", COPY=new / "data")
    with Replica(new) as replica, dicehall.Client(replica.address) as client:
        game = client.get_game(saved.id)
        assert game.proto == saved.proto
        assert game.act(game.legal_actions[0]).version > saved.version
