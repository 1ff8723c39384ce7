"""What a report keeps of the room in which two people have met."""

from typing import Any

from accounts.models import User
from rooms.lobby import changes
from rooms.models import Member

LINES_KEPT = 20


def between(*, reporter: User, subject: User, message_id: int | None) -> dict[str, Any]:
    """Only what these two said, and nothing that the reporter could not have read."""
    theirs = Member.objects.filter(user=subject).values("room")
    own = changes.membership(reporter)
    if own and theirs.filter(room=own.room_id).exists():
        said = own.room.chat_messages.filter(author__in=[reporter, subject])
        room = own.room
    elif left := Member.objects.filter(user=reporter, room__in=theirs).order_by("seen_at").last():
        said = left.room.chat_messages.filter(author__in=[reporter, subject], at__lte=left.seen_at)
        room = left.room
    else:
        return {}
    found: dict[str, Any] = {"room_code": room.code}
    if message := said.filter(pk=message_id, author=subject).first() if message_id else None:
        found["message"], said = message.text, said.filter(pk__lte=message.pk)
    lines = list(said)[-LINES_KEPT:]
    return found | {
        "chat": [{"text": each.text, "by_subject": each.author_id == subject.pk} for each in lines]
    }
