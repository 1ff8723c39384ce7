"""The site's days and weeks, which follow its time zone and nobody else's."""

from datetime import date, datetime, time, timedelta

from django.utils.timezone import get_default_timezone

from core import clock


def today() -> date:
    return day_of(clock.now())


def day_of(moment: datetime) -> date:
    return moment.astimezone(get_default_timezone()).date()


def start_of(day: date) -> datetime:
    return datetime.combine(day, time.min, get_default_timezone())


def end_of(day: date) -> datetime:
    return start_of(day + timedelta(days=1))


def week_of(day: date) -> str:
    year, week, _weekday = day.isocalendar()
    return f"{year}-W{week:02}"
