"""A browser's document and its one socket, as static/js/socket.js keeps them."""

import asyncio
import json
import random
import re
from collections.abc import Coroutine
from functools import partial
from html import unescape
from typing import Any, Protocol
from urllib.parse import parse_qsl, urlencode

from bench.evening.link import IN_BACKGROUND, PING, WATCHED, Link
from bench.evening.tally import Tally
from bench.evening.web import Web

CATCH_UP_SECONDS = 3


class Reader(Protocol):
    """The screen that is shown."""

    html: str

    def hear(self, html: str) -> None: ...
    def tell(self, news: dict[str, Any]) -> None: ...


def attributes(html: str, name: str) -> list[str]:
    return [unescape(value) for value in re.findall(rf'\s{name}="([^"]+)"', html)]


class Tasks:
    """Work that ends with its owner."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[object]] = set()

    def start(self, work: Coroutine[Any, Any, object]) -> asyncio.Task[object]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    def close(self) -> None:
        for task in self._tasks:
            task.cancel()


class Document(Tasks):
    def __init__(self, web: Web, html: str, tally: Tally) -> None:
        super().__init__()
        self.web, self.tally = web, tally
        # A visitor's document has none, and each of their pages is loaded whole.
        self.key = "".join(attributes(html, "data-document"))
        self._edition = "".join(attributes(html, "data-edition")[:1])
        # A shared screen has no user, and so an address of its own.
        self._own_address = "".join(attributes(html, "data-socket"))
        self.link: Link | None = None
        self._feeds: dict[str, str] = {}
        self._is_watched = False
        # The screen that is shown, the last that the site was told of, and the last that it answered.
        self._shown = self._asked = self._followed = 0
        # While its reader is between two screens, news waits for the next.
        self._held_back: list[dict[str, Any]] | None = None

    def depart(self) -> None:
        self._held_back = self._held_back or []

    def show(self, screen: Reader) -> None:
        self._screen, was_watched = screen, self._is_watched
        named = attributes(screen.html, "data-feed")
        self._feeds = dict(pair for feed in reversed(named) for pair in parse_qsl(feed, True))
        self._is_watched = bool(named or self._own_address)
        self._shown += was_watched or self._is_watched
        if self.link:
            self.start(self._ask_for_feeds())
        elif self.key or self._own_address:
            self._open()
        held_back, self._held_back = self._held_back or [], None
        for news in held_back:
            self._tell(news)

    async def send(self, text: str) -> None:
        if self.link:
            await self.link.send(text)

    def _open(self) -> None:
        self.link = Link(
            self.web,
            address=self._address,
            pace=lambda: WATCHED if self._is_watched else IN_BACKGROUND,
            on_opened=self._ask_for_feeds,
            on_back=lambda: self.start(self._catch_up()),
            on_message=self._hear,
            on_down=lambda why: self.tally.counts.update([f"sockets: {why}"]),
            on_refusal=partial(self.tally.answered, "SOCKET", "/ws/"),
        )
        self.start(self.link.run())

    def _address(self, failures: int) -> str:
        self._asked = self._followed = self._shown
        drawn_at = "".join(attributes(self._screen.html, "data-drawn-at"))
        near = {"near": self._feeds["match"]} if "match" in self._feeds and not failures else {}
        lasting = {} if self._own_address else {"news": drawn_at, "deal": drawn_at}
        query = near | {"edition": self._edition} | lasting | self._feeds
        address = f"{self._own_address or '/ws/site/'}?{urlencode(query)}"
        self.tally.asked("SOCKET", address)
        return address

    async def _ask_for_feeds(self) -> None:
        if self._asked != self._shown and self.link and self.link.can_send:
            self._asked = self._shown
            self.tally.followed(self._feeds)
            await self.link.ask(json.dumps({"do": "follow", "screen": self._shown, "feeds": self._feeds}))

    async def _catch_up(self) -> None:
        await asyncio.sleep(random.uniform(0, CATCH_UP_SECONDS))
        self._tell({"event": "reconnected"})

    def _hear(self, text: str) -> None:
        if not text.startswith("{"):
            if self._followed == self._shown:
                self._screen.hear(text)
        elif (news := json.loads(text)).get("event") != "following":
            self._tell(news)
        else:
            self._followed = news["screen"]
            if self._is_watched:
                self.start(self.send(PING))

    def _tell(self, news: dict[str, Any]) -> None:
        if self._held_back is None:
            self._screen.tell(news)
        else:
            self._held_back.append(news)
