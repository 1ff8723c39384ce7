"""A document's socket, with the patience and the retries of static/js/link.js."""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable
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


class Pace(NamedTuple):
    quiet: float
    answer: float
    longest_retry: float


WATCHED, IN_BACKGROUND = Pace(4, 2, 1.5), Pace(25, 5, 5)


class Link:
    def __init__(
        self,
        web: Web,
        *,
        address: Callable[[int], str],
        pace: Callable[[], Pace],
        on_opened: Callable[[], Awaitable[None]],
        on_back: Callable[[], object],
        on_message: Callable[[str], None],
        on_down: Callable[[str], None],
        on_refusal: Callable[[int], None],
    ) -> None:
        """`address` is told of the failures so far, `on_down` why it is down, and `on_refusal` a status."""
        self._web, self._address, self._pace = web, address, pace
        self._on_opened, self._on_back, self._on_message = on_opened, on_back, on_message
        self._on_down, self._on_refusal = on_down, on_refusal
        self._socket: ClientConnection | None = None
        self._silence: asyncio.Timeout | None = None
        self._failures = self._crowded = 0
        self.up = self._has_asked = False
        self.opened_at = 0.0

    @property
    def can_send(self) -> bool:
        return self._socket is not None

    async def send(self, text: str) -> None:
        if self._socket:
            with suppress(ConnectionClosed):
                await self._socket.send(text)

    async def ask(self, text: str) -> None:
        """For a message that is sure to be answered, so that silence means a lost link."""
        self._has_asked = True
        if self._silence and not self._silence.expired():
            self._silence.reschedule(asyncio.get_running_loop().time() + self._pace().answer)
        await self.send(text)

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
            self._crowded = self._crowded + 1 if crowded else 0
            delay = min(FIRST_RETRY_SECONDS * 2 ** min(self._failures, 8), self._pace().longest_retry)
            if self._crowded:
                delay = min(0.5 * 2 ** min(self._crowded, 8), LONGEST_CROWDED_RETRY_SECONDS)
            self._failures += 1
            await asyncio.sleep(delay * random.uniform(0.5, 1))

    async def _listen(self) -> None:
        patience = min(CONNECT_SECONDS * 2 ** min(self._crowded, 8), LONGEST_CONNECT_SECONDS)
        self._socket = socket = await connect(
            f"ws://{self._web.host}{self._address(self._failures)}",
            origin=Origin(f"http://{self._web.host}"),
            additional_headers={"Cookie": self._web.cookie},
            open_timeout=patience,
            compression=None,
            ping_interval=None,
            proxy=None,
        )
        await self._on_opened()
        await socket.send(PING)
        text = await self._receive(socket, patience)
        if self._failures:
            self._on_back()
        self.up, self._failures, self._crowded, self.opened_at = True, 0, 0, time.monotonic()
        while True:
            self._has_asked = False
            self._on_message(text)
            try:
                text = await self._receive(socket, self._pace().quiet)
            except TimeoutError:
                if self._has_asked:
                    raise
                await socket.send(PING)
                text = await self._receive(socket, self._pace().answer)

    async def _receive(self, socket: ClientConnection, patience: float) -> str:
        try:
            async with asyncio.timeout(patience) as self._silence:
                return str(await socket.recv())
        finally:
            self._silence = None
