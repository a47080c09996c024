"""A proxy in front of a test's own replica, for faults that leave the connection healthy."""

import subprocess
from collections import Counter
from pathlib import Path


class Proxy:
    def __init__(self, replica, log):
        self._log = log
        log.touch()
        command = ["node", Path(__file__).with_suffix(".mjs"), replica.address, log]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self._process = subprocess.Popen(command, **pipes, text=True)
        self.address = f"127.0.0.1:{int(self._process.stdout.readline())}"

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._process.communicate(timeout=20)  # It ends when its input does.

    def calls(self):
        """How many calls were "forwarded", and how many got each status instead."""
        return Counter(self._log.read_text().split())

    def stall(self):
        """The streams that are open now stay open, and get nothing more."""
        self._tell("stall")

    def refuse(self, *statuses):
        """Breaks the open streams, and gives each connection's next calls these statuses.

        A number below 100 is a gRPC status code. Any other is an HTTP status, with an HTML body.
        """
        self._tell("refuse", *statuses)

    def _tell(self, *words):
        print(*words, file=self._process.stdin, flush=True)
        assert self._process.stdout.readline() == "done\n"
