"""Who has a room's page open, who has been away too long, and when an empty room expires."""

import logging
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Case, Q, QuerySet, When

from accounts.models import User
from core import clock
from gameplay.matches import store, uptime
from gameplay.matches.snapshot import Snapshot
from rooms import programmes
from rooms.lobby import changes, closing, leaving, lent_avatars
from rooms.models import Member, Room
from rooms.models.browsers import OpenPage, SeatClaim

logger = logging.getLogger(__name__)

ROOMS_A_SWEEP = 100
# How much of its second a sweep may take. Whatever is left is first in the next.
DEALING_SECONDS, CHORE_SECONDS = 0.7, 0.2
RETRY_AFTER = timedelta(seconds=10)
RENEW_AFTER = timedelta(seconds=8)


def report(*, member: Member, page: UUID) -> None:
    report_all({page: member})


def report_all(pages: dict[UUID, Member]) -> None:
    """These pages are open. A room changes only for someone who was not shown as here."""
    seen = dict(OpenPage.objects.filter(pk__in=pages).values_list("pk", "seen_at"))
    due = {}
    for page, member in pages.items():
        if member.page is None or page not in seen:
            _open(member, page)
            lent_avatars.hand_back(member)
        elif member.page != page or abs(clock.now() - seen[page]) > RENEW_AFTER:
            due[page] = member
    if due:
        _renew(due)


def _open(member: Member, page: UUID) -> None:
    own = Member.objects.filter(pk=member.pk, state=Member.State.IN)
    is_here = Q(seat__isnull=False) | Q(page__isnull=False, seen_at__gt=clock.now() - Member.SILENCE)
    if member.is_here and _take_up(own.filter(is_here), member, page):
        return
    with changes.changing(member.room_id):
        if _take_up(own, member, page):
            member.open_pages.filter(seen_at__lte=clock.now() - Member.SILENCE).delete()


@transaction.atomic(savepoint=False)
def _take_up(own: QuerySet[Member], member: Member, page: UUID) -> bool:
    if not own.update(page=page, seen_at=clock.now()):
        return False
    # They are back, so a hand-over that was never taken up must not be kept for later.
    SeatClaim.objects.filter(member=member, granted=True).delete()
    opened = OpenPage(pk=page, member=member, seen_at=clock.now())
    OpenPage.objects.bulk_create(
        [opened], update_conflicts=True, unique_fields=["pk"], update_fields=["member", "seen_at"]
    )
    return True


@transaction.atomic
def _renew(pages: dict[UUID, Member]) -> None:
    members = Member.objects.filter(pk__in=[each.pk for each in pages.values()], state=Member.State.IN)
    # Waiting for a row while holding others could deadlock with a deal. The next report comes soon enough.
    held = set(members.select_for_update(no_key=True, skip_locked=True).values_list("pk", flat=True))
    Member.objects.filter(pk__in=held).update(seen_at=clock.now())
    OpenPage.objects.filter(pk__in=pages, member__in=held).update(seen_at=clock.now())
    for page, member in pages.items():
        if member.page != page and member.pk in held:
            Member.objects.filter(pk=member.pk).update(page=page)


def report_poll(*, member: Member) -> None:
    """A program's polls count as one open page."""
    report(member=member, page=UUID(int=member.pk))


def report_bot(*, bot: User) -> None:
    if member := changes.membership(bot):
        report_poll(member=member)


def depart(*, room_id: int, page: UUID) -> None:
    OpenPage.objects.filter(pk=page).delete()
    if (member := Member.objects.filter(room=room_id, page=page).first()) is None:
        return
    own = Member.objects.filter(pk=member.pk, page=page)
    others = member.open_pages.filter(seen_at__gt=clock.now() - Member.SILENCE)
    if other := others.order_by("seen_at").last():
        own.update(page=other.pk, seen_at=other.seen_at)
    else:
        with changes.changing(room_id):
            own.update(page=None, ready=False, seen_at=clock.now())


def sweep() -> None:
    """After a start every idle room falls due at once, so a sweep does only its share, and deals first."""
    now = clock.now()
    due = Room.objects.filter(due_at__lte=now).annotate(
        is_a_chore=Case(When(programmes.with_a_deal_by(now), then=False), default=True)
    )
    first = list(due.order_by("is_a_chore", "due_at").values_list("pk", "is_a_chore")[:ROOMS_A_SWEEP])
    if not first or (site := uptime.current()).down:
        return
    began = clock.steady()
    for room_id, is_a_chore in first:
        try:
            _tidy(room_id, up_since=datetime.fromtimestamp(site.since / 1000, UTC))
        except Exception:
            # Or it would be first in line for ever. If the database is away, this raises too.
            Room.objects.filter(pk=room_id).update(due_at=clock.now() + RETRY_AFTER)
            logger.exception("Room %s could not be tidied", room_id)
        if clock.steady() - began > (CHORE_SECONDS if is_a_chore else DEALING_SECONDS):
            return


def _tidy(room_id: int, up_since: datetime) -> None:
    with changes.changing(room_id) as room:
        now = clock.now()
        people = room.members.filter(state=Member.State.IN, user__isnull=False)
        people.filter(seat=None, seen_at__lte=now - Member.SILENCE).update(page=None, ready=False)
        # Nobody could come back while the site was down, so every wait starts again from its return.
        people.filter(Q(page=None) | Q(seat__isnull=False), seen_at__lt=up_since).update(seen_at=up_since)
        _see_to_absentees(room)
        programmes.of(room).tend(up_since=up_since)
        if room.empty_since and room.expires_at:
            room.empty_since = max(room.empty_since, up_since)
            if room.expires_at <= now:
                closing.time_up(room)


def _see_to_absentees(room: Room) -> None:
    long_ago = clock.now() - changes.AWAY_AT_MOST
    absent = [each for each in room.everyone() if each.user and each.seen_at <= long_ago]
    table = _snapshot(room.match_id) if absent and room.playing else None
    paused = bool(table and table.pause) or bool(room.running and room.running.held)
    # Watchers first, so that none who is gone moves up into a seat.
    for member in sorted(absent, key=lambda each: not each.watching):
        if not _keeps_their_place(room, member, paused):
            leaving.unseat(room, member, Member.State.LEFT)
            continue
        # A program may be at the table with no page of the room.
        own = _snapshot(member.table_id) or table
        playing = own and not paused and member.seat in set(own.people) - set(own.away)
        # Whoever has set a time need not be there before it.
        if member.user_id == room.host_id and not (playing or room.starts_at):
            for heir in [each for each in leaving.heirs(room) if each.has_a_page][:1]:
                leaving.make_host(room, heir)
        # Their wait starts again, but from too long ago for them to pass for someone who was here just now.
        since = clock.now() if playing else clock.now() - Member.SILENCE
        room.members.filter(pk=member.pk).update(seen_at=since, page=member.page if playing else None)


def _keeps_their_place(room: Room, member: Member, paused: bool) -> bool:
    if member.watching:
        return room.keeps_seats and member.user_id == room.host_id
    return bool(
        member.seat is not None or paused or room.keeps_seats or (room.running and not member.sits_out)
    )


def _snapshot(match_id: int | None) -> Snapshot | None:
    with suppress(store.BrokenSnapshot):
        return store.load(match_id) if match_id else None
    return None
