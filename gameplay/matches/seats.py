"""Who sits where. Nearly every page asks, so the queries are prepared."""

from collections.abc import Collection

from django.db.models import QuerySet

from accounts.models import User
from core.prepared import Blank, Prepared, attach
from gameplay.models import Seat


def of_matches(match_ids: Collection[int]) -> list[Seat]:
    """In order, each with its user."""
    return attach(without_users(match_ids), "user")


def without_users(match_ids: Collection[int]) -> list[Seat]:
    return _of_matches(set(match_ids))


def live_matches(user_ids: Collection[int]) -> dict[int | None, int]:
    return {seat.user_id: seat.match_id for seat in _live(set(user_ids))} if user_ids else {}


def seat_of(user: User, match_id: int) -> Seat | None:
    return _own.first(user.pk, match_id)


def has_finished_a_match(user_id: int | None) -> bool:
    return bool(_any_finished(user_id))


@Prepared
def _of_matches(match_ids: Blank) -> QuerySet[Seat]:
    return Seat.objects.filter(match__in=match_ids)


@Prepared
def _live(user_ids: Blank) -> QuerySet[Seat]:
    return Seat.objects.filter(user__in=user_ids, live=True).order_by()


@Prepared
def _own(user_id: Blank, match_id: Blank) -> QuerySet[Seat]:
    return Seat.objects.filter(user=user_id, match=match_id)


@Prepared
def _any_finished(user_id: Blank) -> QuerySet[Seat]:
    return Seat.objects.filter(user=user_id, live=False).order_by()[:1]
