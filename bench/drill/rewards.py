"""Runs inside the site, after the drill: every tally counted again from the stored steps."""

import time
from collections import Counter, defaultdict
from datetime import date
from typing import Any

from economy.models import Kind, Tally, Transfer
from economy.rewards import missions
from gameplay.deeds import counting
from gameplay.models import Match

PATIENCE_SECONDS = 10


def read() -> dict[str, Any]:
    give_up_at = time.monotonic() + PATIENCE_SECONDS
    while Match.objects.filter(deeds_at__isnull=False).exists() and time.monotonic() < give_up_at:
        time.sleep(0.2)
    recounted = defaultdict[tuple[int, str], Counter[str]](Counter)
    for match in Match.objects.filter(status=Match.Status.OVER):
        day = counting.mission_day(match)
        for user_id, deeds in counting.by_user(match).items():
            for period in (Tally.ALL_TIME, str(day)) if day else (Tally.ALL_TIME,):
                recounted[user_id, period] += deeds
    stored = {(tally.user_id, tally.period): tally.deeds for tally in Tally.objects.all()}
    return {
        "miscounted": [each for each in {*stored, *recounted} if stored.get(each) != recounted.get(each)],
        "missions_done": [
            user_id
            for (user_id, period), deeds in recounted.items()
            if period != Tally.ALL_TIME
            for mission in missions.of_day(date.fromisoformat(period))
            if mission.progress(deeds).reached
        ],
        "buyers": list(
            Transfer.objects.filter(kind=Kind.PURCHASE).values_list("wallet", "wallet__user__username")
        ),
    }
