"""Lets page requests in one after another, so that a crowd of them cannot starve the live tables.

Django gives each request a thread. A hundred threads leave the sockets' loop a hundredth of the interpreter.
"""

import asyncio
from typing import Any

from django.conf import settings

from config.server.proxies import Application, Scope

# A request that takes longer is waiting for something, such as its password's hash, and loses its turn.
TURN_SECONDS = 0.1


class PageQueue:
    def __init__(self, application: Application) -> None:
        self._application = application
        self._turn = asyncio.Lock()

    async def __call__(self, scope: Scope, receive: Any, send: Any) -> None:
        if scope["path"].startswith((settings.STATIC_URL, "/healthz")):
            await self._application(scope, receive, send)
            return
        async with asyncio.TaskGroup() as group, self._turn:
            request = group.create_task(self._application(scope, receive, send))
            await asyncio.wait([request], timeout=TURN_SECONDS)
