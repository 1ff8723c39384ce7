"""Removes what only the replay and the record of an old match need. It runs only when the operator asks."""

import time
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from django.db import transaction
from django.db.models import Count, Sum, TextField
from django.db.models.functions import Cast, Length

from core import clock
from gameplay.deeds import counting
from gameplay.matches import store
from gameplay.models import Match, Step

BATCH = 25
# The longest that a writer who waits for SQLite's lock sleeps between tries.
PAUSE_SECONDS = 0.1


class Bulk(NamedTuple):
    matches: int
    steps: int
    text_bytes: int


def prune(*, ended_before: datetime, dry_run: bool) -> Iterator[Bulk]:
    """Yields what each batch has freed, or would free. A match is pruned whole or not at all."""
    old = Match.objects.filter(ended_at__lt=ended_before, pruned_at=None).exclude(status=Match.Status.LIVE)
    # Whoever has yet to hear of a match's end may want its steps.
    old = old.filter(wrap_up_at=None).order_by("pk")
    last_id = 0
    while matches := list(old.filter(pk__gt=last_id)[:BATCH]):
        if last_id and not dry_run:
            time.sleep(PAUSE_SECONDS)
        # After an upgrade, achievements may not have been read from these steps yet.
        ready = [match for match in matches if dry_run or match.deeds_at is None or counting.count(match)]
        yield _prune_batch(ready, dry_run)
        last_id = matches[-1].pk


def _prune_batch(matches: list[Match], dry_run: bool) -> Bulk:
    steps = Step.objects.filter(match__in=matches)
    held = steps.aggregate(count=Count("version"), text=_text_length("command") + _text_length("events"))
    text_bytes = held["text"]
    for match in matches:
        slim = _without_piles(match)
        text_bytes += len(match.snapshot) - len(slim)
        match.snapshot, match.pruned_at = slim, clock.now()
    if not dry_run:
        with transaction.atomic():
            Match.objects.bulk_update(matches, ["snapshot", "pruned_at"])
            steps.delete()
    return Bulk(len(matches), held["count"], text_bytes)


def _text_length(field: str) -> Sum:
    return Sum(Length(Cast(field, TextField())), default=0)


def _without_piles(match: Match) -> str:
    """The result shows the hands and the seed, and a table that is still open shows the top card."""
    try:
        final = store.snapshot_of(match)
    except store.BrokenSnapshot:
        return match.snapshot
    return replace(final, game=replace(final.game, draw_pile=[], discards=final.game.discards[-1:])).text
