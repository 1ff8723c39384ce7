import json
from http.server import BaseHTTPRequestHandler, HTTPServer
from runpy import run_path
from threading import Thread
from urllib.parse import parse_qsl, urlsplit

import pytest
from allauth.socialaccount.providers.kakao.views import KakaoOAuth2Adapter
from allauth.socialaccount.providers.weixin.views import WeixinOAuth2Adapter
from oidc_provider_mock import User as Person
from oidc_provider_mock import run_server_in_thread

from config.settings import providers
from tests.accounts.sso.steps import CLAIMS, PROFILES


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


@pytest.fixture
def wechat_and_kakao(set_up, stand_in, monkeypatch):
    set_up(UNO_WECHAT_APP_ID="wx1", UNO_WECHAT_SECRET="s3", UNO_KAKAO_CLIENT_ID="k1", UNO_KAKAO_SECRET="s3")
    stand_in.answers["/token"] = "application/json", {"access_token": "a-token", "openid": "o6_b"}
    for adapter in (WeixinOAuth2Adapter, KakaoOAuth2Adapter):
        stand_in.answers[f"/{adapter.provider_id}"] = PROFILES[adapter.provider_id]
        monkeypatch.setattr(adapter, "access_token_url", f"{stand_in.url}/token")
        monkeypatch.setattr(adapter, "profile_url", f"{stand_in.url}/{adapter.provider_id}")


@pytest.fixture(scope="package")
def issuer():
    with run_server_in_thread(user_claims=[Person(sub="id-1", claims=CLAIMS)]) as server:
        yield f"http://localhost:{server.server_port}"


@pytest.fixture
def openid(set_up, issuer):
    set_up(UNO_OIDC_URL=issuer, UNO_OIDC_CLIENT_ID="uno", UNO_OIDC_SECRET="s3", UNO_OIDC_NAME="Oak ID")
