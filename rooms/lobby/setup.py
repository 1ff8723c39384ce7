"""Setting a room up between matches: its rules, its bots and its sides."""

import secrets

from django.utils.translation import gettext as _

from accounts.identity.names import HOUSE_BOTS
from accounts.models import User
from core import clock
from core.refusals import Refusal
from gameplay.engine import Rules
from rooms.lobby import changes, invitations, sides
from rooms.models import Room

SETTINGS = ("size", "for_gold", "clock_factor", *Rules._fields)


def change(*, room: Room, host: User, setting: str, value: int) -> None:
    with changes.by_host(room, host) as room:
        changes.require_no_match(room)
        is_rule = setting in Rules._fields
        if getattr(room.rules if is_rule else room, setting) == value:
            return
        if is_rule:
            room.rule_names = room.rules._replace(**{setting: bool(value)}).names
        else:
            setattr(room, setting, value)
        roster = room.roster()
        if len(roster) > room.capacity:
            message = _("That leaves %(seats)d seats for %(players)d players. Remove someone first.")
            raise Refusal(
                "too_few_seats", message % {"seats": room.capacity, "players": len(roster)}, status=409
            )
        if room.for_gold and any(each.is_bot for each in roster):
            raise changes.no_bots_for_gold()
        if setting == "teams":
            sides.spread(roster)
        if setting == "for_gold":
            invitations.show_afresh(room)
        _ask_again(room)


def add_bot(*, room: Room, host: User, level: str, side: int | None = None) -> None:
    with changes.by_host(room, host) as room:
        changes.require_no_match(room)
        if room.for_gold:
            raise changes.no_bots_for_gold()
        roster, now = room.roster(), clock.now()
        changes.require_free_seat(room, roster)
        name = secrets.choice(sorted({f"Bot {name}" for name in HOUSE_BOTS} - {each.name for each in roster}))
        side = sides.emptier(roster) if side is None else side
        room.members.create(bot_level=level, bot_name=name, side=side, joined_at=now, seen_at=now)


def set_bot_level(*, room: Room, host: User, member_id: int, level: str) -> None:
    with changes.by_host(room, host) as room:
        changes.require_no_match(room)
        if not room.members.filter(pk=member_id, user=None).update(bot_level=level):
            raise Refusal("no_such_member", _("That bot is no longer in the room."), status=404)


def choose_side(*, room: Room, user: User, side: int) -> None:
    with changes.by_member(room, user) as (room, member):
        changes.require_no_match(room)
        if not room.teams:
            raise Refusal("no_sides", _("This room is not playing 2v2."), status=409)
        if side != member.side:
            sides.move(room.roster(), member, side)
            _ask_again(room)


def _ask_again(room: Room) -> None:
    room.terms += 1
    room.members.update(ready=False)
