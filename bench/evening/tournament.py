"""One tournament on one site, from the landing page to the podium, and how soon its tables opened."""

import asyncio
import gc
import json
import time
from collections import defaultdict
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
TARGET_SECONDS = 2
# With no new table for so long, it is stuck: a match lasts four minutes, and the next comes 15 s later.
STUCK_SECONDS = 330
LONGEST_SECONDS = 3600

# This runs inside the site.
DEALS = """
import json
from rooms.models.programmes import Table
for table in Table.objects.order_by("match_id"):
    path, at = table.match.get_absolute_url(), table.match.dealt_at.timestamp()
    print(json.dumps([table.round, table.number, path, at, len(table.entrants)]))
"""


class TournamentPlan(NamedTuple):
    """`bench/run evening --help` explains each."""

    tournament: str = FORMATS[0]
    people: int = MOST_GUESTS
    arrive: int = 30
    think_ms: int = 4000


class Deal(NamedTuple):
    round: int
    table: int
    path: str
    at: float
    seats: int


class TournamentEvening:
    def __init__(self, site: Site, plan: TournamentPlan) -> None:
        self._site, self._plan, self._tally = site, plan, Tally()
        self._habits = Habits(think=(plan.think_ms / 4000, plan.think_ms / 1000))
        self._guests: list[Guest] = []
        self._everyone: list[Guest | Screen] = []
        self._running: list[asyncio.Task[None]] = []

    async def run(self) -> dict[str, Any]:
        # The generator's own collections would show up as the site's latency.
        gc.disable()
        began, own_cpu, site_cpu = time.monotonic(), time.process_time(), self._site_cpu()
        self._running.append(asyncio.create_task(self._gather()))
        try:
            await self._wait_for_the_podium()
        finally:
            for task in self._running:
                task.cancel()
            gc.enable()
        took, tally = time.monotonic() - began, self._tally
        own_cpu, site_cpu = time.process_time() - own_cpu, self._site_cpu() - site_cpu
        stored = await asyncio.to_thread(self._site.python, DEALS)
        deals = [Deal(*json.loads(line)) for line in stored.splitlines()]
        rounds = [self._openings(name, dealt) for name, dealt in by_round(deals).items()]
        return {
            "tournament": self._plan.tournament,
            "people": len(self._guests),
            "seconds": round(took),
            "missed_the_podium": sum(not each.saw_the_podium for each in self._everyone),
            "refused_by_a_limit": dict(tally.over_a_limit),
            "turns_lost": int(await asyncio.to_thread(self._site.python, TIME_OUTS)),
            "tables_open_after": rounds,
            f"all_open_within_{TARGET_SECONDS}_s": bool(rounds) and all(map(_is_on_target, rounds)),
            **{name: percentiles(values) for name, values in sorted(tally.figures.items())},
            "requests": dict(tally.requests.most_common()),
            "mishaps": dict(tally.counts),
            "site_cores_busy": round(site_cpu / took, 2),
            "generator_cores_busy": round(own_cpu / took, 2),
        }

    async def _gather(self) -> None:
        plan, tally, habits = self._plan, self._tally, self._habits
        host = Host(self._new_browser(), tally, habits, format=plan.tournament)
        self._let_in(host)
        link = await host.link
        self._let_in(Screen(self._new_browser(), tally, link=link))
        for number in range(plan.people):
            self._guests.append(Guest(self._new_browser(), tally, habits, name=f"Guest{number}", link=link))
            self._let_in(self._guests[-1])
            await asyncio.sleep(plan.arrive / plan.people)
        for guest in self._guests:
            await guest.is_ready.wait()
        host.may_start.set()

    def _new_browser(self) -> Web:
        return Web(self._site.port, "")

    def _let_in(self, person: Guest | Screen) -> None:
        self._everyone.append(person)
        self._running.append(asyncio.create_task(person.run()))

    async def _wait_for_the_podium(self) -> None:
        began = moved_on_at = time.monotonic()
        progress = 0
        while not (self._everyone and all(each.saw_the_podium for each in self._everyone)):
            await asyncio.sleep(0.25)
            for task in self._running:
                if task.done():
                    task.result()
            before, progress = progress, sum(1 + len(each.seats) for each in self._guests)
            now = time.monotonic()
            moved_on_at = now if progress > before else moved_on_at
            if now - moved_on_at > STUCK_SECONDS or now - began > self._plan.arrive + LONGEST_SECONDS:
                return

    def _openings(self, name: str, deals: list[Deal]) -> dict[str, Any]:
        """Timed from the first of these deals, so the dealing of the others counts."""
        waits = [
            seat.first_state_at - deals[0].at
            for deal in deals
            for guest in self._guests
            if (seat := guest.seats.get(deal.path)) and seat.first_state_at
        ]
        return {
            "round": name,
            "tables": len(deals),
            "never_opened": sum(deal.seats for deal in deals) - len(waits),
            "median_s": round(median(waits), 2) if waits else None,
            "worst_s": round(max(waits), 2) if waits else None,
        }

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


def _is_on_target(openings: dict[str, Any]) -> bool:
    return not openings["never_opened"] and openings["worst_s"] <= TARGET_SECONDS
