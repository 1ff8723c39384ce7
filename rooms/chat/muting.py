"""Whose messages a member hears."""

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
