"""A page's socket, with the patience and the retries of static/js/link.js."""

import asyncio
import random
import re
import time
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.typing import Origin

from bench.evening.web import Web

PING = '{"do":"ping"}'
TRY_AGAIN = 4503
FIRST_RETRY_SECONDS, LONGEST_CROWDED_RETRY_SECONDS = 0.2, 8
CONNECT_SECONDS, LONGEST_CONNECT_SECONDS = 5, 20


class Timing(NamedTuple):
    quiet: float = 4
    answer: float = 2
    longest_retry: float = 1.5


IN_BACKGROUND = Timing(25, 5, 5)


class Link:
    def __init__(
        self,
        web: Web,
        path: str,
        timing: Timing,
        *,
        on_up: Callable[[bool], None],
        on_message: Callable[[str], None],
        on_down: Callable[[str], None],
        on_refusal: Callable[[int], None],
    ) -> None:
        """`on_up` is told whether the link had been down, `on_down` why it is, and `on_refusal` a status."""
        self._web, self._path, self._timing = web, path, timing
        self._on_up, self._on_message, self._on_down = on_up, on_message, on_down
        self._on_refusal, self._heard = on_refusal, asyncio.Event()
        self._socket: ClientConnection | None = None
        self._failures = self._crowded = 0
        self.up = False
        self.opened_at = 0.0

    async def send(self, text: str) -> None:
        if self._socket:
            with suppress(ConnectionClosed):
                await self._socket.send(text)

    async def until_it_answers(self) -> None:
        self._heard.clear()
        await self.send(PING)
        await self._heard.wait()

    async def run(self) -> None:
        while True:
            crowded = False
            try:
                await self._listen()
            except TimeoutError:
                crowded = not self.up
                self._on_down("gave up opening" if crowded else "fell silent")
            except ConnectionClosed as closed:
                code = closed.rcvd.code if closed.rcvd else 0
                if code >= 4000:
                    self._on_refusal(code - 4000)
                if code >= 4000 and code != TRY_AGAIN:
                    return
                crowded = code == TRY_AGAIN
                self._on_down("told to try again" if crowded else "closed")
            except (OSError, EOFError, WebSocketException):
                pass
            finally:
                self.up = False
                if self._socket:
                    self._socket.transport.close()
                    self._socket = None
            self._path = re.sub(r"near=\d+&", "", self._path)
            self._crowded = self._crowded + 1 if crowded else 0
            delay = min(FIRST_RETRY_SECONDS * 2 ** min(self._failures, 8), self._timing.longest_retry)
            if self._crowded:
                delay = min(0.5 * 2 ** min(self._crowded, 8), LONGEST_CROWDED_RETRY_SECONDS)
            self._failures += 1
            await asyncio.sleep(delay * random.uniform(0.5, 1))

    async def _listen(self) -> None:
        patience = min(CONNECT_SECONDS * 2 ** min(self._crowded, 8), LONGEST_CONNECT_SECONDS)
        self._socket = socket = await connect(
            f"ws://{self._web.host}{self._path}",
            origin=Origin(f"http://{self._web.host}"),
            additional_headers={"Cookie": self._web.cookie},
            open_timeout=patience,
            compression=None,
            ping_interval=None,
            proxy=None,
        )
        text = await self._ping(socket, patience)
        was_down, self.up, self._failures, self._crowded = self._failures > 0, True, 0, 0
        self.opened_at = time.monotonic()
        self._on_up(was_down)
        while True:
            self._heard.set()
            self._on_message(str(text))
            try:
                async with asyncio.timeout(self._timing.quiet):
                    text = await socket.recv()
            except TimeoutError:
                text = await self._ping(socket, self._timing.answer)

    async def _ping(self, socket: ClientConnection, patience: float) -> str | bytes:
        await socket.send(PING)
        async with asyncio.timeout(patience):
            return await socket.recv()
