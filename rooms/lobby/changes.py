"""The one way to change a room: under its lock, and with word to its pages after the commit."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import cast

from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest

from accounts import viewers
from accounts.models import User
from core import bus
from core.database import one_or_none
from rooms.lobby import require
from rooms.models import Member, Room
from rooms.models.groups import Group

AWAY_AT_MOST = timedelta(minutes=5)


def topic(room_id: int) -> str:
    return f"room.{room_id}"


@contextmanager
def holding(room_id: int) -> Iterator[Room]:
    """Yields a fresh copy of the room, which nobody else can change meanwhile."""
    with transaction.atomic():
        yield Room.objects.select_for_update(no_key=True).get(pk=room_id)


def hold_all(room_ids: Iterable[int]) -> None:
    """For a transaction that will change several. They are taken in id order, so that two cannot deadlock."""
    list(Room.objects.filter(pk__in=room_ids).order_by("pk").select_for_update(no_key=True).values("pk"))


def rooms_of(user: User) -> set[int]:
    """Every room that has anything of theirs."""
    ties = ("members__user", "group__belongings__user", "group__scores__user", "call_pinned_by")
    return {pk for tie in ties for pk in Room.objects.filter(**{tie: user}).values_list("pk", flat=True)}


@contextmanager
def changing(room_id: int) -> Iterator[Room]:
    """Holds the room, and saves it afterwards."""
    with holding(room_id) as room:
        yield room
        room.version += 1
        room.due_at = _next_due(room)
        room.save()
        bus.publish_on_commit(topic(room.pk), {"version": room.version})


@contextmanager
def by_member(room: Room, user: User) -> Iterator[tuple[Room, Member]]:
    with changing(room.pk) as locked:
        yield locked, require.member(locked, user)


@contextmanager
def by_host(room: Room, user: User) -> Iterator[Room]:
    with changing(room.pk) as locked:
        require.host(locked, user)
        yield locked


@contextmanager
def by_owner(room: Room, user: User) -> Iterator[tuple[Room, Group]]:
    """They need not be in the room."""
    with changing(room.pk) as locked:
        yield locked, require.owner(locked, user)


def membership(user: User) -> Member | None:
    return one_or_none(Member.objects.filter(user=user, state=Member.State.IN).select_related("room"))


def memberships(users: list[User]) -> dict[int | None, Member]:
    """By user."""
    found = Member.objects.filter(user__in=users, state=Member.State.IN).select_related("room")
    return {each.user_id: each for each in found}


def membership_shown(request: HttpRequest, *, afresh: bool = False) -> Member | None:
    """For the parts of one page, which share it."""
    if afresh or "membership" not in vars(request):
        vars(request)["membership"] = membership(user) if (user := viewers.of_request(request)) else None
    return cast("Member | None", vars(request)["membership"])


def _next_due(room: Room) -> datetime | None:
    # Those at the table keep their seats. Only the host has something to lose there.
    people = room.members.filter(
        Q(seat=None) | Q(user=room.host_id), state=Member.State.IN, user__isnull=False
    )
    deadlines = [
        seen_at + (Member.SILENCE if page and seat is None else AWAY_AT_MOST)
        for seen_at, page, seat in people.values_list("seen_at", "page", "seat")
    ]
    return min(filter(None, [*deadlines, room.next_deal_at, room.expires_at]), default=None)
