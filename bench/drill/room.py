"""A room as its people reach it, whatever is played there."""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Callable, Iterable, Mapping, Sequence
from contextlib import asynccontextmanager
from itertools import cycle
from random import Random

from bench.drill.client import Client
from bench.drill.player import Player
from bench.drill.witness import Json, RoomLog, Witness
from deploy.stack import StackError

POLL_SECONDS = 0.25
KEPT_WITHIN_FAULTS = 20


class Room:
    def __init__(self, people: Sequence[Client], witness: Witness, chance: Random) -> None:
        self.people, self.host, self.witness = people, people[0], witness
        self.log = RoomLog(people=[each.name for each in people])
        witness.rooms.append(self.log)
        self.players = [RoomPlayer(self, each, Random(chance.random())) for each in people]
        self.path, self._kept_at_fault = "", chance.randrange(KEPT_WITHIN_FAULTS)
        self.latest: Json = {}
        self.hurried = False
        # Each poll keeps one person present, so they take turns.
        self._pollers = cycle(people)

    @property
    def match(self) -> int | None:
        return self.latest.get("match")

    @property
    def live_tables(self) -> dict[int, list[str]]:
        """Who sits at each match."""
        if tournament := self.latest.get("tournament"):
            return {each["match"]: each["players"] for each in tournament["tables"] if not each["over"]}
        return {self.match: self.log.people} if self.match else {}

    @property
    def anyone_is_seated(self) -> bool:
        return any(each.is_seated for each in self.players)

    async def open(self, settings: Mapping[str, object], *, bots: int) -> None:
        self.path = (await self.host.insist("POST", "/rooms/new/")).headers["location"]
        for setting, value in settings.items():
            await self._arrange(self.host, f"{self.path}settings/", f"setting={setting}&value={value}")
        for guest in self.people[1:]:
            await self._arrange(guest, f"/api{self.path}join/")
        for _bot in range(bots):
            await self._arrange(self.host, f"{self.path}bots/", "level=hard")
        self.log.bots = [each["name"] for each in (await self.read())["players"] if each["bot"]]

    @asynccontextmanager
    async def playing(self) -> AsyncIterator[None]:
        """Its people sit down at whatever is dealt to them, and sooner or later they keep the room."""
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(player.run()) for player in self.players]
            group.create_task(self._keep())
            yield
            for task in tasks:
                task.cancel()
        table = await self.host.insist("GET", f"/api{self.path}table/")
        self.log.group_table = json.loads(table.body)["rows"]

    async def _keep(self) -> None:
        """Just as a fault begins, with or without results to bring along."""
        while self.witness.faults_begun < self._kept_at_fault and not self.witness.finishing:
            await asyncio.sleep(0.02)
        await self._arrange(self.host, f"{self.path}keep/", "name=Fridays")

    async def read(self) -> Json:
        answer = await next(self._pollers).insist("GET", f"/api{self.path}")
        if answer.status != 200:
            raise StackError(f"{self.path} turned one of its people away, with status {answer.status}.")
        self.latest = dict(json.loads(answer.body))
        self.log.saw(self.latest)
        for match in self.live_tables:
            self.witness.tables[match].in_a_room = True
        return self.latest

    async def watch(self, *, until: Callable[[], object]) -> None:
        while await self.read() and not until():
            await asyncio.sleep(POLL_SECONDS)

    async def ask_for_the_deal(self) -> None:
        for person in self.people:
            await person.ask("POST", f"{self.path}ready/", f"terms={self.latest['terms']}")

    def note_the_wait(self, *, began: float) -> float:
        """Each outage puts a deal off, so only time without a fault counts."""
        waited = time.monotonic() - max(began, self.witness.calm_since)
        self.log.longest_wait = max(self.log.longest_wait, waited)
        return waited

    async def download_records(self, person: Client, matches: Iterable[int]) -> None:
        for match in set(matches) - self.log.records.keys():
            self.log.records[match] = (await person.insist("GET", f"/matches/{match}/record.json")).body

    async def _arrange(self, person: Client, path: str, body: str = "") -> None:
        if (answer := await person.insist("POST", path, body)).status >= 400:
            raise StackError(f"{path} refused {body!r}, with status {answer.status}.")


class RoomPlayer(Player):
    # Quick, so that series and tournaments end within a drill.
    THINK_SECONDS = (0, 0.3)

    def __init__(self, room: Room, client: Client, chance: Random) -> None:
        super().__init__(client=client, witness=room.witness, chance=chance)
        self._room = room
        self.played: set[int] = set()
        self.is_seated = False

    async def run(self) -> None:
        while True:
            is_called = any(self.client.name in names for names in self._room.live_tables.values())
            if is_called and (match := await self._own_match()):
                self._witness.tables[match].in_a_room = True
                self.is_seated = True
                await self._play(match)
                self.played.add(match)
                self.is_seated = False
            else:
                await asyncio.sleep(0.1)

    def _thinks_for(self) -> float:
        return 0 if self._room.hurried else self._chance.uniform(*self.THINK_SECONDS)
