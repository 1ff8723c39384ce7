"""Work that runs on the server's loop beside the sockets."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Sequence
from contextvars import Context
from typing import Any, NoReturn, TypeVar

logger = logging.getLogger(__name__)

Item = TypeVar("Item")
PORTION = 200
PAUSE_SECONDS = 0.1

# The loop holds its tasks only weakly.
_running: set[asyncio.Task[Any]] = set()


def spawn(work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
    # A fresh context: the caller's may tie database calls to the thread of a request that has ended.
    task = asyncio.get_running_loop().create_task(work, context=Context())
    _running.add(task)
    task.add_done_callback(_running.discard)
    return task


async def in_portions(items: Sequence[Item]) -> AsyncIterator[Sequence[Item]]:
    """For a chore over every socket. Done in one go, it would hold up the moves of a full site."""
    for start in range(0, len(items), PORTION):
        if start:
            await asyncio.sleep(PAUSE_SECONDS)
        yield items[start : start + PORTION]


async def repeat(work: Callable[[], Awaitable[None]], *, seconds: float) -> NoReturn:
    while True:
        try:
            await work()
        except Exception as error:
            logger.warning("%s failed and will run again: %r", work.__qualname__, error)
        await asyncio.sleep(seconds)
