"""Builds the real Dockerfile with buildah, and plays against the image in buildah's chroot.

This takes minutes and needs root, so the file's name keeps it out of every suite. docs/deploying.md
has the command. No registry is used: the base is made from this machine's own Debian mirror.
"""

import json
import platform
import subprocess
import tempfile
import urllib.request
import uuid
from contextlib import ExitStack
from pathlib import Path

import psutil
import pytest

import dicehall
from tests.deploy import dockerfile
from tests.harness import CHECKOUT, free_port, wait_until
from tests.harness.process import ServerProcess

pytestmark = pytest.mark.timeout(1800)

DEBIAN = platform.freedesktop_os_release()["VERSION_CODENAME"]
BASE = f"localhost/dicehall-test-base:{DEBIAN}"
KEY = "back-end-key"


def attempt(*command):
    return subprocess.run(command, capture_output=True, text=True)


def run(*command):
    result = attempt(*command)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout.strip()


@pytest.fixture(scope="module")
def base():
    """Debian with Python and pip. It stays in buildah's storage for the next run."""
    if attempt("buildah", "inspect", "--type=image", BASE).returncode != 0:
        mirrors = run("apt-get", "indextargets", "--format", "$(REPO_URI)", f"Codename: {DEBIAN}")
        assert mirrors, f"apt knows no mirror of {DEBIAN}: run apt-get update"
        packages = "--include=python3-pip,python3-venv,ca-certificates"
        with tempfile.TemporaryDirectory() as root:
            run("debootstrap", "--variant=minbase", packages, DEBIAN, root, mirrors.split()[0])
            draft = run("buildah", "from", "scratch")
            run("buildah", "add", draft, root, "/")
            run("buildah", "commit", "--rm", draft, BASE)
    return BASE


@pytest.fixture(scope="module")
def image(base):
    name = f"localhost/dicehall-test:{uuid.uuid4().hex}"
    run(
        *("buildah", "build", "--isolation=chroot", "--pull-never", f"--tag={name}"),
        "--format=docker",  # The other format has no HEALTHCHECK.
        "--volume=/etc/ssl/certs:/etc/ssl/certs:ro",  # So pip trusts what this machine trusts.
        *(f"--build-arg=BASE_IMAGE={base}", f"--file={dockerfile.PATH}", CHECKOUT),
    )
    yield name
    run("buildah", "rmi", name)


class Container(ServerProcess):
    """The image's own command, user and variables, on this machine's loopback ports."""

    def __init__(self, directory, name, redis):
        super().__init__(directory)
        self.address, self.health, self.http, self.metrics = (
            f"127.0.0.1:{free_port()}" for _ in range(4)
        )
        env = {
            "API_KEYS": KEY,
            "REDIS_URL": redis.url,
            "LISTEN": self.address,
            "HEALTH_LISTEN": self.health,
            "HTTP_LISTEN": self.http,
            "METRICS_LISTEN": self.metrics,
            "WORKERS": 2,  # They gather their metrics in /tmp.
        }
        scratch = directory / "tmp"
        scratch.mkdir()
        scratch.chmod(0o1777)
        self._inside = [
            *("buildah", "run", "--isolation=chroot", "--cap-drop=all", f"--volume={scratch}:/tmp"),
            *(f"--env=DICEHALL_{variable}={value}" for variable, value in env.items()),
            *(name, "--"),
        ]
        self._config = json.loads(run("buildah", "inspect", name))["Docker"]["config"]
        command = self._config["Entrypoint"] + self._config["Cmd"]
        self._launch([*self._inside, *command], lambda: self.has_said("serving on"))

    def execute(self, *command):
        return attempt(*self._inside, *command)

    def is_healthy(self):
        _, *check = self._config["Healthcheck"]["Test"]
        moved = [word.replace("127.0.0.1:50052", self.health) for word in check]
        return self.execute(*moved).returncode == 0

    def service(self):
        """The first process below buildah's own, which would kill it if they got a signal."""
        below = psutil.Process(self.pid).children(recursive=True)
        return next(each for each in below if each.cmdline()[0].startswith("/opt/dicehall/"))


@pytest.fixture
def container(image, redis_server, tmp_path):
    with ExitStack() as stack:
        name = run("buildah", "from", "--pull-never", image)
        stack.callback(run, "buildah", "rm", name)
        # buildah has no flag for a read-only root. It needs /etc/hosts to mount over, and makes a
        # file in /run, where only root may write.
        root = Path(run("buildah", "mount", name))
        (root / "etc/hosts").touch()
        run("mount", "--types=tmpfs", "--options=mode=755", "tmpfs", root / "run")
        stack.callback(run, "umount", root / "run")
        run("mount", "--options=remount,bind,ro", root)
        yield stack.enter_context(Container(tmp_path, name, redis_server))


def fetch(address, path):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(f"http://{address}{path}", timeout=30) as page:
        return page.read().decode()


def test_the_image_plays_a_game_as_its_own_user_on_a_read_only_root(container):
    wait_until(container.is_healthy, 60)
    service = container.service()
    assert {*service.uids(), *service.gids()} == {10001}
    # Anyone could write here, if the root were writable.
    assert "Read-only file system" in container.execute("touch", "/var/tmp/file").stderr

    with dicehall.Client(container.address, token=KEY, timeout=60) as client:
        game = client.create_trictrac(seats=["ann", dicehall.bot("expert")], bot_delay=0)
        while not game.finished:
            game = game.act(game.legal_actions[0]) if game.turn_seat == 0 else game.refresh()
        assert game.winner in (0, 1)
    for page in ("/play", "/console"):
        assert "<html" in fetch(container.http, page)
    wait_until(lambda: "dicehall_games_ended_total{" in fetch(container.metrics, "/metrics"))
    assert "dicehall_search_restarts_total 0.0" in fetch(container.metrics, "/metrics")

    service.terminate()
    assert container.wait() == 0, container.log()
