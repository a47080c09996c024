"""Ctrl-C at the worst moment."""

import subprocess
import sys

import pytest

from tests.cli.command import environment

STRAND_A_CALL = """
import sys, dicehall, grpc._channel

def interrupt(*_):
    raise KeyboardInterrupt

client = dicehall.Client(sys.argv[1])
grpc._channel._run_channel_spin_thread = interrupt  # Begun, but nobody reads it.
try:
    next(client.watch(sys.argv[2]))
except KeyboardInterrupt:
    client.close()
    sys.exit(130)
"""


def test_a_client_closes_after_ctrl_c_while_a_call_starts(service, client):
    command = [sys.executable, "-c", STRAND_A_CALL, service.address, client.create_ludo().id]
    assert subprocess.run(command, timeout=90, check=False, capture_output=True).returncode == 130


JOIN_WITH_A_MISHAP = """
import signal, threading, dicehall_cli.main

def while_the_pool_starts_a_thread(thread):
    start(thread)
    signal.raise_signal(signal.SIGINT)  # The pool has not noted the thread, so never stops it.

class Litter:
    def __del__(self):
        signal.raise_signal(signal.SIGINT)

def in_a_finalizer(thread):
    Litter()
    start(thread)

def start_with_mishap(thread):
    if not thread.name.startswith("dicehall-call"):
        return start(thread)
    threading.Thread.start = start
    {moment}(thread)

start, threading.Thread.start = threading.Thread.start, start_with_mishap
dicehall_cli.main.main()
"""


@pytest.mark.parametrize("moment", ["while_the_pool_starts_a_thread", "in_a_finalizer"])
def test_ctrl_c_ends_a_command_wherever_it_lands(service, ludo, moment):
    words = "join", ludo.seat_tokens[1], "--server", service.address
    command = [sys.executable, "-c", JOIN_WITH_A_MISHAP.format(moment=moment), *words]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, env=environment(), encoding="utf-8", **pipes) as process:
        try:
            assert (process.wait(90), process.stderr.read()) == (130, "")
            assert "To greet the table" in process.stdout.read()
        finally:
            process.kill()
