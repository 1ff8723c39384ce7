"""Takes commands from the sockets. Those that arrive during one commit share the next."""

import logging
from concurrent.futures import ThreadPoolExecutor

from django.db import connection

from core import clock, memory
from core.batches import Batches
from core.database import DATABASE_TROUBLE
from gameplay.matches.commit import NOT_SAVED, OrderReceipt, arrived, commit
from gameplay.matches.orders import Order

logger = logging.getLogger(__name__)

# A thread of its own, which keeps its connection: Django's shared one may be busy with anything.
committer = ThreadPoolExecutor(max_workers=1, thread_name_prefix="commit")
# When each order that waits was submitted, the earliest first.
_waiting: dict[object, float] = memory.hold({})


async def submit(order: Order) -> OrderReceipt:
    """Returns once the order is committed or refused."""
    arrived[order.match_id] += 1
    _waiting[place := object()] = clock.steady()
    try:
        return await _batches.ask(order)
    finally:
        _waiting.pop(place, None)
        arrived[order.match_id] -= 1
        if not arrived[order.match_id]:
            del arrived[order.match_id]


def longest_wait() -> float:
    """For how many seconds the earliest order that is not saved yet has waited."""
    now = clock.steady()
    return now - next(iter(_waiting.values()), now)


def _commit_all(orders: list[Order]) -> list[OrderReceipt]:
    try:
        return _commit(orders)
    except Exception as error:
        logger.error("%d moves were not saved: %r", len(orders), error)
        return [NOT_SAVED] * len(orders)


def _commit(orders: list[Order]) -> list[OrderReceipt]:
    try:
        return commit(orders)
    except DATABASE_TROUBLE:
        if connection.connection is not None and connection.is_usable():
            raise
    # The kept connection died with a restart of the database. A decision cannot be applied twice.
    connection.close()
    return commit(orders)


_batches = Batches(_commit_all, thread=committer)
