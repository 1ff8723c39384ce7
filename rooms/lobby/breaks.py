"""Pausing a room's play, and handing seats to the autopilot."""

from django.utils.translation import gettext as _

from accounts.models import User
from core import clock
from core.refusals import Refusal
from gameplay import limits, steering
from gameplay.matches.orders import PAUSE, RESUME
from gameplay.matches.seats import is_out
from gameplay.models import Match
from gameplay.table.refusals import refusal
from rooms import programmes
from rooms.lobby import changes, require
from rooms.models import Member, Room


def set_paused(*, room: Room, user: User, paused: bool) -> None:
    """The room's own table pauses by itself. Otherwise the programme is held, with whatever tables it has.

    A step of a match is a transaction of its own. Cut short between two, asking again completes it.
    """
    member = require.member(room, user)
    if room.running and not room.playing:
        _require_may_hold(room, member)
        if paused:
            limits.PAUSING.take(user.pk)
        else:
            # First, because Resume is offered only while the programme is held.
            steering.order_all(match_ids=programmes.of(room).live_match_ids(), command=RESUME)
        with changes.by_member(room, user) as (room, member):
            # The next hand may just have been dealt.
            if not room.playing:
                _require_may_hold(room, member)
                programmes.of(room).hold(held=paused)
    if room.playing or not room.running:
        steering.set_paused(match=_live_match(room), user=user, paused=paused, as_host=member.is_host)
    elif paused:
        steering.order_all(match_ids=programmes.of(room).live_match_ids(), command=PAUSE)


def hand_to_autopilot(*, room: Room, host: User, member_id: int) -> None:
    require.host(room, host)
    member = require.present(room, member_id)
    match = member.table.match if member.table else _live_match(room)
    if member.seat is None:
        raise Refusal("no_such_member", _("That player has no seat in this match."), status=404)
    steering.hand_to_autopilot(match=match, seat=member.seat)


def free_seat(*, match_id: int, user: User) -> None:
    """They have given it up, and are not dealt in again until they ask, unless their seat is kept.

    Someone who was already out of a series' hand has left only that hand.
    """
    if found := programmes.room_of(match_id):
        with changes.changing(found.pk) as room:
            sits_out = (
                {} if room.keeps_seats or (room.running and is_out(match_id, user)) else {"sits_out": True}
            )
            room.members.filter(user=user).update(seat=None, table=None, seen_at=clock.now(), **sits_out)


def _require_may_hold(room: Room, member: Member) -> None:
    if programmes.of(room).MODE.only_host_pauses and not member.is_host:
        raise Refusal("not_host", refusal("only_host_pauses").message, status=403)
    if not (member.wants_to_play or member.is_host):
        raise refusal("not_seated")


def _live_match(room: Room) -> Match:
    if not (room.playing and room.match):
        raise Refusal("no_match_under_way", _("No match is under way."), status=409)
    return room.match
