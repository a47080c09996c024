"""Under gevent's monkey-patching, a call that waits lets every other greenlet run."""

import subprocess
import sys

import pytest

PATCH = "from gevent import monkey; monkey.patch_all()"
CONNECT = "import sys, dicehall; client = dicehall.Client(sys.argv[1], timeout=30)"
FORK = "import os\nif os.fork(): os._exit(os.waitstatus_to_exitcode(os.wait()[1]))"
PREPARE = "import grpc.experimental.gevent; grpc.experimental.gevent.init_gevent()"
PROGRAM = """
import gevent, gevent.queue, socket

game, seen = client.create_trictrac(), gevent.queue.Queue()

def watch():
    with dicehall.Client(sys.argv[1], timeout=30) as own:
        for update in own.watch(game.id):
            seen.put(update.version)

watchers = [gevent.spawn(watch) for _ in range(15)]  # More than gevent has threads by default.
assert [seen.get() for _ in watchers] == [0] * 15
watchers.pop().kill()
game.resign(0)
gevent.joinall(watchers, raise_error=True)
assert [seen.get() for _ in watchers] == [1] * 14

with socket.create_server(("127.0.0.1", 0)) as silent:
    with dicehall.Client(f"127.0.0.1:{silent.getsockname()[1]}", timeout=600) as stuck:
        calls = [gevent.spawn(stuck.get_game, "a") for _ in range(15)]
        gevent.sleep(0.1)
        assert client.get_game(game.id).finished
        calls.pop().kill()
    gevent.joinall(calls)
assert {type(call.exception) for call in calls} == {dicehall.DicehallError}
print("done", flush=True)
"""


@pytest.mark.parametrize(
    "steps",
    [[PATCH, CONNECT], [PATCH, PREPARE, CONNECT], [CONNECT, FORK, PATCH]],
    ids=["patched first", "gRPC prepared by the program", "preloaded as by gunicorn"],
)
def test_watches_and_calls_wait_side_by_side(service, steps):
    command = [sys.executable, "-c", "\n".join([*steps, PROGRAM]), service.address]
    result = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
    assert (result.returncode, result.stdout) == (0, "done\n"), result.stderr
