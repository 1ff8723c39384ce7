"""Listens to a client that is in line, so that work which nobody waits for any more is never done."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

Event = dict[str, Any]
Receive = Callable[[], Awaitable[Event]]


class WaitingClient:
    """Stands in for an ASGI `receive`. It stops listening at the first event that `must_be_served`."""

    def __init__(self, receive: Receive, *, must_be_served: Callable[[Event], bool]) -> None:
        self._receive = receive
        self._must_be_served = must_be_served
        self._heard: list[Event] = []

    async def leaves_before(self, work: asyncio.Future[Any], *, timeout: float | None = None) -> bool:
        listening = asyncio.create_task(self._until_gone())
        try:
            await asyncio.wait([work, listening], timeout=timeout, return_when=asyncio.FIRST_COMPLETED)
            return listening.done()
        finally:
            listening.cancel()

    async def receive(self) -> Event:
        return self._heard.pop(0) if self._heard else await self._receive()

    async def _until_gone(self) -> None:
        while len(self._heard) <= 1 and not any(map(self._must_be_served, self._heard)):
            if (event := await self._receive())["type"].endswith(".disconnect"):
                return
            self._heard.append(event)
        await asyncio.Event().wait()
