"""Those who come to a tournament: its players, its host and its shared screen."""

import asyncio
import random
from collections.abc import Awaitable, Callable
from typing import Any

from bench.evening.page import Page, Trip
from bench.evening.person import RELOAD_SECONDS, Habits, Person, is_a_table
from bench.evening.room import RoomView, shows_a_room
from bench.evening.seat import Seat
from bench.evening.tally import Tally
from bench.evening.web import Web

SCREEN_PING_SECONDS = 5
# Each is told by the first of these that it has.
KINDS_OF_PAGE = {" data-live": "table", 'id="verdict"': "result", 'id="door"': "door", 'id="room"': "room"}


class Guest(Person):
    """They open the link, give a name and get ready. From then on the room's pages lead them."""

    def __init__(self, web: Web, tally: Tally, habits: Habits, *, name: str, link: str) -> None:
        super().__init__(web, tally, habits)
        self._name, self.first_path = name, link
        self.is_ready = asyncio.Event()
        self.saw_the_podium = False
        # By the path of its match.
        self.seats: dict[str, Seat] = {}

    def _stay_on(self, page: Page) -> bool:
        self.seat = None
        if shows_a_room(page):
            self._be_in(RoomView(page), page)
        elif page.path == self.first_path:
            page.start(self._go_in(page))
        self.saw_the_podium |= 'class="podium' in page.html
        return True

    async def _go_in(self, page: Page) -> None:
        await self._look()
        page.leave_for(self._way_in(), f"name={self._name}", whole=True)

    def _way_in(self) -> str:
        return f"{self.first_path}join/"

    def _be_in(self, room: RoomView, page: Page) -> None:
        if is_a_table(page.html):
            self.seat = Seat(page, self._tally, self._habits.think)
            self.seats.setdefault(page.path, self.seat)
        elif room.table:
            # No signal will come for a table that was dealt before the page was made.
            self._tally.counts["had to tap for the table"] += 1
            page.start(self._tap_for_the_table(room, page))
        elif not (room.is_running or room.has_ended):
            page.start(self._prepare(room))

    async def _prepare(self, room: RoomView) -> None:
        await self._insist(lambda: room.agree("ready"))
        self.is_ready.set()

    async def _tap_for_the_table(self, room: RoomView, page: Page) -> None:
        await self._look()
        if room.table:
            page.leave_for(room.table)

    async def _insist(self, press: Callable[[], Awaitable[bool]]) -> None:
        await self._look()
        while not await press():
            await asyncio.sleep(RELOAD_SECONDS)

    async def _look(self) -> None:
        await asyncio.sleep(random.uniform(*self._habits.look))

    def _time_the_page(self, html: str, began: float) -> None:
        super()._time_the_page(html, began)
        if kind := next((kind for mark, kind in KINDS_OF_PAGE.items() if mark in html), None):
            self._tally.time(f"page_ms_{kind}", began)


class Host(Guest):
    """They open the room from the landing page, leave every seat to the guests, and watch from the room."""

    def __init__(self, web: Web, tally: Tally, habits: Habits, *, format: str) -> None:
        super().__init__(web, tally, habits, name="Host", link="/")
        self._format = format
        self.link: asyncio.Future[str] = asyncio.get_running_loop().create_future()
        self.may_start = asyncio.Event()

    def _way_in(self) -> str:
        return "/rooms/new/"

    async def _prepare(self, room: RoomView) -> None:
        await self._insist(lambda: room.order("settings", f"setting=format&value={self._format}"))
        await self._insist(lambda: room.order("watch"))
        self.link.set_result(room.path)
        await self.may_start.wait()
        await self._insist(lambda: room.agree("start"))


class Screen(Person):
    """What static/js/screen/main.js asks of the site."""

    def __init__(self, web: Web, tally: Tally, *, link: str) -> None:
        super().__init__(web, tally, Habits())
        self._link, self.first_path = link, f"{link}tv/"
        self.saw_the_podium = False

    def _stay_on(self, page: Page) -> bool:
        page.on_news = self._watch
        page.start(page.ping_every(SCREEN_PING_SECONDS))
        page.start(self._follow(Trip(f"{self._link}qr.png"), {}))
        return True

    def _watch(self, news: dict[str, Any]) -> None:
        self.saw_the_podium |= 'class="podium' in (news.get("html") or "")
