"""Who has a room's page open, who has been away too long, and when an empty room expires."""

import logging
from datetime import UTC, datetime, timedelta
from uuid import UUID, uuid4

from accounts.models import User
from core import clock
from gameplay.matches import uptime
from rooms.lobby import changes, invitations, leaving
from rooms.models import Member, Room

logger = logging.getLogger(__name__)

RENEW_AFTER = timedelta(seconds=8)


def arrive(*, member: Member, page: UUID) -> None:
    with changes.changing(member.room_id) as room:
        room.members.filter(pk=member.pk, state=Member.State.IN).update(page=page, seen_at=clock.now())


def report(*, member: Member, page: UUID) -> None:
    """The page is still open. Most reports write nothing."""
    if member.page is None:
        arrive(member=member, page=page)
    elif abs(clock.now() - member.seen_at) > RENEW_AFTER:
        Member.objects.filter(pk=member.pk).update(seen_at=clock.now(), page=page)


def report_bot(*, bot: User) -> None:
    if member := changes.membership(bot):
        report(member=member, page=uuid4())


def depart(*, room_id: int, page: UUID) -> None:
    own = Member.objects.filter(room=room_id, page=page)
    if own.exists():
        with changes.changing(room_id):
            own.update(page=None, ready=False, seen_at=clock.now())


def sweep() -> None:
    due = list(Room.objects.filter(due_at__lte=clock.now()).values_list("pk", flat=True))
    if not due or (site := uptime.current()).down:
        return
    for room_id in due:
        try:
            _tidy(room_id, up_since=datetime.fromtimestamp(site.since / 1000, UTC))
        except Exception:
            logger.exception("Room %s could not be tidied", room_id)


def _tidy(room_id: int, up_since: datetime) -> None:
    with changes.changing(room_id) as room:
        now = clock.now()
        waiting = room.members.filter(state=Member.State.IN, user__isnull=False, seat=None)
        waiting.filter(seen_at__lte=now - Member.SILENCE).update(page=None, ready=False)
        # Nobody could come back while the site was down, so every wait starts again from its return.
        waiting.filter(page=None, seen_at__lt=up_since).update(seen_at=up_since)
        for member in waiting.filter(seen_at__lte=now - changes.AWAY_AT_MOST):
            leaving.unseat(room, member, Member.State.LEFT)
        if room.empty_since and not room.expired:
            room.empty_since = max(room.empty_since, up_since)
            if now - room.empty_since >= changes.EMPTY_AT_MOST:
                _expire(room)


def _expire(room: Room) -> None:
    """Only the row stays, so that an old link can say what became of the room."""
    for member in room.roster():
        leaving.unseat(room, member, Member.State.LEFT)
    invitations.withdraw(room.invitations.all())
    room.members.all().delete()
    room.chat_messages.all().delete()
    room.expired, room.host, room.rule_names = True, None, []
    room.match, room.playing = None, False
