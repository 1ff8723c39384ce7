"""Whose messages a member hears."""

from collections import defaultdict

from django.db.models import Q

from accounts.models import User
from accounts.social import blocks
from rooms import programmes
from rooms.lobby import changes
from rooms.models import ChatMessage, Member, Room


class ChatLog:
    """Read once for all the people in a room."""

    def __init__(self, room: Room, everyone: list[Member]) -> None:
        self.said = list(room.chat_messages.select_related("author"))
        avatars = {each.user_id: each.avatar for each in everyone}
        for line in self.said:
            line.avatar = avatars.get(line.author_id, line.author.avatar)
        self._muted: defaultdict[int, set[int]] = defaultdict(set)
        for member_id, user_id in room.members.exclude(muted=None).values_list("pk", "muted"):
            self._muted[member_id].add(user_id)
        self._blocks = set(blocks.pairs_among([pk for pk in avatars if pk]) if self.said else ())

    def muted_by(self, member: Member) -> set[int]:
        return self._muted[member.pk]

    def heard_by(self, member: Member) -> list[ChatMessage]:
        if member.all_muted:
            return [line for line in self.said if line.author_id == member.user_id]
        muted = self.muted_by(member)
        return [
            line
            for line in self.said
            if line.author_id not in muted and (member.user_id, line.author_id) not in self._blocks
        ]


def mute(*, room: Room, user: User, other: User | None, muted: bool) -> None:
    """With no `other`, everyone."""
    with changes.by_member(room, user) as (room, member):
        if other is None:
            room.members.filter(pk=member.pk).update(all_muted=muted)
        elif muted:
            member.muted.add(other)
        else:
            member.muted.remove(other)


def muters_of(user: User, *, match_id: int) -> list[int]:
    """Among the members of the room that is playing this match."""
    if (room := programmes.room_of(match_id)) is None:
        return []
    others = room.members.filter(state=Member.State.IN).exclude(user=user)
    return list(others.filter(Q(all_muted=True) | Q(muted=user)).values_list("user_id", flat=True))
