"""Hands a finished match's deeds to the economy, exactly once.

The last transaction of a match leaves a marker, `Match.deeds_at`. The tallies and any mission's gold are
written in the one that clears it. The marker is its own, so a failure here holds up no room or series.
"""

import logging
from collections import Counter
from datetime import date

from django.db import transaction

from core import clock
from economy import days
from economy.rewards import tallies
from gameplay.deeds import reading
from gameplay.matches import seats, store
from gameplay.matches.wrap_up import AT_ONCE
from gameplay.models import Match

logger = logging.getLogger(__name__)

RETRY_MS = 60_000
BATCH = 100
# After an upgrade every past match is due. They go a few at a time, behind any new one.
LATE_BATCH = 15


def sweep() -> None:
    due = Match.objects.filter(deeds_at__lte=clock.now_ms()).order_by("deeds_at", "pk")
    found = list(due.values_list("pk", "deeds_at")[:BATCH])
    new = sum(deeds_at == AT_ONCE for _pk, deeds_at in found)
    chosen = [pk for pk, _deeds_at in found[: max(new, LATE_BATCH)]]
    for match in Match.objects.filter(pk__in=chosen).order_by("deeds_at", "pk"):
        count(match)


def catch_up(match: Match) -> None:
    """For a result that is opened before the sweep has come by."""
    if match.deeds_at == AT_ONCE:
        count(match)


def count(match: Match) -> bool:
    """False if that failed, and has been put off."""
    marked = Match.objects.filter(pk=match.pk, deeds_at__isnull=False)
    try:
        deeds = by_user(match)
        with transaction.atomic():
            if marked.update(deeds_at=None) and deeds:
                tallies.add_match(match_id=match.pk, deeds=deeds, missions_of=mission_day(match))
    except Exception:
        # If it is the database that is away, this raises too, and the caller reports that instead.
        marked.update(deeds_at=clock.now_ms() + RETRY_MS)
        logger.exception(
            "A match's deeds could not be counted, and will be tried again", extra={"match": match.pk}
        )
        return False
    return True


def by_user(match: Match) -> dict[int, Counter[str]]:
    found = reading.by_seat(store.snapshot_of(match), match.steps.all())
    seated = seats.without_users([match.pk])
    return {seat.user_id: found[seat.number] for seat in seated if seat.user_id and seat.number in found}


def mission_day(match: Match) -> date | None:
    pays = match.is_public and not match.before_missions
    return days.day_of(match.ended_at) if pays and match.ended_at else None
