"""Does whatever is due in any match.

Workers take the beat's calls in turn, and one that finds another still at work takes the matches that it has
not claimed. A claim only spares work: with or without it, a step commits once.
"""

from itertools import islice
from typing import NamedTuple

from django.core.cache import cache
from django.db.models import Q

from core import clock
from gameplay.matches import store, uptime
from gameplay.matches.commit import commit
from gameplay.matches.metrics import CLOCK_LATENESS
from gameplay.matches.orders import Order
from gameplay.models import Match

BATCH = 50
# For this long after an outage, matches that are not due yet are looked at too, to set their clocks back.
RECOVERY_MS = 5000
# A worker that dies or freezes keeps its batch from the others for this long.
CLAIM_SECONDS = 1


class DueMatch(NamedTuple):
    id: int
    version: int
    stepped_at: int
    due_at: int

    @property
    def claim(self) -> str:
        """It names the revision, so it may outlast the step, and warn off a worker with an older list."""
        return f"sweeping:{self.id}:{self.version}:{self.stepped_at}"


@uptime.minding_the_database()
def sweep() -> None:
    # The pulse vouches for the database as well, so it follows a query.
    due = _live(Q(due_at__lte=clock.now_ms()))
    uptime.pulse("clock")
    site, now = uptime.current(), clock.now_ms()
    if site.down:
        return
    if now - site.since < RECOVERY_MS:
        due |= _live(Q(stepped_at__lt=site.since) | Q(stepped_at__gt=now + uptime.JUMP_MS))
    claimed = (match for match in due.values() if cache.add(match.claim, True, CLAIM_SECONDS))
    while batch := list(islice(claimed, BATCH)):
        for match in _move_on(batch):
            # What fell due in an outage was set back, which is not lateness.
            if site.since < match.due_at <= now:
                CLOCK_LATENESS.observe((clock.now_ms() - match.due_at) / 1000)
        if len(batch) == BATCH:
            uptime.pulse("clock")


def _move_on(batch: list[DueMatch]) -> list[DueMatch]:
    """Returns those that changed. The others are left to the next sweep."""
    changed: list[DueMatch] = []
    try:
        receipts = commit([Order(match.id, clock.now_ms()) for match in batch])
        changed = [match for match, receipt in zip(batch, receipts, strict=True) if receipt.changed]
    finally:
        cache.delete_many([match.claim for match in batch if match not in changed])
    return changed


def _live(condition: Q) -> dict[int, DueMatch]:
    """By id, the longest due first. Drops the kept snapshots that another process has overtaken."""
    matches = Match.objects.filter(condition, due_at__isnull=False).order_by("due_at")
    due = {}
    for match in map(DueMatch._make, matches.values_list(*DueMatch._fields)):
        if (kept := store.kept(match.id)) and kept.revision != (match.version, match.stepped_at):
            store.forget(match.id)
        due[match.id] = match
    return due
