"""Threads that outlast their request, so that a page need not start one and open the database again."""

import asyncio
from contextvars import Context, copy_context
from typing import Any

from asgiref.sync import ThreadSensitiveContext

from config.traffic.proxies import Application, Scope


class PageThreads:
    """There are as many as there have been requests at once, which the page queue limits."""

    def __init__(self, application: Application) -> None:
        self._application = application
        self._idle: list[Context] = []

    async def __call__(self, scope: Scope, receive: Any, send: Any) -> None:
        thread = self._idle.pop() if self._idle else await asyncio.create_task(_new(), context=Context())
        request = asyncio.create_task(self._application(scope, receive, send), context=thread.copy())
        try:
            await request
        finally:
            self._idle.append(thread)


async def _new() -> Context:
    # Django gives a request a thread of its own, unless it finds itself in one of these already.
    await ThreadSensitiveContext().__aenter__()  # type: ignore[no-untyped-call]
    return copy_context()
