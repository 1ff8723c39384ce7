"""A person who uses the real server without a browser."""

import json
import ssl
import time
from collections.abc import Callable
from http.cookiejar import CookieJar
from typing import Any, Self
from urllib.error import HTTPError
from urllib.parse import urlencode, urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from websockets.sync.client import ClientConnection, connect
from websockets.typing import Origin

PASSWORD = "seven-wild-cards"


def wait_until(condition: Callable[[], Any], seconds: float = 30, what: str = "the condition") -> Any:
    end = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < end, f"gave up waiting for {what}"
        time.sleep(0.05)
    return result


class Visitor:
    def __init__(self, url: str, patience: float = 30) -> None:
        self.url, self.patience, self.cookies = url, patience, CookieJar()
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.cookies))

    def get(self, path: str, data: bytes | None = None) -> Any:
        """Follows redirects. The response has `status`, `url`, `content` and `text`."""
        try:
            response = self._opener.open(Request(self.url + path, data), timeout=self.patience)
        except HTTPError as error:
            response = error
        with response:
            response.content = response.read()
        response.text = response.content.decode(errors="replace")
        return response

    def post(self, path: str, **fields: object) -> Any:
        if not self.cookie("csrftoken"):
            self.get("/accounts/login/")
        return self.get(path, urlencode({"csrfmiddlewaretoken": self.cookie("csrftoken"), **fields}).encode())

    def cookie(self, name: str) -> str | None:
        return next((cookie.value for cookie in self.cookies if cookie.name == name), None)

    def sign_up(self, name: str) -> Self:
        self.post("/accounts/signup/", username=name, password1=PASSWORD, password2=PASSWORD)
        assert self.cookie("sessionid"), f"{name} could not sign up"
        return self

    def me(self) -> Any:
        return json.loads(self.get("/api/me/").text)

    def wait_for_match(self) -> int:
        return int(wait_until(lambda: self.me()["match"], what="a match"))

    def socket(self, path: str, **options: Any) -> Any:
        return connect(
            f"ws{self.url.removeprefix('http')}{path}",
            origin=Origin(self.url),
            additional_headers={"Cookie": f"sessionid={self.cookie('sessionid')}"},
            proxy=None,
            **options,
        )

    def match_socket(self, match_id: int, query: str = "?format=json") -> Any:
        return self.socket(f"/ws/matches/{match_id}/{query}")


class HttpsVisitor(Visitor):
    """Over HTTPS, Django wants to know where a form comes from."""

    def __init__(self, url: str) -> None:
        super().__init__(url)
        self._opener.addheaders = [("Origin", f"https://{urlsplit(url).netloc}")]

    def socket(self, path: str, **options: Any) -> Any:
        # This client reads in one thread as it writes in another. Under TLS 1.3, now and then it hangs.
        (context := ssl.create_default_context()).maximum_version = ssl.TLSVersion.TLSv1_2
        return super().socket(path, ssl=context, **options)


def play_out(link: ClientConnection) -> Any:
    """Plays a JSON socket's seat to the end of the match, and returns the last state."""
    answered = None
    while not (state := json.loads(link.recv(30))).get("over"):
        if state["type"] == "state" and state["turn"] == state["you"] and state["decision"] != answered:
            answered = state["decision"]
            if {"do": "uno"} in state["moves"]:
                link.send('{"do": "uno"}')
            link.send(json.dumps(state["moves"][0] | {"decision": answered}))
    return state
