"""One member's evening. They go from screen to screen as static/js/screens.js does."""

import asyncio
import random
import time
from typing import NamedTuple

from bench.evening import forms
from bench.evening.document import Document
from bench.evening.page import Page, Trip
from bench.evening.seat import Seat
from bench.evening.tally import Tally
from bench.evening.web import TROUBLE, Answer, Web

RETRY_SECONDS, RELOAD_SECONDS = 1.5, 3


class Habits(NamedTuple):
    """Each time is drawn evenly from its range, in seconds."""

    mode: str = "classic"
    look: tuple[float, float] = (1, 3)
    think: tuple[float, float] = (1, 4)
    read: tuple[float, float] = (4, 12)


class Person:
    def __init__(self, web: Web, tally: Tally, habits: Habits) -> None:
        self._web, self._tally, self._habits = web, tally, habits
        # The path and the HTML of a page that they have open from the start.
        self.begins_on: tuple[str, str] | None = None
        self.first_path = "/"
        self.page: Page | None = None
        self.seat: Seat | None = None
        self.matches = 0
        # Such a person finishes the match that they are in, and then goes home.
        self.tired = False
        self.was_told_to_wait = False

    async def run(self) -> None:
        try:
            page = self._show(*self.begins_on) if self.begins_on else await self._visit(Trip(self.first_path))
            while self._stay_on(page):
                page = await self._visit(await page.leaving_for)
        finally:
            self._close_the_document()
            self.seat = None
            self._web.close()

    def _stay_on(self, page: Page) -> bool:
        """Starts what they do there. False if they go home instead."""
        self.seat = None
        if is_a_table(page.html):
            self.seat = Seat(page, self._tally, self._habits.think)
            self.matches += 1
        elif page.is_the_queue:
            page.on_message = self._read_the_queue
            self._read_the_queue(page.html)
        elif self.tired:
            return False
        else:
            page.start(self._play_again(page))
        return True

    async def _play_again(self, page: Page) -> None:
        is_a_result = page.path.startswith("/matches/")
        await asyncio.sleep(random.uniform(*(self._habits.read if is_a_result else self._habits.look)))
        if self.tired:
            page.leave_for("/")
        elif form := forms.submitted(page.html, "/play/", mode=self._habits.mode):
            page.leave_for("/play/", form)
        else:
            self._tally.counts["found no way to play"] += 1
            page.leave_for("/")

    def _read_the_queue(self, html: str) -> None:
        self.was_told_to_wait |= "Every table is taken" in html

    def _time_the_page(self, _html: str, began: float) -> None:
        self._tally.time("page_ms", began)

    async def _visit(self, trip: Trip) -> Page:
        """The screen before stays until the answer comes."""
        while True:
            began, key = time.monotonic(), self.page.document.key if self.page and not trip.whole else ""
            headers = {"X-Document": key} if key else {}
            if trip.over_table:
                headers["X-Over-Table"] = "1"
            try:
                answer, path = await self._follow(trip, headers)
            except TROUBLE:
                self._tally.counts["pages that failed"] += 1
                await asyncio.sleep(RETRY_SECONDS if key else RELOAD_SECONDS)
                continue
            if key and _is_a_document(answer.text):
                trip = Trip(path, whole=True)
            elif answer.status == 200:
                self._time_the_page(answer.text, began)
                return self._show(path, answer.text)
            else:
                trip = await self._come_back(answer, path)

    async def _come_back(self, answer: Answer, path: str) -> Trip:
        self._close_the_document()
        seconds, _, onward = answer.headers.get("refresh", "").partition("; url=")
        self.was_told_to_wait |= bool(seconds)
        self._tally.counts["busy pages" if seconds else f"pages with status {answer.status}"] += 1
        await asyncio.sleep(float(seconds or RELOAD_SECONDS))
        if self.tired and (onward or path) == "/":
            raise asyncio.CancelledError
        return Trip(onward or path)

    def _show(self, path: str, html: str) -> Page:
        if self.page and not _is_a_document(html):
            self.page.close()
            self.page = Page(self.page.document, path, html)
        else:
            self._close_the_document()
            self.page = Page(Document(self._web, html, self._tally), path, html)
        return self.page

    def _close_the_document(self) -> None:
        if self.page:
            self.page.close()
            self.page.document.close()
        self.page = None

    async def _follow(self, trip: Trip, headers: dict[str, str]) -> tuple[Answer, str]:
        method = "GET" if trip.form is None else "POST"
        self._tally.asked(method, trip.path, headers)
        answer = await self._web.ask(method, trip.path, trip.form or "", headers=headers)
        self._tally.answered(method, trip.path, answer.status)
        if "location" in answer.headers:
            return await self._follow(Trip(answer.headers["location"]), headers)
        return answer, trip.path


def is_a_table(html: str) -> bool:
    return " data-live" in html


def _is_a_document(html: str) -> bool:
    return "<!doctype" in html[:200].lower()
