"""Chromium against the real server. One server serves all the browser tests of a pytest process."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.pages import PHONE
from tests.server import Server

CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome")
CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


def find_chromium():
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)


def pytest_collection_modifyitems(items):
    for item in items:
        if Path(__file__).parent in item.path.parents:
            item.add_marker(pytest.mark.browser)
            if not find_chromium():
                item.add_marker(
                    pytest.mark.skip("no Chromium is installed, so the browser tests are skipped")
                )


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    with Server(
        tmp_path_factory.mktemp("site"), UNO_BOT_FILL_SECONDS="4", UNO_BOT_DELAY_SECONDS="0"
    ) as server:
        yield server
    assert "Traceback" not in server.log.read_text()


# Playwright keeps an event loop running in this thread, which the other tests cannot live with.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium(), args=CHROMIUM_FLAGS)


@pytest.fixture
def new_page(browser, site):
    """Opens a page for a new person. A script error or a breach of the CSP on it fails the test."""
    contexts, faults = [], []

    def note_policy_breach(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_page(viewport=PHONE, **options):
        contexts.append(browser.new_context(viewport=viewport, **{"base_url": site.url, **options}))
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on("console", note_policy_breach)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
