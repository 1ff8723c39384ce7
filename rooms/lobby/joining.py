"""Opening a room, and coming into one."""

import uuid
from itertools import count
from typing import Literal

from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.club import admission
from accounts.entrance import guest_names, guests
from accounts.identity import names
from accounts.models import User
from accounts.moderation import name_policy
from accounts.social import blocks
from core import clock
from core.refusals import Refusal
from gameplay import removal, renaming
from gameplay.matches import dealing
from rooms import limits
from rooms.lobby import (
    changes,
    codes,
    invitations,
    leaving,
    lent_avatars,
    letting_in,
    options,
    refusals,
    require,
    watching,
)
from rooms.models import LastSettings, Member, Room
from rooms.seating import belonging, entrants, line, sides

# To play, to watch, or to watch until a seat is free.
Wish = Literal["seat", "watch", "line"]


@transaction.atomic
def open_room(*, host: User) -> Room:
    limits.ROOMS.take(host.pk)
    last = LastSettings.objects.filter(user=host).first()
    offer = options.upgraded(last.values) if last else {}
    return join(room=Room.objects.create(code=codes.unused(), host=host, offer=offer), user=host)


@transaction.atomic
def open_room_as_guest(*, request: HttpRequest, name: str) -> Room:
    return open_room(host=guests.sit_down(request=request, name=name))


@transaction.atomic
def join(*, room: Room, user: User, name: str | None = None, wish: Wish = "seat") -> Room:
    """Takes `user` out of any other room. A guest may bring a new `name`."""
    (user,) = User.objects.lock(user)
    earlier = changes.membership(user)
    if earlier and earlier.room_id == room.pk:
        if wish != "seat":
            watching.stand_up(room=room, user=user, in_line=wish == "line")
        elif earlier.watching:
            return watching.sit_down(room=room, user=user)
        return earlier.room
    if earlier:
        changes.hold_all([earlier.room_id, room.pk])
        leaving.leave(user=user)
    removal.release_if_unneeded(user=user)
    with changes.changing(room.pk) as room:
        check_door(room, user, wish)
        if letting_in.is_needed(room, user):
            raise refusals.not_let_in()
        everyone = room.everyone()
        if user.is_guest:
            _rename(user, _name_at_the_door(_named_in(room, everyone, user), user, name))
        _let_in(room, everyone, user, wish)
    return room


def join_as_guest(*, request: HttpRequest, room: Room, name: str, wish: Wish = "seat") -> Room:
    """No guest is made unless they can come in, or at a group's door, can ask to."""
    with changes.changing(room.pk) as room:
        check_door(room, None, wish)
        everyone = room.everyone()
        known = _named_in(room, everyone, None)
        letting_in.require_space(room)
        guest = guests.sit_down(
            request=request, name=_free_name(known, name), avatar=lent_avatars.for_a_newcomer(known)
        )
        if letting_in.is_needed(room, None):
            letting_in.ask(room, guest)
        else:
            _let_in(room, everyone, guest, wish)
    return room


@transaction.atomic
def ask_in(*, room: Room, user: User, name: str | None, wish: Wish) -> None:
    """For a newcomer to a group. They stay wherever they are until they are let in."""
    (user,) = User.objects.lock(user)
    with changes.changing(room.pk) as room:
        check_door(room, user, wish)
        if not letting_in.is_needed(room, user):
            return
        if user.is_guest and not changes.membership(user):
            _rename(user, _name_at_the_door(_named_in(room, room.everyone(), user), user, name))
        letting_in.ask(room, user)


def is_free(user: User) -> bool:
    """They could be seated without being asked, and would lose nothing by it."""
    return not (changes.membership(user) or dealing.live_match_id(user))


def check_door(room: Room, user: User | None, wish: Wish) -> None:
    """Raises the Refusal that `user`, or a visitor, would meet."""
    if room.expired:
        raise refusals.expired(room)
    if user is None or user.is_guest:
        admission.require_guests()
    if user:
        require_welcome(room, user)
        if user.is_bot and room.for_gold:
            raise refusals.no_bots_for_gold()
    if entrants.has_a_seat_kept(room, user):
        return
    if wish == "seat":
        require.free_seat(room, room.roster())
    else:
        watching.require_allowed(room)
        watching.require_space(room)


