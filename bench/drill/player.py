"""One person, who plays and reconnects with the same patience as the site's own pages."""

import asyncio
import json
import time
from contextlib import suppress
from random import Random

from websockets.asyncio.client import ClientConnection

from bench.drill.client import LINK_TROUBLE, Client
from bench.drill.witness import DECISIONS, Json, Witness

# As in static/js/link.js.
QUIET_SECONDS, ANSWER_SECONDS = 4, 2
FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS = 0.2, 1.5

POLL_SECONDS = 1
# A fault may have cost the place in the queue, so it is asked for again now and then.
POLLS_A_PLACE = 8
LOOK, SHOPS_WITHIN_SECONDS = "back-candy", 5


class Player:
    def __init__(self, *, client: Client, witness: Witness, chance: Random) -> None:
        self.client, self._witness, self._chance = client, witness, chance
        self._link: ClientConnection | None = None
        self._sent: list[str] = []
        self._copies = 1
        self._failures = 0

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

    def _thinks_for(self) -> float:
        raise NotImplementedError

    async def _own_match(self) -> int | None:
        answer = await self.client.ask("GET", "/api/me/")
        return json.loads(answer.body)["match"] if answer and answer.status == 200 else None

    async def _play(self, match: int) -> None:
        self._sent.clear()
        while True:
            try:
                self._link = await self.client.open_table(match)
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
                elif message.get("reason") in ("not_saved", "paused"):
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
        """Not while the drill waits for this match: that would count against the site.

        A pause makes them tap at once, so that the site has a move to refuse.
        """
        until = time.monotonic() + self._thinks_for()
        while time.monotonic() < until and not self._witness.finishing:
            await asyncio.sleep(0.1)
            if match in self._witness.stalled or self._witness.tables[match].is_paused:
                return


class QueuePlayer(Player):
    def __init__(
        self, *, client: Client, mode: str, witness: Witness, door: asyncio.Semaphore, chance: Random
    ) -> None:
        super().__init__(client=client, witness=witness, chance=chance)
        self._mode, self._door = mode, door

    async def run(self) -> None:
        while not self._witness.finishing:
            match = await self._find_match()
            await asyncio.gather(self._play(match), self._shop())

    async def _shop(self) -> None:
        """Taps twice on the same look in every match, and must pay for it once in all."""
        await asyncio.sleep(self._chance.uniform(0, SHOPS_WITHIN_SECONDS))
        taps = [self.client.ask("POST", "/shop/buy/", f"item={LOOK}") for _tap in range(2)]
        if any(answer and answer.status == 302 for answer in await asyncio.gather(*taps)):
            self._witness.told_of_a_purchase.add(self.client.name)

    def _thinks_for(self) -> float:
        # Practice is quick, so that some bot is always about to move.
        return 0.3 if self._mode == "practice" else self._chance.uniform(1, 3.5)

    async def _find_match(self) -> int:
        polls = 0
        while True:
            if polls % POLLS_A_PLACE == 0:
                async with self._door:
                    await self.client.ask("POST", "/play/", f"mode={self._mode}")
            if match := await self._own_match():
                return match
            polls += 1
            await asyncio.sleep(POLL_SECONDS)


def _choices(state: Json) -> list[Json]:
    return [move for move in state["moves"] if move["do"] in DECISIONS]
