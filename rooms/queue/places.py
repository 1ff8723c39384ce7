"""Taking, keeping and giving up a place in the queue."""

from collections.abc import Collection, Iterable
from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.nudges import nudge
from accounts.social import friends
from core import clock
from core.refusals import Refusal
from economy import stakes
from gameplay.matches import dealing
from gameplay.models import Mode
from rooms import limits
from rooms.models import Place

# The waiting page asks every second. A place that has been silent for longer than this is not dealt.
FRESH = timedelta(seconds=5)
RENEW_AFTER = timedelta(seconds=1.5)


@transaction.atomic
def take(*, user: User, mode: str, boost: bool = False, partner: User | None = None) -> None:
    """Naming a partner invites them, or accepts their invitation. Asking twice keeps the one place."""
    if not stakes.can_pay(user):
        raise stakes.NotEnoughGold([user])
    if partner and (mode != Mode.TEAMS or not friends.are_friends(user, partner)):
        raise Refusal("not_a_friend", _("Only a friend can be your partner, and only in 2v2."), status=403)
    now = clock.now()
    place = Place(user=user, mode=mode, boost=boost, partner=partner, joined_at=now, seen_at=now)
    held = place_of(user)
    if held and not held.dropped and (held.mode, held.partner) == (mode, partner):
        place.joined_at = held.joined_at
    else:
        if partner:
            limits.INVITATIONS.take(user.pk)
        give_up(user=user)
    fields = ["mode", "boost", "partner", "joined_at", "seen_at", "dropped"]
    Place.objects.bulk_create([place], update_conflicts=True, unique_fields=["user"], update_fields=fields)
    # Asked last: the write above has waited for any deal that held the earlier place.
    if dealing.live_match_id(user):
        raise dealing.AlreadyPlaying([user])
    _tell_partners([place])


def place_of(user: User) -> Place | None:
    place = Place.objects.filter(user=user).select_related("user", "partner").first()
    return None if place is None or _has_lapsed(place) else place


def keep(*, user: User) -> Place | None:
    place, now = place_of(user), clock.now()
    if place and abs(now - place.seen_at) > RENEW_AFTER:
        place.seen_at = now
        Place.objects.filter(user=user).update(seen_at=now)
    return place


def step_away(*, user: User) -> None:
    """The page has closed. If that was a reload, the new page takes the place up again."""
    stale = clock.now() - FRESH
    Place.objects.filter(user=user, seen_at__gt=stale).update(seen_at=stale)


@transaction.atomic
def give_up(*, user: User) -> None:
    if place := Place.objects.filter(user=user).first():
        _remove([place])


@transaction.atomic
def withdraw(*, user_ids: Collection[int]) -> None:
    """For people who have been dealt in. A place that another deal holds is dropped by that deal."""
    _remove(list(Place.objects.filter(user__in=user_ids).select_for_update(skip_locked=True)))


def drop(*, place: Place, why: Place.Dropped) -> None:
    Place.objects.filter(pk=place.pk).update(dropped=why)
    _release_partners([place])


def asking(user: User) -> QuerySet[Place]:
    """The places of friends who wait for `user` to become their partner."""
    accepted = Place.objects.filter(user=user, dropped="").exclude(partner=None).values("partner")
    return Place.objects.filter(partner=user, dropped="").exclude(user__in=accepted).prefetch_related("user")


def part(*, user: User, other_id: int) -> None:
    """Declines an invitation to be partners, or ends the pair."""
    between = Q(user=user, partner=other_id) | Q(user=other_id, partner=user)
    if Place.objects.filter(between).update(dropped=Place.Dropped.NO_PARTNER):
        nudge([user.pk, other_id], "invitations")


def clear_lapsed(places: Iterable[Place]) -> None:
    for place in filter(_has_lapsed, places):
        with transaction.atomic():
            _remove(list(Place.objects.filter(pk=place.pk, seen_at=place.seen_at).select_for_update()))


def _has_lapsed(place: Place) -> bool:
    return clock.now() - place.seen_at > place.patience


def _remove(places: list[Place]) -> None:
    if places:
        Place.objects.filter(pk__in=[place.pk for place in places]).delete()
        _release_partners(places)


def _release_partners(places: list[Place]) -> None:
    for place in places:
        if place.partner_id and not place.dropped:
            partner = Place.objects.filter(user=place.partner_id, partner=place.user_id, dropped="")
            partner.update(dropped=Place.Dropped.NO_PARTNER)
    _tell_partners(places)


def _tell_partners(places: list[Place]) -> None:
    for place in places:
        if place.partner_id:
            nudge([place.user_id, place.partner_id], "invitations")
