import os
import shutil
import signal
import subprocess
import uuid
from pathlib import Path

import psycopg

from tests.harness.process import ServerProcess
from tests.harness.toolchains import require

# PostgreSQL will not run as root. Its user must still reach root's checkout and temporary folders.
_NOT_AS_ROOT = [
    *("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"),
    *("--securebits=+no_setuid_fixup", "--inh-caps=+dac_override", "--ambient-caps=+dac_override"),
]
_SETTINGS = "listen_addresses=127.0.0.1", "unix_socket_directories=", "fsync=off"


class Postgres(ServerProcess):
    """A running PostgreSQL, which trusts the user `dicehall`."""

    def __init__(self, directory):
        require("initdb", "postgres")
        super().__init__(directory)
        self._server = f"postgresql://dicehall@127.0.0.1:{self.port}"
        setup = self._command("initdb", "--no-sync", "-U", "dicehall", "-E", "UTF8", "--locale=C")
        subprocess.run(setup, check=True, capture_output=True, cwd=directory)
        self.start()

    def __exit__(self, *_):
        if self.running:
            self.crash()

    def start(self):
        settings = [f"--{setting}" for setting in (*_SETTINGS, f"port={self.port}")]
        self._launch(self._command("postgres", *settings), self._answers)

    def crash(self):
        """Stops at once, but frees its shared memory."""
        self._process.send_signal(signal.SIGQUIT)
        self.wait()

    def new_database(self, encoding="UTF8"):
        name = f"test_{uuid.uuid4().hex}"
        with psycopg.connect(f"{self._server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} ENCODING {encoding} TEMPLATE template0")
        return f"{self._server}/{name}"

    def _command(self, program, *words):
        prefix = _NOT_AS_ROOT if os.geteuid() == 0 else []
        return [
            *prefix,
            Path(shutil.which(program)).resolve(),
            "-D",
            self.directory / "data",
            *words,
        ]

    def _answers(self):
        try:
            psycopg.connect(f"{self._server}/postgres", connect_timeout=2).close()
        except psycopg.OperationalError:
            return False
        return True
