import json
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.cli.command import complaint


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
