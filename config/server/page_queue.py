"""Starts page requests one after another, so that a crowd of them cannot starve the live tables.

Django gives each request a thread. A hundred threads leave the sockets' loop a hundredth of the interpreter.
"""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from django.conf import settings
from django.http.cookie import parse_cookie

from config.server.fair_turns import FairTurns
from config.server.proxies import Application, Scope

Receive = Callable[[], Awaitable[dict[str, Any]]]

# A request that takes longer is waiting for something, such as its password's hash, and loses its turn.
TURN_SECONDS = 0.1
PAGES_A_CLIENT = 4


class PageQueue:
    def __init__(self, application: Application) -> None:
        self._application = application
        self._pages = FairTurns(most_for_one=PAGES_A_CLIENT)
        # A line of its own, so that a busy site is not taken for a dead one.
        self._health = FairTurns(most_for_one=1)

    async def __call__(self, scope: Scope, receive: Any, send: Any) -> None:
        if scope["path"].startswith(settings.STATIC_URL):
            await self._application(scope, receive, send)
            return
        line, client = (self._health, "") if scope["path"] == "/healthz" else (self._pages, _client_of(scope))
        with line.join(client) as turn:
            if not turn.done():
                waiting = _Waiting(receive)
                if await waiting.gives_up_before(turn):
                    return
                receive = waiting.receive
            async with asyncio.TaskGroup() as group:
                request = group.create_task(self._application(scope, receive, send))
                await asyncio.wait([request], timeout=TURN_SECONDS)
                line.pass_on(turn)


class _Waiting:
    """Listens to a client that is in line, so that a page which nobody waits for any more is never made."""

    def __init__(self, receive: Receive) -> None:
        self._receive = receive
        self._heard: list[dict[str, Any]] = []

    async def gives_up_before(self, turn: asyncio.Future[None]) -> bool:
        listening = asyncio.create_task(self._until_gone())
        try:
            await asyncio.wait([turn, listening], return_when=asyncio.FIRST_COMPLETED)
            return listening.done()
        finally:
            listening.cancel()

    async def receive(self) -> dict[str, Any]:
        return self._heard.pop() if self._heard else await self._receive()

    async def _until_gone(self) -> None:
        while (event := await self._receive())["type"] != "http.disconnect":
            self._heard.append(event)
            if event.get("more_body"):
                # A long body is left for Django to read, and to limit.
                await asyncio.Event().wait()


def _client_of(scope: Scope) -> str:
    """A log-in if there is one, since a whole class can share an address."""
    headers = dict(scope["headers"])
    cookies = parse_cookie(headers.get(b"cookie", b"").decode("latin-1"))
    return str(
        cookies.get(settings.SESSION_COOKIE_NAME)
        or headers.get(b"authorization")
        or cookies.get(settings.CSRF_COOKIE_NAME)
        or (scope.get("client") or [""])[0]
    )
