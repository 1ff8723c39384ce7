"""Leagues, which are fixed bands of rating, and seasons, which are the site's months.

Nothing happens when a month ends. Its standings stop changing, and a badge is read from them.
"""

import calendar
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from django.utils.functional import Promise
from django.utils.translation import pgettext_lazy

from economy import days
from economy.models import MATCHES_TO_BE_PLACED, Result, Standing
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


def league_of(rating: int) -> League:
    return next(each for each in LEAGUES if each.ceiling is None or rating < each.ceiling)


@dataclass(frozen=True, slots=True)
class LeaguePosition:
    """Where a member stands among the leagues, with this rating after this many counted matches."""

    rating: int
    matches: int

    @property
    def matches_left(self) -> int:
        """Until they are placed."""
        return max(0, MATCHES_TO_BE_PLACED - self.matches)

    @property
    def league(self) -> League | None:
        return None if self.matches_left else league_of(self.rating)

    @property
    def next_league(self) -> League | None:
        return league_of(self.league.ceiling) if self.league and self.league.ceiling else None

    @property
    def to_go(self) -> int:
        return (league_of(self.rating).ceiling or self.rating) - self.rating

    @property
    def percent(self) -> int:
        """Of the way to a first league or the next. The lowest is taken to be as wide as the others."""
        if self.matches_left:
            return 100 * self.matches // MATCHES_TO_BE_PLACED
        return max(0, 100 - 100 * self.to_go // _WIDTH)

    @property
    def is_newly_placed(self) -> bool:
        return self.matches == MATCHES_TO_BE_PLACED

    def was_promoted_by(self, change: int) -> bool:
        return (
            self.matches > MATCHES_TO_BE_PLACED
            and change > 0
            and league_of(self.rating - change) != self.league
        )


class Season(NamedTuple):
    """This month, for one member."""

    today: date
    position: LeaguePosition
    matches: int
    # What the month before earned.
    new_badge: SeasonBadge | None

    @property
    def days_left(self) -> int:
        """Today is one of them."""
        return calendar.monthrange(self.today.year, self.today.month)[1] - self.today.day + 1

    @property
    def matches_to_go(self) -> int:
        return max(0, MATCHES_FOR_A_BADGE - self.matches)


def position_of(career: Standing | None) -> LeaguePosition:
    return LeaguePosition(career.rating, career.rated_matches) if career else LeaguePosition(FIRST_RATING, 0)


def position_after(*, match_id: int, user_id: int) -> tuple[LeaguePosition | None, int]:
    """As that match left it, if it counted, and by how much it changed the rating."""
    counted = Result.objects.filter(wallet=user_id, rating__isnull=False, pot__lte=match_id)
    # Any number past the match that places reads the same.
    latest = counted.order_by("-day", "-pk").values_list("pot", "rating", "rating_change")
    match list(latest[: MATCHES_TO_BE_PLACED + 1]):
        case [(pot, int(rating), int(change)), *earlier] if pot == match_id:
            return LeaguePosition(rating, 1 + len(earlier)), change
    return None, 0


def claim_celebration(*, match_id: int, user_id: int) -> bool:
    """True once, on whichever device, and only until they have played another match that counts."""
    counted = Result.objects.filter(wallet=user_id, rating__isnull=False)
    if counted.order_by("-day", "-pk").values_list("pot", "celebrated").first() != (match_id, None):
        return False
    return counted.filter(pot=match_id, celebrated=None).update(celebrated=True) > 0


def season_of(user_id: int) -> Season:
    today = days.today()
    last_month = today - timedelta(days=today.day)
    periods = [Standing.ALL_TIME, days.month_of(today), days.month_of(last_month)]
    rows = {row.period: row for row in Standing.objects.filter(user=user_id, period__in=periods)}
    career, month, ended = map(rows.get, periods)
    return Season(
        today,
        position_of(career),
        month.matches if month else 0,
        _badge_for(ended) if ended and ended.matches >= MATCHES_FOR_A_BADGE else None,
    )


def badges_of(user_id: int) -> list[SeasonBadge]:
    """Newest first."""
    months = Standing.objects.filter(
        user=user_id, period__regex=r"^\d+-\d+$", period__lt=days.month_of(days.today())
    )
    return [_badge_for(row) for row in months.filter(matches__gte=MATCHES_FOR_A_BADGE).order_by("-period")]


def _badge_for(month: Standing) -> SeasonBadge:
    return SeasonBadge(date.fromisoformat(f"{month.period}-01"), league_of(month.rating), month.rating)
