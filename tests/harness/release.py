"""The previous release of Dicehall, installed from its commit in this repository's history.

It gets a virtual environment in the user's cache. It borrows the dependencies of the Python
that runs the tests, so nothing is downloaded and only Dicehall's own code differs.
"""

import fcntl
import hashlib
import shutil
import site
import subprocess
import sys
import sysconfig
import tempfile
import venv
from pathlib import Path

import platformdirs

from tests.harness import CHECKOUT
from tests.harness.process import clean_environment

PREVIOUS_RELEASE = "cd1835c4cadef563d529cfb66a993746d886daea"
_CACHE = platformdirs.user_cache_path("dicehall") / "releases"


class ReleaseMissing(Exception):
    """This copy of the project does not have the release's commit."""


class Release:
    """An installed release. Pass it to `Replica` to run its service."""

    def __init__(self, folder):
        self.folder = folder
        self.python = folder / "bin/python"

    def environment(self, extra=None):
        # A developer's PYTHONPATH could put the checkout's code ahead of the release's.
        return clean_environment(extra) | {"PYTHONPATH": ""}

    def run(self, *arguments, env=None):
        """Runs Python with this release's packages, and returns what it printed.

        For example: `run("-c", program)`, `run(script, address)`, `run("-m", "dicehall_cli")`.
        """
        return _run(self.python, "-P", *arguments, env=self.environment(env))


def install_previous_release():
    """Installs it only if it is not in the cache."""
    _check_history()
    dependencies = site.getsitepackages()
    key = hashlib.sha256(repr((PREVIOUS_RELEASE, sys.version, dependencies)).encode()).hexdigest()
    folder = _CACHE / key[:12]
    _CACHE.mkdir(parents=True, exist_ok=True)
    with folder.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # Test processes that start together install it once.
        if not (folder / "complete").exists():
            _install(folder, dependencies)
            (folder / "complete").touch()
    return Release(folder)


def _check_history():
    if not shutil.which("git"):
        raise ReleaseMissing("needs git on the PATH, to install the previous release")
    lookup = ["git", "-C", CHECKOUT, "cat-file", "-e", PREVIOUS_RELEASE]
    if (result := subprocess.run(lookup, capture_output=True, text=True, timeout=60)).returncode:
        raise ReleaseMissing(
            f"needs the previous release's commit, {PREVIOUS_RELEASE[:7]}, which a shallow clone "
            f"or a source archive does not have. {result.stderr}".strip()
        )


def _install(folder, dependencies):
    venv.create(folder, clear=True, symlinks=True)
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": folder}))
    with tempfile.TemporaryDirectory() as scratch:
        archive = Path(scratch, "dicehall.tar")
        _run(
            "git",
            "-C",
            CHECKOUT,
            "archive",
            "--prefix=dicehall/",
            "--output",
            archive,
            PREVIOUS_RELEASE,
        )
        offline = "--no-deps", "--no-index", "--no-build-isolation"
        _run(sys.executable, "-m", "pip", "install", *offline, "--target", packages, archive)
    # Python does not read the .pth files in a folder that is added this way. One of those is the
    # editable install of the checkout, which therefore stays out of the release's reach.
    (packages / "dependencies.pth").write_text("\n".join(dependencies))


def _run(*command, env=None):
    result = subprocess.run(
        command, env=env, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=100
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout
