from typing import Any

from django import template
from django.urls import reverse

from accounts import viewers
from accounts.identity import names
from economy import tariffs
from gameplay import modes
from rooms.display import groups
from rooms.inbox import received
from rooms.lobby import changes, listing
from rooms.programmes.tournaments import access
from rooms.queue import practice
from rooms.queue.company import census

register = template.Library()

KEEPING = ("room_keep", "account_signup", "sso_signup")


@register.inclusion_tag("rooms/menu/play_menu.html", takes_context=True)
def play_menu(context: template.Context) -> dict[str, Any]:
    user = viewers.of_page(context)
    return {
        "request": context.get("request"),
        "user": user,
        **{name: context.get(name) for name in ("guests_are_welcome", "signup_is_open")},
        "entry": tariffs.current().entry,
        "raised": [tariffs.current_price(stake) for stake in tariffs.current().higher_stakes],
        "others": census().around(user) if user and user.is_member else None,
        "modes": modes.quick(),
        **practice.choices_for(user),
        "longest_name": names.MAX_LENGTH,
        "has_friends": user and user.has_friends,
    }


@register.inclusion_tag("rooms/invitations/notices.html", takes_context=True)
def invitations(context: template.Context) -> dict[str, Any]:
    user = viewers.of_page(context)
    return received(user) if user and user.is_member else {}


@register.inclusion_tag("rooms/lobby/room_link.html", takes_context=True)
def room_link(context: template.Context) -> dict[str, Any]:
    member = changes.membership_shown(context["request"])
    # Someone at the room's table is shown the way back to that instead.
    if member is None or member.seat is not None:
        return {}
    room = member.room
    last_result = reverse("match", args=[room.match_id]) if room.match_id else None
    own_pages = [reverse(name, args=[room.code]) for name in ("room", "room_keep", "group")]
    is_there = context["request"].path in (*own_pages, last_result)
    # A tournament's results have their own way back.
    at_a_result = room.tournament_id and context.get("mode") == modes.TOURNAMENT
    return {} if is_there or at_a_result else {"room": room, "watching": member.watching}


@register.inclusion_tag("rooms/tournaments/on_call.html", takes_context=True)
def on_call(context: template.Context) -> dict[str, Any]:
    """Whatever page a tournament's player is on keeps them present, and takes them to their next table.

    Nor is anyone away while they look at their room's group, or a host on the way to keeping it.
    """
    request = context["request"]
    if (member := changes.membership_shown(request)) is None:
        return {}
    is_keeping = member.is_host and request.resolver_match and request.resolver_match.url_name in KEEPING
    is_close_by = is_keeping or request.path.startswith(reverse("group", args=[member.room.code]))
    if is_close_by or (member.room.keeps_seats and not member.watching):
        return {"room": member.room, "match_id": member.table_id}
    return {}


@register.inclusion_tag("rooms/groups/keep_offer.html", takes_context=True)
def keep_offer(context: template.Context, room_id: int | None = None) -> dict[str, Any]:
    """For the host of an ordinary room, once people have played there. `room_id` asks about that room."""
    member = changes.membership_shown(context["request"])
    if not (member and member.is_host and room_id in (None, member.room_id)) or member.room.running:
        return {}
    return {"room": member.room} if groups.is_worth_keeping(member.room) else {}


@register.inclusion_tag("rooms/groups/own.html", takes_context=True)
def own_groups(context: template.Context) -> dict[str, Any]:
    request = context["request"]
    return {"request": request, "groups": groups.of_a_person(request.user)}


@register.inclusion_tag("rooms/menu/listed_rooms.html", takes_context=True)
def listed_rooms(context: template.Context) -> dict[str, Any]:
    user = viewers.of_page(context)
    return {"listed": listing.shown_to(user) if user else []}


@register.inclusion_tag("rooms/tournaments/recent.html", takes_context=True)
def recent_tournaments(context: template.Context) -> dict[str, Any]:
    user = viewers.of_page(context)
    return {"tournaments": access.latest_of(user) if user else [], "request": context.get("request")}
