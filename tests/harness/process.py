import os
import signal
from contextlib import ExitStack

import psutil

from dicehall_server.tether import tethered
from tests.harness.ports import free_port
from tests.harness.waiting import wait_until


def clean_environment(extra=None):
    """This process's variables, without the developer's own Dicehall settings."""
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("DICEHALL_")}
    return inherited | (extra or {})


class ServerProcess:
    """A server on a port of its own, which dies with the test run however that ends."""

    def __init__(self, directory):
        self.directory = directory
        self.port = free_port()
        self._log = directory / f"{self.port}.log"
        self._log_start = 0
        self._process = None
        self._cleanup = ExitStack()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    @property
    def pid(self):
        return self._process.pid

    @property
    def running(self):
        return self._process is not None and self._process.poll() is None

    def log(self):
        """Everything that the server has printed, over all its starts."""
        return self._log.read_text(errors="replace")

    def has_said(self, text):
        """Whether it has printed this since its last start."""
        return text.encode() in self._log.read_bytes()[self._log_start :]

    def stop(self, timeout=30):
        """Send SIGTERM and return the exit code."""
        self._process.terminate()
        self.resume()
        return self.wait(timeout)

    def wait(self, timeout=30):
        """Wait for the server to exit, and return its code."""
        with self._cleanup:
            return self._process.wait(timeout)

    def kill(self):
        self._cleanup.close()

    def pause(self):
        self._process.send_signal(signal.SIGSTOP)
        wait_until(lambda: psutil.Process(self.pid).status() == psutil.STATUS_STOPPED)

    def resume(self):
        self._process.send_signal(signal.SIGCONT)

    def _launch(self, command, is_ready, env=None, start=tethered):
        assert not self.running, "the server is already running"
        self._cleanup.close()
        self._log_start = self._log.stat().st_size if self._log.exists() else 0
        self._process = self._cleanup.enter_context(
            start(command, log=self._log, cwd=self.directory, env=clean_environment(env))
        )
        try:
            wait_until(lambda: not self.running or is_ready(), timeout=60)
            assert self.running, f"the server exited with {self._process.returncode}"
        except BaseException as error:
            self.kill()
            error.add_note(self.log())
            raise
