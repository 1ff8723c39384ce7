"""Saying something in a room."""

import unicodedata

from django.utils.translation import gettext as _

from accounts.models import User
from accounts.moderation import silence
from core import clock
from core.refusals import Refusal
from rooms import limits
from rooms.lobby import changes
from rooms.models import ChatMessage, Room

MESSAGES_KEPT = 100


def say(*, room: Room, user: User, text: str) -> None:
    text = " ".join(text.split())
    if not text:
        raise Refusal("bad_message", _("Type a message first."))
    if len(text) > ChatMessage.LONGEST:
        raise Refusal(
            "bad_message", _("A message has at most %(most)d characters.") % {"most": ChatMessage.LONGEST}
        )
    if any(unicodedata.category(each) in ("Cc", "Cs") for each in text):
        raise Refusal("bad_message", _("A message cannot hold control characters."))
    silence.require_voice(user)
    limits.CHAT.take(user.pk)
    with changes.by_member(room, user) as (room, _member):
        room.chat_messages.create(author=user, text=text, at=clock.now())
        room.chat_messages.filter(
            pk__in=room.chat_messages.order_by("-pk").values("pk")[MESSAGES_KEPT:]
        ).delete()
