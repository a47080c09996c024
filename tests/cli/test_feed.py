import json
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import dicehall
from tests.cli.command import complaint, output
from tests.harness import wait_until
from tests.harness.receiver import Receiver


def test_a_consumer_killed_at_random_misses_no_result(start, service, client, tmp_path, game_id):
    chance, made, seen, enough = random.Random(3), set(), set(), threading.Event()
    cursor_file = tmp_path / "cursor"
    words = ["feed", "--json", "--from-now", "--cursor-file", cursor_file]
    words += ["--label", f"run={game_id}", "--server", service.address]
    cursor_file.write_text(next(client.feed(from_now=True)).cursor)

    def end_games():
        while not enough.wait(0.03):
            game = client.create_trictrac(labels={"run": game_id}).resign(0)
            made.add(game.uid)
            if len(made) % 2:
                game.delete()

    def uids(line):
        whole = line.endswith("\n")  # A kill can cut the last line short.
        return {notice["uid"] for notice in json.loads(line)["notices"]} if whole else set()

    with ThreadPoolExecutor() as pool:
        producer = pool.submit(end_games)
        try:
            for _ in range(6):
                consumer = start(*words)
                seen |= uids(consumer.stdout.readline())
                time.sleep(chance.choice([0, chance.uniform(0, 0.4)]))
                consumer.kill()
                seen = seen.union(*map(uids, consumer.stdout))
        finally:
            enough.set()
    producer.result()
    last = client.create_trictrac(labels={"run": game_id}).cancel().uid
    made.add(last)
    resumed = set()
    for line in start(*words).stdout:
        resumed |= uids(line)
        if seen | resumed == made:
            break
    assert seen | resumed == made
    assert len(resumed) < len(made)  # It did not start again from the top.


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_cursor_file_reads_the_same_however_it_was_saved(
    start, service, client, tmp_path, game_id, encoding
):
    def end_a_game():
        return client.create_trictrac(labels={"run": game_id}).cancel().id

    end_a_game()
    cursor = next(batch for batch in client.feed(label=f"run={game_id}") if batch.notices).cursor
    (tmp_path / "cursor").write_text(f"{cursor}\n", encoding, newline="\r\n")
    later = end_a_game()
    words = ["--cursor-file", tmp_path / "cursor", "--label", f"run={game_id}"]
    assert later in start("feed", *words, "--server", service.address).stdout.readline()


def test_a_damaged_cursor_file_is_refused_and_kept(cli, tmp_path):
    (tmp_path / "cursor").write_bytes(b"\xff nonsense")
    assert "cursor" in complaint(cli("feed", "--cursor-file", tmp_path / "cursor"))
    assert (tmp_path / "cursor").read_bytes() == b"\xff nonsense"


def test_notices_prints_what_is_new_and_ends(cli, client, tmp_path, game_id):
    words = "notices", "--label", f"run={game_id}", "--cursor-file", tmp_path / "cursor"
    first = client.create_trictrac(labels={"run": game_id}).cancel()
    (line,) = output(cli(*words)).splitlines()
    assert f"{first.id}  result:" in line
    second = client.create_trictrac(labels={"run": game_id}).cancel()
    pages = list(map(json.loads, output(cli(*words, "--json")).splitlines()))
    assert [notice["uid"] for page in pages for notice in page["notices"]] == [second.uid]
    assert pages[-1]["more"] is False


def test_webhooks_shows_what_fails_and_sends_it_again(run, start_replica):
    with Receiver(lambda _: (503, {"retry-after": "600"})) as receiver:
        address = start_replica(*receiver.flags).address
        words = "webhooks", "--server", address
        with dicehall.Client(address) as client:
            for game_id in "one", "two", "three":
                client.create_trictrac(game_id=game_id).cancel()
            wait_until(lambda: client.get_webhook_status().failing_games == 3)
        shown = output(run(*words))
        assert "Failing games: 3" in shown
        assert f"{receiver.attempts[0].headers['webhook-id']}  attempt 1: HTTP 503" in shown
        assert len(json.loads(output(run(*words, "--json")))["failures"]) == 3

        receiver.answer = lambda _: 204
        assert "empty" in complaint(run(*words, "--retry", ""), 2)
        assert output(run(*words, "--retry", "two")).endswith(": 1\n")
        assert [each.game_id for each in receiver.wait_for(1)] == ["two"]
        assert json.loads(output(run(*words, "--retry-all", "--json"))) == {"games": 2}
        receiver.wait_for(3)
