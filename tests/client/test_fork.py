"""A child that is forked while its parent follows the feed can play, and the parent goes on."""

import subprocess
import sys

import pytest

PROGRAM = """
import os, queue, signal, sys, threading, uuid
import dicehall

address, uses = sys.argv[1:]
client, run, batches = dicehall.Client(address), uuid.uuid4().hex, queue.Queue()

def follow():
    for batch in client.feed(from_now=True, label=f"run={run}"):
        batches.put(batch)

threading.Thread(target=follow, daemon=True).start()
batches.get()
for _ in range(3):
    if not os.fork():
        signal.alarm(30)
        with client if uses == "the parent's client" else dicehall.Client(address) as own:
            game = own.create_trictrac(labels={"run": run})
            updates = game.watch()
            next(updates)
            game.resign(0)
            assert next(updates).finished
        client.close()
        os._exit(0)
    assert os.wait()[1] == 0
    while not batches.get(timeout=30).notices:
        pass
assert client.health()
print("done", flush=True)
os._exit(0)
"""


@pytest.mark.parametrize("uses", ["a new client", "the parent's client"])
def test_a_forked_child_plays_and_watches(service, uses):
    command = [sys.executable, "-c", PROGRAM, service.address, uses]
    result = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
    assert (result.returncode, result.stdout) == (0, "done\n"), result.stderr
