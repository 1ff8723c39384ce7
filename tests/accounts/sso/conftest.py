import json
from http.server import BaseHTTPRequestHandler, HTTPServer
from runpy import run_path
from threading import Thread
from urllib.parse import parse_qsl, urlsplit

import pytest

from config.settings import providers


@pytest.fixture
def set_up(db, settings, monkeypatch):
    """Sets providers up as an operator does, by variables."""

    def by(**variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        settings.SOCIALACCOUNT_PROVIDERS = run_path(providers.__file__)["SOCIALACCOUNT_PROVIDERS"]

    return by


class Answerer(BaseHTTPRequestHandler):
    def do_GET(self):
        address, body = urlsplit(self.path), self.rfile.read(int(self.headers["Content-Length"] or 0))
        self.server.asked[address.path] = dict(parse_qsl(f"{address.query}&{body.decode()}"))
        content_type, answer = self.server.answers[address.path]
        self.send_response(200)
        self.send_header("Content-Type", content_type)
        self.end_headers()
        self.wfile.write(json.dumps(answer, ensure_ascii=False).encode())

    def do_POST(self):
        self.do_GET()

    def log_message(self, *_):
        pass


@pytest.fixture
def stand_in():
    """A server that gives its `answers` by path, and notes what it was `asked`."""
    with HTTPServer(("127.0.0.1", 0), Answerer) as server:
        server.answers, server.asked, server.url = {}, {}, f"http://127.0.0.1:{server.server_port}"
        Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()
