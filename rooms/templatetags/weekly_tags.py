from datetime import UTC, datetime, time
from typing import Any
from zoneinfo import ZoneInfo

from django import template
from django.utils.dates import WEEKDAYS

from core import clock, zones
from rooms.groups import weekly
from rooms.lobby import sharing
from rooms.models import Room

register = template.Library()
register.filter(weekly.next_start)

USUAL_TIME = time(19, 30)


@register.inclusion_tag("rooms/groups/weekly.html", takes_context=True)
def weekly_time(context: template.Context, room: Room) -> dict[str, Any]:
    request, group = context["request"], room.group
    assert group
    own_zone = zones.of_reader(request) or group.zone
    start = weekly.local_start_after(group, clock.now())
    today = clock.now().astimezone(ZoneInfo(own_zone)).date()
    return sharing.context(request, room) | {
        "request": request,
        "group": group,
        "start": start and start.astimezone(UTC),
        "day": start and WEEKDAYS[start.weekday()],
        "is_owner": group.owner_id == request.user.pk,
        "days": WEEKDAYS.items(),
        "own_zone": own_zone,
        "offered": start.astimezone(ZoneInfo(own_zone)) if start else datetime.combine(today, USUAL_TIME),
    }
