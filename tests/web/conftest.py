"""A real Chromium, for the real pages."""

import shutil
import threading
from contextlib import ExitStack
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

import dicehall
from tests.harness import CHECKOUT
from tests.harness.relay import Relay
from tests.harness.toolchains import CHROMIUM, require

expect.set_options(timeout=30_000)  # As patient as Playwright's other waits, for a busy machine.


@pytest.fixture(scope="package")  # Playwright's event loop must not outlive the tests that use it.
def browser():
    require(CHROMIUM)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which(CHROMIUM))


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


@pytest.fixture
def relay(service):
    with Relay(SimpleNamespace(port=urlsplit(service.url).port)) as relay:
        relay.url = f"http://{relay.address}"
        yield relay


@pytest.fixture
def site(tmp_path):
    """The origin of another site, which serves `tmp_path` and its own copy of the scripts."""
    (tmp_path / "web").symlink_to(CHECKOUT / "clients/web/dicehall_web")
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        thread = threading.Thread(target=server.serve_forever)
        thread.start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()
        thread.join()
