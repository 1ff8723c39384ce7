"""Several tournaments at once, each with chat, watchers and a shared screen, beside quick matches."""

import asyncio
import random
from typing import Any

from bench.evening.guests import Guest
from bench.evening.person import Habits, Person
from bench.evening.room import RoomView
from bench.evening.tally import Tally
from bench.evening.tournament import Tournament, TournamentEvening
from bench.evening.web import Web
from bench.load import percentiles

WATCHERS = 16
# Each person in a room says something about this often, and a watcher looks for a table to watch.
CHAT_SECONDS, WANDER_SECONDS = 60, 20


class Watcher(Guest):
    def _way_in(self) -> str:
        return f"{self.first_path}watch/"

    async def _prepare(self, room: RoomView) -> None: ...


class ManyTournaments(TournamentEvening):
    async def _hold(self) -> dict[str, Any]:
        plan, site = self._plan, self._site
        # They are members, since one address may make only so many guests.
        heads = plan.at_once * (1 + plan.people + WATCHERS) + plan.quick
        sessions = iter(site.enrol([f"player{number}" for number in range(heads)]))
        quick_tally = Tally()
        quick = [Person(Web(site.port, next(sessions)), quick_tally, Habits()) for _ in range(plan.quick)]
        tournaments = [Tournament(site, plan, self._tally, sessions) for _ in range(plan.at_once)]
        self._around: list[Person] = []
        async with asyncio.TaskGroup() as self._group:
            beside = [self._group.create_task(self._come(person)) for person in quick]
            await asyncio.gather(*map(self._play, tournaments))
            for task in beside:
                task.cancel()
        deals, everyone = self._deals(), [*quick, *self._around]
        figures = [each.figures(deals) for each in tournaments]
        return {
            "turned_away": (self._tally.over_a_limit + quick_tally.over_a_limit).total(),
            "told_to_wait": sum(each.was_told_to_wait for each in everyone),
            "tournaments": [{k: v for k, v in each.items() if k != "tables_open_after"} for each in figures],
            "never_opened": sum(one["never_opened"] for each in figures for one in each["tables_open_after"]),
            "quick_move_ms": percentiles(quick_tally.figures["move_ms"]),
            "quick_page_ms": percentiles(quick_tally.figures["page_ms"]),
            "quick_mishaps": dict(quick_tally.counts + quick_tally.over_a_limit),
        }

    async def _play(self, tournament: Tournament) -> None:
        playing = asyncio.create_task(tournament.play())
        link = await tournament.host.link
        watchers = [
            Watcher(tournament.new_browser(), self._tally, tournament.habits, name="Watcher", link=link)
            for _ in range(WATCHERS)
        ]
        work = [
            *map(self._come, watchers),
            *(_wander(each, tournament) for each in watchers),
            _chat(link, tournament, watchers),
        ]
        tasks = [self._group.create_task(each) for each in work]
        await playing
        for task in tasks:
            task.cancel()
        self._around += [tournament.host, *tournament.guests, *watchers]

    async def _come(self, person: Person) -> None:
        await asyncio.sleep(random.uniform(0, self._plan.arrive))
        await person.run()


async def _wander(watcher: Watcher, tournament: Tournament) -> None:
    while True:
        await asyncio.sleep(random.expovariate(1 / WANDER_SECONDS))
        tables = [each.page.path for each in tournament.guests if each.page and each.seat]
        if tables and watcher.page and not watcher.seat:
            watcher.page.leave_for(random.choice(tables))


async def _chat(link: str, tournament: Tournament, watchers: list[Watcher]) -> None:
    while True:
        await asyncio.sleep(random.expovariate((len(tournament.guests) + len(watchers)) / CHAT_SECONDS))
        page = random.choice([*tournament.guests, *watchers]).page
        if page and 'id="room-say"' in page.html:
            page.start(page.press(f"{link}say/", "text=Good+luck+everyone"))
