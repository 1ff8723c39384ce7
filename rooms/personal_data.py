"""A person's share of this app: handing it over, and removing them from it."""

from typing import Any

from django.db.models import F, Q

from accounts.models import User
from core import downloads
from rooms import removals
from rooms.lobby import changes
from rooms.models import ChatMessage, Invitation, LastSettings, Member, QueueTicket, Room
from rooms.models.programmes import Contestant, Hand, Tournament
from rooms.programmes.tournaments import access
from rooms.programmes.tournaments.standings import Standings


def erase(*, user: User) -> None:
    removals.take_out(user=user, why=Contestant.Why.GONE)
    LastSettings.objects.filter(user=user).delete()
    Tournament.objects.filter(started_by=user).update(started_by=None)
    for room_id in Room.objects.filter(members__user=user).order_by("pk").values_list("pk", flat=True):
        with changes.changing(room_id) as room:
            room.chat_messages.filter(author=user).delete()
            room.members.filter(user=user).delete()
            if room.host == user:
                room.host, room.offer = None, {}


def export(user: User) -> dict[str, Any]:
    visits = Member.objects.filter(user=user).values(
        "room__code",
        "state",
        "joined_at",
        "played",
        "wins",
        "sits_out",
        "untimed",
        "watching",
        "in_line_since",
    )
    invited = Invitation.objects.filter(Q(sender=user) | Q(recipient=user)).select_related(
        "sender", "recipient"
    )
    return {
        "rooms": ({"room": visit.pop("room__code"), **visit} for visit in downloads.rows(visits)),
        "last_room_settings": LastSettings.objects.filter(user=user).values_list("values", flat=True).first(),
        "series_hands": downloads.rows(
            Hand.objects.filter(match__seats__user=user).values("series", "match", target=F("series__target"))
        ),
        "tournaments": (_part_in(each, user) for each in access.taken_part_in(user)),
        "chat": downloads.rows(ChatMessage.objects.filter(author=user).values("at", "text")),
        "invitations": [{"from": each.sender.name, "to": each.recipient.name} for each in invited],
        "queue": list(QueueTicket.with_lapsed.filter(user=user).values("mode", "stake", "joined_at")),
    }


def _part_in(tournament: Tournament, user: User) -> dict[str, Any]:
    row = Standings(tournament).row_of(user.pk)
    return {
        "tournament": tournament.pk,
        "format": tournament.format,
        "started_at": tournament.started_at,
        "started_by_you": tournament.started_by_id == user.pk,
        "place": row and row.standing.place,
        "why_dropped": row and row.entrant.why_dropped,
    }
