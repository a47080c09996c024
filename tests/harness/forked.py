"""Runs the `dicehall` command in a process that is forked from one which has imported it already.

Imports are most of the work of a short command or a replica, and the tests start a thousand.
Each still gets a process of its own, which runs the real `main`, waits for its threads and calls
its exit handlers. A test of Python's start or end, or of what a process inherits, starts its own.
"""

import atexit
import functools
import multiprocessing
import os
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from signal import SIGKILL, SIGTERM
from tempfile import TemporaryFile
from types import SimpleNamespace


def can_fork(extra_variables):
    """Python and its libraries read their own variables too early for a fork to change them."""
    read_late = "DICEHALL_", "BROWSER", "COLUMNS"
    return all(name.startswith(read_late) for name in extra_variables or ())


class ForkedCommand:
    """The part of `subprocess.Popen` that the tests use. Leaving its block kills it."""

    def __init__(self, words, streams, env, cwd=None):
        self.args = list(map(str, words))
        self.returncode = None
        self._connection, theirs = multiprocessing.Pipe()
        with theirs:
            socket.send_fds(_fork_server(), [b"!"], [each.fileno() for each in (theirs, *streams)])
        self._connection.send((self.args, env, cwd or Path.cwd()))
        self.pid = self._connection.recv()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with self._connection:
            self.kill()
            self.wait(30)

    def poll(self, timeout=0):
        if self.returncode is None and self._connection.poll(timeout):
            self.returncode = self._connection.recv()
        return self.returncode

    def wait(self, timeout=None):
        if self.poll(timeout) is None:
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.returncode

    def send_signal(self, number):
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(SIGTERM)

    def kill(self):
        self.send_signal(SIGKILL)


@contextmanager
def start_forked(words, *, log, cwd, env):
    """Like `tethered`."""
    with Path(os.devnull).open() as nothing, log.open("ab") as output:
        process = ForkedCommand(words, (nothing, output, output), env, cwd)
    with process:
        yield process


@contextmanager
def pipe_forked(words, *, env):
    """Like `subprocess.Popen` with three pipes, and text in UTF-8."""
    with ExitStack() as stack:
        stdin, stdout, stderr = (_pipe(stack) for _ in range(3))
        with stdin.reader, stdout.writer, stderr.writer:
            process = ForkedCommand(words, (stdin.reader, stdout.writer, stderr.writer), env)
        process.stdin, process.stdout, process.stderr = stdin.writer, stdout.reader, stderr.reader
        with process:
            yield process


def _pipe(stack):
    reader, writer = os.pipe()
    return SimpleNamespace(
        reader=stack.enter_context(os.fdopen(reader, encoding="utf-8")),
        writer=stack.enter_context(os.fdopen(writer, "w", encoding="utf-8")),
    )


def run_forked(words, *, stdin, env, timeout, cwd=None):
    """Like `subprocess.run`, with text in UTF-8."""
    with ExitStack() as stack:
        files = [stack.enter_context(TemporaryFile("w+", encoding="utf-8")) for _ in range(3)]
        files[0].write(stdin)
        files[0].seek(0)
        with ForkedCommand(words, files, env, cwd) as process:
            code = process.wait(timeout)
        for file in files:
            file.seek(0)
        return subprocess.CompletedProcess(words, code, files[1].read(), files[2].read())


@functools.cache
def _fork_server():
    """The socket to this test process's fork server, which ends when the socket closes."""
    ours, theirs = socket.socketpair()
    with theirs:
        server = subprocess.Popen(
            [sys.executable, "-P", Path(__file__).with_name("fork_server.py")],
            stdin=theirs,
            stdout=subprocess.DEVNULL,
            env={"GRPC_VERBOSITY": "ERROR", **os.environ},  # As `main` sets before it imports gRPC.
            start_new_session=True,
        )
    atexit.register(server.wait, 30)
    atexit.register(ours.close)
    return ours
