"""One person, who queues, plays and reconnects with the same patience as the site's own pages."""

import asyncio
import json
import time
from contextlib import suppress
from random import Random

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException
from websockets.typing import Origin

from bench.drill.witness import Json, Witness

# As in static/js/link.js.
QUIET_SECONDS, ANSWER_SECONDS, CONNECT_SECONDS = 4, 2, 5
FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS = 0.2, 1.5

POLL_SECONDS = 1
# A fault may have cost the place in the queue, so it is asked for again now and then.
POLLS_A_PLACE = 8
PAGE_SECONDS = 15
CSRF_TOKEN = "d" * 32
DECISIONS = ("play", "draw", "keep", "accept", "challenge")
LINK_TROUBLE = (OSError, TimeoutError, EOFError, WebSocketException)


class Player:
    def __init__(
        self, *, port: int, session: str, mode: str, witness: Witness, door: asyncio.Semaphore, chance: Random
    ) -> None:
        self._host, self._port, self._mode = f"127.0.0.1:{port}", port, mode
        self._cookie = f"sessionid={session}; csrftoken={CSRF_TOKEN}"
        self._witness, self._door, self._chance = witness, door, chance
        self._link: ClientConnection | None = None
        self._sent: list[str] = []
        self._copies = 1
        self._failures = 0

    async def run(self) -> None:
        while not self._witness.finishing:
            await self._play(await self._find_match())

    def drop_socket(self) -> None:
        if self._link:
            self._link.transport.abort()

    async def repeat_commands(self) -> None:
        """Sends the latest commands again, and the next one three times."""
        self._copies = 3
        with suppress(*LINK_TROUBLE):
            for text in self._sent[-3:]:
                if self._link:
                    await self._link.send(text)

    async def _find_match(self) -> int:
        polls = 0
        while True:
            with suppress(*LINK_TROUBLE, ValueError):
                if polls % POLLS_A_PLACE == 0:
                    async with self._door:
                        await self._request("POST", "/play/", f"mode={self._mode}")
                if match := json.loads(await self._request("GET", "/api/me/")).get("match"):
                    return int(match)
            polls += 1
            await asyncio.sleep(POLL_SECONDS)

    async def _request(self, method: str, path: str, body: str = "") -> bytes:
        async with asyncio.timeout(PAGE_SECONDS):
            reader, writer = await asyncio.open_connection("127.0.0.1", self._port)
            try:
                writer.write(
                    f"{method} {path} HTTP/1.0\r\nHost: {self._host}\r\nCookie: {self._cookie}\r\n"
                    f"X-CSRFToken: {CSRF_TOKEN}\r\nContent-Type: application/x-www-form-urlencoded\r\n"
                    f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
                )
                return (await reader.read()).partition(b"\r\n\r\n")[2]
            finally:
                writer.close()

    async def _play(self, match: int) -> None:
        self._sent.clear()
        while True:
            try:
                self._link = await connect(
                    f"ws://{self._host}/ws/matches/{match}/?format=json",
                    origin=Origin(f"http://{self._host}"),
                    additional_headers={"Cookie": self._cookie},
                    open_timeout=CONNECT_SECONDS,
                    ping_interval=None,
                    proxy=None,
                )
                return await self._follow(self._link, match)
            except LINK_TROUBLE:
                self._failures += 1
            finally:
                self.drop_socket()
                self._link = None
            delay = min(FIRST_RETRY_SECONDS * 2 ** min(self._failures - 1, 4), LONGEST_RETRY_SECONDS)
            await asyncio.sleep(delay * self._chance.uniform(0.5, 1))

    async def _follow(self, link: ClientConnection, match: int) -> None:
        state: Json = {}
        answering = None
        moves: list[asyncio.Task[None]] = []
        try:
            while not state.get("over"):
                message = await self._hear(link)
                if message["type"] == "state":
                    self._witness.saw(match, message, greeting=not state)
                    state = message
                    if state["seats"][state["you"]]["autopilot"]:
                        await link.send('{"do": "back"}')
                elif message["type"] == "clock_started":
                    self._witness.saw_the_time(match, state["version"], message["now"])
                elif message.get("reason") == "not_saved":
                    answering = None
                if state and _choices(state) and answering != state["decision"]:
                    answering = state["decision"]
                    moves.append(asyncio.create_task(self._move(link, match, state)))
        finally:
            for move in moves:
                move.cancel()

    async def _hear(self, link: ClientConnection) -> Json:
        try:
            text = await asyncio.wait_for(link.recv(), QUIET_SECONDS)
        except TimeoutError:
            await link.send('{"do": "ping"}')
            text = await asyncio.wait_for(link.recv(), ANSWER_SECONDS)
        self._failures = 0
        return dict(json.loads(text))

    async def _move(self, link: ClientConnection, match: int, state: Json) -> None:
        await self._think(match)
        plays = [move for move in _choices(state) if move["do"] == "play"]
        choice = self._chance.choice(plays or _choices(state))
        command = self._witness.tables[match].commands[state["you"]].setdefault(state["decision"], choice)
        self._sent.append(json.dumps(command | {"decision": state["decision"]}))
        copies, self._copies = self._copies, 1
        with suppress(*LINK_TROUBLE):
            if {"do": "uno"} in state["moves"] and self._chance.random() < 0.8:
                await link.send('{"do": "uno"}')
            for _copy in range(copies):
                await link.send(self._sent[-1])

    async def _think(self, match: int) -> None:
        """Not while the drill waits for this match: that would count against the site."""
        # Practice is quick, so that some bot is always about to move.
        until = time.monotonic() + (0.3 if self._mode == "practice" else self._chance.uniform(1, 3.5))
        while time.monotonic() < until and not self._witness.finishing:
            await asyncio.sleep(0.1)
            if match in self._witness.stalled:
                return


def _choices(state: Json) -> list[Json]:
    return [move for move in state["moves"] if move["do"] in DECISIONS]
