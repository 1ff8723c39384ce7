"""Who has their table open. It ends a clock's wait when all are there, and starts one when all are cut off.

A table's people may be in different processes, so each notes its own in the cache, and whichever completes
the set sends the order. If the cache loses a note, the wait simply runs its full length.
"""

import asyncio
import logging
from collections.abc import Callable
from math import inf

from django.core.cache import cache
from redis import RedisError

from core import clock
from core.background import spawn
from core.cache import with_cache
from gameplay.matches.progress import CUT_OFF, GATHERED, LONGEST_WAIT_MS, Order
from gameplay.matches.snapshot import Snapshot
from gameplay.matches.submit import submit

logger = logging.getLogger(__name__)

WATCH_SECONDS = 0.5
# A page pings after 4 s in which it has heard nothing.
SILENT_SECONDS = 6
AT_ONCE_MS = 3000
NOTE_SECONDS = LONGEST_WAIT_MS // 1000

_open: dict[int, set["Link"]] = {}
_closed: list["Link"] = []


class Link:
    """One socket of someone seated. A program need never ping, so only a page can be silent.

    A page counts as there from its first ping: until then it may have given up without our knowing.
    """

    def __init__(self, seat: int, snapshot: Snapshot, *, is_a_page: bool) -> None:
        self.seat, self.snapshot, self.is_a_page = seat, snapshot, is_a_page
        self.silent = is_a_page
        self.silent_at = inf
        _open.setdefault(snapshot.match_id, set()).add(self)

    async def report(self) -> None:
        if not self.silent:
            await _order_if(_note_here, self)

    def showed(self, snapshot: Snapshot) -> None:
        is_news, self.snapshot = snapshot.mark != self.snapshot.mark, snapshot
        if self.is_a_page:
            self.silent_at = clock.steady() + SILENT_SECONDS
        if is_news and snapshot.wait:
            spawn(self.report())

    def heard(self) -> None:
        if self.is_a_page:
            self.silent_at = clock.steady() + SILENT_SECONDS
        if self.silent:
            self.silent = False
            spawn(self.report())

    def close(self) -> None:
        at_table = _open[self.snapshot.match_id]
        at_table.remove(self)
        if not at_table:
            del _open[self.snapshot.match_id]
        if not (self.snapshot.over or self.silent):
            _closed.append(self)


async def watch() -> None:
    """A chore rather than part of closing, so that a server does not use up the one wait as it stops."""
    now = clock.steady()
    fallen_silent = [
        link for links in _open.values() for link in links if link.silent_at < now and not link.silent
    ]
    for link in fallen_silent:
        link.silent = True
    lost = [link for link in (*_closed, *fallen_silent) if not (link.snapshot.over or _has_another(link))]
    _closed.clear()
    await asyncio.gather(*(_order_if(_note_lost, link) for link in lost))


def _has_another(link: Link) -> bool:
    return any(each.seat == link.seat and not each.silent for each in _open.get(link.snapshot.match_id, ()))


async def _order_if(note: Callable[[Snapshot, int], Order | None], link: Link) -> None:
    try:
        order = await with_cache(note, link.snapshot, link.seat)
    except RedisError as error:
        logger.warning("A seat's link was not noted: %s", error)
        return
    if order:
        await submit(order)


def _note_here(snapshot: Snapshot, seat: int) -> Order | None:
    cache.delete(_lost_key(snapshot, seat))
    if not (wait := snapshot.wait):
        return None
    cache.set(_here_key(snapshot, seat), True, NOTE_SECONDS)
    if len(cache.get_many([_here_key(snapshot, each) for each in snapshot.people])) < len(snapshot.people):
        return None
    return Order(snapshot.match_id, clock.now_ms(), command=GATHERED, wait=wait.since)


def _note_lost(snapshot: Snapshot, seat: int) -> Order | None:
    now = clock.now_ms()
    cache.delete(_here_key(snapshot, seat))
    cache.set(_lost_key(snapshot, seat), now, NOTE_SECONDS)
    lost_at = cache.get_many([_lost_key(snapshot, each) for each in snapshot.people]).values()
    just_now = sum(now - at <= AT_ONCE_MS for at in lost_at)
    if snapshot.was_cut_off or len(lost_at) < len(snapshot.people) or just_now < 2:
        return None
    return Order(snapshot.match_id, now, command=CUT_OFF)


def _here_key(snapshot: Snapshot, seat: int) -> str:
    return f"here:{snapshot.match_id}:{snapshot.wait and snapshot.wait.since}:{seat}"


def _lost_key(snapshot: Snapshot, seat: int) -> str:
    return f"lost:{snapshot.match_id}:{seat}"
