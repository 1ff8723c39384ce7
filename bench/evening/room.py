"""A page's share of its room, with what static/js/rooms.js does when the room's signal changes."""

import re

from bench.evening.page import Page

REPORT_SECONDS = 10

_SIGNAL = re.compile(r'<div id="room-signal"[^>]*>\s*<i([^>]*)>')
_FIELD = re.compile(r'data-([\w-]+)(?:="([^"]*)")?')
_TERMS = re.compile(r'name="terms"\s+value="(\d+)"')


def shows_a_room(page: Page) -> bool:
    return bool(_SIGNAL.search(page.html))


class RoomView:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._signal: dict[str, str] = {}
        self._terms = ""
        self._read(page.html)
        self.path = f"/rooms/{self._signal['code']}/"
        self.is_between_rounds = "data-between-hands" in page.html
        self._is_the_rooms_own_page = page.path == self.path
        page.on_room_message = self._follow
        page.start(page.ping_every(REPORT_SECONDS))

    @property
    def table(self) -> str:
        return self._signal.get("table", "")

    @property
    def is_running(self) -> bool:
        return "more-to-come" in self._signal

    @property
    def has_ended(self) -> bool:
        return "podium" in self._signal

    async def order(self, route: str, body: str = "") -> bool:
        return await self._page.press(f"{self.path}{route}/", body)

    async def agree(self, route: str) -> bool:
        return await self.order(route, f"terms={self._terms}")

    def _read(self, html: str) -> None:
        if signal := _SIGNAL.search(html):
            self._signal = dict(_FIELD.findall(signal[1]))
        if terms := _TERMS.search(html):
            self._terms = terms[1]

    def _follow(self, html: str) -> None:
        page, table, was_running = self._page, self.table, self.is_running
        self._read(html)
        if self.table:
            if self.table not in (table, page.path):
                page.leave_for(self.table)
        elif not self.is_running:
            if self.is_between_rounds:
                page.refresh()
            elif self.has_ended and was_running and self._is_the_rooms_own_page:
                page.leave_for(self._signal["podium"])
