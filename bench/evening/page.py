"""The screen that a document shows. Its feeds, polls and refreshes are read from its own HTML.

What its scripts do cannot be read there, and is written out below. tests/browser/test_evening.py holds it to
Chromium. Styles, scripts and pictures are not fetched: a returning player's browser has them.
"""

import asyncio
import re
import time
from collections.abc import Callable
from contextlib import suppress
from html import unescape
from typing import Any, NamedTuple
from urllib.parse import quote

from bench.evening.document import Document, Tasks
from bench.evening.link import PING
from bench.evening.tally import kind_of
from bench.evening.web import TROUBLE, Answer

QUEUE_PING_SECONDS, PINGS_A_POLL = 1, 3
QUEUE_STAY = "/play/stay/"
ROOM_LABEL = "<!-- room -->"

_REFRESH = re.compile(r'hx-(get|post)="([^"]+)"[^>]*?hx-trigger="([^"]+)"')
_SHOWN = re.compile(r'name="shown"\s+value="([^"]*)"')
_CAME_FROM = re.compile(r'id="on-call"[^>]*data-table="([^"]+)"')


class Trip(NamedTuple):
    """From one screen to the next."""

    path: str
    form: str | None = None
    over_table: bool = False
    # It loads a new document.
    whole: bool = False


class Refresh(NamedTuple):
    method: str
    path: str
    triggers: list[str]


class Page(Tasks):
    def __init__(self, document: Document, path: str, html: str) -> None:
        super().__init__()
        self.document, self.path, self.html = document, path, html
        self.leaving_for: asyncio.Future[Trip] = asyncio.get_running_loop().create_future()
        self.on_message: Callable[[str], None] = lambda _html: None
        self.on_room_message: Callable[[str], None] = lambda _html: None
        self.on_news: Callable[[dict[str, Any]], None] = lambda _news: None
        self._tally = document.tally
        self._refreshes = [
            Refresh(method.upper(), unescape(address), [each.strip() for each in triggers.split(",")])
            for method, address, triggers in _REFRESH.findall(html)
        ]
        self._shown, self._unheard, self._polling = "", 0, False
        self._note_shown(html)
        if self.is_the_queue:
            self.start(self._stay())
        self._fire("load")
        document.show(self)

    @property
    def is_the_queue(self) -> bool:
        return any(each.path == QUEUE_STAY for each in self._refreshes)

    @property
    def is_over_the_table(self) -> bool:
        return 'class="over-table' in self.html

    def leave_for(self, path: str, form: str | None = None, **how: bool) -> None:
        if not self.leaving_for.done():
            self.document.depart()
            self.leaving_for.set_result(Trip(path, form, **how))

    def refresh(self) -> None:
        self.leave_for(self.path, over_table=self.is_over_the_table)

    async def ping_every(self, seconds: float) -> None:
        while True:
            await asyncio.sleep(seconds)
            await self.document.send(PING)

    async def press(self, path: str, body: str = "") -> bool:
        """A button that posts by htmx. Says whether the site obeyed."""
        answer = await self._fetch("POST", path, body)
        if not (obeyed := answer is not None and answer.status == 204):
            self._tally.counts[f"not obeyed: {kind_of('POST', path)}"] += 1
        return obeyed

    def hear(self, html: str) -> None:
        self._unheard = 0
        if html.startswith(ROOM_LABEL):
            self.on_room_message(html)
        else:
            self._note_shown(html)
            self.on_message(html)

    def tell(self, news: dict[str, Any]) -> None:
        self.on_news(news)
        event, url = news.get("event", ""), news.get("url") or ""
        is_a_new_table = url.startswith("/matches/") and url not in (
            self.path,
            *_CAME_FROM.findall(self.html),
        )
        if event in ("match", "seated") and is_a_new_table:
            self.leave_for(url)
        elif event == "shut_out" or (event == "match" and url == self.path and self.is_the_queue):
            self.refresh()
        else:
            self._fire(f"uno:{event}")

    def _note_shown(self, html: str) -> None:
        if shown := _SHOWN.search(html):
            self._shown = unescape(shown[1])

    async def _stay(self) -> None:
        while True:
            await asyncio.sleep(QUEUE_PING_SECONDS)
            if self.leaving_for.done():
                return
            await self.document.send(PING)
            self._unheard += 1
            if self._unheard % PINGS_A_POLL == 0:
                self._fire("uno:poll")

    def _fire(self, event: str) -> None:
        for refresh in self._refreshes:
            if any(each.split()[0] == event for each in refresh.triggers):
                self.start(self._poll() if refresh.path == QUEUE_STAY else self._fetch("GET", refresh.path))

    async def _poll(self) -> None:
        if not self._polling:
            self._polling = True
            with suppress(TimeoutError):
                await asyncio.wait_for(self._fetch("POST", QUEUE_STAY, f"shown={quote(self._shown)}"), 4)
            self._polling = False

    async def _fetch(self, method: str, path: str, body: str = "") -> Answer | None:
        self._tally.asked(method, path)
        began = time.monotonic()
        with suppress(*TROUBLE):
            answer = await self.document.web.ask(method, path, body, headers={"HX-Request": "true"})
            self._tally.time("fragment_ms", began)
            self._tally.answered(method, path, answer.status)
            self._note_shown(answer.text)
            if onward := answer.headers.get("hx-redirect") or (
                answer.headers.get("hx-refresh") and self.path
            ):
                self.leave_for(onward)
            elif method == "GET" and "retry-after" in answer.headers:
                await asyncio.sleep(float(answer.headers["retry-after"]))
                return await self._fetch(method, path)
            return answer
        return None
