"""Imports the `dicehall` command once, and forks a process for each request from `forked.py`.

A request is four descriptors, sent to standard input: a connection, and the command's three
standard streams. The arguments, variables and folder then come over that connection. The process
id goes back over it, and later the exit code.
"""

import atexit
import gc
import importlib
import os
import signal
import socket
import sys
import threading
from contextlib import suppress
from multiprocessing.connection import Connection

from dicehall_cli.main import main
from dicehall_server.domain import autoplay

# A module that reads a variable as it is imported, as prometheus_client does, must not be here.
_PRELOADED = (
    "dicehall_cli.commands.analyze",
    "dicehall_cli.commands.manage",
    "dicehall_cli.commands.monitor",
    "dicehall_cli.commands.play",
    "dicehall_cli.commands.saves",
    "dicehall_cli.commands.serve",
    "dicehall_cli.commands.table",
    "dicehall_cli.commands.turn",
    "dicehall_cli.commands.verify",
    "dicehall_cli.commands.watch",
    "dicehall_cli.connection.saved_game",
    "dicehall_server.runtime.serve",
    "dicehall_server.transport.http.app",
    "dicehall_server.transport.http.server",
    "sqlalchemy.dialects.postgresql",
    "sqlalchemy.dialects.sqlite",
)


def fork_for_each_request():
    """Returns only in a child, with the descriptors of its request."""
    with socket.socket(fileno=os.dup(0)) as requests:
        while descriptors := socket.recv_fds(requests, 1, 4)[1]:
            if os.fork() == 0:
                return descriptors
            close_all(descriptors)
            with suppress(ChildProcessError):
                while os.waitpid(-1, os.WNOHANG)[0]:
                    pass
    sys.exit()


def supervise(pid, connection):
    """Reports the command's exit, and kills the whole group when the test lets go or dies."""

    def report_exit():
        connection.send(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))

    try:
        connection.send(pid)
        threading.Thread(target=report_exit).start()
        connection.poll(None)
    finally:
        os.killpg(0, signal.SIGKILL)


def take_streams(descriptors):
    """Sets up the standard streams as Python does when it starts."""
    for number, descriptor in enumerate(descriptors):
        os.dup2(descriptor, number)
    close_all(descriptors)
    text = {"encoding": "utf-8", "newline": "\n", "closefd": False}
    sys.stdin = sys.__stdin__ = os.fdopen(0, **text)
    sys.stdout = sys.__stdout__ = os.fdopen(1, "w", **text)
    sys.stderr = sys.__stderr__ = os.fdopen(2, "w", buffering=1, errors="backslashreplace", **text)


def close_all(descriptors):
    for descriptor in descriptors:
        os.close(descriptor)


def become_the_command(descriptor, *streams):
    os.setsid()
    with Connection(descriptor) as connection:
        words, env, folder = connection.recv()
        if pid := os.fork():
            close_all(streams)
            supervise(pid, connection)
    take_streams(streams)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(env)
    sys.argv[1:] = words
    autoplay._tie_breaker.seed()  # Otherwise the bots of all replicas would choose alike.
    try:
        main()
    except SystemExit as ending:
        exit_quickly(ending.code or 0)
    exit_quickly(0)


def exit_quickly(code):
    """Ends as Python does, but frees no objects: that would take longer than most commands."""
    threading._shutdown()
    atexit._run_exitfuncs()
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(code)


if __name__ == "__main__":
    for module in _PRELOADED:
        importlib.import_module(module)
    gc.freeze()  # A child that scanned these objects would have to copy all their pages.
    become_the_command(*fork_for_each_request())
