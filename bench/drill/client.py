"""One person's way to the site: its pages, and its tables' sockets."""

import asyncio
from contextlib import suppress
from typing import NamedTuple

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException
from websockets.typing import Origin

# As in static/js/link.js.
CONNECT_SECONDS = 5
PAGE_SECONDS = 15
RETRY_SECONDS = 0.5
CSRF_TOKEN = "d" * 32
LINK_TROUBLE = (OSError, TimeoutError, EOFError, WebSocketException)


class Answer(NamedTuple):
    status: int
    headers: dict[str, str]
    body: bytes


class Client:
    def __init__(self, *, port: int, name: str, session: str) -> None:
        self.name, self._host, self._port = name, f"127.0.0.1:{port}", port
        self._cookie = f"sessionid={session}; csrftoken={CSRF_TOKEN}"

    async def ask(self, method: str, path: str, body: str = "") -> Answer | None:
        """None if the site failed or gave no whole answer. It may have obeyed even so."""
        with suppress(*LINK_TROUBLE, ValueError):
            answer = _parse(await self._exchange(method, path, body))
            return answer if answer.status < 500 else None
        return None

    async def insist(self, method: str, path: str, body: str = "") -> Answer:
        while (answer := await self.ask(method, path, body)) is None:
            await asyncio.sleep(RETRY_SECONDS)
        return answer

    async def open_table(self, match: int) -> ClientConnection:
        """Raises one of LINK_TROUBLE."""
        return await connect(
            f"ws://{self._host}/ws/matches/{match}/?format=json",
            origin=Origin(f"http://{self._host}"),
            additional_headers={"Cookie": self._cookie},
            open_timeout=CONNECT_SECONDS,
            ping_interval=None,
            proxy=None,
        )

    async def _exchange(self, method: str, path: str, body: str) -> bytes:
        async with asyncio.timeout(PAGE_SECONDS):
            reader, writer = await asyncio.open_connection("127.0.0.1", self._port)
            try:
                writer.write(
                    f"{method} {path} HTTP/1.0\r\nHost: {self._host}\r\nCookie: {self._cookie}\r\n"
                    f"X-CSRFToken: {CSRF_TOKEN}\r\nContent-Type: application/x-www-form-urlencoded\r\n"
                    f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
                )
                return await reader.read()
            finally:
                writer.close()


def _parse(response: bytes) -> Answer:
    """Raises ValueError if it was cut short."""
    head, body = response.split(b"\r\n\r\n", 1)
    first, *lines = head.decode().split("\r\n")
    headers = {name.lower(): value.strip() for name, _, value in (line.partition(":") for line in lines)}
    if len(body) < int(headers.get("content-length", 0)):
        raise ValueError("the body is cut short")
    return Answer(int(first.split()[1]), headers, body)
