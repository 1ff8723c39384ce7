"""The one way to change a room: under its lock, and with word to its pages after the commit."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from core import bus
from core.prepared import Blank, Prepared, attach
from core.refusals import Refusal
from rooms.models import Member, Room

AWAY_AT_MOST = timedelta(minutes=5)
EMPTY_AT_MOST = timedelta(minutes=30)


def topic(room_id: int) -> str:
    return f"room.{room_id}"


@contextmanager
def changing(room_id: int) -> Iterator[Room]:
    """Yields a fresh copy of the room, and saves it afterwards."""
    with transaction.atomic():
        room = Room.objects.select_for_update(no_key=True).get(pk=room_id)
        yield room
        room.version += 1
        room.due_at = _next_due(room)
        room.save()
        bus.publish_on_commit(topic(room.pk), {"version": room.version})


@contextmanager
def by_member(room: Room, user: User) -> Iterator[tuple[Room, Member]]:
    with changing(room.pk) as locked:
        yield locked, require_member(locked, user)


@contextmanager
def by_host(room: Room, user: User) -> Iterator[Room]:
    with changing(room.pk) as locked:
        require_host(locked, user)
        yield locked


def membership(user: User) -> Member | None:
    return next(iter(attach(_memberships(user.pk), "room")), None)


@Prepared
def _memberships(user_id: Blank) -> QuerySet[Member]:
    return Member.objects.filter(user=user_id, state=Member.State.IN)


def require_member(room: Room, user: User) -> Member:
    if room.expired:
        raise expired(room)
    member = room.members.filter(user=user).first()
    if member and member.state == Member.State.REMOVED:
        raise removed()
    if member is None or member.state != Member.State.IN:
        raise not_in_room()
    return member


def require_host(room: Room, user: User) -> None:
    require_member(room, user)
    if room.host_id != user.pk:
        raise Refusal("not_host", _("Only the host can do that."), status=403)


def require_no_match(room: Room) -> None:
    if room.playing:
        raise Refusal("match_under_way", _("A match is under way. Wait until it ends."), status=409)


def require_nothing_under_way(room: Room) -> None:
    require_no_match(room)
    if room.running_series:
        raise Refusal("series_under_way", _("A series is under way. Wait until it ends."), status=409)
    require_no_tournament(room)


def require_no_tournament(room: Room) -> None:
    if room.running_tournament:
        raise Refusal("tournament_under_way", _("A tournament is under way. Wait until it ends."), status=409)


def require_present(room: Room, member_id: int) -> Member:
    member = next((each for each in room.everyone() if each.pk == member_id), None)
    if member is None:
        raise Refusal("no_such_member", _("That player is no longer in the room."), status=404)
    return member


def free_seats(room: Room, roster: list[Member]) -> int:
    """An entrant who has left may come back, so their seat is not free."""
    tournament = room.running_tournament
    kept = tournament.entrants.filter(dropped=False).exclude(member__in=roster).count() if tournament else 0
    return max(0, room.capacity - len(roster) - kept)


def require_free_seat(room: Room, roster: list[Member]) -> None:
    if not free_seats(room, roster):
        message = _("This room is full: all %(seats)d seats are taken.") % {"seats": room.capacity}
        raise Refusal("room_full", message, status=409)


def expired(room: Room) -> Refusal:
    if room.closed:
        return Refusal("room_expired", _("A moderator has closed this room."), status=410)
    return Refusal("room_expired", _("This room has expired, because everyone had left it."), status=410)


def not_in_room() -> Refusal:
    return Refusal("not_in_room", _("You are not in this room."), status=403)


def removed() -> Refusal:
    return Refusal("removed", _("The host has removed you from this room."), status=403)


def no_bots_for_gold() -> Refusal:
    return Refusal("no_bots_for_gold", _("Bots cannot sit in a room that plays for gold."), status=409)


def _next_due(room: Room) -> datetime | None:
    # Those at the table keep their seats. Only the host has something to lose there.
    people = room.members.filter(
        Q(seat=None) | Q(user=room.host_id), state=Member.State.IN, user__isnull=False
    )
    deadlines = [
        seen_at + (Member.SILENCE if page and seat is None else AWAY_AT_MOST)
        for seen_at, page, seat in people.values_list("seen_at", "page", "seat")
    ]
    if room.series and room.series.next_hand_at:
        deadlines.append(room.series.next_hand_at)
    if room.tournament and room.tournament.next_deal_at:
        deadlines.append(room.tournament.next_deal_at)
    if room.starts_at:
        deadlines.append(room.starts_at)
    if room.empty_since and not (room.expired or room.is_kept):
        deadlines.append(room.empty_since + EMPTY_AT_MOST)
    return min(deadlines, default=None)
