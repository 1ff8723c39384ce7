"""Who has a room's page open, who has been away too long, and when an empty room expires."""

import logging
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Q

from accounts.models import User
from core import clock
from gameplay.matches import store, uptime
from gameplay.matches.snapshot import Snapshot
from rooms.lobby import changes, invitations, leaving
from rooms.models import Member, OpenPage, Room, SeatClaim
from rooms.series import hands

logger = logging.getLogger(__name__)

RENEW_AFTER = timedelta(seconds=8)


def arrive(*, member: Member, page: UUID) -> None:
    with changes.changing(member.room_id) as room:
        if room.members.filter(pk=member.pk, state=Member.State.IN).update(page=page, seen_at=clock.now()):
            member.open_pages.filter(seen_at__lte=clock.now() - Member.SILENCE).delete()
            # They are back, so a hand-over that was never taken up must not be kept for later.
            SeatClaim.objects.filter(member=member, granted=True).delete()
            OpenPage.objects.update_or_create(pk=page, defaults={"member": member, "seen_at": clock.now()})


def report(*, member: Member, page: UUID) -> None:
    """The page is still open. Most reports write nothing."""
    own = member.open_pages.filter(pk=page).first()
    if member.page is None or own is None:
        arrive(member=member, page=page)
    elif abs(clock.now() - own.seen_at) > RENEW_AFTER:
        with transaction.atomic():
            Member.objects.filter(pk=member.pk).update(seen_at=clock.now(), page=page)
            OpenPage.objects.filter(pk=page).update(seen_at=clock.now())


def report_poll(*, member: Member) -> None:
    """A program's polls count as one open page."""
    report(member=member, page=UUID(int=member.pk))


def report_bot(*, bot: User) -> None:
    if member := changes.membership(bot):
        report_poll(member=member)


def depart(*, room_id: int, page: UUID) -> None:
    OpenPage.objects.filter(pk=page).delete()
    own = Member.objects.filter(room=room_id, page=page)
    if own.exists():
        with changes.changing(room_id):
            others = OpenPage.objects.filter(member__in=own, seen_at__gt=clock.now() - Member.SILENCE)
            if other := others.order_by("seen_at").last():
                own.update(page=other.pk, seen_at=other.seen_at)
            else:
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
        people = room.members.filter(state=Member.State.IN, user__isnull=False)
        people.filter(seat=None, seen_at__lte=now - Member.SILENCE).update(page=None, ready=False)
        # Nobody could come back while the site was down, so every wait starts again from its return.
        people.filter(Q(page=None) | Q(seat__isnull=False), seen_at__lt=up_since).update(seen_at=up_since)
        _see_to_absentees(room)
        if series := room.running_series:
            hands.tend(room, series, up_since=up_since)
        if room.empty_since and not room.expired:
            room.empty_since = max(room.empty_since, up_since)
            if now - room.empty_since >= changes.EMPTY_AT_MOST:
                _expire(room)


def _see_to_absentees(room: Room) -> None:
    """A seat at the table is kept, and so is every seat during a pause, and a player's during a series."""
    long_ago = clock.now() - changes.AWAY_AT_MOST
    absent = [each for each in room.roster() if each.user and each.seen_at <= long_ago]
    table = _table_of(room) if absent else None
    paused = bool(table and table.pause) or bool(room.series and room.series.held)
    for member in absent:
        if member.seat is None and not (paused or (room.running_series and not member.sits_out)):
            leaving.unseat(room, member, Member.State.LEFT)
            continue
        # A program may be at the table with no page of the room.
        playing = table and not paused and member.seat in set(table.people) - set(table.away)
        heirs = (each for each in room.roster() if each.has_a_page and not each.is_bot)
        if member.user_id == room.host_id and not playing and (heir := next(heirs, None)):
            leaving.make_host(room, heir)
        room.members.filter(pk=member.pk).update(seen_at=clock.now(), page=member.page if playing else None)


def _table_of(room: Room) -> Snapshot | None:
    with suppress(store.BrokenSnapshot):
        return store.load(room.match_id) if room.playing and room.match_id else None
    return None


def _expire(room: Room) -> None:
    """Only the row stays, so that an old link can say what became of the room."""
    for member in room.roster():
        leaving.unseat(room, member, Member.State.LEFT)
    invitations.withdraw(room.invitations.all())
    room.members.all().delete()
    room.chat_messages.all().delete()
    if series := room.running_series:
        hands.end(series)
    room.expired, room.host, room.rule_names, room.offer = True, None, [], {}
    room.match, room.playing, room.series = None, False, None
