"""Brings the announcement, and the news of maintenance, to pages that are open."""

import json
from weakref import WeakSet

from channels.db import database_sync_to_async

from accounts.club import site
from accounts.club.models import Club
from core import memory
from core.background import in_portions
from core.sockets import GuardedSocket

audience: WeakSet[GuardedSocket] = memory.hold(WeakSet())

_told = memory.Slot[Club]()


async def follow() -> None:
    """A web process's chore."""
    before, _told.value = _told.value or Club(), await database_sync_to_async(site.refresh)()
    if (message := _message(_told.value)) != _message(before):
        async for sockets in in_portions(list(audience)):
            for socket in sockets:
                await socket.send(message)


async def catch_up(socket: GuardedSocket, *, page_made_ms: int) -> None:
    """For a page that was made before a change, or by a process that had not yet heard of it."""
    club = _told.value
    if club and club.changed_at and club.changed_at.timestamp() + site.STALE_SECONDS > page_made_ms / 1000:
        await socket.send(_message(club))


def _message(club: Club) -> str:
    return json.dumps({"event": "announcement", "text": club.announcement, "maintenance": club.maintenance})
