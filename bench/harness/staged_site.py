"""A real server on a new database, a browser, and the means to put that server's tables in any state."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType

import django
from playwright.sync_api import Browser, sync_playwright

from bench.harness.browser import find_chromium, launch
from deploy.stack import Embedded


@contextmanager
def staged_site(**env: str) -> Iterator[tuple[Embedded, Browser, ModuleType]]:
    if not find_chromium():
        raise SystemExit("This needs Chromium: install it, or set CHROMIUM to its path.")
    for service in ("DATABASE_URL", "REDIS_URL"):
        os.environ.pop(service, None)
    with (
        TemporaryDirectory() as folder,
        Embedded(Path(folder), env=env) as site,
        sync_playwright() as playwright,
    ):
        # Playwright keeps an event loop in this thread, though nothing here runs on it.
        os.environ.update(site.env, DJANGO_SETTINGS_MODULE="config.settings", DJANGO_ALLOW_ASYNC_UNSAFE="1")
        django.setup()
        yield site, launch(playwright), import_module("bench.harness.scenes")
