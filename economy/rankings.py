"""Reads the standings: the rankings, and one player's rating."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date
from typing import Literal

from django.db.models import QuerySet

from accounts.models import User
from economy import days
from economy.models import Result, Standing

Measure = Literal["rating", "gold", "wins"]

LISTED = 25
SHOWN = ("rating", "gold", "wins", "matches", "rated_matches", "user__username", "user__avatar")
CHARTED_RATINGS = 100


@dataclass(frozen=True, slots=True)
class Row:
    rank: int
    value: int
    standing: Standing


@dataclass(frozen=True, slots=True)
class Ranking:
    top: list[Row]
    # None for a visitor, and for someone with no counted match in the period.
    own: Row | None

    @property
    def own_below_top(self) -> list[Row]:
        return [self.own] if self.own and self.own not in self.top else []


def ranking(*, by: Measure, this_week: bool, viewer_id: int | None, among: Collection[int] | None) -> Ranking:
    """The best of everyone, or of the users `among`. Equal values share a rank: 1, 2, 2, 4."""
    standings = Standing.objects.filter(period=days.week_of(days.today()) if this_week else Standing.ALL_TIME)
    standings = standings.select_related("user").only(*SHOWN)
    if among is not None:
        return _among_a_few(standings, by, viewer_id, among)
    top: list[Row] = []
    for place, standing in enumerate(standings.order_by(f"-{by}", "user")[:LISTED], start=1):
        value = getattr(standing, by)
        top.append(Row(top[-1].rank if top and top[-1].value == value else place, value, standing))

    own = next((row for row in top if row.standing.user_id == viewer_id), None)
    if viewer_id and not own and (mine := standings.filter(user=viewer_id).first()):
        value = getattr(mine, by)
        own = Row(standings.filter(**{f"{by}__gt": value}).count() + 1, value, mine)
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
    # Sorted here: asked for an order, SQLite walks everyone's ranking in search of these few.
    best_first = sorted(
        standings.filter(user__in=among).values_list(by, "user", "pk"), key=lambda row: (-row[0], row[1])
    )
    values = [value for value, _user_id, _pk in best_first]
    shown = [row for place, row in enumerate(best_first) if place < LISTED or row[1] == viewer_id]
    found = standings.in_bulk([pk for _value, _user_id, pk in shown])
    rows = {
        user_id: Row(values.index(value) + 1, value, found[pk]) for value, user_id, pk in shown if pk in found
    }
    return Ranking(list(rows.values())[:LISTED], rows.get(viewer_id))
