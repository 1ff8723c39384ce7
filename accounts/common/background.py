"""Work that runs on the server's loop beside the sockets."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, NoReturn

logger = logging.getLogger(__name__)

# The loop holds its tasks only weakly.
_running: set[asyncio.Task[Any]] = set()


def spawn(work: Coroutine[Any, Any, Any]) -> None:
    task = asyncio.get_running_loop().create_task(work)
    _running.add(task)
    task.add_done_callback(_running.discard)


async def repeat(work: Callable[[], Awaitable[None]], *, seconds: float) -> NoReturn:
    while True:
        try:
            await work()
        except Exception as error:
            logger.warning("%s failed and will run again: %r", work.__qualname__, error)
        await asyncio.sleep(seconds)
