"""A room as one of its members sees it: the context of its page and of its socket's fragments."""

from math import ceil
from typing import Any

from django.urls import reverse

from accounts.models import User
from core import clock
from economy import tariffs
from gameplay import engine
from gameplay.arena import series_length
from gameplay.table import clock_words
from rooms.chat import muting
from rooms.lobby import changes, moving, options, sides, starting, table
from rooms.models import FEWEST_SEATS, ChatMessage, Level, Member, Room
from rooms.series import standings

# Each is an element with the id "room-NAME", filled by templates/rooms/lobby/parts/NAME.html.
SHARED_PARTS = ("signal", "claims", "quiet", "mutes")
PANEL_PARTS = (*SHARED_PARTS, "next", "steering")
PAGE_PARTS = (*SHARED_PARTS, "seats", "action", "presets", "settings", "tally", "removed")


def terms(room: Room, roster: list[Member]) -> dict[str, Any]:
    """What anyone with the link may know."""
    untimed = [each.name for each in roster if each.untimed and room.turn_seconds]
    return {
        "room": room,
        "entry": tariffs.current().entry,
        "preset": options.preset_of(room),
        "pace": clock_words.unusual(room.clocks) + clock_words.of_untimed(untimed),
        "hands": room.target and _about_how_many_hands(room, roster),
    }


def _about_how_many_hands(room: Room, roster: list[Member]) -> int:
    seats = room.capacity if room.teams else max(FEWEST_SEATS, len(table.players_among(roster)))
    return series_length.about_how_many_hands(seats=seats, target=room.target)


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
        "series": room.running_series,
        "seconds_to_next_hand": _seconds_to_next_hand(room),
        "unasked": starting.listed(starting.unready(table.players_among(roster))),
    }


def page(room: Room, user: User) -> dict[str, Any]:
    context = panel(room, user)
    roster: list[Member] = context["roster"]
    is_host = context["is_host"]
    free_seats, players = room.capacity - len(roster), table.players_among(roster)
    awaited = [each for each in starting.unready(players) if each.user_id != room.host_id]
    willing = [each for each in players if each not in awaited]
    may_seat = is_host and not room.playing
    return {
        **context,
        **terms(room, roster),
        "removed": room.members.filter(state=Member.State.REMOVED).select_related("user") if is_host else (),
        "may_seat": may_seat,
        "in_charge": may_seat and not room.running_series,
        "sides": [(side, max(0, sides.PER_SIDE - len(side))) for side in sides.split(roster)],
        "free_seats": free_seats,
        "may_add_bot": may_seat and free_seats and not room.for_gold,
        "obstacle": None if room.playing else starting.obstacle(room, players),
        "awaited": starting.listed(awaited),
        "may_start_without": may_seat and awaited and not starting.obstacle(room, willing),
        "tally": sorted(roster, key=lambda each: -each.wins),
        "race": standings.race(room.series) if room.series else None,
        "offered": _offered(room, roster) if may_seat else None,
        "house_rules": [(name, rule, name in room.rule_names) for name, rule in engine.HOUSE_RULES.items()],
        "levels": list(Level),
        "choices": options.CHOICES,
    }


def _offered(room: Room, roster: list[Member]) -> dict[str, Any] | None:
    if room.offer.items() <= options.values_of(room).items():
        return None
    return terms(Room(**room.offer), roster)


def _seconds_to_next_hand(room: Room) -> int:
    due = room.series and room.series.next_hand_at
    return max(0, ceil((due - clock.now()).total_seconds())) if due else 0
