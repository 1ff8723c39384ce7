"""The real server in a process of its own, and a person who uses it without a browser."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
from http.cookiejar import CookieJar
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from websockets.sync.client import connect

ROOT = Path(__file__).resolve().parent.parent
PASSWORD = "seven-wild-cards"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until(condition, seconds=30, what="the condition"):
    end = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < end, f"gave up waiting for {what}"
        time.sleep(0.05)
    return result


class Server:
    def __init__(self, folder, command=(sys.executable, str(ROOT / "manage.py")), **env):
        self.folder, self.command, self.port = Path(folder), list(command), free_port()
        self.folder.mkdir(parents=True, exist_ok=True)
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = self.folder / "server.log"
        self.env = {
            k: v for k, v in os.environ.items() if k not in ("DJANGO_SETTINGS_MODULE", "DATABASE_URL")
        }
        self.env |= {"UNO_DATA_DIR": str(self.folder), **env}
        self.process = None

    def start(self, *arguments):
        with self.log.open("a") as log:
            command = [*self.command, "serve", "--port", str(self.port), *arguments]
            self.process = subprocess.Popen(command, env=self.env, cwd=self.folder, stdout=log, stderr=log)
        wait_until(self._is_healthy, 90, "the server")
        return self

    def stop(self, how=signal.SIGINT):
        self.process.send_signal(how)
        try:
            return self.process.wait(20)
        finally:
            self.process.kill()

    def manage(self, *arguments, check=True):
        run = subprocess.run([*self.command, *arguments], env=self.env, capture_output=True, text=True)
        assert not (check and run.returncode), run.stdout + run.stderr
        return run

    def python(self, code):
        """Runs code against the server's database, and returns what it prints."""
        return self.manage("shell", "--verbosity", "0", "--command", code).stdout.strip()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    def _is_healthy(self):
        assert self.process.poll() is None, self.log.read_text()
        try:
            return Visitor(self.url).get("/healthz").status == 200
        except OSError:
            return False


class Visitor:
    def __init__(self, url, patience=30):
        self.url, self.patience, self.cookies = url, patience, CookieJar()
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.cookies))

    def get(self, path, data=None):
        """Follows redirects. The response has `status`, `url` and `text`."""
        try:
            response = self._opener.open(Request(self.url + path, data), timeout=self.patience)
        except HTTPError as error:
            response = error
        with response:
            response.text = response.read().decode(errors="replace")
        return response

    def post(self, path, **fields):
        if not self.cookie("csrftoken"):
            self.get("/accounts/login/")
        return self.get(path, urlencode({"csrfmiddlewaretoken": self.cookie("csrftoken"), **fields}).encode())

    def cookie(self, name):
        return next((cookie.value for cookie in self.cookies if cookie.name == name), None)

    def sign_up(self, name):
        self.post("/accounts/signup/", username=name, password1=PASSWORD, password2=PASSWORD)
        assert self.cookie("sessionid"), f"{name} could not sign up"
        return self

    def me(self):
        return json.loads(self.get("/api/me/").text)

    def wait_for_match(self):
        return wait_until(lambda: self.me()["match"], what="a match")

    def socket(self, path, **options):
        return connect(
            f"ws{self.url.removeprefix('http')}{path}",
            origin=self.url,
            additional_headers={"Cookie": f"sessionid={self.cookie('sessionid')}"},
            proxy=None,
            **options,
        )

    def match_socket(self, match_id, query="?format=json"):
        return self.socket(f"/ws/matches/{match_id}/{query}")


def play_out(link):
    """Plays a JSON socket's seat to the end of the match, and returns the last state."""
    answered = None
    while not (state := json.loads(link.recv(30))).get("over"):
        if state["type"] == "state" and state["turn"] == state["you"] and state["decision"] != answered:
            answered = state["decision"]
            if {"do": "uno"} in state["moves"]:
                link.send('{"do": "uno"}')
            link.send(json.dumps(state["moves"][0] | {"decision": answered}))
    return state
