"""Saying something in a room. It is no change of the room, and has a topic of its own."""

import unicodedata
from collections.abc import Collection

from django.db.models import Max
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.moderation import silence
from core import bus, clock
from core.refusals import Refusal
from rooms import limits
from rooms.lobby import changes, require
from rooms.models import Room
from rooms.models.chat import ChatMessage

MESSAGES_KEPT = 100


def topic(room_id: int) -> str:
    return f"chat.{room_id}"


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
    # Under the room's lock, so that lines are committed in the order of their numbers.
    with changes.holding(room.pk) as room:
        require.member(room, user)
        room.chat_messages.create(author=user, text=text, at=clock.now())
        room.chat_messages.filter(
            pk__in=room.chat_messages.order_by("-pk").values("pk")[MESSAGES_KEPT:]
        ).delete()
        bus.publish_on_commit(topic(room.pk), {})


def newest_lines(room_ids: Collection[int]) -> dict[int, int]:
    """By room, where anything has been said."""
    said = ChatMessage.objects.filter(room__in=room_ids).order_by()
    return dict(said.values_list("room").annotate(Max("pk")))