def require_welcome(room: Room, user: User) -> None:
    if room.members.filter(user=user, state=Member.State.REMOVED).exists():
        raise refusals.removed()
    letting_in.require_not_removed(room, user)
    # A group's last host has no say over who opens its next evening, and no host over its owner.
    if room.group and (room.empty_since or room.is_owned_by(user.pk)):
        return
    if room.host and blocks.has_blocked(room.host, user.owner or user):
        raise Refusal("not_welcome", _("The host is not letting you into this room."), status=403)


def require_free_name(*, user: User, name: str) -> None:
    """In their room, and in one that they have left while their seat is still at its table."""
    there = Q(state=Member.State.IN) | Q(room__playing=True, room__match__seats__user=user)
    for room_id in sorted(set(Member.objects.filter(there, user=user).values_list("room", flat=True))):
        with changes.changing(room_id) as room:
            _free_name([each for each in room.everyone() if each.user != user], name)


def show_new_name(*, user: User) -> None:
    """For someone who has just got one: by registering, from a moderator, or by choosing it."""
    # A room that they have left may still show their messages, their seat or their place.
    for room_id, state in Member.objects.filter(user=user).order_by("room").values_list("room", "state"):
        with changes.changing(room_id) as room:
            if state == Member.State.IN:
                _number_namesake(room.everyone(), user)
                invitations.show_afresh(room)


def _let_in(room: Room, everyone: list[Member], user: User, wish: Wish) -> None:
    now, watches = clock.now(), wish != "seat" and not entrants.has_a_seat_kept(room, user)
    arrival = {
        "state": Member.State.IN,
        "side": sides.emptier([each for each in everyone if not each.watching]),
        "joined_at": now,
        "seen_at": now,
        "page": uuid.uuid4(),
        "sits_out": False,
        "watching": watches,
        "in_line_since": now if watches and wish == "line" else None,
        "lent_avatar": lent_avatars.to_lend(user, everyone),
    }
    member, _created = room.members.update_or_create(user=user, defaults=arrival)
    _number_namesake(everyone, user)
    if room.empty_since and not user.is_bot:
        room.offer = room.offer if room.host == user else {}
        room.host, room.empty_since = user, None
    if group := room.group:
        belonging.enrol(group, user, has_sat=not watches)
        belonging.tell_its_people(room)
        if group.rests_since and not user.is_bot:
            group.rests_since = None
            group.save(update_fields=["rests_since"])
    if room.playing and room.match and member.seat is None:
        room.match.onlookers.add(user)
    if member.in_line_since:
        line.move_up(room)
    invitations.withdraw(room.invitations.filter(recipient=user))
    leaving.tell_friends(user.pk)


def _named_in(room: Room, everyone: list[Member], user: User | None) -> list[Member]:
    """A newcomer cannot take the name of one of a group's people, even while they are away."""
    if room.group is None or room.group.has(user):
        return everyone
    absent = room.members.filter(user__in=room.group.people()).exclude(state=Member.State.IN)
    return [*everyone, *absent.select_related("user")]


def _name_at_the_door(everyone: list[Member], guest: User, wanted: str | None) -> str:
    fixed = guest_names.why_fixed(guest)
    if not fixed:
        return _free_name(everyone, guest.name if wanted is None else wanted)
    if wanted is not None and names.tidy(wanted) != guest.name:
        raise fixed
    return _numbered(everyone, guest.name) if names.fold(guest.name) in _taken(everyone) else guest.name


def _free_name(everyone: list[Member], name: str) -> str:
    name = name_policy.clean(name, User.Kind.GUEST)
    if names.fold(name) in _taken(everyone):
        raise Refusal(
            "name_taken", _("Someone in this room has that name. Please choose another."), status=409
        )
    return name


def _number_namesake(everyone: list[Member], owner: User) -> None:
    """An account cannot pick another name, so a guest who uses it becomes "Mina 2"."""
    for guest in (each.user for each in everyone if each.user and each.user.is_guest and each.user != owner):
        if names.fold(guest.name) == names.fold(owner.name):
            _rename(guest, _numbered(everyone, guest.name))


def _numbered(everyone: list[Member], name: str) -> str:
    numbered = (f"{name[: names.MAX_LENGTH - 3]} {number}" for number in count(2))
    return next(each for each in numbered if names.fold(each) not in _taken(everyone))


def _rename(guest: User, name: str) -> None:
    if name != guest.display_name:
        guest.display_name = name
        guest.save(update_fields=["display_name"])
        renaming.tell_tables(guest)


def _taken(everyone: list[Member]) -> set[str]:
    return {names.fold(each.name) for each in everyone}
