import json
import subprocess

from tests.harness import CHECKOUT
from tests.languages.programs import is_stale, locked

TOOLS = ("node", "npm")
PACKAGE = CHECKOUT / "clients/typescript"
PROMISED = {
    "dicehall-client": ["Code", "DicehallError", "createClient", "v1"],
    "dicehall-client/node": ["createTransport"],
    "dicehall-client/web": ["createTransport"],
}


def install(package=PACKAGE):
    """The folder of installed packages, brought up to date with the lock file."""
    wanted, modules = package / "package-lock.json", package / "node_modules"
    with locked(wanted):
        if is_stale(modules / ".package-lock.json", [wanted]):
            subprocess.run(["npm", "ci", "--ignore-scripts"], cwd=package, check=True)
    return modules


def build():
    install()
    programs = PACKAGE / "build"
    # Another test process may be running the programs, so they are not rewritten without need.
    inputs = [*PACKAGE.glob("*.json")]
    inputs += [path for name in ("src", "test", "example") for path in (PACKAGE / name).rglob("*")]
    if is_stale(programs / "test/probe.js", inputs):
        subprocess.run(["npm", "run", "build"], cwd=PACKAGE, check=True)
    return ["node", str(programs / "example/play.js")], ["node", str(programs / "test/probe.js")]


def compile_strictly(folder, sources):
    """Compiles each of `sources` to NAME.mjs, as in a project that has installed the client."""
    modules, tools = folder / "node_modules", PACKAGE / "node_modules"
    modules.mkdir()
    (modules / "dicehall-client").symlink_to(PACKAGE)
    for name in ("@types", "@bufbuild", "standardwebhooks"):
        (modules / name).symlink_to(tools / name)
    for name, source in sources.items():
        (folder / f"{name}.mts").write_text(source)
    options = ["--strict", "--skipLibCheck", "--module", "nodenext", "--types", "node"]
    subprocess.run([tools / ".bin/tsc", *options, *folder.glob("*.mts")], cwd=folder, check=True)


def exported():
    def names(module):
        script = f"import('{module}').then((all) => console.log(JSON.stringify(Object.keys(all))))"
        return json.loads(subprocess.check_output(["node", "-e", script], cwd=PACKAGE))

    package = json.loads((PACKAGE / "package.json").read_text())
    modules = [package["name"] + path.removeprefix(".") for path in package["exports"]]
    return {module: names(module) for module in modules}
