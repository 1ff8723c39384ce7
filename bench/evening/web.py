"""One person's HTTP, with connections that are kept open as a browser keeps them."""

import asyncio
import gzip
import re
from collections.abc import Mapping
from typing import NamedTuple

CSRF_TOKEN = "e" * 32
# A browser waits longer, but its owner does not.
PATIENCE_SECONDS = 30
TROUBLE = (OSError, TimeoutError, asyncio.IncompleteReadError)

_COOKIE = re.compile(r"set-cookie: *([^=]+)=([^;]*)", re.IGNORECASE)

Connection = tuple[asyncio.StreamReader, asyncio.StreamWriter]


class Answer(NamedTuple):
    status: int
    headers: dict[str, str]
    text: str


class Web:
    def __init__(self, port: int, session: str) -> None:
        self.port, self.host = port, f"127.0.0.1:{port}"
        self._cookies = {"sessionid": session, "csrftoken": CSRF_TOKEN} if session else {}
        self._idle: list[Connection] = []

    @property
    def cookie(self) -> str:
        return "; ".join(f"{name}={value}" for name, value in self._cookies.items())

    async def ask(self, method: str, path: str, body: str = "", *, headers: Mapping[str, str] = {}) -> Answer:
        """Raises one of TROUBLE."""
        token = self._cookies.get("csrftoken", "")
        request = (
            f"{method} {path} HTTP/1.1\r\nHost: {self.host}\r\nCookie: {self.cookie}\r\n"
            f"Accept-Encoding: gzip\r\nX-CSRFToken: {token}\r\nReferer: http://{self.host}/\r\n"
            + "".join(f"{name}: {value}\r\n" for name, value in headers.items())
            + f"Content-Type: application/x-www-form-urlencoded\r\nContent-Length: {len(body)}\r\n\r\n{body}"
        ).encode()
        async with asyncio.timeout(PATIENCE_SECONDS):
            reader, writer = await self._connection()
            try:
                writer.write(request)
                answer = await _read(reader, self._cookies)
            except BaseException:
                writer.close()
                raise
        self._idle.append((reader, writer))
        return answer

    def close(self) -> None:
        while self._idle:
            self._idle.pop()[1].close()

    async def _connection(self) -> Connection:
        while self._idle:
            reader, writer = self._idle.pop()
            if not (reader.at_eof() or reader.exception()):
                return reader, writer
            writer.close()
        return await asyncio.open_connection("127.0.0.1", self.port)


async def _read(reader: asyncio.StreamReader, cookies: dict[str, str]) -> Answer:
    status, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
    headers = {name.lower(): value.strip() for name, _, value in (line.partition(":") for line in lines)}
    for name, value in (found.groups() for found in map(_COOKIE.match, lines) if found):
        cookies[name] = value
        if value == '""':
            del cookies[name]
    body = await reader.readexactly(int(headers.get("content-length", 0)))
    if headers.get("transfer-encoding") == "chunked":
        while len(chunk := await reader.readexactly(int(await reader.readline() or b"0", 16) + 2)) > 2:
            body += chunk[:-2]
    text = gzip.decompress(body) if headers.get("content-encoding") == "gzip" else body
    return Answer(int(status.split()[1]), headers, text.decode(errors="replace"))
