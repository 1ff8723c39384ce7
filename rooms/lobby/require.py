"""What must hold in a room before something is done there. Each raises a Refusal if it does not."""

from django.utils.translation import gettext as _

from accounts.models import User
from core.refusals import Refusal
from rooms import programmes
from rooms.lobby import refusals
from rooms.models import Member, Room
from rooms.models.groups import Group
from rooms.seating import entrants


def member(room: Room, user: User) -> Member:
    if room.expired:
        raise refusals.expired(room)
    own = room.members.filter(user=user).first()
    if own and own.state == Member.State.REMOVED:
        raise refusals.removed()
    if own is None or own.state != Member.State.IN:
        raise refusals.not_in_room()
    return own


def host(room: Room, user: User) -> None:
    member(room, user)
    if room.host_id != user.pk:
        raise Refusal("not_host", _("Only the host can do that."), status=403)


def belonger(room: Room, user: User) -> Group:
    if not (room.group and room.group.has(user)):
        raise Refusal("not_in_group", _("That is only for the people of this room’s group."), status=403)
    return room.group


def owner(room: Room, user: User) -> Group:
    if (group := belonger(room, user)).owner_id != user.pk:
        raise Refusal("not_owner", _("Only the group’s owner can do that."), status=403)
    return group


def no_match(room: Room) -> None:
    if room.playing:
        raise Refusal("match_under_way", _("A match is under way. Wait until it ends."), status=409)


def nothing_under_way(room: Room) -> None:
    no_match(room)
    if room.running:
        raise Refusal(*programmes.of(room).UNDER_WAY, status=409)


def no_tournament(room: Room) -> None:
    if room.running_tournament:
        nothing_under_way(room)


def no_seat_kept(room: Room, member: Member) -> None:
    if entrants.has_a_seat_kept(room, member.user):
        nothing_under_way(room)


def open_to_latecomers(room: Room) -> None:
    if refusal := entrants.bar_to_latecomers(room):
        raise refusal


def present(room: Room, member_id: int) -> Member:
    found = next((each for each in room.everyone() if each.pk == member_id), None)
    if found is None:
        raise Refusal("no_such_member", _("That player is no longer in the room."), status=404)
    return found


def free_seat(room: Room, roster: list[Member]) -> None:
    if not room.free_seats(roster):
        message = _("This room is full: all %(seats)d seats are taken.") % {"seats": room.capacity}
        raise Refusal("room_full", message, status=409)
