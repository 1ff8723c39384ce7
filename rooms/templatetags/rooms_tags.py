from typing import Any

from django import template
from django.urls import reverse

from accounts.models import User
from accounts.social import friends
from economy import tariffs
from gameplay import modes
from gameplay.models import Seat
from rooms.lobby import changes, display
from rooms.models import Level, Member
from rooms.views.invitations import received

register = template.Library()


def _user(context: template.Context) -> User | None:
    user = getattr(context.get("request"), "user", None)
    return user if isinstance(user, User) else None


def _member(context: template.Context) -> Member | None:
    user = _user(context)
    return changes.membership(user) if user else None


@register.inclusion_tag("rooms/menu/play_menu.html", takes_context=True)
def play_menu(context: template.Context) -> dict[str, Any]:
    user = _user(context)
    return {
        "request": context.get("request"),
        "user": user,
        "entry": tariffs.current().entry,
        "modes": modes.quick(),
        "levels": list(Level),
        "friends": friends.friends_of(user) if user else [],
    }


@register.inclusion_tag("rooms/invitations/notices.html", takes_context=True)
def invitations(context: template.Context) -> dict[str, Any]:
    user = _user(context)
    return received(user) if user and user.is_member else {}


@register.inclusion_tag("rooms/invitations/at_table.html", takes_context=True)
def table_invitations(context: template.Context) -> dict[str, Any]:
    return invitations(context)


@register.inclusion_tag("rooms/lobby/room_link.html", takes_context=True)
def room_link(context: template.Context) -> dict[str, Any]:
    user = _user(context)
    # Someone at the room's table is shown the way back to that instead.
    member = Member.objects.filter(user=user, state=Member.State.IN, seat=None).first() if user else None
    if member is None:
        return {}
    room = member.room
    last_result = reverse("match", args=[room.match_id]) if room.match_id else None
    return {} if context["request"].path in (room.get_absolute_url(), last_result) else {"room": room}


@register.inclusion_tag("rooms/lobby/room_panel.html", takes_context=True)
def room_panel(context: template.Context, match_id: int) -> dict[str, Any]:
    member = _member(context)
    if member is None or member.room.match_id != match_id:
        return {}
    return display.panel(member.room, context["request"].user)


@register.inclusion_tag("rooms/play_again.html", takes_context=True)
def play_again(context: template.Context, match_id: int) -> dict[str, Any]:
    if (user := _user(context)) is None:
        return {}
    member = changes.membership(user)
    if member and member.room.match_id == match_id:
        return {"room": member.room, "entry": tariffs.current().entry}
    seats = list(Seat.objects.filter(match=match_id).select_related("match", "user"))
    if (own := next((seat for seat in seats if seat.user == user), None)) is None:
        return {}
    partner = seats[own.number - 2].user if modes.MODES[own.match.mode].rules.teams else None
    return {
        "request": context["request"],
        "match": own.match,
        "entry": tariffs.current().entry,
        "level": next((seat.bot_level for seat in seats if seat.bot_level), ""),
        "partner": partner if partner and friends.are_friends(user, partner) else None,
    }
