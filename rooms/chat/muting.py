"""Whose messages a member hears."""

from django.db.models import Q

from accounts.models import User
from accounts.social import blocks
from rooms.lobby import changes
from rooms.models import ChatMessage, Member, Room


def mute(*, room: Room, user: User, other: User | None, muted: bool) -> None:
    """With no `other`, everyone."""
    with changes.by_member(room, user) as (room, member):
        if other is None:
            room.members.filter(pk=member.pk).update(all_muted=muted)
        elif muted:
            member.muted.add(other)
        else:
            member.muted.remove(other)


def heard_by(member: Member, user: User) -> list[ChatMessage]:
    lines = ChatMessage.objects.filter(room=member.room_id).select_related("author")
    if member.all_muted:
        return list(lines.filter(author=user))
    return list(lines.exclude(author__in=blocks.blocked_ids(user)).exclude(author__in=member.muted.all()))


def muters_of(user: User, *, match_id: int) -> list[int]:
    """Among the members of the room that is playing this match."""
    others = Member.objects.filter(room__match=match_id, state=Member.State.IN).exclude(user=user)
    return list(others.filter(Q(all_muted=True) | Q(muted=user)).values_list("user_id", flat=True))
