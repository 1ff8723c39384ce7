"""A room as its people reach it, whatever is played there."""

import asyncio
import json
from collections.abc import Callable, Mapping, Sequence
from itertools import cycle
from random import Random

from bench.drill.client import Client
from bench.drill.player import Player
from bench.drill.witness import Json, RoomLog, Witness
from deploy.stack import StackError

POLL_SECONDS = 0.25


class Room:
    def __init__(self, people: Sequence[Client], witness: Witness, chance: Random) -> None:
        self.people, self.host, self.witness = people, people[0], witness
        self.log = RoomLog(people=[each.name for each in people])
        witness.rooms.append(self.log)
        self.players = [RoomPlayer(self, each, Random(chance.random())) for each in people]
        self.path = ""
        self.latest: Json = {}
        self.hurried = False
        # Each poll keeps one person present, so they take turns.
        self._pollers = cycle(people)

    @property
    def match(self) -> int | None:
        return self.latest.get("match")

    async def open(self, settings: Mapping[str, object], *, bots: int) -> None:
        self.path = (await self.host.insist("POST", "/rooms/new/")).headers["location"]
        for setting, value in settings.items():
            await self._arrange(self.host, f"{self.path}settings/", f"setting={setting}&value={value}")
        for guest in self.people[1:]:
            await self._arrange(guest, f"/api{self.path}join/")
        for _bot in range(bots):
            await self._arrange(self.host, f"{self.path}bots/", "level=hard")
        await self.read()

    async def read(self) -> Json:
        answer = await next(self._pollers).insist("GET", f"/api{self.path}")
        if answer.status != 200:
            raise StackError(f"{self.path} turned one of its people away, with status {answer.status}.")
        self.latest = dict(json.loads(answer.body))
        self.log.saw(self.latest)
        if self.match:
            self.witness.tables[self.match].in_a_room = True
        return self.latest

    async def watch(self, *, until: Callable[[], object]) -> None:
        while await self.read() and not until():
            await asyncio.sleep(POLL_SECONDS)

    async def ask_for_the_deal(self) -> None:
        for person in self.people:
            await person.ask("POST", f"{self.path}ready/", f"terms={self.latest['terms']}")

    async def download_records(self) -> None:
        for player in self.players:
            for match in player.played - self.log.records.keys():
                answer = await player.client.insist("GET", f"/matches/{match}/record.json")
                self.log.records[match] = answer.body

    async def _arrange(self, person: Client, path: str, body: str = "") -> None:
        if (answer := await person.insist("POST", path, body)).status >= 400:
            raise StackError(f"{path} refused {body!r}, with status {answer.status}.")


class RoomPlayer(Player):
    # Quick, so that series end within a drill.
    THINK_SECONDS = (0, 0.3)

    def __init__(self, room: Room, client: Client, chance: Random) -> None:
        super().__init__(client=client, witness=room.witness, chance=chance)
        self._room = room
        self.played: set[int] = set()
        self.is_seated = False

    async def run(self) -> None:
        while True:
            if self._room.match and (match := await self._own_match()):
                self._witness.tables[match].in_a_room = True
                self.is_seated = True
                await self._play(match)
                self.played.add(match)
                self.is_seated = False
            else:
                await asyncio.sleep(0.1)

    def _thinks_for(self) -> float:
        return 0 if self._room.hurried else self._chance.uniform(*self.THINK_SECONDS)
