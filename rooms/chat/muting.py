"""Whose messages a member hears."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from django.db.models import Q

from accounts.models import User
from accounts.social import blocks
from rooms import programmes
from rooms.chat.talk import MESSAGES_KEPT
from rooms.lobby import changes
from rooms.models import Member, Room
from rooms.models.chat import ChatMessage


@dataclass(frozen=True)
class ChatLog:
    """Read once for all the people in a room."""

    room: Room
    said: list[ChatMessage]
    _user_ids: list[int]
    # By member.
    _muted: dict[int, set[int]]

    @classmethod
    def of(cls, room: Room, user_ids: list[int]) -> "ChatLog":
        muted = _grouped(room.members.exclude(muted=None).values_list("pk", "muted"))
        return cls(room, [], user_ids, muted).caught_up()

    @cached_property
    def _blocked(self) -> dict[int, set[int]]:
        """By user."""
        return _grouped(blocks.pairs_among(self._user_ids) if self.said else ())

    @property
    def newest(self) -> int:
        return self.said[-1].pk if self.said else 0

    def caught_up(self) -> "ChatLog":
        """With the lines that have been said since. Whatever else changes a chat changes its room."""
        added = list(self.room.chat_messages.filter(pk__gt=self.newest).prefetch_related("author"))
        return replace(self, said=(self.said + added)[-MESSAGES_KEPT:]) if added else self

    def muted_by(self, member: Member) -> set[int]:
        return self._muted.get(member.pk, set())

    def unheard_by(self, member: Member) -> set[int]:
        if member.all_muted:
            return {line.author_id for line in self.said if line.author_id != member.user_id}
        return (self.muted_by(member) | self._blocked.get(member.user_id or 0, set())) - {member.user_id}


def _grouped(pairs: Iterable[tuple[int, int]]) -> dict[int, set[int]]:
    groups: dict[int, set[int]] = {}
    for key, value in pairs:
        groups.setdefault(key, set()).add(value)
    return groups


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
