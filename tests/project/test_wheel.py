"""Both distributions work away from the checkout, on their lowest dependencies and the newest.

These tests download packages.
"""

import json
import subprocess
import sys
import tomllib
import zipfile
from contextlib import closing

import pytest
from packaging.requirements import Requirement
from packaging.version import Version

from tests.harness import CHECKOUT, clean_environment
from tests.harness.certificates import Certificates
from tests.harness.http_stub import connect

pytestmark = [pytest.mark.xdist_group("wheels"), pytest.mark.timeout(300)]

FULL, SLIM = CHECKOUT, CHECKOUT / "clients/python"
PACKAGES = {
    "dicehall": "clients/python",
    "dicehall_cli": "clients/cli",
    "dicehall_bots": "service",
    "dicehall_rules": "service",
    "dicehall_server": "service",
    "dicehall_web": "clients/web",
}
SHIPPED_SUFFIXES = {".py", ".pyi", ".lua", ".npz", ".html", ".css", ".js", ".svg"}
RESOLUTIONS = ["lowest-direct", "highest"]
UV = [sys.executable, "-m", "uv"]

CLIENTS_SCRIPT = """
import asyncio, sys
import dicehall

address, ca, cert, key = sys.argv[1:]
tls = dicehall.Tls(ca=ca, cert=cert, key=key)

with dicehall.Client(address, tls=tls) as client:
    first = game = client.create_ludo(2)
    while not game.finished:
        game = game.act(game.legal_actions[0])
    try:
        first.roll()
    except dicehall.VersionConflict as conflict:
        print(client.health(), conflict.current_version == game.version)

async def watch(multiplex):
    async with dicehall.AsyncClient(address, tls=tls, multiplex=multiplex) as client:
        game = await client.create_trictrac(seats=[dicehall.bot()] * 2, bot_delay=0)
        finished = [update async for update in game.watch()][-1].finished
        quiet = (await client.create_ludo(2)).watch()
        await anext(quiet)
        waiting = asyncio.ensure_future(anext(quiet))
        await asyncio.sleep(0.05)
    try:
        await asyncio.wait_for(waiting, 20)
    except dicehall.DicehallError as error:
        return finished and "closed" in str(error)

print(asyncio.run(watch(False)), asyncio.run(watch(True)))
"""


def run(*command, cwd):
    result = subprocess.run(
        command,
        cwd=cwd,
        env=clean_environment({"PYTHONPATH": ""}),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=250,
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def metadata(project):
    return tomllib.loads((project / "pyproject.toml").read_text())["project"]


def floors(project):
    declared = metadata(project)
    lines = sum(declared.get("optional-dependencies", {}).values(), declared["dependencies"])
    return {
        requirement.name: Version(bound.version)
        for requirement in map(Requirement, lines)
        if not requirement.marker or requirement.marker.evaluate()
        for bound in requirement.specifier
        if bound.operator == ">="
    }


@pytest.fixture(scope="module")
def wheels(tmp_path_factory):
    def build(project):
        dist = tmp_path_factory.mktemp("dist")
        run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", dist, cwd=project)
        (built,) = dist.glob("*.whl")
        return built

    return {project: build(project) for project in (FULL, SLIM)}


@pytest.fixture
def install(wheels, tmp_path):
    """Install a wheel in a new environment, and give its programs' folder and its packages."""

    def install(project, resolution):
        home = tmp_path / "venv"
        run(*UV, "venv", "--python", sys.executable, home, cwd=tmp_path)
        # A wheel's own dependencies count as direct only if they are asked for as well.
        wanted = [wheels[project], "-r", project / "pyproject.toml", "--all-extras"]
        options = ["--python", home, "--resolution", resolution, "--only-binary", ":all:"]
        run(*UV, "pip", "install", *options, *wanted, cwd=tmp_path)
        listed = run(*UV, "pip", "list", "--python", home, "--format", "json", cwd=tmp_path)
        versions = {each["name"]: Version(each["version"]) for each in json.loads(listed)}
        # A later Python has no wheels of the oldest releases, and takes the lowest that it has.
        if resolution == "lowest-direct" and sys.version_info < (3, 12):
            assert {name: versions[name] for name in floors(project)} == floors(project)
        return home / "bin", versions.keys()

    return install


@pytest.mark.parametrize(
    ("project", "packages"), [(FULL, list(PACKAGES)), (SLIM, ["dicehall"])], ids=["full", "slim"]
)
def test_a_wheel_ships_type_markers_stubs_scripts_and_pages_and_no_more(wheels, project, packages):
    with zipfile.ZipFile(wheels[project]) as archive:
        shipped = {name for name in archive.namelist() if ".dist-info/" not in name}
    markers = {f"{package}/py.typed" for package in packages if package != "dicehall_web"}
    assert shipped == markers | {
        file.relative_to(CHECKOUT / PACKAGES[package]).as_posix()
        for package in packages
        for file in (CHECKOUT / PACKAGES[package] / package).rglob("*")
        if file.suffix in SHIPPED_SUFFIXES
    }


@pytest.mark.parametrize("resolution", RESOLUTIONS)
def test_the_full_wheel_runs_the_demo_and_serves_the_pages(install, resolution, tmp_path):
    programs, _ = install(FULL, resolution)

    shown = run(programs / "dicehall", "demo", cwd=tmp_path)

    assert "Ludo" in shown
    assert "Tric-Trac" in shown
    assert shown.count("Game over") == 2
    assert "\x1b" not in shown
    assert run(programs / "dicehall", "--version", cwd=tmp_path) == metadata(FULL)["version"] + "\n"

    command = [programs / "dicehall", "web", "--no-browser"]
    env = clean_environment({"PYTHONPATH": "", "XDG_DATA_HOME": str(tmp_path)})
    with subprocess.Popen(command, cwd=tmp_path, env=env, stdout=subprocess.PIPE, text=True) as web:
        try:
            with closing(connect(web.stdout.readline().split()[-1])) as connection:
                for path, file in [
                    ("/play", "pages/play.html"),
                    ("/web/pages/play.css", "pages/play.css"),
                ]:
                    connection.request("GET", path)
                    source = CHECKOUT / "clients/web/dicehall_web" / file
                    assert connection.getresponse().read() == source.read_bytes()
        finally:
            web.terminate()


@pytest.mark.parametrize("resolution", RESOLUTIONS)
def test_the_slim_client_plays_with_nothing_of_the_servers(
    install, resolution, start_replica, tmp_path
):
    programs, installed = install(SLIM, resolution)
    files = Certificates(tmp_path)
    arguments = start_replica(tls=files).address, files.ca, files.client_cert, files.client_key

    shown = run(programs / "python", "-c", CLIENTS_SCRIPT, *arguments, cwd=tmp_path)

    assert shown.split() == ["True"] * 4
    assert "dicehall-client" in installed
    assert not installed & {"dicehall", "cyclopts", "grpcio-reflection", "msgspec", "redis", "rich"}
