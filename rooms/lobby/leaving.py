"""The ways out of a room, and who is host afterwards."""

from functools import partial

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.social import presence
from core import clock
from core.refusals import Refusal
from gameplay import removal
from rooms import programmes
from rooms.lobby import changes, invitations, require, starting
from rooms.models import Member, Room
from rooms.models.browsers import SeatClaim
from rooms.models.groups import Belonging
from rooms.models.programmes import Contestant
from rooms.seating import belonging, entrants, line


def leave(*, user: User) -> None:
    if member := changes.membership(user):
        with changes.changing(member.room_id) as room:
            for each in room.members.filter(pk=member.pk, state=Member.State.IN):
                unseat(room, each, Member.State.LEFT)


def remove(*, room: Room, host: User, member_id: int) -> None:
    """Also someone who has left the room, but not its table."""
    with changes.by_host(room, host) as room:
        lingering = [each for each in left_but_seated(room) if each.pk == member_id]
        member = lingering[0] if lingering else require.present(room, member_id)
        if member.user_id == host.pk:
            raise Refusal("yourself", _("To go yourself, press Leave."))
        if room.is_owned_by(member.user_id):
            raise Refusal("owner", _("The group’s owner cannot be removed."), status=403)
        if member.user is None:
            require.no_match(room)
            entrants.drop(room, Contestant.Why.HOST, member=member)
            member.delete()
            line.move_up(room)
        else:
            put_out(room, member, Member.State.REMOVED)


def left_but_seated(room: Room) -> list[Member]:
    return list(room.members.filter(state=Member.State.LEFT, seat__isnull=False).select_related("user"))


def let_back(*, room: Room, host: User, member_id: int) -> None:
    """Someone who was removed may use the link again."""
    with changes.by_host(room, host) as room:
        room.members.filter(pk=member_id, state=Member.State.REMOVED).update(state=Member.State.PUT_OUT)


def put_out(
    room: Room,
    member: Member,
    state: Member.State = Member.State.PUT_OUT,
    why: Contestant.Why = Contestant.Why.REMOVED,
) -> None:
    """The one way out that is not their own choice. They lose their seat and their entry, and see no more."""
    entrants.drop(room, why, member=member)
    if member.user:
        removal.shut_out(match_ids=programmes.of(room).live_match_ids(), user=member.user)
    unseat(room, member, state)


def put_out_with_bots(room: Room, user: User) -> None:
    theirs = room.members.filter(Q(user=user) | Q(user__owner=user), state__in=Member.NOT_PUT_OUT)
    # Their bots first, since their own going may set off a deal.
    for member in sorted(theirs, key=lambda each: not each.is_bot):
        if not room.is_owned_by(member.user_id):
            put_out(room, member)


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
        # A group keeps the place of one who has only gone home.
        if not (state == Member.State.LEFT and room.group and room.group.has(member.user)):
            SeatClaim.objects.filter(member=member).delete()
        invitations.withdraw(room.invitations.filter(sender=member.user_id))
        tell_friends(member.user_id)
        belonging.tell_its_people(room)
    starting.stop_waiting(room)


def leave_group(room: Room, user: User) -> None:
    """The caller holds the room. An owner's removal stands, since leaving would undo it."""
    belonging.tell_its_people(room)
    Belonging.objects.filter(group=room.group_id, user=user).exclude(state=Belonging.State.REMOVED).delete()
    SeatClaim.objects.filter(member__room=room, member__user=user).delete()


def put_out_everywhere(user: User, why: Contestant.Why, *, but: Room | None = None) -> None:
    visits = Member.objects.filter(user=user, state__in=Member.NOT_PUT_OUT).exclude(room=but)
    with transaction.atomic():
        for room_id in visits.order_by("room").values_list("room", flat=True):
            with changes.changing(room_id) as room:
                for member in visits.filter(room=room):
                    put_out(room, member, why=why)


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
