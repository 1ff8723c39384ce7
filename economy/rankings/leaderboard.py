"""Reads the standings: the rankings, and one player's rating."""

from bisect import bisect_left
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date
from typing import Literal

from django.db.models import OuterRef, QuerySet

from accounts.models import User
from economy import days
from economy.models import Result, Standing

Measure = Literal["rating", "gold", "wins"]

LISTED = 25
SHOWN = ("rating", "gold", "wins", "matches", "rated_matches", "user__username", "user__avatar")
CHARTED_RATINGS = 100


@dataclass(frozen=True, slots=True)
class RankingRow:
    rank: int
    value: int
    standing: Standing


@dataclass(frozen=True, slots=True)
class Ranking:
    top: list[RankingRow]
    # None for a visitor, and for someone with no counted match in the period.
    own: RankingRow | None

    @property
    def own_below_top(self) -> list[RankingRow]:
        return [self.own] if self.own and self.own not in self.top else []


def ranking(*, by: Measure, this_week: bool, viewer_id: int | None, among: Collection[int] | None) -> Ranking:
    """The best of everyone, or of the users `among`. Equal values share a rank: 1, 2, 2, 4."""
    standings = Standing.objects.filter(period=days.week_of(days.today()) if this_week else Standing.ALL_TIME)
    standings = standings.select_related("user").only(*SHOWN)
    if among is not None:
        return _among_a_few(standings, by, viewer_id, among)
    top: list[RankingRow] = []
    for place, standing in enumerate(standings.order_by(f"-{by}", "user")[:LISTED], start=1):
        value = getattr(standing, by)
        top.append(RankingRow(top[-1].rank if top and top[-1].value == value else place, value, standing))

    own = _row_of(viewer_id, top)
    if viewer_id and not own and (mine := standings.filter(user=viewer_id).first()):
        value = getattr(mine, by)
        own = RankingRow(standings.filter(**{f"{by}__gt": value}).count() + 1, value, mine)
    return Ranking(top, own)


def career(user: User) -> Standing | None:
    return Standing.objects.filter(user=user, period=Standing.ALL_TIME).first()


def recent_ratings(user: User) -> list[tuple[date, int]]:
    """Oldest first, starting with the rating before the first of these matches."""
    results = Result.objects.filter(wallet=user.pk, rating__isnull=False).order_by("-day", "-id")
    rows = list(results.values_list("day", "rating", "rating_change")[:CHARTED_RATINGS])
    points = [(day, rating or 0) for day, rating, _change in reversed(rows)]
    return [(points[0][0], points[0][1] - (rows[-1][2] or 0)), *points] if rows else []


def _among_a_few(
    standings: QuerySet[Standing], by: Measure, viewer_id: int | None, among: Collection[int]
) -> Ranking:
    # Starts from the users: starting from the standings, SQLite walks everyone's in search of these few.
    few = User.objects.filter(pk__in=among).annotate(value=standings.filter(user=OuterRef("pk")).values(by))
    best_first = sorted((-value, pk) for value, pk in few.values_list("value", "pk") if value is not None)
    ranks: dict[int, int] = {}
    for place, (value, user_id) in enumerate(best_first):
        if place < LISTED or user_id == viewer_id:
            ranks[user_id] = bisect_left(best_first, (value,)) + 1
    found = {standing.user_id: standing for standing in standings.filter(user__in=ranks)}
    rows = [RankingRow(rank, getattr(found[pk], by), found[pk]) for pk, rank in ranks.items() if pk in found]
    return Ranking(rows[:LISTED], _row_of(viewer_id, rows))


def _row_of(user_id: int | None, rows: list[RankingRow]) -> RankingRow | None:
    return next((row for row in rows if row.standing.user_id == user_id), None)
