"""A room that plays one series after another, and takes breaks at random moments."""

import asyncio
import time
from collections.abc import Callable, Mapping
from random import Random
from typing import NamedTuple

from bench.drill.breaks import Breaks
from bench.drill.room import POLL_SECONDS, Room
from bench.drill.room_checks import STALL_SECONDS
from bench.drill.series_checks import TARGET
from deploy.stack import Site

PLAY_SECONDS, BREAK_SECONDS = (2, 10), (0.2, 2)


class SeriesPlan(NamedTuple):
    settings: Mapping[str, object]
    people: int = 2
    bots: int = 0
    # Where its first break falls, which the first fault then meets.
    first_break_between_hands: bool = False
    # If not, it leaves each deal but a series' first to the site's timer.
    asks_for_hands: bool = True

    def gather(self, room: Room, site: Site, chance: Random) -> "SeriesRoom":
        return SeriesRoom(self, room, chance)


class SeriesRoom:
    def __init__(self, plan: SeriesPlan, room: Room, chance: Random) -> None:
        self._plan, self._room, self._witness, self._chance = plan, room, room.witness, chance
        self._breaks = Breaks(self._room, chance)
        self.players = self._room.players

    @property
    def is_set(self) -> bool:
        return bool(self._room.log.pauses)

    async def run(self) -> None:
        await self._room.open({**self._plan.settings, "target": TARGET}, bots=self._plan.bots)
        async with self._room.playing():
            await self._reach_the_first_break()
            while not self._witness.finishing:
                await self._play_a_while()
            await self._finish()
        for player in self.players:
            await self._room.download_records(player.client, player.played)

    @property
    def _is_running(self) -> bool:
        series = self._room.latest["series"]
        return bool(series and not series["winners"])

    async def _reach_the_first_break(self) -> None:
        room = self._room
        while not (self.is_set or self._witness.finishing):
            await self._await_the_deal()
            room.hurried = self._plan.first_break_between_hands
            await self._play(
                until=lambda: not room.match or (not room.hurried and self._is_under_way(room.match))
            )
            room.hurried = False
            await self._take_a_break(through_a_fault=True)

    def _is_under_way(self, match: int) -> bool:
        table = self._witness.tables[match]
        return len(table.versions) > 1 and any(each < time.monotonic() for each in table.origins.values())

    async def _play_a_while(self) -> None:
        await self._await_the_deal()
        end = time.monotonic() + self._chance.uniform(*PLAY_SECONDS)
        await self._play(
            until=lambda: self._witness.finishing or not self._room.match or time.monotonic() > end
        )
        if not self._witness.finishing and (self._room.match or self._chance.random() < 0.5):
            await self._take_a_break(through_a_fault=self._chance.random() < 0.5)

    async def _take_a_break(self, *, through_a_fault: bool) -> None:
        if not (self._is_running and (pause := await self._breaks.begin())):
            return
        witness, end = self._witness, time.monotonic() + self._chance.uniform(*BREAK_SECONDS)
        faults = pause.faults_before + 1 if through_a_fault else 0
        await self._room.watch(
            until=lambda: witness.finishing or (time.monotonic() > end and witness.faults_over >= faults)
        )
        await self._breaks.end(pause)

    async def _await_the_deal(self) -> None:
        room, began = self._room, time.monotonic()
        was_running = self._is_running
        while not (await room.read())["match"]:
            if self._witness.finishing and was_running and not self._is_running:
                return
            if room.note_the_wait(began=began) > STALL_SECONDS and self._witness.finishing:
                return
            await self._breaks.mend()
            if self._plan.asks_for_hands or not self._is_running:
                await room.ask_for_the_deal()
            await asyncio.sleep(POLL_SECONDS)

    async def _play(self, *, until: Callable[[], object]) -> None:
        while await self._room.read() and not until():
            await self._breaks.mend()
            await asyncio.sleep(POLL_SECONDS)

    async def _finish(self) -> None:
        """A series that is between hands plays one more, to show that it can."""
        room = self._room
        if self._is_running:
            await self._await_the_deal()
            room.log.was_stopped = True
            await room.host.insist("POST", f"{room.path}end-series/")
        await self._play(until=lambda: not (self._is_running or room.anyone_is_seated))
