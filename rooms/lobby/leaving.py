"""The ways out of a room, and who is host afterwards."""

from functools import partial

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.social import presence
from core import clock
from core.refusals import Refusal
from rooms.lobby import changes, invitations, line, require, starting
from rooms.models import Member, Room, SeatClaim
from rooms.tournaments import entrants


def leave(*, user: User) -> None:
    if member := changes.membership(user):
        with changes.changing(member.room_id) as room:
            for each in room.members.filter(pk=member.pk, state=Member.State.IN):
                unseat(room, each, Member.State.LEFT)


def remove(*, room: Room, host: User, member_id: int) -> None:
    """Someone who is only away may come back; someone who was here may not. A match goes on untouched."""
    with changes.by_host(room, host) as room:
        member = require.present(room, member_id)
        if member.user_id == host.pk:
            raise Refusal("yourself", _("To go yourself, press Leave."))
        if member.user is None:
            require.no_match(room)
            entrants.drop(room, member)
            member.delete()
            line.move_up(room)
        else:
            put_out(room, member, Member.State.REMOVED if member.is_here else Member.State.LEFT)


def let_back(*, room: Room, host: User, member_id: int) -> None:
    """Someone who was removed may use the link again."""
    with changes.by_host(room, host) as room:
        room.members.filter(pk=member_id, state=Member.State.REMOVED).update(state=Member.State.LEFT)


def put_out(room: Room, member: Member, state: Member.State) -> None:
    if room.playing and room.match and member.user:
        room.match.onlookers.remove(member.user)
    entrants.drop(room, member)
    unseat(room, member, state)


def unseat(room: Room, member: Member, state: Member.State) -> None:
    """The caller holds the room."""
    member.state, member.ready, member.page = state, False, None
    member.save(update_fields=["state", "ready", "page"])
    line.move_up(room)
    people = heirs(room)
    if not people:
        room.empty_since = room.empty_since or clock.now()
    elif member.user_id == room.host_id:
        make_host(room, people[0])
    if member.user_id:
        member.open_pages.all().delete()
        SeatClaim.objects.filter(member=member).delete()
        invitations.withdraw(room.invitations.filter(sender=member.user_id))
        tell_friends(member.user_id)
    starting.stop_waiting(room)


def heirs(room: Room) -> list[Member]:
    """In the order in which they would become host: players before watchers."""
    return sorted((each for each in room.everyone() if not each.is_bot), key=lambda each: each.watching)


def make_host(room: Room, heir: Member) -> None:
    room.host, room.offer = heir.user, {}
    # A host who is ready has asked to start, and this one never did.
    room.members.filter(pk=heir.pk).update(ready=False)


def tell_friends(user_id: int) -> None:
    # After the commit: whoever holds a room must not wait for a player's activity as well.
    transaction.on_commit(partial(_report_activity, user_id), robust=True)


def _report_activity(user_id: int) -> None:
    if user := User.objects.filter(pk=user_id).exclude(kind=User.Kind.DELETED).first():
        presence.set_room(user_ids=[user_id], in_room=changes.membership(user) is not None)
