"""WebKit and Firefox as the system has them, behind the few steps that a match needs."""

import json
import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Error as PlaywrightError
from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from websockets.sync.client import connect

from bench.harness.browser import PHONE
from deploy.stack import Process, free_port

# What a step raises when the page changes under it.
PAGE_CHANGED = (WebDriverException, PlaywrightError)
FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
MINI_BROWSER = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)
WEBKIT_DRIVER = MINI_BROWSER and shutil.which("Xvfb") and shutil.which("WebKitWebDriver")


class WebKit:
    def __init__(self, driver):
        self.driver, self.open = driver, driver.get

    def evaluate(self, function, argument=None):
        return self.driver.execute_script(f"return ({function})(arguments[0])", argument)

    def click(self, x, y):
        actions = ActionBuilder(self.driver, duration=0)
        actions.pointer_action.move_to_location(int(x), int(y)).click()
        actions.perform()

    def type(self, selector, text):
        self.driver.find_element("css selector", selector).send_keys(text)


class Firefox:
    """It speaks WebDriver BiDi itself, and Debian has no driver that would let Selenium do so."""

    def __init__(self, socket):
        self.socket = socket
        self._ask("session.new", capabilities={})
        self.tab = {"context": self._ask("browsingContext.getTree")["contexts"][0]["context"]}
        self._ask("browsingContext.setViewport", viewport=PHONE, **self.tab)

    def open(self, url):
        self._ask("browsingContext.navigate", url=url, wait="complete", **self.tab)

    def evaluate(self, function, argument=None):
        expression = f"JSON.stringify(({function})({json.dumps(argument)}) ?? null)"
        answer = self._ask("script.evaluate", expression=expression, target=self.tab, awaitPromise=False)
        if answer["type"] != "success":
            raise WebDriverException(answer["exceptionDetails"]["text"])
        return json.loads(answer["result"]["value"])

    def click(self, x, y):
        move = {"type": "pointerMove", "x": int(x), "y": int(y)}
        self._act("pointer", move, *({"type": f"pointer{way}", "button": 0} for way in ("Down", "Up")))

    def type(self, selector, text):
        self.evaluate("(selector) => document.querySelector(selector).focus()", selector)
        self._act("key", *({"type": f"key{way}", "value": key} for key in text for way in ("Down", "Up")))

    def _act(self, device, *actions):
        self._ask(
            "input.performActions", actions=[{"type": device, "id": device, "actions": actions}], **self.tab
        )

    def _ask(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        answer = json.loads(self.socket.recv(60))
        if answer["type"] == "error":
            raise WebDriverException(answer["message"])
        return answer["result"]


@contextmanager
def webkit():
    screen = ["Xvfb", "-displayfd", "1", "-screen", "0", "800x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(screen, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as xvfb:
        try:
            # There is no GPU, and a copy of one in software would take both cores.
            plain = {"DISPLAY": f":{xvfb.stdout.readline().strip()}", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
            options = webdriver.WebKitGTKOptions()
            options.binary_location = str(MINI_BROWSER)
            options.add_argument("--automation")
            service = webdriver.WebKitGTKService(WEBKIT_DRIVER, env=os.environ | plain)
            with webdriver.WebKitGTK(options, service) as driver:
                driver.set_window_size(**PHONE)
                yield WebKit(driver)
        finally:
            xvfb.terminate()


@contextmanager
def firefox():
    with TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        port = free_port()
        command = [
            FIREFOX,
            "--headless",
            "--no-remote",
            "--profile",
            profile,
            f"--remote-debugging-port={port}",
        ]
        browser = Process(
            command, log=Path(profile, "log"), ready_line="BiDi listening", env=os.environ | {"HOME": profile}
        )
        try:
            browser.start()
            with connect(f"ws://127.0.0.1:{port}/session", proxy=None) as socket:
                yield Firefox(socket)
        finally:
            browser.kill()
