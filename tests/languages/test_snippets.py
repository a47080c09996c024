"""The manual's Go and Java compile against today's clients."""

import subprocess

import pytest

from tests.languages import go, java
from tests.languages.programs import build, snippets

pytestmark = pytest.mark.timeout(600)

GO = """package manual

import ("context"; "fmt"; "os"; "dicehall"; dicehallv1 "dicehall/v1")

func run(ctx context.Context) error {
SNIPPETS
return nil
}
"""
JAVA = """import dicehall.*;
import dicehall.v1.*;

class Manual {
  void play() { PLAY }
  void watch(DicehallClient client, String gameId) { WATCH }
}
"""


@pytest.mark.xdist_group("go")
def test_the_go_snippets_compile(tmp_path):
    build(go)
    source = tmp_path / "manual.go"
    source.write_text(GO.replace("SNIPPETS", "".join(snippets("go.md", "go"))))
    subprocess.run(["go", "build", source], cwd=go.MODULE, check=True)


@pytest.mark.xdist_group("java")
def test_the_java_snippets_compile(tmp_path):
    command = build(java)["example"]
    classpath = command[command.index("-cp") + 1]
    play, watch = snippets("java.md", "java")
    source = tmp_path / "Manual.java"
    source.write_text(JAVA.replace("PLAY", play).replace("WATCH", watch))
    quick = [f"-J{option}" for option in java.QUICK_START]
    subprocess.run(["javac", *quick, "-proc:none", "-cp", classpath, source], check=True)
