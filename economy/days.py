"""The site's days, weeks and months, which follow its time zone unless they are given a reader's."""

from datetime import UTC, date, datetime, time, timedelta, tzinfo

from django.utils.timezone import get_default_timezone

from core import clock


def today() -> date:
    return day_of(clock.now())


def day_of(moment: datetime) -> date:
    return moment.astimezone(get_default_timezone()).date()


def start_of(day: date, zone: tzinfo | None = None) -> datetime:
    # Python subtracts two times in one zone by the wall clock, which is an hour out when the clocks change.
    return datetime.combine(day, time.min, zone or get_default_timezone()).astimezone(UTC)


def end_of(day: date, zone: tzinfo | None = None) -> datetime:
    return start_of(day + timedelta(days=1), zone)


def week_of(day: date) -> str:
    year, week, _weekday = day.isocalendar()
    return f"{year}-W{week:02}"


def month_of(day: date) -> str:
    return f"{day.year}-{day.month:02}"
