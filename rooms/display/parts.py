"""A room's parts, as HTML. Each fills the element "room-NAME" from templates/rooms/lobby/parts/NAME.html.

A crowded room is shown to many at once, so its long parts are the same for all but the host, and made once.
"""

from datetime import timedelta
from functools import cached_property
from typing import Any, Literal

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from accounts.club import site
from accounts.models import User
from core import clock, memory
from gameplay import engine
from rooms import programmes
from rooms.display import stances
from rooms.display.overview import Overview, terms
from rooms.lobby import leaving, options
from rooms.models import MOST_SEATS, ChatMessage, Level, Member, Room
from rooms.models.programmes import Format
from rooms.seating import entrants, sides, table

# The room's own page; the drawer at a table; that drawer under a result, with what comes next; and any of
# them as it is called to a table.
Kind = Literal["page", "drawer", "result", "called"]
WITH_WHAT_COMES_NEXT = ("page", "result")

COMMON = (
    "seats",
    "brief",
    "tables",
    "places",
    "presets",
    "format",
    "schedule",
    "settings",
    "doors",
    "tally",
    "removed",
)
_ALWAYS = ("signal", "claims", "quiet", "mutes")
PARTS: dict[Kind, tuple[str, ...]] = {
    "page": (*_ALWAYS, "action", *COMMON),
    "drawer": (*_ALWAYS, "steering"),
    "result": (*_ALWAYS, "steering", "next", "tables"),
    "called": ("signal",),
}

# For how long those in a crowd are shown the same reading of their room, if it does not change.
SHARED_FOR = timedelta(seconds=5)


class Display:
    def __init__(self, room: Room) -> None:
        self.room, self.overview = room, Overview(room)
        self.read_at, self.is_crowded = clock.now(), len(self.overview.everyone) > MOST_SEATS
        self._common: dict[tuple[str, bool], SafeString] = {}

    def for_one(self, user: User, kind: Kind) -> dict[str, Any]:
        """A context, with `parts`. Raises Refusal for someone who is not in the room."""
        me, is_host = self.overview.member(user), self.room.host_id == user.pk
        for_all = self._for_all(is_host, kind)
        context = for_all | self._own(me, user, kind)
        if kind == "page":
            context["action"] = stances.action_of(me, self._readiness, context["place_in_line"])
        parts = {}
        for name in PARTS[kind]:
            if name not in COMMON:
                parts[name] = _render(name, context)
            elif (part := self._common.get((name, is_host))) is None:
                parts[name] = self._common[name, is_host] = _render(name, for_all)
            else:
                parts[name] = part
        return context | {"parts": parts}

    def _for_all(self, is_host: bool, kind: Kind) -> dict[str, Any]:
        room = self.room
        may_seat = is_host and not room.playing
        context = {
            "room": room,
            "roster": self.overview.roster,
            "is_host": is_host,
            "may_seat": may_seat,
            "in_charge": may_seat and not room.running,
            "includes": self.overview.scoreboard.TEMPLATES if room.running else {},
            "maintenance": site.current().maintenance,
            "longest_line": ChatMessage.LONGEST,
        }
        if kind == "page" or (kind == "result" and room.running):
            context |= self._what_comes_next | {"seconds": self.overview.seconds_to_next_deal}
        if kind == "page":
            context |= self._of_the_page | (self._of_the_host if is_host else {})
        return context

    def _own(self, me: Member, user: User, kind: Kind) -> dict[str, Any]:
        chat, everyone = self.overview.chat, self.overview.everyone
        lines, muted = chat.heard_by(me), chat.muted_by(me)
        # In a crowd, anyone else can be muted from their place in the room.
        noticed = muted | {line.author_id for line in lines[-MOST_SEATS:]}
        speakers = [each for each in everyone if not self.is_crowded or each.user_id in noticed]
        return self.overview.scoreboard.context_of(me) | {
            "user": user,
            "kind": kind,
            "me": me,
            "table_url": reverse("match", args=[me.match_id]) if me.match_id else "",
            "speakers": [each for each in speakers if not each.is_bot and each != me],
            "muted_ids": muted,
            "lines": lines,
            "unheard": len(chat.said) - len(lines),
            "claims": [claim for claim, judges in self.overview.claims if me in judges],
            "tablemates": [
                each for each in everyone if each.table_id == me.table_id and each.seat is not None
            ],
            "place_in_line": self.overview.line.index(me) + 1 if me.in_line_since else 0,
        }

    @cached_property
    def _what_comes_next(self) -> dict[str, Any]:
        unasked = table.listed(table.unready(self.overview.players))
        return self.overview.scoreboard.context() | {"unasked": unasked}

    @cached_property
    def _readiness(self) -> stances.Readiness:
        return stances.readiness_of(self.overview)

    @cached_property
    def _of_the_page(self) -> dict[str, Any]:
        room, roster = self.room, self.overview.roster
        return {
            **self.overview.terms,
            "sides": [(side, max(0, sides.PER_SIDE - len(side))) for side in sides.split(roster)],
            "free_seats": self.overview.free_seats,
            "watchers": self.overview.watchers,
            "tally": sorted((each for each in roster if each.played), key=lambda each: -each.wins)[
                :MOST_SEATS
            ],
            "house_rules": [
                (name, rule, name in room.rule_names) for name, rule in engine.HOUSE_RULES.items()
            ],
            "choices": options.CHOICES,
            "formats": list(Format),
        }

    @cached_property
    def _of_the_host(self) -> dict[str, Any]:
        room = self.room
        is_closed = room.playing or room.for_gold or entrants.bar_to_latecomers(room)
        has_an_offer = not (room.playing or room.offer.items() <= options.values_of(room).items())
        return {
            "removed": room.members.filter(state=Member.State.REMOVED).select_related("user"),
            "lingering": leaving.left_but_seated(room),
            "may_add_bot": self.overview.free_seats and not is_closed,
            "offered": terms(Room(**room.offer), self.overview.roster) if has_an_offer else None,
        }


_shared = memory.Slot[dict[tuple[str, str | None], Display]]()


def shared(room: Room) -> Display:
    """A deal sends a whole crowd for their tables' pages at once, and each has the room in its drawer."""
    key, now = (room.code, get_language()), clock.now()
    fresh = {
        kept: each for kept, each in (_shared.value or {}).items() if abs(now - each.read_at) < SHARED_FOR
    }
    if (shown := fresh.get(key)) is None or shown.room.version != room.version:
        shown = Display(room)
        if shown.is_crowded:
            fresh[key] = shown
    _shared.value = fresh
    return shown


def of_a_person(room: Room, me: Member, member: Member) -> dict[str, Any]:
    """The context of the sheet that opens from someone's place."""
    return programmes.scoreboard_of(room).context_of(member) | {
        "room": room,
        "member": member,
        "is_you": member == me,
        "is_host": me.is_host,
        "is_muted": me.muted.filter(pk=member.user_id or 0).exists(),
        "levels": list(Level),
    }


def _render(name: str, context: dict[str, Any]) -> SafeString:
    return SafeString(render_to_string(f"rooms/lobby/parts/{name}.html", context).strip())
