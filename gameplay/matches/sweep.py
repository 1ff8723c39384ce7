"""Does whatever is due in any match. Sweeps may overlap: a step commits only once."""

from django.db.models import Q

from accounts.common import clock
from gameplay.matches import store, uptime
from gameplay.matches.commit import DATABASE_TROUBLE, commit
from gameplay.matches.progress import Order
from gameplay.models import Match

BATCH = 50
# For this long after an outage, matches that are not due yet are looked at too, to set their clocks back.
RECOVERY_MS = 5000


def sweep() -> None:
    try:
        _sweep()
    except DATABASE_TROUBLE:
        # Players could not move either, so this is an outage however short it turns out to be.
        uptime.interrupt("clock")
        raise


def _sweep() -> None:
    # The pulse vouches for the database as well, so it follows a query.
    due = _live(Q(due_at__lte=clock.now_ms()))
    uptime.pulse("clock")
    site, now = uptime.current(), clock.now_ms()
    if site.down:
        return
    if now - site.since < RECOVERY_MS:
        due |= _live(Q(stepped_at__lt=site.since) | Q(stepped_at__gt=now + uptime.JUMP_MS))
    for match_id, version in due.items():
        if (kept := store.kept(match_id)) and kept.version != version:
            store.forget(match_id)
    match_ids = list(due)
    for start in range(0, len(match_ids), BATCH):
        if start:
            uptime.pulse("clock")
        commit([Order(match_id, clock.now_ms()) for match_id in match_ids[start : start + BATCH]])


def _live(condition: Q) -> dict[int, int]:
    matches = Match.objects.filter(condition, due_at__isnull=False).order_by("due_at")
    return dict(matches.values_list("pk", "version"))
