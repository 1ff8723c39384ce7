"""Keeps the pictures of a room's people apart, as far as there are enough."""

import secrets

from accounts.identity import avatars, looks
from accounts.models import User
from rooms.lobby import changes
from rooms.models import Member


def for_a_newcomer(others: list[Member]) -> str:
    return secrets.choice(_rarest(others))


def to_lend(user: User, others: list[Member]) -> str:
    """Empty if their own will do. Their account keeps its picture either way."""
    return "" if user.is_bot or _will_do(user.avatar, others) else for_a_newcomer(others)


def hand_back(member: Member) -> None:
    """They may have chosen another picture since, or the one who had theirs may have gone."""
    if not (member.lent_avatar and member.seat is None and member.user):
        return
    if _will_do(member.user.avatar, [each for each in member.room.everyone() if each != member]):
        with changes.changing(member.room_id):
            Member.objects.filter(pk=member.pk).update(lent_avatar="")
        member.lent_avatar = ""


def _will_do(avatar: str, others: list[Member]) -> bool:
    """One that was bought or earned is never taken from its owner."""
    return avatar in looks.AVATARS or avatar in _rarest(others)


def _rarest(others: list[Member]) -> list[str]:
    return avatars.rarest(each.avatar for each in others)
