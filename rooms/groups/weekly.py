"""A group's weekly time. It is a time on the clocks of the group's zone, and so follows their changes."""

from datetime import UTC, datetime, time, timedelta

from accounts.models import User
from core import clock
from rooms import limits
from rooms.lobby import changes
from rooms.models import Room
from rooms.models.groups import Group

WEEK = timedelta(weeks=1)
# Its people are told this long before.
NOTICE = timedelta(minutes=10)


def set_time(*, room: Room, owner: User, day: int | None, at: time | None, zone: str) -> None:
    """With no day and time, there is none. A zone becomes the group's."""
    with changes.by_owner(room, owner) as (room, group):
        wanted = (day, at, zone if zone and at is not None else group.zone)
        if wanted == (group.weekly_day, group.weekly_time, group.zone):
            return
        limits.WEEKLY_TIMES.take(group.pk)
        group.weekly_day, group.weekly_time, group.zone = wanted
        group.weekly_set_at, group.weekly_due_at = clock.now(), notice_after(group, clock.now())
        group.save(update_fields=["weekly_day", "weekly_time", "zone", "weekly_set_at", "weekly_due_at"])


def next_start(group: Group) -> datetime | None:
    return start_after(group, clock.now())


def notice_after(group: Group, moment: datetime) -> datetime | None:
    start = start_after(group, moment)
    return start and start - NOTICE


def start_after(group: Group, moment: datetime) -> datetime | None:
    on_the_clocks = local_start_after(group, moment)
    return on_the_clocks and on_the_clocks.astimezone(UTC)


def local_start_after(group: Group, moment: datetime) -> datetime | None:
    """As in a calendar (RFC 5545): a skipped 2:30 is 3:30, and a repeated one is the first."""
    if group.weekly_day is None or group.weekly_time is None:
        return None
    today = moment.astimezone(group.tzinfo).date()
    latest = today - timedelta(days=(today.weekday() - group.weekly_day) % 7)
    start = datetime.combine(latest, group.weekly_time, group.tzinfo)
    # Within one zone, Python compares and adds what the clocks show.
    return start if start.timestamp() > moment.timestamp() else start + WEEK
