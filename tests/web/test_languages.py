"""Every language has all the words, and a table fetches only the language that it speaks."""

import json
import re
import subprocess

import pytest
from playwright.sync_api import expect

from tests.harness import CHECKOUT
from tests.harness.toolchains import require
from tests.web.tables import button, named, status

SCRIPTS = CHECKOUT / "clients/web/dicehall_web"
ENGLISH_ONLY = {"console.js"}
# Prints each language's messages by their file, and its plural categories by what chooses one.
READ = """import { readdirSync } from "node:fs";
import { LANGUAGES } from "./shared/language.js";
const found = {};
for (const tag of LANGUAGES) {
    const kinds = (type) => new Intl.PluralRules(tag, { type }).resolvedOptions().pluralCategories;
    found[tag] = { files: {}, count: kinds("cardinal"), ordinal: kinds("ordinal") };
    for (const file of readdirSync(`locales/${tag}`))
        found[tag].files[file] = (await import(`./locales/${tag}/${file}`)).default;
}
console.log(JSON.stringify(found));"""


@pytest.fixture(scope="module")
def languages():
    require("node")
    command = ["node", "--input-type=module", "-e", READ]
    return json.loads(subprocess.check_output(command, cwd=SCRIPTS))


def forms(message):
    return message if isinstance(message, dict) else {"other": message}


def placeholders(text):
    return set(re.findall(r"\{(.*?)\}", text))


def categories(message):
    return {name for name in forms(message) if not name.isdigit()}


def is_sound(message, english, language):
    wanted = placeholders(forms(english)["other"])
    if isinstance(english, str):
        return isinstance(message, str) and placeholders(message) == wanted
    number = "ordinal" if "ordinal" in wanted else "count"
    # Where English has the same words for every number, another language may too.
    is_constant = categories(message) == categories(english) == {"other"}
    # A form for few numbers may spell its own out, as in "the last turn".
    return (
        (is_constant or categories(message) == set(language[number]))
        and all(
            placeholders(form) | {number} == wanted | {number} for form in forms(message).values()
        )
        and placeholders(forms(message)["other"]) >= wanted
    )


def test_every_language_has_the_keys_and_placeholders_of_english_and_its_own_plurals(languages):
    assert set(languages) == {folder.name for folder in SCRIPTS.glob("locales/*/")}
    english = languages["en"]["files"]
    for tag, language in languages.items():
        assert language["files"].keys() - ENGLISH_ONLY == english.keys() - ENGLISH_ONLY, tag
        assert language["files"]["common.js"]["language"] == tag
        for file, messages in language["files"].items():
            assert messages.keys() == english[file].keys(), (tag, file)
            faulty = [
                key for key in messages if not is_sound(messages[key], english[file][key], language)
            ]
            assert faulty == [], tag


def test_a_lost_placeholder_or_plural_is_noticed():
    language = {"count": ["one", "two", "other"]}
    english = {"one": "{name}: {count} turn", "other": "{name}: {count} turns"}
    sound = {"one": "{name}: one", "two": "{name}: a pair", "other": "{name}: {count}"}
    assert is_sound(sound, english, language)
    for fault in ({"two": "a pair"}, {"other": "{name}: some"}, {"few": "{name}: {count}"}):
        assert not is_sound(sound | fault, english, language)
    assert not is_sound(english, english, language)
    assert not is_sound("{nombre}", "{name}", language)


def test_a_table_fetches_and_shows_the_language_asked_for(languages, service, client, open_page):
    game = client.create_ludo(2, seats=named("Ann", "Bob"))
    page = open_page("about:blank")
    asked = []
    page.on("request", lambda request: asked.extend(re.findall(r"/locales/(\w+)/", request.url)))
    for tag, language in languages.items():
        asked.clear()
        page.goto(f"{service.url}/play?lang={tag}#{game.seat_tokens[0]}")
        words = language["files"]["table.js"]
        expect(status(page)).to_have_text(words["prompt.roll"])
        expect(button(page, words["table.rules"])).to_be_visible()
        expect(page.locator("html")).to_have_attribute("lang", tag)
        assert set(asked) == {"en", tag}  # English stands in for a catalogue that does not load.
