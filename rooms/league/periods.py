"""Where a group's evenings, months and years begin and end."""

from datetime import date, datetime, timedelta

from rooms.models.groups import Group, Period

EVENING_GAP = timedelta(hours=6)


def is_evening_on(group: Group, at: datetime) -> bool:
    return group.last_played_at is not None and at - group.last_played_at < EVENING_GAP


def day_of(group: Group, at: datetime) -> date:
    return at.astimezone(group.tzinfo).date()


def first_day(period: str, day: date) -> date:
    """Of the period that holds `day`. A group has the scores of one evening only, as of one "all time"."""
    if period == Period.MONTH:
        return day.replace(day=1)
    return day.replace(month=1, day=1) if period == Period.YEAR else date.min
