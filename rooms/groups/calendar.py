"""The weekly time as a calendar. Its address needs no log-in, so it names no person."""

from bisect import bisect
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from zoneinfo import ZoneInfo

from django.conf import settings
from django.utils.crypto import salted_hmac
from icalendar import Calendar, Event, Timezone, TimezoneDaylight, TimezoneStandard, vDuration

from accounts.club import site
from core import clock
from rooms.groups import weekly
from rooms.models.groups import Group

LENGTH = timedelta(hours=1)
REFRESH = timedelta(hours=12)
YEARS_OF_CLOCK_CHANGES = 10
DAY = 24 * 3600
# A revision is the seconds from here to the change, which keeps it within 32 bits.
FIRST_REVISION = datetime(2026, 1, 1, tzinfo=UTC)


def of(group: Group, link: str) -> bytes:
    """Once the time is cancelled it is empty, so that it goes from the calendars that follow it."""
    assert group.weekly_set_at
    set_at, club = group.weekly_set_at, site.current().title
    # A private site shows an outsider nothing of a room.
    title = club if settings.UNO_PRIVATE else f"{group.name} · {club}"
    calendar = Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//Together Uno//Weekly time//EN")
    calendar.add("x-wr-calname", title)
    calendar.add("refresh-interval", vDuration(REFRESH), parameters={"VALUE": "DURATION"})
    calendar.add_component(
        _clock_changes(group.zone, set_at.year - 1, clock.now().year + YEARS_OF_CLOCK_CHANGES)
    )
    if start := weekly.local_start_after(group, set_at):
        event = Event()
        event.add("uid", salted_hmac("weekly time", str(group.pk)).hexdigest())
        event.add("dtstamp", set_at)
        event.add("sequence", max(0, int((set_at - FIRST_REVISION).total_seconds())))
        event.add("dtstart", start)
        event.add("duration", LENGTH)
        event.add("rrule", {"freq": "weekly"})
        event.add("summary", title)
        # Some calendars do not show the first.
        event.add("url", link)
        event.add("description", link)
        calendar.add_component(event)
    return bytes(calendar.to_ical())


@lru_cache(maxsize=64)
def _clock_changes(zone: str, first_year: int, last_year: int) -> Timezone:
    """`Timezone.from_tzid` would miss a change that is undone within two months, as Morocco's is."""
    clocks, described = ZoneInfo(zone), Timezone(tzid=zone)
    first, last = (int(datetime(year, 1, 1, tzinfo=UTC).timestamp()) for year in (first_year, last_year))

    def offset(at: int) -> timedelta:
        return datetime.fromtimestamp(at, clocks).utcoffset() or timedelta()

    changes = [
        day + bisect(range(day, day + DAY), False, key=lambda at: offset(at) != offset(day))
        for day in range(first, last, DAY)
        if offset(day) != offset(day + DAY)
    ]
    for at in (first, *changes):
        before, after = offset(at - 1), offset(at)
        period = TimezoneDaylight() if after > before else TimezoneStandard()
        period.add("dtstart", (datetime.fromtimestamp(at, UTC) + before).replace(tzinfo=None))
        period.add("tzoffsetfrom", before)
        period.add("tzoffsetto", after)
        described.add_component(period)
    return described
