"""Does whatever is due in any match. Sweeps may overlap: a step commits only once."""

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
    match_ids = list(due)
    for start in range(0, len(match_ids), BATCH):
        if start:
            uptime.pulse("clock")
        batch = match_ids[start : start + BATCH]
        receipts = commit([Order(match_id, clock.now_ms()) for match_id in batch])
        for match_id, receipt in zip(batch, receipts, strict=True):
            # What fell due in an outage was set back, which is not lateness.
            if receipt.changed and site.since < due[match_id] <= now:
                CLOCK_LATENESS.observe((clock.now_ms() - due[match_id]) / 1000)


def _live(condition: Q) -> dict[int, int]:
    """When each of these matches is due. Drops the kept snapshots that another process has overtaken."""
    matches = Match.objects.filter(condition, due_at__isnull=False).order_by("due_at")
    due = {}
    for match_id, version, stepped_at, due_at in matches.values_list("pk", "version", "stepped_at", "due_at"):
        if (kept := store.kept(match_id)) and kept.revision != (version, stepped_at):
            store.forget(match_id)
        due[match_id] = due_at or 0
    return due
