"""A person's share of this app: handing it over, and removing them from it."""

from typing import Any

from django.db.models import Q

from accounts.models import User
from rooms import removals
from rooms.lobby import changes
from rooms.models import ChatMessage, Invitation, Member, QueueTicket, Room


def erase(*, user: User) -> None:
    removals.take_out(user=user)
    for room_id in Room.objects.filter(members__user=user).order_by("pk").values_list("pk", flat=True):
        with changes.changing(room_id) as room:
            room.chat_messages.filter(author=user).delete()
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
        "chat": list(ChatMessage.objects.filter(author=user).values("at", "text")),
        "invitations": [{"from": each.sender.name, "to": each.recipient.name} for each in invited],
        "queue": list(QueueTicket.objects.filter(user=user).values("mode", "joined_at")),
    }
