import os
import re
import subprocess
from pathlib import Path

from tests.languages.programs import is_stale

TOOLS = ("java", "javap", "mvn")

PROJECT = Path(__file__).resolve().parents[2] / "clients/java"
TARGET = PROJECT / "target"
QUICK_START = ("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData")
PROMISED = {
    "DicehallClient": {"builder", "calls", "channel", "play", "watch", "feed", "close"},
    "DicehallClient$Builder": {"token", "timeout", "tls", "build"},
    "DicehallException": {"getReason", "getCode", "getMetadata"},
    "Subscription": {"iterator", "close"},
}


def build():
    # Maven takes seconds even to find that it has nothing to do.
    built = TARGET / "built"
    inputs = [PROJECT / "pom.xml", *PROJECT.glob("examples/*"), *PROJECT.glob("src/**/*")]
    if is_stale(built, inputs):
        maven = ["mvn", "--batch-mode", "--quiet", "process-test-classes"]
        subprocess.run(maven, cwd=PROJECT, check=True)
        built.touch()
    classpath = TARGET / "classes", TARGET / "test-classes", (TARGET / "libraries").read_text()
    java = ["java", *QUICK_START, "-cp", os.pathsep.join(map(str, classpath))]
    return [*java, "PlayGame"], [*java, "Probe"]


def exported():
    classes = sorted(TARGET.glob("classes/dicehall/*.class"))
    listing = subprocess.check_output(["javap", "-protected", *classes], text=True)
    public = re.findall(r"^public [\w ]+ dicehall\.([\w$]+).*?\{\n(.*?)^\}", listing, re.M | re.S)
    return {name: set(re.findall(r"(\w+)(?:\(.*)?;", members)) for name, members in public}
