"""One evening on one site: lets the people in, does to the site what was asked, and reports."""

import asyncio
import gc
import time
from contextlib import closing, suppress
from typing import Any, NamedTuple

from bench.evening.person import Habits, Person
from bench.evening.tally import Tally
from bench.evening.web import TROUBLE, Web
from bench.load import MEGABYTE, percentiles, web_pids
from bench.traffic import usage
from deploy.stack import Site

RUSH_SECONDS = 10
SURGE_SECONDS = 30
GIVE_UP_SECONDS = 60
NORMAL_PAGE_SECONDS = 0.5
STEP_SECONDS = 20
# People are held while the p99 of each is under this.
HELD_MS = {"move_ms": 100, "page_ms": 500}

# These run inside the site.
ENROL = """
from django.db import transaction
from deploy.stack.members import enrol
print(*transaction.atomic(enrol)([f"player{number}" for number in range(%d)]))
"""
DEAL = """
from django.db import transaction
from accounts.models import User
from gameplay.matches import dealing
dealing.ARRIVAL_WAIT_MS = 3_600_000
people, tables = [dealing.Entrant(user) for user in User.objects.order_by("pk")], %d
with transaction.atomic():
    print(*(dealing.deal(mode="classic", entrants=people[4 * n : 4 * n + 4]).pk for n in range(tables)))
"""
TIME_OUTS = """
from gameplay.models import Step
print(Step.objects.filter(seat=None, events__icontains="timed_out").count())
"""


class Plan(NamedTuple):
    """`bench/run evening --help` explains each."""

    people: int = 1000
    tables: int = 0
    arrive: int = 160
    seconds: int = 60
    rush: bool = False
    restart: bool = False
    surge: int = 0
    ramp: bool = False
    think_ms: int = 4000


