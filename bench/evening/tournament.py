"""One tournament, from the landing page to the podium, and how soon its tables and podium came."""

import asyncio
import gc
import json
import time
from collections import defaultdict
from collections.abc import Iterable
from statistics import median
from typing import Any, NamedTuple

from bench.evening.guests import Guest, Host, Screen
from bench.evening.host import TIME_OUTS
from bench.evening.person import Habits
from bench.evening.tally import Tally
from bench.evening.web import Web
from bench.load import percentiles
from bench.traffic import usage
from deploy.stack import Site

FORMATS = ("knockout", "rounds")
FEWEST_GUESTS, MOST_GUESTS = 3, 64
LOOK_SECONDS = 0.05
# With no new table for so long, it is stuck: a match lasts four minutes, and the next comes 15 s later.
STUCK_SECONDS = 330
LONGEST_SECONDS = 3600

# This runs inside the site.
DEALS = """
import json
from django.apps import apps
for table in apps.get_model("rooms", "Table").objects.order_by("match_id"):
    path, at = table.match.get_absolute_url(), table.match.dealt_at.timestamp()
    ended_at = table.match.ended_at and table.match.ended_at.timestamp()
    print(json.dumps([table.round, table.number, path, at, len(table.entrants), ended_at]))
"""


class TournamentPlan(NamedTuple):
    """`bench/run evening --help` explains each."""

    tournament: str = FORMATS[0]
    people: int = MOST_GUESTS
    arrive: int = 30
    think_ms: int = 4000
    at_once: int = 0
    quick: int = 200


class Deal(NamedTuple):
    round: int
    table: int
    path: str
    at: float
    seats: int
    ended_at: float | None


class Tournament:
    """Its people, who are guests unless `sessions` log them in."""

    def __init__(self, site: Site, plan: TournamentPlan, tally: Tally, sessions: Iterable[str] = ()) -> None:
        self._site, self._plan, self._tally, self._sessions = site, plan, tally, iter(sessions)
        self.habits = Habits(think=(plan.think_ms / 4000, plan.think_ms / 1000))
        self.host = Host(self.new_browser(), tally, self.habits, format=plan.tournament)
        self.guests: list[Guest] = []
        self._everyone: list[Guest | Screen] = []
        self._running: list[asyncio.Task[None]] = []
        # By the system's clock, which the site shares.
        self._saw_the_podium_at: dict[Guest | Screen, float] = {}

    def new_browser(self) -> Web:
        return Web(self._site.port, next(self._sessions, ""))

    async def play(self) -> None:
        self._running.append(asyncio.create_task(self._gather()))
        try:
            await self._wait_for_the_podium()
        finally:
            for task in self._running:
                task.cancel()

    def figures(self, all_deals: list[Deal]) -> dict[str, Any]:
        deals = [deal for deal in all_deals if any(deal.path in guest.seats for guest in self.guests)]
        rounds = [self._openings(name, dealt) for name, dealt in by_round(deals).items()]
        ended_at = max((deal.ended_at or 0 for deal in deals), default=0)
        podiums = [at - ended_at for at in self._saw_the_podium_at.values()]
        return {
            "people": len(self.guests),
            "missed_the_podium": len(self._everyone) - len(podiums),
            "last_table_opens_s": max((each["worst_s"] or 0 for each in rounds), default=None),
            "median_podium_s": round(median(podiums), 2) if podiums else None,
            "last_podium_s": round(max(podiums), 2) if podiums else None,
            "tables_open_after": rounds,
        }

    async def _gather(self) -> None:
        plan, tally = self._plan, self._tally
        self._let_in(self.host)
        link = await self.host.link
        self._let_in(Screen(Web(self._site.port, ""), tally, link=link))
        for number in range(plan.people):
            self.guests.append(
                Guest(self.new_browser(), tally, self.habits, name=f"Guest{number}", link=link)
            )
            self._let_in(self.guests[-1])
            await asyncio.sleep(plan.arrive / plan.people)
        for guest in self.guests:
            await guest.is_ready.wait()
        self.host.may_start.set()

    def _let_in(self, person: Guest | Screen) -> None:
        self._everyone.append(person)
        self._running.append(asyncio.create_task(person.run()))

    async def _wait_for_the_podium(self) -> None:
        began = moved_on_at = time.monotonic()
        progress = 0
        while not 0 < len(self._everyone) == len(self._saw_the_podium_at):
            await asyncio.sleep(LOOK_SECONDS)
            for task in self._running:
                if task.done():
                    task.result()
            for person in self._everyone:
                if person.saw_the_podium:
                    self._saw_the_podium_at.setdefault(person, time.time())
            before, progress = progress, sum(1 + len(each.seats) for each in self.guests)
            now = time.monotonic()
            moved_on_at = now if progress > before else moved_on_at
            if now - moved_on_at > STUCK_SECONDS or now - began > self._plan.arrive + LONGEST_SECONDS:
                return

    def _openings(self, name: str, deals: list[Deal]) -> dict[str, Any]:
        """Timed from the first of these deals, so the dealing of the others counts."""
        waits = [
            seat.first_state_at - deals[0].at
            for deal in deals
            for guest in self.guests
            if (seat := guest.seats.get(deal.path)) and seat.first_state_at
        ]
        return {
            "round": name,
            "tables": len(deals),
            "never_opened": sum(deal.seats for deal in deals) - len(waits),
            "median_s": round(median(waits), 2) if waits else None,
            "worst_s": round(max(waits), 2) if waits else None,
        }


class TournamentEvening:
    def __init__(self, site: Site, plan: TournamentPlan) -> None:
        self._site, self._plan, self._tally = site, plan, Tally()

    async def run(self) -> dict[str, Any]:
        # The generator's own collections would show up as the site's latency.
        gc.disable()
        began, own_cpu, site_cpu = time.monotonic(), time.process_time(), self._site_cpu()
        try:
            report = await self._hold()
        finally:
            gc.enable()
        took, tally = time.monotonic() - began, self._tally
        return report | {
            "seconds": round(took),
            "refused_by_a_limit": dict(tally.over_a_limit),
            **{name: percentiles(values) for name, values in sorted(tally.figures.items())},
            "requests": dict(tally.requests.most_common()),
            "mishaps": dict(tally.counts),
            "site_cores_busy": round((self._site_cpu() - site_cpu) / took, 2),
            "generator_cores_busy": round((time.process_time() - own_cpu) / took, 2),
            "turns_lost": int(self._site.python(TIME_OUTS)),
        }

    async def _hold(self) -> dict[str, Any]:
        tournament = Tournament(self._site, self._plan, self._tally)
        await tournament.play()
        return tournament.figures(self._deals())

    def _deals(self) -> list[Deal]:
        return [Deal(*json.loads(line)) for line in self._site.python(DEALS).splitlines()]

    def _site_cpu(self) -> float:
        return usage.cpu_seconds([each.pid for each in self._site.processes.values()])


def by_round(deals: list[Deal]) -> dict[str, list[Deal]]:
    """A table that plays again is dealt later than its round, so it stands alone."""
    rounds: defaultdict[str, list[Deal]] = defaultdict(list)
    for number, deal in enumerate(deals):
        earlier = sum((each.round, each.table) == (deal.round, deal.table) for each in deals[:number])
        name = f"{deal.round}, table {deal.table}, hand {earlier + 1}" if earlier else str(deal.round)
        rounds[name].append(deal)
    return rounds
