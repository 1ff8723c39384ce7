"""One member's evening."""

import asyncio
import random
import time
from typing import NamedTuple

from bench.evening.page import Page
from bench.evening.seat import Seat
from bench.evening.tally import Tally
from bench.evening.web import TROUBLE, Answer, Web

RELOAD_SECONDS = 3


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
            if self.begins_on:
                page = self.page = Page(self._web, *self.begins_on, self._tally)
            else:
                page = await self._visit("GET", self.first_path)
            while onward := await self._stay_on(page):
                page = await self._visit(*onward)
        finally:
            if self.page:
                self.page.close()
            self.page = self.seat = None
            self._web.close()

    async def _stay_on(self, page: Page) -> tuple[str, ...] | None:
        """Returns the request with which they leave it."""
        if " data-live" in page.html:
            self.seat = Seat(page, self._tally, self._habits.think)
            self.matches += 1
            return "GET", await page.leaving_for
        self.seat = None
        if page.is_the_queue:
            page.on_message = self._read_the_queue
            self._read_the_queue(page.html)
            return "GET", await page.leaving_for
        is_a_result = page.path.startswith("/matches/")
        await asyncio.sleep(random.uniform(*(self._habits.read if is_a_result else self._habits.look)))
        page.has_posted = True
        return None if self.tired else ("POST", "/play/", f"mode={self._habits.mode}")

    def _read_the_queue(self, html: str) -> None:
        self.was_told_to_wait |= "Every table is taken" in html

    def _time_the_page(self, _html: str, began: float) -> None:
        self._tally.time("page_ms", began)

    async def _visit(self, method: str, path: str, body: str = "") -> Page:
        """The page before stays open until the answer comes."""
        while True:
            began = time.monotonic()
            try:
                answer, path = await self._follow(method, path, body)
            except TROUBLE:
                self._tally.counts["pages that failed"] += 1
                await asyncio.sleep(RELOAD_SECONDS)
                continue
            before, self.page = self.page, None
            if before:
                before.close()
            if answer.status == 200:
                self._time_the_page(answer.text, began)
                self.page = Page(self._web, path, answer.text, self._tally)
                return self.page
            seconds, _, onward = answer.headers.get("refresh", "").partition("; url=")
            self.was_told_to_wait |= bool(seconds)
            self._tally.counts["busy pages" if seconds else f"pages with status {answer.status}"] += 1
            method, path, body = "GET", onward or path, ""
            await asyncio.sleep(float(seconds or RELOAD_SECONDS))
            if self.tired and path == "/":
                raise asyncio.CancelledError

    async def _follow(self, method: str, path: str, body: str) -> tuple[Answer, str]:
        self._tally.asked(method, path)
        answer = await self._web.ask(method, path, body)
        self._tally.answered(method, path, answer.status)
        if "location" in answer.headers:
            return await self._follow("GET", answer.headers["location"], "")
        return answer, path