class Evening:
    def __init__(self, site: Site, plan: Plan) -> None:
        plan = plan._replace(people=4 * plan.tables or plan.people)
        self._site, self._plan, self._tally = site, plan, Tally()
        sessions = site.python(ENROL % (plan.people + plan.surge)).split()
        habits = Habits(think=(plan.think_ms / 4000, plan.think_ms / 1000))
        self._people = [Person(Web(site.port, each), self._tally, habits) for each in sessions]
        self._first_session = sessions[0]
        self._running: dict[Person, asyncio.Task[None]] = {}
        self._memory = 0

    async def run(self) -> dict[str, Any]:
        # The generator's own collections would show up as the site's latency.
        gc.disable()
        if self._plan.tables:
            await self._deal()
        seconds = RUSH_SECONDS if self._plan.rush else self._plan.arrive
        arriving = asyncio.create_task(self._let_in(self._people[: self._plan.people], seconds))
        report = await (self._ramp(arriving) if self._plan.ramp else self._measure(arriving))
        for task in (arriving, *self._running.values()):
            if task.done() and not task.cancelled():
                task.result()
            task.cancel()
        gc.enable()
        return report

    async def _measure(self, arriving: asyncio.Task[None]) -> dict[str, Any]:
        plan, report = self._plan, {}
        if not plan.rush:
            await arriving
            self._tally.start_afresh()
        if plan.restart:
            lost_before = await self._turns_lost()
            report = await self._restart() | {"turns_lost_before_restart": lost_before}
            # The other figures are of the time after it.
            self._tally.figures.clear()
        began, own_cpu, site_cpu = time.monotonic(), time.process_time(), self._site_cpu()
        watching, dealt = asyncio.create_task(self._watch_memory()), self._dealt()
        if plan.surge:
            report = await self._surge(self._people[plan.people :])
        await asyncio.sleep(began + plan.seconds - time.monotonic())
        watching.cancel()
        took, site_cpu, loops = time.monotonic() - began, self._site_cpu() - site_cpu, self._dealt() - dealt
        return (report | self._figures(took)) | {
            "loops": loops,
            "site_cpu_ms_a_loop": round(1000 * site_cpu / loops, 1) if loops else None,
            # Two runs' loops can be compared as far as these agree.
            "moves_a_loop": round(len(self._tally.figures["move_ms"]) / loops, 1) if loops else None,
            "site_cores_busy": round(site_cpu / took, 2),
            "generator_cores_busy": round((time.process_time() - own_cpu) / took, 2),
            # Counted while they are still playing.
            "turns_lost": await self._turns_lost(),
        }

    async def _ramp(self, arriving: asyncio.Task[None]) -> dict[str, Any]:
        """Measures in steps while people keep coming, until the site has failed two steps in a row."""
        steps: list[dict[str, Any]] = []
        while not arriving.done() and [step["held"] for step in steps[-2:]] != [False, False]:
            self._tally.start_afresh()
            for person in self._people:
                person.was_told_to_wait = False
            own_cpu, site_cpu = time.process_time(), self._site_cpu()
            await asyncio.sleep(STEP_SECONDS)
            p99 = {name: percentiles(self._tally.figures[name]).get("p99", 0) for name in HELD_MS}
            waiting = sum(each.was_told_to_wait for each in self._people)
            steps.append(
                {
                    "people": len(self._running),
                    "held": not waiting and all(p99[name] < most for name, most in HELD_MS.items()),
                    **{f"p99_{name}": value for name, value in p99.items()},
                    "told_to_wait": waiting,
                    "site_cores": round((self._site_cpu() - site_cpu) / STEP_SECONDS, 2),
                    "generator_cores": round((time.process_time() - own_cpu) / STEP_SECONDS, 2),
                }
            )
        held = max((step["people"] for step in steps if step["held"]), default=0)
        return {"people_held": held, "steps": steps}

    def _dealt(self) -> int:
        return sum(each.matches for each in self._people)

    async def _deal(self) -> None:
        """They all get a copy of one table's page: loading each would take longer than a match."""
        paths = [f"/matches/{match}/" for match in self._site.python(DEAL % self._plan.tables).split()]
        with closing(Web(self._site.port, self._first_session)) as web:
            html = (await web.ask("GET", paths[0])).text
        for number, path in enumerate(paths):
            for person in self._people[4 * number : 4 * number + 4]:
                person.begins_on = path, html.replace(_feed_of(paths[0]), _feed_of(path))

    async def _let_in(self, people: list[Person], seconds: float) -> None:
        began = time.monotonic()
        for number, person in enumerate(people):
            await asyncio.sleep(began + seconds * number / len(people) - time.monotonic())
            self._running[person] = asyncio.create_task(person.run())

    async def _restart(self) -> dict[str, Any]:
        seats = [(each, each.seat) for each in self._people if each.seat and each.seat.is_playing]
        tables = {person.page.path for person, _seat in seats if person.page}
        began = time.monotonic()
        for web in self._site.role("web"):
            await asyncio.to_thread(web.stop)
        stopped = time.monotonic()
        await asyncio.gather(*(asyncio.to_thread(web.start) for web in self._site.role("web")))
        listening, away = time.monotonic(), seats
        while away and time.monotonic() - began < GIVE_UP_SECONDS:
            await asyncio.sleep(0.1)
            away = [(person, seat) for person, seat in away if seat.is_playing and seat.heard_at < stopped]
        return {
            "tables_at_restart": len(tables),
            "stopped_after_s": round(stopped - began, 1),
            "listening_after_s": round(listening - began, 1),
            "all_back_after_s": None if away else round(time.monotonic() - began, 1),
            "not_back": len(away),
        }

    async def _surge(self, people: list[Person]) -> dict[str, Any]:
        """Afterwards, those of them who have no table go home."""
        await self._let_in(people, RUSH_SECONDS)
        await asyncio.sleep(SURGE_SECONDS - RUSH_SECONDS)
        for person in people:
            person.tired = True
            if not (person.seat or (person.page and person.page.leaving_for.done())):
                self._running[person].cancel()
        began, visitor = time.monotonic(), Web(self._site.port, "")
        while time.monotonic() - began < GIVE_UP_SECONDS:
            with suppress(*TROUBLE):
                if (await asyncio.wait_for(visitor.ask("GET", "/"), NORMAL_PAGE_SECONDS)).status == 200:
                    break
            await asyncio.sleep(0.1)
        visitor.close()
        return {"normal_after_s": round(time.monotonic() - began, 1)}

    def _figures(self, seconds: float) -> dict[str, Any]:
        tally, unseated = self._tally, [each for each in self._running if not each.matches]
        return {
            "people": len(self._running),
            "at_a_table": sum(bool(each.seat) for each in self._running),
            "never_seated": len(unseated),
            "never_seated_nor_told_to_wait": sum(not each.was_told_to_wait for each in unseated),
            "moves_per_second": round(len(tally.figures["move_ms"]) / seconds),
            **{name: percentiles(values) for name, values in sorted(tally.figures.items())},
            "requests": dict(tally.requests.most_common()),
            "mishaps": dict(tally.counts),
            "most_memory_mb": round(self._memory / MEGABYTE),
        }

    async def _turns_lost(self) -> int:
        return int(await asyncio.to_thread(self._site.python, TIME_OUTS))

    def _site_cpu(self) -> float:
        return usage.cpu_seconds([each.pid for each in self._site.processes.values()])

    async def _watch_memory(self) -> None:
        while True:
            self._memory = max(self._memory, usage.resident_bytes(web_pids(self._site)))
            await asyncio.sleep(1)


def _feed_of(table_path: str) -> str:
    return f'data-feed="match={table_path.split("/")[-2]}"'
