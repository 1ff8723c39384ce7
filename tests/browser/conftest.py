"""Chromium against the real server. One server serves all the browser tests of a pytest process."""

import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from bench.harness.browser import PHONE, find_chromium, launch
from deploy.stack import Embedded
from deploy.stack.sites import ROOT

# Other tests share the machine, so 5 s is tight. After 10 s, a room's ping would hide news that was lost.
expect.set_options(timeout=9000)

# A test is quicker than a person. Where two buttons come at one spot, the page would take its next tap for a
# slip of the finger, but only on a fast machine. Any key in between tells it otherwise.
EACH_TAP_IS_MEANT = """addEventListener(
  "pointerdown", () => dispatchEvent(new KeyboardEvent("keydown", { key: "Shift" })), true)"""


def pytest_collection_modifyitems(items):
    for item in items:
        if Path(__file__).parent in item.path.parents:
            item.add_marker(pytest.mark.browser)
            if not find_chromium():
                item.add_marker(
                    pytest.mark.skip("no Chromium is installed, so the browser tests are skipped")
                )


@pytest.fixture(scope="package")
def site(new_folder):
    settings = {"UNO_BOT_FILL_SECONDS": "4", "UNO_BOT_DELAY_SECONDS": "0", "PYTHONPATH": str(ROOT)}
    command = (sys.executable, "-m", "tests.browser.short_hands")
    with Embedded(new_folder(), env=settings, command=command) as running:
        yield running
    assert "Traceback" not in running.processes["server"].output()


@pytest.fixture
def short_hands(site):
    """For a test that has to reach the end of a match, but is not about the play."""
    (switch := site.folder / "short-hands").touch()
    yield
    switch.unlink()


# Playwright keeps an event loop running in this thread, which the other tests cannot live with.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def new_page(browser, site):
    """Opens a page for a new person. A script error or a breach of the CSP on it fails the test."""
    contexts, faults = [], []

    def note_policy_breach(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_page(viewport=PHONE, *, taps_twice=False, **options):
        contexts.append(browser.new_context(viewport=viewport, **{"base_url": site.url, **options}))
        if not taps_twice:
            contexts[-1].add_init_script(EACH_TAP_IS_MEANT)
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on("console", note_policy_breach)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
