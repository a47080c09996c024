"""Every package, image tag and page of the manual has the version in pyproject.toml."""

import json
import re
import tomllib
from xml.etree import ElementTree

import pytest

from tests.harness import CHECKOUT

# An image's tag, a package's file name, or a dependency in a Maven file.
MENTION = re.compile(
    rb"dicehall(?:[-_]client|[-_]web)?(?::|-|==|</artifactId>\s*<version>)(\d+\.\d+\.\d+)"
)


def read(path):
    return (CHECKOUT / path).read_text(encoding="utf-8")


def version_of(path):
    if path.endswith(".toml"):
        return tomllib.loads(read(path))["project"]["version"]
    if path.endswith(".xml"):
        return ElementTree.fromstring(read(path)).findtext("{*}version")
    return json.loads(read(path))["version"]


VERSION = version_of("pyproject.toml")


def test_every_package_has_it():
    paths = [
        "clients/python/pyproject.toml",
        "clients/java/pom.xml",
        "clients/typescript/package.json",
        "clients/web/package.json",
    ]
    assert {path: version_of(path) for path in paths} == dict.fromkeys(paths, VERSION)


@pytest.mark.parametrize("client", ["typescript", "web"])
def test_a_lock_file_has_it(client):
    lock = json.loads(read(f"clients/{client}/package-lock.json"))
    assert (lock["version"], lock["packages"][""]["version"]) == (VERSION, VERSION)


@pytest.mark.parametrize("folder", ["deploy", "docs"])
def test_no_image_tag_or_instruction_names_another(folder):
    paths = [CHECKOUT / "README.md", *(CHECKOUT / folder).rglob("*")]
    mentions = {
        (path.name, version.decode())
        for path in paths
        if path.is_file() and path.name != "changelog.md"
        for version in MENTION.findall(path.read_bytes())
    }
    assert mentions
    assert {(name, version) for name, version in mentions if version != VERSION} == set()


def test_the_release_has_its_changelog_and_its_receipts():
    release = VERSION.rpartition(".")[0]
    assert re.search(r"(?m)^## (\d+\.\d+)", read("docs/changelog.md"))[1] == release
    assert (CHECKOUT / f"tests/promises/receipts/{release}.json").exists()
