"""Talk in a room."""

import unicodedata

from django.utils.translation import gettext as _

from accounts.models import User
from accounts.social import blocks
from core import clock
from core.refusals import Refusal
from rooms import changes, limits
from rooms.models import Line, Member, Room

LINES_KEPT = 100


def say(*, room: Room, user: User, text: str) -> None:
    text = " ".join(text.split())
    if not text:
        raise Refusal("bad_message", _("Type a message first."))
    if len(text) > Line.LONGEST:
        raise Refusal("bad_message", _("A message has at most %(most)d characters.") % {"most": Line.LONGEST})
    if any(unicodedata.category(each) in ("Cc", "Cs") for each in text):
        raise Refusal("bad_message", _("A message cannot hold control characters."))
    limits.CHAT.take(user.pk)
    with changes.by_member(room, user) as (room, _member):
        room.lines.create(author=user, text=text, at=clock.now())
        room.lines.filter(pk__in=room.lines.order_by("-pk").values("pk")[LINES_KEPT:]).delete()


def mute(*, room: Room, user: User, other: User | None, muted: bool) -> None:
    """With no `other`, everyone."""
    with changes.by_member(room, user) as (room, member):
        if other is None:
            room.members.filter(pk=member.pk).update(all_muted=muted)
        elif muted:
            member.muted.add(other)
        else:
            member.muted.remove(other)


def heard_by(member: Member, user: User) -> list[Line]:
    lines = Line.objects.filter(room=member.room_id).select_related("author")
    if member.all_muted:
        return list(lines.filter(author=user))
    return list(lines.exclude(author__in=blocks.blocked_ids(user)).exclude(author__in=member.muted.all()))
