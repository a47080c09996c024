"""What can be told about the scripts without a browser."""

import json
import re
import subprocess

import pytest

from dicehall_server.transport.http.pages import load_pages
from tests.harness import CHECKOUT
from tests.harness.toolchains import require

PACKAGE = CHECKOUT / "clients/web"
SCRIPTS = PACKAGE / "dicehall_web"
# Safari 15.4 or Chrome 100 lacks these, by MDN's data. `tsc` refuses newer built-in objects.
TOO_NEW = re.compile(
    r"@container|container-type|\dcq(w|h|i|b|min|max)\b|\d[dsl]v[hw]\b|:has\(|:dir\(|@property --"
    r"|color-mix\(|okl(ab|ch)\(|subgrid|overflow: clip|[{;]\s*(scale|rotate|translate): [^;,]*;"
    r"|^\s*(scale|rotate|translate): [^;,]*;|@media[^{]*[<>]|@starting-style|^\s*&"
    r"|adoptedStyleSheets|new CSSStyleSheet|AbortSignal\.(any|timeout)|checkVisibility|\(\?<[=!]"
    r"|(Dec|C)ompressionStream|popover|\binert\b|requestIdleCallback|attachInternals|static \{"
    r"|URL\.(canParse|parse)|startViewTransition|userActivation|OffscreenCanvas"
)
ONE_SIDED = re.compile(r"(margin|padding|border)-(left|right)|text-align: (left|right)")
# shared/styles.js stands in for light-dark() in a script's styles, if it has this form.
PLAIN_LIGHT_DARK = re.compile(r"light-dark\([^,]+, (#\w+|var\([\w-]+\))\)")
# Prints each catalogue, after importing every script but the pages' own programs.
IMPORT = """const catalogues = {};
for (const url of process.argv.slice(1)) catalogues[url] = (await import(url)).default;
console.log(JSON.stringify(catalogues));"""


def faults(line, suffix=".js"):
    if "/* optional */" in line or line.startswith("@supports"):
        return False
    rest = PLAIN_LIGHT_DARK.sub("", line) if suffix == ".js" else line
    return bool(TOO_NEW.search(line) or ONE_SIDED.search(line) or "light-dark(" in rest)


def test_a_newer_feature_is_used_only_where_it_is_marked_as_optional():
    files = [*SCRIPTS.rglob("*.js"), *SCRIPTS.rglob("*.css")]
    lines = [(file, line) for file in files for line in file.read_text("utf-8").splitlines()]
    assert [(file.name, line) for file, line in lines if faults(line, file.suffix)] == []
    for line in ("a:has(b) {}", "a { scale: 2; }", "AbortSignal.timeout(1)", "margin-left: 0"):
        assert faults(line)
    assert faults("color: light-dark(#000, #fff);", ".css")


@pytest.fixture(scope="module")
def english():
    """The keys, by their catalogue's file. Getting them shows that Node can import the scripts."""
    require("node")
    files = [file for file in SCRIPTS.rglob("*.js") if file.parent.name != "pages"]
    command = ["node", "--input-type=module", "-e", IMPORT, *(file.as_uri() for file in files)]
    found = json.loads(subprocess.check_output(command))
    return {file: set(found[file.as_uri()]) for file in (SCRIPTS / "locales/en").iterdir()}


def imported(file, seen):
    seen.add(file)
    for path in re.findall(r'(?m)^(?:import|export|\}).*"(\.[^"]+)";$', file.read_text("utf-8")):
        if (other := (file.parent / path).resolve()) not in seen:
            imported(other, seen)
    return seen


def test_each_key_has_one_catalogue_which_its_users_import(english):
    home = {key: file for file, keys in english.items() for key in keys}
    assert len(home) == sum(map(len, english.values()))
    for file in [*SCRIPTS.rglob("*.js"), *SCRIPTS.rglob("*.html")]:
        if file.parent.parent.name == "locales":
            continue  # A catalogue defines keys, and uses none.
        text = file.read_text("utf-8")
        keys = set(re.findall(r'data-(?:text|label|title)="(.*?)"', text))
        keys |= set(re.findall(r'"(\w+\.[\w.]+)"', text)) & home.keys()
        loaded = imported(file.with_suffix(".js"), {SCRIPTS / "locales/en/common.js"})
        assert {key for key in keys if home.get(key) not in loaded} == set(), file


def test_every_attribute_is_declared_as_a_property():
    exports = json.loads((PACKAGE / "package.json").read_text("utf-8"))["exports"]
    sources = "".join(file.read_text("utf-8") for file in SCRIPTS.rglob("*.js"))
    elements = re.findall(r"(?s)class Dicehall(\w+) [^;]*observedAttributes = (.*?);", sources)
    assert {f"./{name.lower()}" for name, _ in elements} == set(exports)
    for name, attributes in elements:
        declared = (PACKAGE / exports[f"./{name.lower()}"]["types"]).read_text("utf-8")
        if "extends SavedGameElement" in declared:
            declared += (PACKAGE / "types/saved.d.ts").read_text("utf-8")
        properties = set(re.findall(r"\n  (\w+):", declared.lower()))
        assert set(json.loads(attributes.replace("-", ""))) - properties == {"messages"}


def test_a_script_is_served_with_each_line_in_its_place_but_for_comments():
    pages = load_pages(with_start_page=True)
    assert b"@import" not in pages["/web/table.js"].plain
    for file in SCRIPTS.rglob("*.js"):
        served = pages[f"/web/{file.relative_to(SCRIPTS).as_posix()}"].plain.split(b"\n")
        for ours, line in zip(served, file.read_bytes().split(b"\n"), strict=True):
            assert ours == line or (not ours and line.lstrip().startswith((b"//", b"/**", b"*")))
