"""What happens here when someone is blocked, suspended or deleted, logs out or asks for their data."""

from typing import Any

from django.db.models import Q

from accounts.models import User
from rooms import changes, invitations, leaving
from rooms.models import Invitation, Line, Member, Place, Room
from rooms.queue import places


def keep_apart(*, user: User, blocked: User) -> None:
    places.part(user=user, other_id=blocked.pk)
    if member := changes.membership(user):
        # Even a change of nothing makes the user's page drop what the blocked person has said.
        with changes.changing(member.room_id) as room:
            for each in room.roster():
                if room.host == user and each.user and blocked in (each.user, each.user.owner):
                    leaving.put_out(room, each, Member.State.LEFT)
    to_blocked = Q(recipient=blocked) & (Q(sender=user) | Q(room__host=user))
    invitations.withdraw(Invitation.objects.filter(to_blocked | Q(sender=blocked, recipient=user)))


def log_out(*, user: User | None) -> None:
    """A guest can never log in again, so their seat need not wait for them."""
    if user and user.is_guest:
        leaving.leave(user=user)


def take_out(*, user: User) -> None:
    for place in places.asking(user):
        places.part(user=user, other_id=place.user_id)
    places.give_up(user=user)
    leaving.leave(user=user)
    invitations.withdraw(Invitation.objects.filter(Q(sender=user) | Q(recipient=user)))


def erase(*, user: User) -> None:
    take_out(user=user)
    for room_id in Room.objects.filter(members__user=user).order_by("pk").values_list("pk", flat=True):
        with changes.changing(room_id) as room:
            room.lines.filter(author=user).delete()
            room.members.filter(user=user).delete()
            if room.host == user:
                room.host = None


def export(user: User) -> dict[str, Any]:
    visits = Member.objects.filter(user=user).values("room__code", "state", "joined_at", "played", "wins")
    invited = Invitation.objects.filter(Q(sender=user) | Q(recipient=user)).select_related(
        "sender", "recipient"
    )
    return {
        "rooms": [{"room": visit.pop("room__code"), **visit} for visit in map(dict, visits)],
        "chat": list(Line.objects.filter(author=user).values("at", "text")),
        "invitations": [{"from": each.sender.name, "to": each.recipient.name} for each in invited],
        "queue": list(Place.objects.filter(user=user).values("mode", "joined_at")),
    }
