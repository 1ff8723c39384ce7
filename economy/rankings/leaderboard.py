"""Reads the standings: the rankings, and one player's rating."""

from bisect import bisect_left
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date
from typing import Literal

from django.db.models import OuterRef, QuerySet

from accounts.models import User
from economy import days
from economy.models import MATCHES_TO_BE_PLACED, Result, Standing
from economy.rankings.seasons import League

Measure = Literal["rating", "gold", "wins"]

LISTED = 25
LISTED_IN_A_LEAGUE = 10
SHOWN = ("rating", "gold", "wins", "matches", "user__username", "user__avatar")
CHARTED_RATINGS = 100


@dataclass(frozen=True, slots=True)
class RankingRow:
    rank: int
    value: int
    standing: Standing


@dataclass(frozen=True, slots=True)
class Ranking:
    top: list[RankingRow]
    # None for a visitor, and for someone with no counted match in the period, or no rank by rating yet.
    own: RankingRow | None

    @property
    def own_below_top(self) -> list[RankingRow]:
        return [self.own] if self.own and self.own not in self.top else []


def ranking(*, by: Measure, this_week: bool, viewer_id: int | None, among: Collection[int] | None) -> Ranking:
    """The best of everyone, or of the users `among`. Equal values share a rank: 1, 2, 2, 4."""
    standings = Standing.objects.filter(period=days.week_of(days.today()) if this_week else Standing.ALL_TIME)
    if by == "rating":
        standings = _placed(standings)
    if among is not None:
        return _among_a_few(_with_users(standings), by, viewer_id, among)
    return _among_many(standings, by, viewer_id, LISTED)


def league_table(league: League, *, viewer_id: int) -> Ranking:
    """Those in the league who have played this season."""
    standings = _placed(Standing.objects.filter(period=days.month_of(days.today())))
    if league.floor is not None:
        standings = standings.filter(rating__gte=league.floor)
    if league.ceiling is not None:
        standings = standings.filter(rating__lt=league.ceiling)
    return _among_many(standings, "rating", viewer_id, LISTED_IN_A_LEAGUE)


def career(user: User) -> Standing | None:
    return Standing.objects.filter(user=user, period=Standing.ALL_TIME).first()


def recent_ratings(user: User) -> list[tuple[date, int]]:
    """Oldest first, starting with the rating before the first of these matches."""
    results = Result.objects.filter(wallet=user.pk, rating__isnull=False).order_by("-day", "-id")
    rows = list(results.values_list("day", "rating", "rating_change")[:CHARTED_RATINGS])
    points = [(day, rating or 0) for day, rating, _change in reversed(rows)]
    return [(points[0][0], points[0][1] - (rows[-1][2] or 0)), *points] if rows else []


def _placed(standings: QuerySet[Standing]) -> QuerySet[Standing]:
    return standings.filter(rated_matches__gte=MATCHES_TO_BE_PLACED)


def _with_users(standings: QuerySet[Standing]) -> QuerySet[Standing]:
    return standings.select_related("user").only(*SHOWN)


def _among_many(standings: QuerySet[Standing], by: Measure, viewer_id: int | None, listed: int) -> Ranking:
    """Someone who is suspended has no place, and is above nobody."""
    shown = _with_users(standings).filter(user__is_active=True)
    top: list[RankingRow] = []
    for place, standing in enumerate(shown.order_by(f"-{by}", "user")[:listed], start=1):
        value = getattr(standing, by)
        top.append(RankingRow(top[-1].rank if top and top[-1].value == value else place, value, standing))

    own = _row_of(viewer_id, top)
    if viewer_id and not own and (mine := shown.filter(user=viewer_id).first()):
        value = getattr(mine, by)
        suspended = User.objects.filter(is_active=False, kind=User.Kind.MEMBER)
        # Not a join, which would look up the user of every row that it counts.
        above = standings.filter(**{f"{by}__gt": value}).exclude(user__in=suspended)
        own = RankingRow(above.count() + 1, value, mine)
    return Ranking(top, own)


def _among_a_few(
    standings: QuerySet[Standing], by: Measure, viewer_id: int | None, among: Collection[int]
) -> Ranking:
    # Starts from the users: starting from the standings, SQLite walks everyone's in search of these few.
    few = User.objects.filter(pk__in=among, is_active=True)
    few = few.annotate(value=standings.filter(user=OuterRef("pk")).values(by))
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
