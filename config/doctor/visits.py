"""Goes to the public address as a browser would, but to one of its IP addresses, and follows no redirect."""

import asyncio
import socket
import ssl
from contextlib import closing
from dataclasses import dataclass
from email.message import Message
from http.client import HTTPConnection, HTTPException
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from django.conf import settings
from websockets.asyncio.client import connect
from websockets.typing import Origin

from core import clock

CONNECT_SECONDS = 4
# Longer than /healthz waits for a locked database.
ANSWER_SECONDS = 8
# Reserved for examples, so it is nobody's. A visitor may claim any address, and the site must not believe it.
FALSE_ADDRESS = "192.0.2.1"


class NoAnswer(OSError):
    """The connection was made, and then nothing came that a browser could read."""


class Answer(NamedTuple):
    status: int
    headers: Message
    text: str
    certificate: dict[str, Any] | None
    asked_ms: int
    answered_ms: int


def host() -> str:
    return str(urlsplit(settings.UNO_PUBLIC_URL).hostname)


def is_secure() -> bool:
    return bool(settings.UNO_PUBLIC_URL.startswith("https:"))


def port() -> int:
    return urlsplit(settings.UNO_PUBLIC_URL).port or (443 if is_secure() else 80)


def authority() -> str:
    """As a browser writes it in Host and Origin."""
    return str(urlsplit(settings.UNO_PUBLIC_URL).netloc.removesuffix(":443" if is_secure() else ":80"))


def addresses() -> list[str]:
    found = socket.getaddrinfo(host(), port(), type=socket.SOCK_STREAM)
    return list(dict.fromkeys(str(each[4][0]) for each in found))


@dataclass(frozen=True)
class Door:
    address: str

    def get(self, path: str) -> Answer:
        with closing(HTTPConnection(host(), port())) as line:
            line.sock = self._connected()
            certificate = None
            if is_secure():
                line.sock = ssl.create_default_context().wrap_socket(line.sock, server_hostname=host())
                certificate = line.sock.getpeercert()
            line.sock.settimeout(ANSWER_SECONDS)
            asked = clock.now_ms()
            try:
                line.request("GET", path, headers={"Host": authority(), "X-Forwarded-For": FALSE_ADDRESS})
                with line.getresponse() as response:
                    text = response.read(200).decode(errors="replace")
            except (OSError, HTTPException) as error:
                raise NoAnswer(str(error)) from error
            return Answer(response.status, response.headers, text, certificate, asked, clock.now_ms())

    def first_message(self, path: str) -> str:
        """Of a socket."""
        origin = Origin(f"{'https' if is_secure() else 'http'}://{authority()}")
        url = origin.replace("http", "ws", 1) + path

        # Over TLS, the threaded client can wait for ever for its reader after a handshake that fails.
        async def listen(line: socket.socket) -> str:
            # Given a connection, the client can follow no redirect.
            async with connect(
                url, sock=line, origin=origin, open_timeout=ANSWER_SECONDS, close_timeout=1
            ) as link:
                return str(await asyncio.wait_for(link.recv(), ANSWER_SECONDS))

        with self._connected() as line:
            return asyncio.run(listen(line))

    def _connected(self) -> socket.socket:
        return socket.create_connection((self.address, port()), CONNECT_SECONDS)
