"""Players and matches, day by day, and the geometry of their plot."""

from collections.abc import Sequence
from datetime import date, timedelta
from functools import partial
from itertools import count
from typing import NamedTuple

from django.db.models import Count, Q
from django.db.models.functions import TruncDate
from django.utils.timezone import get_default_timezone

from accounts.identity import avatars
from accounts.models import User
from core.cache import remembered
from economy import days
from gameplay.models import Match

DAYS = 30
REMEMBERED_SECONDS = 3600


class Day(NamedTuple):
    date: date
    players: int = 0
    matches: int = 0


class Column(NamedTuple):
    """In a box that is a unit wide for each day, and 100 high."""

    day: date
    value: int
    height: float


class BarPlot(NamedTuple):
    columns: list[Column]
    levels: tuple[int, int, int]


def last_days() -> list[Day]:
    today = days.today()
    read = partial(_between, today - timedelta(days=DAYS - 1), today)
    earlier = remembered(f"activity:{today}", read, seconds=REMEMBERED_SECONDS)
    return [*earlier, *_between(today, today + timedelta(days=1))]


def plot(values: Sequence[tuple[date, int]]) -> BarPlot:
    highest = max(value for _day, value in values)
    halves = (digit * 10**power for power in count() for digit in (1, 2, 3, 4, 5))
    half = next(each for each in halves if 2 * each >= highest)
    columns = [Column(day, value, round(50 * value / half, 1)) for day, value in values]
    return BarPlot(columns, (2 * half, half, 0))


def _between(first: date, end: date) -> list[Day]:
    # Deleting an account leaves only the picture to say that it was a bot's.
    was_a_person = Q(seats__user__kind=User.Kind.DELETED, seats__user__avatar=avatars.FOR_DELETED)
    people = Q(seats__user__kind__in=[User.Kind.MEMBER, User.Kind.GUEST]) | was_a_person
    rows = (
        Match.objects.filter(dealt_at__gte=days.start_of(first), dealt_at__lt=days.start_of(end))
        .values_list(TruncDate("dealt_at", tzinfo=get_default_timezone()))
        .annotate(
            players=Count("seats__user", distinct=True, filter=people), dealt=Count("pk", distinct=True)
        )
    )
    found = {row[0]: Day(*row) for row in rows}
    return [
        found.get(day, Day(day)) for day in (first + timedelta(days=n) for n in range((end - first).days))
    ]
