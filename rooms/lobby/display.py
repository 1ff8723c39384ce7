"""A room as one of its members sees it: the context of its page and of its socket's fragments."""

from typing import Any

from django.urls import reverse

from accounts.models import User
from economy import tariffs
from gameplay import engine, modes
from rooms.chat import muting
from rooms.lobby import changes, moving, sides, starting
from rooms.models import FEWEST_SEATS, MOST_SEATS, ChatMessage, Level, Member, Room

# Each is an element with the id "room-NAME", filled by templates/rooms/lobby/parts/NAME.html.
PANEL_PARTS = ("signal", "claims", "quiet", "mutes")
PAGE_PARTS = (*PANEL_PARTS, "seats", "action", "settings", "tally", "removed")


def terms(room: Room) -> dict[str, Any]:
    """What anyone with the link may know."""
    clocks = modes.ROOM.clocks.times(room.clock_factor)
    return {
        "room": room,
        "entry": tariffs.current().entry,
        "match_minutes": clocks.match // 60_000,
        "turn_seconds": clocks.decision // 1000,
    }


def panel(room: Room, user: User) -> dict[str, Any]:
    """Raises Refusal for someone who is not in the room."""
    me = changes.require_member(room, user)
    roster, lines = room.roster(), muting.heard_by(me, user)
    return {
        "room": room,
        "user": user,
        "me": me,
        "roster": roster,
        "table_url": reverse("match", args=[room.match_id]) if room.playing else "",
        "speakers": [each for each in roster if not each.is_bot and each != me],
        "muted_ids": set(me.muted.values_list("pk", flat=True)),
        "lines": lines,
        "unheard": room.chat_messages.count() - len(lines),
        "is_host": room.host_id == user.pk,
        "claims": moving.to_answer(room, me),
        "longest_line": ChatMessage.LONGEST,
    }


def page(room: Room, user: User) -> dict[str, Any]:
    context = panel(room, user)
    roster: list[Member] = context["roster"]
    is_host = context["is_host"]
    free_seats = room.capacity - len(roster)
    return {
        **context,
        **terms(room),
        "removed": room.members.filter(state=Member.State.REMOVED).select_related("user") if is_host else (),
        "in_charge": is_host and not room.playing,
        "sides": [(side, max(0, sides.PER_SIDE - len(side))) for side in sides.split(roster)],
        "free_seats": free_seats,
        "may_add_bot": is_host and free_seats and not (room.playing or room.for_gold),
        "obstacle": None if room.playing else starting.obstacle(room, roster),
        "awaited": starting.listed(
            [each for each in starting.unready(roster) if each.user_id != room.host_id]
        ),
        "tally": sorted(roster, key=lambda each: -each.wins),
        "house_rules": [(name, rule, name in room.rule_names) for name, rule in engine.HOUSE_RULES.items()],
        "levels": list(Level),
        "sizes": range(FEWEST_SEATS, MOST_SEATS + 1),
        "clock_factors": list(Room.ClockFactor),
    }
