"""Installs the peers from their registries, in a cache outside the checkout, and starts them."""

import functools
import shutil
import subprocess
import venv
from pathlib import Path

import platformdirs

from tests.harness.postgres import Postgres

FOLDER = Path(__file__).parent
CACHE = platformdirs.user_cache_path("dicehall") / "benchmark-peers"
# Each one's folder, and whether it keeps its games in PostgreSQL.
SERVERS = {
    "boardgame.io, in memory": ("boardgame.io", False),
    "Colyseus, in memory": ("colyseus", False),
    "boardgame.io, with PostgreSQL": ("boardgame.io", True),
}


def start(bench, name, with_postgres):
    folder = _install_servers() / name
    databases = [bench.enter_context(Postgres(bench.folder()))] if with_postgres else []
    server = bench.peer("node", folder / "server.js", *(each.new_database() for each in databases))
    server.folder = folder
    server.pids = [each.pid for each in (server, *databases)]
    return server


@functools.cache
def _install_servers():
    folder = CACHE / "servers"
    shutil.copytree(FOLDER, folder, dirs_exist_ok=True)
    install = "npm", "install", "--loglevel=error", "--no-audit", "--no-fund", "--ignore-scripts"
    subprocess.run(install, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    return folder


def install_engines():
    """Returns a Python that has LUDOpy and OpenSpiel."""
    python = CACHE / "engines/bin/python"
    if not python.exists():
        venv.create(CACHE / "engines", with_pip=True)
    install = "-m", "pip", "install", "--quiet", "-r", FOLDER / "requirements.txt"
    subprocess.run([python, *install], check=True)
    return python
