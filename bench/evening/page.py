"""An open page. Its sockets, polls and refreshes are read from its own HTML.

What a page's scripts do cannot be read there, and is written out below. tests/browser/test_evening.py holds
it to Chromium. Styles, scripts and pictures are not fetched: a returning player's browser has them.
"""

import asyncio
import json
import random
import re
import time
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import partial
from html import unescape
from typing import Any, NamedTuple
from urllib.parse import quote

from bench.evening.link import IN_BACKGROUND, PING, Link, Timing
from bench.evening.tally import Tally, kind_of
from bench.evening.web import TROUBLE, Answer, Web

CATCH_UP_SECONDS = 3
QUEUE_PING_SECONDS, PINGS_A_POLL = 1, 3
QUEUE_STAY = "/play/stay/"
ROOM_LABEL = "<!-- room -->"

_REFRESH = re.compile(r'hx-(get|post)="([^"]+)"[^>]*?hx-trigger="([^"]+)"')
_SHOWN = re.compile(r'name="shown"\s+value="([^"]*)"')


class Refresh(NamedTuple):
    method: str
    path: str
    triggers: list[str]


class Page:
    def __init__(self, web: Web, path: str, html: str, tally: Tally) -> None:
        self.path, self.html = path, html
        self.leaving_for: asyncio.Future[str] = asyncio.get_running_loop().create_future()
        self.on_message: Callable[[str], None] = lambda _html: None
        self.on_room_message: Callable[[str], None] = lambda _html: None
        self.on_news: Callable[[dict[str, Any]], None] = lambda _news: None
        self.unheeded: set[str] = set()
        self.has_posted = self._closed = False
        self._web, self._tally = web, tally
        self._tasks: set[asyncio.Task[object]] = set()
        self._refreshes = [
            Refresh(method.upper(), unescape(address), [each.strip() for each in triggers.split(",")])
            for method, address, triggers in _REFRESH.findall(html)
        ]
        self._shown, self._unheard, self._polling = "", 0, False
        self._note_shown(html)
        feeds = self._attributes("data-feed")
        timing = IN_BACKGROUND if "data-in-background" in html and len(feeds) == 1 else Timing()
        self.links = [self._open(_with(path, feeds), timing) for path in self._attributes("ws-connect")]
        if self.is_the_queue:
            self.start(self._stay())

    @property
    def is_the_queue(self) -> bool:
        return any(each.path == QUEUE_STAY for each in self._refreshes)

    def start(self, work: Coroutine[Any, Any, object]) -> asyncio.Task[object]:
        """It is cancelled when the page closes."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    def leave_for(self, path: str) -> None:
        if not self.leaving_for.done():
            self.leaving_for.set_result(path)

    async def leave_once_linked(self, path: str) -> None:
        await self.links[0].until_it_answers()
        self.leave_for(path)

    async def ping_every(self, seconds: float) -> None:
        while True:
            await asyncio.sleep(seconds)
            await self.links[0].send(PING)

    async def press(self, path: str, body: str = "") -> bool:
        """A button that posts by htmx. Says whether the site obeyed."""
        answer = await self._fetch("POST", path, body)
        if not (obeyed := answer is not None and answer.status == 204):
            self._tally.counts[f"not obeyed: {kind_of('POST', path)}"] += 1
        return obeyed

    def close(self) -> None:
        self._closed = True
        for task in self._tasks:
            task.cancel()

    def _attributes(self, name: str) -> list[str]:
        return [unescape(value) for value in re.findall(f' {name}="([^"]+)"', self.html)]

    def _open(self, path: str, timing: Timing) -> Link:
        def up(was_down: bool) -> None:
            if was_down:
                self.start(self._catch_up())

        def down(why: str) -> None:
            self._tally.counts[f"sockets: {why}"] += 1

        self._tally.asked("SOCKET", path)
        link = Link(
            self._web,
            path,
            timing,
            on_up=up,
            on_message=self._hear,
            on_down=down,
            on_refusal=partial(self._tally.answered, "SOCKET", path),
        )
        self.start(link.run())
        return link

    async def _catch_up(self) -> None:
        await asyncio.sleep(random.uniform(0, CATCH_UP_SECONDS))
        self._fire("reconnected")

    def _hear(self, text: str) -> None:
        if self._closed:
            return
        if text.startswith(ROOM_LABEL):
            self.on_room_message(text)
            return
        if not text.startswith("{"):
            self._unheard = 0
            self._note_shown(text)
            self.on_message(text)
            return
        news = json.loads(text)
        self.on_news(news)
        if self.is_the_queue and "url" in news:
            self.close()
            self.leave_for(news["url"])
        elif "event" in news:
            self._fire(news["event"])

    def _note_shown(self, html: str) -> None:
        if shown := _SHOWN.search(html):
            self._shown = unescape(shown[1])

    async def _stay(self) -> None:
        while True:
            await asyncio.sleep(QUEUE_PING_SECONDS)
            await self.links[0].send(PING)
            self._unheard += 1
            if self._unheard % PINGS_A_POLL == 0:
                self._fire("poll")

    def _fire(self, event: str) -> None:
        if self.has_posted or event in self.unheeded:
            return
        for refresh in self._refreshes:
            if any(each == event or each.split()[0] == f"uno:{event}" for each in refresh.triggers):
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
            answer = await self._web.ask(method, path, body, by_htmx=True)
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


def _with(path: str, feeds: list[str]) -> str:
    return f"{path}{'&' if '?' in path else '?'}{'&'.join(feeds)}" if feeds else path
