"""A real server on a new database, a browser, and the means to put that server's tables in any state."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from tempfile import TemporaryDirectory
from types import ModuleType

import django
from playwright.sync_api import Browser, sync_playwright

from tests.browser.conftest import CHROMIUM_FLAGS, find_chromium
from tests.server import Server


@contextmanager
def real_site(**env: str) -> Iterator[tuple[Server, Browser, ModuleType]]:
    if not find_chromium():
        raise SystemExit("This needs Chromium: install it, or set CHROMIUM to its path.")
    for service in ("DATABASE_URL", "REDIS_URL"):
        os.environ.pop(service, None)
    with TemporaryDirectory() as folder, Server(folder, **env) as site, sync_playwright() as playwright:
        # Playwright keeps an event loop in this thread, though nothing here runs on it.
        os.environ.update(
            UNO_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="config.settings", DJANGO_ALLOW_ASYNC_UNSAFE="1"
        )
        django.setup()
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=CHROMIUM_FLAGS)
        yield site, browser, import_module("tests.table.scenes")
