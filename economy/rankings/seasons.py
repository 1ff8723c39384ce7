"""Leagues, which are fixed bands of rating, and seasons, which are the site's months.

Nothing happens when a month ends. Its standings stop changing, and a badge is read from them.
"""

import calendar
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.functional import Promise
from django.utils.translation import pgettext_lazy

from core.prepared import Blank, Prepared
from economy import days
from economy.models import Standing
from economy.rankings import standings
from economy.rankings.ratings import FIRST_RATING

MATCHES_FOR_A_BADGE = 10


class League(NamedTuple):
    id: str
    title: Promise | str
    # The lowest rating in it, and the lowest in the next. None where there is no end.
    floor: int | None
    ceiling: int | None


LEAGUES = (
    League("bronze", pgettext_lazy("a league", "Bronze League"), None, 950),
    League("silver", pgettext_lazy("a league", "Silver League"), 950, 1050),
    League("jade", pgettext_lazy("a league", "Jade League"), 1050, 1150),
    League("ruby", pgettext_lazy("a league", "Ruby League"), 1150, 1250),
    League("diamond", pgettext_lazy("a league", "Diamond League"), 1250, None),
)
_WIDTH = 100


class SeasonBadge(NamedTuple):
    month: date
    league: League
    rating: int


@dataclass(frozen=True, slots=True)
class Footing:
    """Where a rating stands among the leagues."""

    rating: int

    @property
    def league(self) -> League:
        return next(each for each in LEAGUES if each.ceiling is None or self.rating < each.ceiling)

    @property
    def next_league(self) -> League | None:
        return None if self.league.ceiling is None else Footing(self.league.ceiling).league

    @property
    def to_go(self) -> int:
        return (self.league.ceiling or self.rating) - self.rating

    @property
    def percent(self) -> int:
        """Of the way to the next. The lowest league is taken to be as wide as the others."""
        return max(0, 100 - 100 * self.to_go // _WIDTH)

    def was_promoted_by(self, change: int) -> bool:
        return change > 0 and Footing(self.rating - change).league != self.league


class Season(NamedTuple):
    """This month, for one member."""

    today: date
    footing: Footing
    matches: int
    # What the month before earned.
    new_badge: SeasonBadge | None
    provisional: bool

    @property
    def days_left(self) -> int:
        """Today is one of them."""
        return calendar.monthrange(self.today.year, self.today.month)[1] - self.today.day + 1

    @property
    def matches_to_go(self) -> int:
        return max(0, MATCHES_FOR_A_BADGE - self.matches)


def season_of(user_id: int) -> Season:
    today = days.today()
    last_month = today - timedelta(days=today.day)
    periods = [Standing.ALL_TIME, days.month_of(today), days.month_of(last_month)]
    rows = {row.period: row for row in standings.of_users([user_id], periods)}
    career, month, ended = map(rows.get, periods)
    return Season(
        today,
        Footing(career.rating if career else FIRST_RATING),
        month.matches if month else 0,
        _badge_for(ended) if ended and ended.matches >= MATCHES_FOR_A_BADGE else None,
        provisional=career is None or career.provisional,
    )


def badges_of(user_id: int) -> list[SeasonBadge]:
    """Newest first."""
    return [_badge_for(row) for row in _full_months(user_id, days.month_of(days.today()))]


def _badge_for(month: Standing) -> SeasonBadge:
    return SeasonBadge(date.fromisoformat(f"{month.period}-01"), Footing(month.rating).league, month.rating)


@Prepared
def _full_months(user_id: Blank, this_month: Blank) -> QuerySet[Standing]:
    months = Standing.objects.filter(user=user_id, period__regex=r"^\d+-\d+$", period__lt=this_month)
    return months.filter(matches__gte=MATCHES_FOR_A_BADGE).order_by("-period")
