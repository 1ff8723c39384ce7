"""A room that plays one tournament after another."""

import asyncio
import time
from collections.abc import Mapping
from random import Random
from typing import NamedTuple

from bench.drill.another_tab import glance
from bench.drill.client import RETRY_SECONDS
from bench.drill.room import POLL_SECONDS, Room
from bench.drill.room_checks import STALL_SECONDS
from bench.drill.witness import Contest
from deploy.stack import Site

# Outages come faster than the 15 s by which each puts a deal off, so without lulls few rounds are dealt.
FAULTS_BEFORE_A_LULL = 8


class TournamentPlan(NamedTuple):
    contest: Contest
    settings: Mapping[str, object]
    people: int
    bots: int
    # In its first round, so that the faults meet a table that has to play again.
    voids_a_table: bool = True
    # Even if that takes until well after the last fault.
    plays_one_to_the_end: bool = True

    def gather(self, room: Room, site: Site, chance: Random) -> "TournamentRoom":
        return TournamentRoom(self, room, site)


class TournamentRoom:
    def __init__(self, plan: TournamentPlan, room: Room, site: Site) -> None:
        self._plan, self._room, self._witness, self._site = plan, room, room.witness, site
        self._has_begun = False
        self._waits_since_fault: int | None = None
        self.players = room.players
        room.log.contest = plan.contest

    @property
    def is_set(self) -> bool:
        return self._has_stalled or (
            self._has_begun and len(self._faults_in_this_wait) < FAULTS_BEFORE_A_LULL
        )

    async def run(self) -> None:
        room = self._room
        await room.open({**self._plan.settings, **self._plan.contest._asdict()}, bots=self._plan.bots)
        async with room.playing():
            await self._await_the_deal()
            if self._plan.voids_a_table:
                await self._void_the_hosts_table()
            # So that even a few faults meet the wait for a second round.
            self._has_begun = room.hurried = True
            while self._plays_on:
                await room.watch(until=lambda: not (self._is_dealt and self._plays_on))
                room.hurried = False
                if self._plays_on:
                    await self._await_the_deal()
            await self._finish()
        await self._collect_the_results()

    @property
    def _is_running(self) -> bool:
        tournament = self._room.latest["tournament"]
        return bool(tournament and not tournament["winners"])

    @property
    def _is_dealt(self) -> bool:
        """A table that the room still shows as live, after its players have seen it end, is a wait too."""
        return any(self._witness.tables[match].result is None for match in self._room.live_tables)

    @property
    def _has_stalled(self) -> bool:
        return self._room.log.longest_wait > STALL_SECONDS

    @property
    def _plays_on(self) -> bool:
        has_a_winner = any(shown[-1]["winners"] for shown in self._room.log.tournaments.values())
        owes_one = self._plan.plays_one_to_the_end and not (has_a_winner or self._has_stalled)
        return owes_one or not self._witness.finishing

    @property
    def _faults_in_this_wait(self) -> range:
        first = self._waits_since_fault
        return range(0) if first is None else range(first, self._witness.faults_begun)

    async def _await_the_deal(self) -> None:
        room, began = self._room, time.monotonic()
        self._waits_since_fault = self._witness.faults_over
        while await room.read() and not self._is_dealt:
            room.note_the_wait(began=began)
            if not self._plays_on and (self._has_stalled or not self._is_running):
                break
            if not self._is_running:
                await room.ask_for_the_deal()
            await asyncio.sleep(POLL_SECONDS)
        room.log.faults_before_deals.update(self._faults_in_this_wait)
        self._waits_since_fault = None

    async def _void_the_hosts_table(self) -> None:
        room = self._room
        match = next(match for match, names in room.live_tables.items() if room.host.name in names)
        table = self._witness.tables[match]
        table.voided_by_the_drill = await asyncio.to_thread(
            self._site.call, "bench.drill.voiding.void", match
        )
        if table.voided_by_the_drill:
            # The embedded site's sockets hear late of another process's work, which is no fault's doing.
            await self._see_the_result(match)

    async def _finish(self) -> None:
        """The host cuts the round short and waits for one more deal, to show that there can be one."""
        room = self._room
        for match in room.live_tables:
            await room.host.insist("POST", f"{room.path}tables/{match}/end/")
        await room.watch(until=lambda: not self._is_dealt)
        await self._await_the_deal()
        if self._is_running:
            room.log.was_stopped = True
            await room.host.insist("POST", f"{room.path}end-tournament/")
        await room.watch(until=lambda: not (self._is_running or room.anyone_is_seated))

    async def _collect_the_results(self) -> None:
        room = self._room
        for tournament, accounts in room.log.tournaments.items():
            matches = {table["match"] for shown in accounts for table in shown["tables"]}
            for match in matches:
                await self._see_the_result(match)
            await room.download_records(room.host, matches)
            answer = await room.host.insist("GET", f"/tournaments/{tournament}/standings.csv")
            room.log.spreadsheets[tournament] = answer.body

    async def _see_the_result(self, match: int) -> None:
        """Nobody has yet, if only bots sat there or it ended before its players came."""
        while self._witness.tables[match].result is None:
            if state := await glance(self._room.host, match):
                self._witness.saw(match, state, greeting=True)
            else:
                await asyncio.sleep(RETRY_SECONDS)
