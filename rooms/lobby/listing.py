"""The rooms that a home page lists: those that their hosts have opened to anyone, and one's own groups."""

from typing import Any

from django.db.models import Count, F, Q

from accounts.models import User
from accounts.social import blocks
from rooms.lobby import options
from rooms.models import Member, Room
from rooms.models.groups import Belonging

MOST_SHOWN = 6


def shown_to(user: User) -> list[dict[str, Any]]:
    """Those with a free seat first, then the newest. None that they are in, or would be turned away from."""
    if not Room.objects.filter(listed=True).exists():
        return []
    barred = (
        Member.objects.filter(user=user)
        .filter(state__in=[Member.State.IN, Member.State.REMOVED])
        .values("room")
    )
    rooms = (
        Room.objects.filter(listed=True, empty_since=None)
        .exclude(
            Q(pk__in=barred) | Q(host__in=blocks.blocked_ids(user)) | Q(host__in=blocks.blocker_ids(user))
        )
        .annotate(seated=Count("members", filter=Q(members__state=Member.State.IN, members__watching=False)))
        .select_related("host")
        .order_by("-pk")[: MOST_SHOWN * 10]
    )
    open_ones = [each for each in rooms if each.seated < each.capacity or each.watching]
    in_order = sorted(open_ones, key=lambda each: each.seated >= each.capacity)[:MOST_SHOWN]
    return [{"room": each, "seated": each.seated, "preset": options.preset_of(each)} for each in in_order]


def groups_of(user: User) -> list[Room]:
    """The rooms of their groups: those with someone in them first, then the last to be left."""
    belongings = Belonging.objects.filter(user=user, state=Belonging.State.BELONGS).order_by()
    # Most people have none, and are spared building the larger query.
    if not (theirs := list(belongings.values_list("group", flat=True))):
        return []
    rooms = Room.objects.filter(group__in=theirs).select_related("group")
    return list(rooms.order_by(F("empty_since").desc(nulls_first=True), "pk"))
