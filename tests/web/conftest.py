"""A real Chromium, for the real pages."""

import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

import dicehall
from tests.harness.toolchains import require

expect.set_options(timeout=30_000)  # As patient as Playwright's other waits, for a busy machine.


@pytest.fixture(scope="module")  # Playwright's event loop must not outlive the tests that use it.
def browser():
    require("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def open_page(browser):
    """Opens a URL in a context of its own. An uncaught error or a broken policy fails the test."""
    faults = []

    def note_policy(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_url(url, **options):
        context = stack.enter_context(browser.new_context(**{"reduced_motion": "reduce"} | options))
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", note_policy)
        page.goto(url)
        return page

    with ExitStack() as stack:
        yield open_url
    assert faults == []


@pytest.fixture
def client(service):
    with dicehall.Client(service.address) as client:
        yield client
