"""A room's pauses: asking for one by the form or the socket, and looking whether it holds."""

import asyncio
import time
from random import Random

from bench.drill.another_tab import glance, in_another_tab
from bench.drill.client import RETRY_SECONDS, Client
from bench.drill.room import Room
from bench.drill.witness import Look, Pause

# An order that got no answer may yet be obeyed, by a process that was frozen. This outlasts any fault.
DOUBT_SECONDS = 20
MEND_SECONDS = 3


class Breaks:
    def __init__(self, room: Room, chance: Random) -> None:
        self._room, self._chance = room, chance
        self._stray_resume_until = self._mended_at = 0.0
        self._stray_pause = False

    async def begin(self) -> Pause | None:
        """None if there is nothing to pause, or if an earlier resume could still end it."""
        if time.monotonic() < self._stray_resume_until or not await self._order("pause"):
            return None
        pause = Pause(await self._look(), faults_before=self._room.witness.faults_begun)
        self._room.log.pauses.append(pause)
        return pause

    async def end(self, pause: Pause) -> None:
        pause.faults_met = max(0, self._room.witness.faults_over - pause.faults_before)
        pause.last = await self._look()
        await self._order("resume")

    async def mend(self) -> None:
        """Ends a pause that was obeyed after its sender had given up on it."""
        room = self._room
        may_stand = not room.match or room.witness.tables[room.match].is_paused
        if self._stray_pause and may_stand and time.monotonic() > self._mended_at + MEND_SECONDS:
            await self._order("resume")
            self._mended_at = time.monotonic()

    async def _order(self, do: str) -> bool:
        """False if it is refused."""
        person = self._chance.choice(self._room.people)
        while (obeyed := await self._try(person, do)) is None:
            if do == "pause":
                self._stray_pause = True
            else:
                self._stray_resume_until = time.monotonic() + DOUBT_SECONDS
            await asyncio.sleep(RETRY_SECONDS)
            await self._room.read()
        return obeyed

    async def _try(self, person: Client, do: str) -> bool | None:
        if (match := self._room.match) and self._chance.random() < 0.5:
            heard = await in_another_tab(
                person, match, do, until=lambda state: state["over"] or state["paused"] == (do == "pause")
            )
            if heard is None or heard.get("reason") == "not_saved" or (do == "resume" and "reason" in heard):
                return None
            return heard["type"] == "state" and not heard["over"]
        answer = await person.ask("POST", f"{self._room.path}{do}/")
        return None if answer is None else answer.status < 400

    async def _look(self) -> Look:
        """It asks afresh, since what a socket has just brought may have been long on its way."""
        room = self._room
        while match := (await room.read())["match"]:
            if state := await glance(room.host, match):
                return Look(match, state["paused"], (state["now"], state["deadline"]))
            await asyncio.sleep(RETRY_SECONDS)
        # Only the page tells of a break between two hands.
        page = await room.host.insist("GET", room.path)
        return Look(None, f"{room.path}resume/".encode() in page.body)
