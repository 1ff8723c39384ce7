"""Pausing a room's match or series, ending a series, and handing seats to the autopilot."""

from django.utils.translation import gettext as _

from accounts.models import User
from core import clock
from core.refusals import Refusal
from gameplay import limits, steering
from gameplay.models import Match
from rooms.lobby import changes, require, table
from rooms.models import Room
from rooms.series import hands
from rooms.tournaments import hosting


def set_paused(*, room: Room, user: User, paused: bool) -> None:
    member, is_host = require.member(room, user), room.host_id == user.pk
    if room.running_tournament:
        hosting.set_paused(room=room, host=user, paused=paused)
        return
    if room.running_series and not room.playing:
        if (member.sits_out or member.watching) and not is_host:
            raise Refusal("not_seated", _("You have no seat in this match."), status=403)
        if paused:
            limits.PAUSING.take(user.pk)
        with changes.changing(room.pk) as room:
            if (series := room.running_series) and not room.playing:
                hands.hold(series, held=paused)
                return
    # The next hand may just have been dealt. A step of a match is a transaction of its own.
    steering.set_paused(match=_live_match(room), user=user, paused=paused, as_host=is_host)


def hand_to_autopilot(*, room: Room, host: User, member_id: int) -> None:
    require.host(room, host)
    member = require.present(room, member_id)
    match = member.table.match if member.table else _live_match(room)
    if member.seat is None:
        raise Refusal("no_such_member", _("That player has no seat in this match."), status=404)
    steering.hand_to_autopilot(match=match, seat=member.seat)


def end_series(*, room: Room, host: User) -> None:
    """A hand that is being played is finished first, and counts."""
    with changes.by_host(room, host) as room:
        if (series := room.running_series) and room.playing:
            series.stopping = True
            series.save()
        elif series:
            hands.end(series)


def free_seat(*, match_id: int, user: User) -> None:
    """They have given it up. A series does not deal them in again until they ask."""
    for room_id in table.room_ids_of(match_id):
        with changes.changing(room_id) as room:
            sits_out = {} if room.tournament_id else {"sits_out": True}
            room.members.filter(user=user).update(seat=None, table=None, seen_at=clock.now(), **sits_out)


def _live_match(room: Room) -> Match:
    if not (room.playing and room.match):
        raise Refusal("no_match_under_way", _("No match is under way."), status=409)
    return room.match
