"""Being in a room without a seat, and changing between that and having one."""

from collections import Counter

from django.utils.translation import gettext as _

from accounts.models import User
from core import clock, memory
from core.refusals import Refusal
from rooms import limits
from rooms.lobby import changes, leaving, require, starting
from rooms.models import Member, Room
from rooms.models.programmes import Contestant
from rooms.seating import entrants, line

# The shared screens that this process serves, by room. Each counts as a watcher.
screens: Counter[int] = memory.hold(Counter())


def require_allowed(room: Room) -> None:
    if not room.watching:
        raise Refusal("no_watching", _("The host has turned watching off."), status=403)


def require_space(room: Room) -> None:
    if (
        room.members.filter(state=Member.State.IN, watching=True).count() + screens[room.pk]
        >= limits.WATCHERS
    ):
        message = _("%(most)d are watching already, which is as many as a room holds.")
        raise Refusal("too_many_watchers", message % {"most": limits.WATCHERS}, status=409)


def stand_up(*, room: Room, user: User, in_line: bool) -> None:
    """For someone who is in the room already. Asking again keeps their place in line."""
    with changes.by_member(room, user) as (room, member):
        require_allowed(room)
        if not member.watching:
            require_space(room)
            if member.seat is not None:
                require.no_match(room)
            require.no_seat_kept(room, member)
        since = (member.in_line_since or clock.now()) if in_line else None
        room.members.filter(pk=member.pk).update(
            watching=True, in_line_since=since, ready=False, untimed=False
        )
        line.move_up(room)
        starting.stop_waiting(room)


def sit_down(*, room: Room, user: User) -> Room:
    with changes.by_member(room, user) as (room, member):
        _seat(room, member)
    return room


def give_seat(*, room: Room, host: User, member_id: int) -> None:
    """To a watcher, ahead of the line; or to someone whom the host had dropped from a tournament."""
    with changes.by_host(room, host) as room:
        member = require.present(room, member_id)
        _seat(room, member)
        require.open_to_latecomers(room)
        entrants.let_in(room, member)


def set_allowed(room: Room, allowed: bool) -> None:
    """The caller holds the room. A host who only watches stays."""
    room.watching = allowed
    for member in [] if allowed else room.everyone():
        if member.watching and member.user_id != room.host_id:
            leaving.put_out(room, member, why=Contestant.Why.HOST)


def _seat(room: Room, member: Member) -> None:
    if member.watching:
        require.free_seat(room, roster := room.roster())
        line.seat(room, member, roster)
