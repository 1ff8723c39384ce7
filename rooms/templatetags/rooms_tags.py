from typing import Any

from django import template

from accounts import friends
from accounts.models import User
from economy.payouts import ENTRY
from gameplay.models import Mode, Seat
from rooms.models import Level

register = template.Library()


def _user(context: template.Context) -> User | None:
    user = getattr(context.get("request"), "user", None)
    return user if isinstance(user, User) else None


@register.inclusion_tag("rooms/play_menu.html", takes_context=True)
def play_menu(context: template.Context) -> dict[str, Any]:
    user = _user(context)
    return {
        "request": context.get("request"),
        "user": user,
        "entry": ENTRY,
        "levels": list(Level),
        "friends": friends.friends_of(user) if user else [],
    }


@register.simple_tag
def invitations() -> str:
    return ""


@register.simple_tag
def room_link() -> str:
    return ""


@register.simple_tag
def room_panel(match_id: object) -> str:
    return ""


@register.inclusion_tag("rooms/play_again.html", takes_context=True)
def play_again(context: template.Context, match_id: int) -> dict[str, Any]:
    user = _user(context)
    seats = list(Seat.objects.filter(match=match_id).select_related("match", "user")) if user else []
    own = next((seat for seat in seats if seat.user == user), None)
    if user is None or own is None:
        return {}
    partner = seats[own.number - 2].user if own.match.mode == Mode.TEAMS else None
    return {
        "request": context.get("request"),
        "match": own.match,
        "entry": ENTRY,
        "level": next((seat.bot_level for seat in seats if seat.bot_level), ""),
        "partner": partner if partner and friends.are_friends(user, partner) else None,
    }
