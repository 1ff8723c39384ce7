"""Keeps work that is asked for again and again from filling the process."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass

from core import memory
from core.background import spawn


class Paced:
    """Does `work` at once, and then rests. All that is asked during the work or the rest is done as one."""

    def __init__(self, work: Callable[[], Awaitable[None]], *, rest_seconds: float = 0) -> None:
        self._work, self._rest_seconds = work, rest_seconds
        self._asked = self._running = False

    def ask(self) -> None:
        self._asked = True
        if not self._running:
            self._running = True
            spawn(self._run())

    async def _run(self) -> None:
        try:
            while self._asked:
                self._asked = False
                await self._work()
                await asyncio.sleep(self._rest_seconds)
        finally:
            self._running = False


@dataclass
class Spending:
    # Of CPU. Whoever has the turn fills it in.
    seconds: float = 0


class Budget:
    """A share of one core, for any number of users. They take turns, in the order of their asking."""

    def __init__(self, share: float) -> None:
        self._share = share
        self._line = memory.Slot[asyncio.Lock]()

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[Spending]:
        line = self._line.value = self._line.value or asyncio.Lock()
        await line.acquire()
        turn = Spending()
        try:
            yield turn
        finally:
            asyncio.get_running_loop().call_later(turn.seconds / self._share - turn.seconds, line.release)
