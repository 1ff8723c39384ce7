"""A person's share of this app: handing it over, and removing them from it."""

from typing import Any

from django.db.models import Case, F, Q, When
from django.forms import model_to_dict

from accounts.models import User
from core import downloads
from rooms import removals
from rooms.groups import people
from rooms.league.table import FIGURES
from rooms.lobby import changes
from rooms.models import LastSettings, Member, Room
from rooms.models.chat import ChatMessage
from rooms.models.groups import Belonging, Score
from rooms.models.invitations import Invitation
from rooms.models.programmes import Contestant, Hand, Tournament
from rooms.models.tickets import QueueTicket
from rooms.programmes.tournaments import access
from rooms.programmes.tournaments.standings import Standings


def erase(*, user: User) -> None:
    changes.hold_all(theirs := changes.rooms_of(user))
    removals.take_out(user=user, why=Contestant.Why.GONE)
    LastSettings.objects.filter(user=user).delete()
    Tournament.objects.filter(started_by=user).update(started_by=None)
    for room_id in theirs:
        with changes.changing(room_id) as room:
            room.chat_messages.filter(author=user).delete()
            room.members.filter(user=user).delete()
            if room.host == user:
                room.host, room.offer = None, {}
            if room.call_pinned_by == user:
                room.call_link, room.call_pinned_by = "", None
            people.erase(room, user)


def export(user: User) -> dict[str, Any]:
    # A group's link may have been changed to keep them out.
    code = Case(When(Q(room__group=None) | Q(state=Member.State.IN), then="room__code"))
    visits = (
        Member.objects.filter(user=user)
        .annotate(code=code)
        .values(
            "code",
            "state",
            "joined_at",
            "played",
            "wins",
            "sits_out",
            "untimed",
            "watching",
            "in_line_since",
        )
    )
    invited = Invitation.objects.filter(Q(sender=user) | Q(recipient=user)).select_related(
        "sender", "recipient"
    )
    return {
        "rooms": ({"room": visit.pop("code"), **visit} for visit in downloads.rows(visits)),
        "last_room_settings": LastSettings.objects.filter(user=user).values_list("values", flat=True).first(),
        "series_hands": downloads.rows(
            Hand.objects.filter(match__seats__user=user).values("series", "match", target=F("series__target"))
        ),
        "tournaments": (_part_in(each, user) for each in access.taken_part_in(user)),
        "groups": [_place_in(each) for each in user.belongings.select_related("group__room")],
        "group_scores": downloads.rows(
            Score.objects.filter(user=user).values("group", "period", "first_day", *FIGURES)
        ),
        "call_links": list(Room.objects.filter(call_pinned_by=user).values_list("call_link", flat=True)),
        "chat": downloads.rows(ChatMessage.objects.filter(author=user).values("at", "text")),
        "invitations": [{"from": each.sender.name, "to": each.recipient.name} for each in invited],
        "queue": list(QueueTicket.with_lapsed.filter(user=user).values("mode", "stake", "joined_at")),
    }


def _place_in(own: Belonging) -> dict[str, Any]:
    group, place = own.group, {"group": own.group_id, **model_to_dict(own, ["state", "since", "moved_at"])}
    if own.state != Belonging.State.BELONGS:
        return place
    settings = model_to_dict(group, ["name", "zone", "is_open", "weekly_day", "weekly_time"])
    return place | settings | {"room": group.room.code, "owned_by_you": group.owner_id == own.user_id}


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
