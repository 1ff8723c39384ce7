"""Takes commands from the sockets. Those that arrive during one commit share the next."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor

from django.db import connection

from core.background import spawn
from core.database import DATABASE_TROUBLE
from gameplay.matches.commit import NOT_SAVED, OrderReceipt, arrived, commit
from gameplay.matches.orders import Order

logger = logging.getLogger(__name__)

LARGEST_BATCH = 100

# A thread of its own, which keeps its connection: Django's shared one may be busy with anything.
committer = ThreadPoolExecutor(max_workers=1, thread_name_prefix="commit")

_waiting: list[tuple[Order, asyncio.Future[OrderReceipt]]] = []


async def submit(order: Order) -> OrderReceipt:
    """Returns once the order is committed or refused."""
    receipt: asyncio.Future[OrderReceipt] = asyncio.get_running_loop().create_future()
    _waiting.append((order, receipt))
    arrived[order.match_id] += 1
    if len(_waiting) == 1:
        spawn(_drain())
    return await receipt


async def _drain() -> None:
    loop = asyncio.get_running_loop()
    while batch := _waiting[:LARGEST_BATCH]:
        try:
            receipts = await loop.run_in_executor(committer, _commit, [order for order, _ in batch])
        except Exception as error:
            logger.error("%d moves were not saved: %r", len(batch), error)
            receipts = [NOT_SAVED] * len(batch)
        finally:
            del _waiting[: len(batch)]
            for order, _ in batch:
                arrived[order.match_id] -= 1
                if not arrived[order.match_id]:
                    del arrived[order.match_id]
        for (_, future), receipt in zip(batch, receipts, strict=True):
            if not future.cancelled():
                future.set_result(receipt)


def _commit(orders: list[Order]) -> list[OrderReceipt]:
    try:
        return commit(orders)
    except DATABASE_TROUBLE:
        if connection.connection is not None and connection.is_usable():
            raise
    # The kept connection died with a restart of the database. A decision cannot be applied twice.
    connection.close()
    return commit(orders)
