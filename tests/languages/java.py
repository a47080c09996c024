import os
import re
import shutil
import subprocess
from pathlib import Path

from dicehall import Client
from dicehall_cli.connection.private_service import private_service
from tests.languages.programs import PATIENCE_S, is_stale, rest_of, running

TOOLS = ("java", "javap", "mvn")

PROJECT = Path(__file__).resolve().parents[2] / "clients/java"
TARGET = PROJECT / "target"
QUICK_START = (
    *("-XX:TieredStopAtLevel=1", "-XX:CompileThresholdScaling=10", "-XX:+UseSerialGC", "-Xmn8m"),
    *("-XX:-UsePerfData", "-Xlog:disable"),  # The JVM's own log would go to standard output.
)
PROMISED = {
    "DicehallClient": {"builder", "calls", "channel", "play", "watch", "feed", "close"},
    "DicehallClient$Builder": {"token", "timeout", "tls", "build"},
    "DicehallException": {"getReason", "getCode", "getMetadata"},
    "Subscription": {"iterator", "close"},
}


def build():
    libraries, archive = TARGET / "libraries", TARGET / "loaded.jsa"
    inputs = [PROJECT / "pom.xml", *PROJECT.glob("examples/*"), *PROJECT.glob("src/**/*")]
    if is_stale(libraries, inputs):  # Maven takes seconds even to find that it has nothing to do.
        maven = ["mvn", "--batch-mode", "--quiet", "process-test-classes"]
        subprocess.run(maven, cwd=PROJECT, check=True)
    folders = TARGET / "classes", TARGET / "test-classes"
    classpath = [*(f"{folder}.zip" for folder in folders), libraries.read_text()]
    java = ["java", *QUICK_START, "-cp", os.pathsep.join(classpath)]
    if is_stale(archive, [libraries]):
        for folder in folders:  # The JVM archives no class that comes from a folder.
            shutil.make_archive(folder, "zip", folder)
        watch_a_game([*java, f"-XX:ArchiveClassesAtExit={archive}", "Probe"])
    java.append(f"-XX:SharedArchiveFile={archive}")  # It halves the cost of each start.
    return [*java, "PlayGame"], [*java, "Probe"]


def watch_a_game(probe):
    """Makes a probe load most of the classes that any test needs."""
    with private_service() as service, Client(service.address, timeout=PATIENCE_S) as client:
        game = client.create_ludo(2).roll().resign(0)
        variables = {"server": service.address, "token": game.spectator_token}
        with running(probe, "watch", game.id, cwd=TARGET, **variables) as process:
            rest_of(process)


def exported():
    classes = sorted(TARGET.glob("classes/dicehall/*.class"))
    listing = subprocess.check_output(["javap", "-protected", *classes], text=True)
    public = re.findall(r"^public [\w ]+ dicehall\.([\w$]+).*?\{\n(.*?)^\}", listing, re.M | re.S)
    return {name: set(re.findall(r"(\w+)(?:\(.*)?;", members)) for name, members in public}
